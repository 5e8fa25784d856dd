from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from designlab.designs.models import Version
from designlab.designs.versions.drafts import next_draft
from designlab.journal import problems
from designlab.journal.models import Attempt
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import posted, refusals_on
from designlab.web.journal.problem_forms import AttemptForm, VerdictForm


@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, slug: str, problem_id: int) -> HttpResponse:
    problem = access.problem_for(request, slug, problem_id, Level.EDITOR)
    form = AttemptForm(posted(request), problem)
    if form.is_valid():
        with refusals_on(form):
            version = form.cleaned_data["version"] or next_draft(problem.game)
            problems.name_attempt(problem, version, form.cleaned_data["change"])
            return redirect(problem)
    context = {"game": problem.game, "problem": problem, "form": form}
    return render(request, "journal/name_attempt.html", context)


@require_http_methods(["GET", "POST"])
def judge(request: HttpRequest, slug: str, problem_id: int, attempt_id: int) -> HttpResponse:
    problem = access.problem_for(request, slug, problem_id, Level.EDITOR)
    attempt = get_object_or_404(problem.attempts, pk=attempt_id)
    form = VerdictForm(
        posted(request), initial={"verdict": attempt.verdict, "result": attempt.result}
    )
    if form.is_valid():
        with refusals_on(form):
            problems.give_verdict(attempt, **form.cleaned_data)
            return redirect(problem)
    context = {"game": problem.game, "problem": problem, "attempt": attempt, "form": form}
    return render(request, "journal/verdict.html", context)


@require_POST
def withdraw(request: HttpRequest, slug: str, problem_id: int, attempt_id: int) -> HttpResponse:
    problem = access.problem_for(request, slug, problem_id, Level.EDITOR)
    if attempt := access.part_of(problem, Attempt, attempt_id):
        problems.withdraw_attempt(attempt)
    return redirect(problem)


def save_problems_tried(request: HttpRequest, version: Version) -> None:
    """Store the ticks of `journal/_tries_to_fix.html`, if the posted form had them."""
    if ticked := request.POST.getlist("tries_to_fix"):
        # Only what was changed on this page is stored: others may have named a fix meanwhile.
        before = request.POST.getlist("tried_before")
        named = set(version.attempts.values_list("problem", flat=True))
        tried = [
            pk
            for pk in problems.unsolved_problems(version.game).values_list("pk", flat=True)
            if (pk in named if (str(pk) in ticked) == (str(pk) in before) else str(pk) in ticked)
        ]
        problems.set_problems_tried(version, tried)
