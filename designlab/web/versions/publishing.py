from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import NoReverseMatch, reverse
from django.views.decorators.http import require_http_methods, require_POST

from designlab.designs.models import Version
from designlab.designs.referee.engine_input import referee_problems
from designlab.designs.versions import main_line, publishing
from designlab.designs.versions.drafts import draft_from, working_draft
from designlab.designs.versions.history import latest_version
from designlab.designs.versions.labels import suggest_label
from designlab.errors import Refusal
from designlab.web import access
from designlab.web.access import Level
from designlab.web.edits import opened_with
from designlab.web.forms import posted, refusals_on
from designlab.web.journal.attempts import save_problems_tried
from designlab.web.versions.forms import CorrectionForm, PublishForm
from designlab.web.versions.turns import in_turn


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
    draft = access.version_for(request, game, ref, or_binned=request.method == "POST")
    if not draft.is_draft and request.method == "GET":
        return redirect(draft)
    with in_turn(request, game):
        draft.refresh_from_db()
        label = suggest_label(draft)
        note = publishing.suggest_change_note(draft) if draft.is_draft else draft.change_note
        form = PublishForm(posted(request), draft, label=label, change_note=note)
        if form.is_valid():
            with refusals_on(form):
                _publish(request, draft, form)
                return redirect(draft)
            draft.refresh_from_db()
    context = {
        "game": game,
        "version": draft,
        "form": form,
        "base": publishing.nearest_entered(draft.parent),
        "diff": publishing.changes_in(draft),
        "problems": referee_problems(draft.content),
        "stays_latest": draft.is_draft and not main_line.carries_on(draft) and latest_version(game),
    }
    return render(request, "versions/publish.html", context)


def _publish(request: HttpRequest, version: Version, form: PublishForm) -> None:
    """If someone else has just published it, what was typed here corrects it."""
    intent, details = form.split()
    if version.is_draft:
        publishing.publish(version, **details)
        outcome = f"{version} is published."
    elif version.binned_at:
        raise Refusal(f"This was published as {version}, and is now in the bin.")
    else:
        outcome = f"This draft had already been published, as {version}."
        if not form.has_changed() or opened_with(request.POST) is None:
            intent = {name: getattr(version, name) for name in intent}
        else:
            publishing.correct_version(version, date=version.date, parent=version.parent, **details)
            outcome += " What you changed here is saved into it."
    publishing.state_intent(version, **intent)
    save_problems_tried(request, version)
    if "make_latest" in request.POST:
        main_line.make_latest(version)
    messages.success(request, outcome)


@require_http_methods(["GET", "POST"])
def correct(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    with in_turn(request, game):
        version = access.version_for(request, game, ref)
        form = CorrectionForm(posted(request), version)
        if form.is_valid():
            intent, details = form.split()
            with refusals_on(form):
                publishing.correct_version(version, **details)
                publishing.state_intent(version, **intent)
                return redirect(version)
            version.refresh_from_db()
    context = {"game": game, "version": version, "form": form}
    return render(request, "versions/correct.html", context)


@require_POST
def reopen(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    publishing.reopen(version)
    messages.success(request, f"{version.label} is a draft again.")
    return redirect(version)


@require_POST
def make_latest(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    main_line.make_latest(version)
    messages.success(request, f"{version} is the latest version: the main line now leads to it.")
    return redirect("versions", slug)
