from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab.designs.versions.history import latest_version
from designlab.errors import Refusal
from designlab.journal import evidence, problems
from designlab.journal.models import Attempt, Evidence
from designlab.journal.notes import write_note
from designlab.journal.stories import change_about, part_concerned, stories_of
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import posted, refusals_on
from designlab.web.journal.problem_forms import (
    EditProblemForm,
    EvidenceForm,
    ProblemForm,
    cited_in,
)
from designlab.web.journal.views import shelf_address


@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, slug: str) -> HttpResponse:
    """A post that names a source needs nothing else."""
    game = access.game_for(request, slug, Level.EDITOR)
    cited = cited_in(request, game)
    form = ProblemForm(
        posted(request),
        game,
        title=problems.suggest_title(cited.source) if cited else "",
        version=evidence.version_of(cited.source) if cited else latest_version(game),
    )
    if form.is_valid():
        details = form.details() | (vars(cited) if cited else {})
        with refusals_on(form):
            return redirect(problems.open_problem(game, **details))
    known = sorted(game.problems.all(), key=lambda each: (not each.is_unsolved, -each.pk))
    context = {"game": game, "form": form, "cited": cited, "known": known}
    return render(request, "journal/new_problem.html", context)


@require_safe
def problem(request: HttpRequest, slug: str, problem_id: int) -> HttpResponse:
    problem = access.problem_for(request, slug, problem_id, Level.VIEWER)
    [story] = stories_of(problem.game, [problem])
    context = {
        "game": problem.game,
        "problem": problem,
        "part": part_concerned(problem),
        "verdicts": Attempt.Verdict.choices,
        "tried": any(chapter.attempt for chapter in story.chapters),
        "chapters": [
            (chapter, chapter.attempt and change_about(problem, chapter.attempt.version))
            for chapter in story.chapters
        ],
    }
    return render(request, "journal/problem.html", context)


@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, slug: str, problem_id: int) -> HttpResponse:
    problem = access.problem_for(request, slug, problem_id, Level.EDITOR)
    stored = {name: getattr(problem, name) for name in ("title", "text", "version")}
    form = EditProblemForm(posted(request), problem.game, part_concerned(problem), **stored)
    if form.is_valid():
        with refusals_on(form):
            problems.edit_problem(problem, **form.details())
            return redirect(problem)
        problem.refresh_from_db()
    context = {"game": problem.game, "problem": problem, "form": form}
    return render(request, "journal/edit_problem.html", context)


@require_POST
def set_status(request: HttpRequest, slug: str, problem_id: int) -> HttpResponse:
    problem = access.problem_for(request, slug, problem_id, Level.EDITOR)
    problems.edit_problem(problem, status=request.POST.get("status"))
    return redirect(problem)


@require_POST
def delete(request: HttpRequest, slug: str, problem_id: int) -> HttpResponse:
    problem = access.problem_for(request, slug, problem_id, Level.EDITOR, or_binned=True)
    if not problem.binned_at:
        problem.move_to_bin()
    messages.success(request, "The problem is in the bin, where you can restore it.")
    return redirect(shelf_address(problem.game, "problem"))


@require_http_methods(["GET", "POST"])
def add_evidence(request: HttpRequest, slug: str, problem_id: int) -> HttpResponse:
    problem = access.problem_for(request, slug, problem_id, Level.EDITOR)
    game = problem.game
    form = EvidenceForm(posted(request), game)
    if form.is_valid():
        remark = form.cleaned_data["remark"]
        with refusals_on(form):
            if cited := cited_in(request, game):
                evidence.add_evidence(problem, cited.source, entry=cited.entry, remark=remark)
            elif remark:
                author = access.signed_in(request)
                note = write_note(game, author, text=remark, version=latest_version(game))
                evidence.add_evidence(problem, note)
            else:
                raise Refusal("Say what you saw, or choose a playtest.", field="remark")
            return redirect(problem)
    context = {"game": game, "problem": problem, "form": form}
    return render(request, "journal/add_evidence.html", context)


@require_POST
def remove_evidence(
    request: HttpRequest, slug: str, problem_id: int, evidence_id: int
) -> HttpResponse:
    problem = access.problem_for(request, slug, problem_id, Level.EDITOR)
    if cited := access.part_of(problem, Evidence, evidence_id):
        evidence.remove_evidence(cited)
    messages.success(request, "It no longer counts as evidence here. Nothing else was deleted.")
    return redirect(problem)
