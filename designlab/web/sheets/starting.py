"""Choosing a starter, and which of the game's cards it plays with."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from designlab.designs.content import Content
from designlab.designs.referee.sheet_editing import materials_of
from designlab.designs.referee.sheet_starting import holds_work, start_sheet
from designlab.designs.versions.drafts import draft_from, draft_waiting_after, working_draft
from designlab.designs.versions.history import latest_version, newest_draft
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from designlab.web.sheets.starter_form import StarterForm
from games.sheet.starters import STARTERS


@require_safe
def starters(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    context = {"game": game, "version": access.version_for(request, game, ref)}
    return render(request, "sheets/starters.html", context)


@require_http_methods(["GET", "POST"])
def start(request: HttpRequest, slug: str, starter: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    if starter not in STARTERS:
        raise Http404
    ref = request.GET.get("version")
    version = access.version_for(request, game, ref) if ref else None
    # The draft that will take it, or the version that such a draft will copy.
    source = version or newest_draft(game) or latest_version(game)
    source = source and (draft_waiting_after(source) or source)
    materials = materials_of(source.content if source else Content())
    form = StarterForm(STARTERS[starter], materials, posted(request))
    if form.is_valid():
        with refusals_on(form):
            draft = draft_from(version) if version else working_draft(game)
            if kept := start_sheet(draft, STARTERS[starter], form.own_lists()):
                messages.info(request, f"The sheet that was here is in the bin, as “{kept}”.")
            return redirect("sheet", game.slug, draft.ref)
    context = {
        "game": game,
        "version": source,
        "starter": STARTERS[starter],
        "form": form,
        "replaces_work": source and holds_work(source),
    }
    return render(request, "sheets/start.html", context)
