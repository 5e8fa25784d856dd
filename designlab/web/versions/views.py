from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import NoReverseMatch, reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab.designs import versions
from designlab.designs.drafts import draft_from, working_draft
from designlab.designs.labels import suggest_label
from designlab.playtests.progress import playtests_by_version
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import posted, refusals_on
from designlab.web.versions.forms import CorrectionForm, PublishForm


@require_safe
def timeline(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.READER)
    newest_first = access.versions_for(request, game)[::-1]
    counts = playtests_by_version(game)
    context = {
        "game": game,
        "versions": newest_first,
        "rows": [(version, counts[version.pk]) for version in newest_first],
    }
    return render(request, "versions/timeline.html", context)


@require_safe
def version(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.READER)
    version = access.version_for(request, game, ref)
    context = {
        "game": game,
        "version": version,
        "content": version.content,
        "playtests": version.playtests.count(),
        "why_not_reopen": versions.why_not_reopen(version),
    }
    return render(request, "versions/version.html", context)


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
    initial = {"label": suggest_label(draft), "change_note": draft.change_note}
    form = PublishForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            versions.publish(draft, **form.cleaned_data)
            messages.success(request, f"{draft} is published.")
            return redirect(draft)
    return render(request, "versions/publish.html", {"game": game, "version": draft, "form": form})


@require_http_methods(["GET", "POST"])
def correct(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    form = CorrectionForm(posted(request), version)
    if form.is_valid():
        with refusals_on(form):
            versions.correct_version(version, **form.cleaned_data)
            return redirect(version)
    return render(
        request, "versions/correct.html", {"game": game, "version": version, "form": form}
    )


@require_POST
def reopen(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    versions.reopen(version)
    messages.success(request, f"{version.label} is a draft again.")
    return redirect(version)
