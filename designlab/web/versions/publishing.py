from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import NoReverseMatch, reverse
from django.views.decorators.http import require_http_methods, require_POST

from designlab.designs import main_line, versions
from designlab.designs.drafts import draft_from, working_draft
from designlab.designs.labels import suggest_label
from designlab.designs.refereeing import referee_problems
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import posted, refusals_on
from designlab.web.journal.attempts import save_problems_tried
from designlab.web.versions.forms import CorrectionForm, PublishForm


@require_POST
def start_draft(request: HttpRequest, slug: str) -> HttpResponse:
    """Go on to the page named by `then`, for the draft that follows `version`."""
    game = access.game_for(request, slug, Level.EDITOR)
    ref = request.POST.get("version")
    draft = draft_from(access.version_for(request, game, ref)) if ref else working_draft(game)
    try:
        return redirect(reverse(request.POST.get("then", "version"), args=[slug, draft.ref]))
    except NoReverseMatch:
        return redirect(draft)


@require_http_methods(["GET", "POST"])
def publish(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    draft = access.version_for(request, game, ref)
    if not draft.is_draft and request.method == "GET":
        return redirect(draft)
    label, note = suggest_label(draft), versions.suggest_change_note(draft)
    form = PublishForm(posted(request), draft, label=label, change_note=note)
    if form.is_valid():
        intent, details = form.split()
        with refusals_on(form):
            versions.publish(draft, **details)
            versions.state_intent(draft, **intent)
            save_problems_tried(request, draft)
            messages.success(request, f"{draft} is published.")
            return redirect(draft)
    context = {
        "game": game,
        "version": draft,
        "form": form,
        "base": versions.nearest_entered(draft.parent),
        "diff": versions.changes_in(draft),
        "problems": referee_problems(draft.content),
    }
    return render(request, "versions/publish.html", context)


@require_http_methods(["GET", "POST"])
def correct(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    form = CorrectionForm(posted(request), version)
    if form.is_valid():
        intent, details = form.split()
        with refusals_on(form):
            versions.correct_version(version, **details)
            versions.state_intent(version, **intent)
            return redirect(version)
        version.refresh_from_db()
    context = {"game": game, "version": version, "form": form}
    return render(request, "versions/correct.html", context)


@require_POST
def reopen(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    versions.reopen(version)
    messages.success(request, f"{version.label} is a draft again.")
    return redirect(version)


@require_POST
def make_latest(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    main_line.make_latest(version)
    messages.success(request, f"{version} is the latest version: the main line now leads to it.")
    return redirect("versions", slug)
