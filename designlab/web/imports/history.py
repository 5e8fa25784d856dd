"""Saved imports, and taking them back."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from designlab.playtests.importing.stored_details import delete_private_columns
from designlab.playtests.importing.undoing import imports_of, undo_import
from designlab.stats.wording import counted
from designlab.web import access

IMPORTS_A_PAGE = 20
KEPT_SHOWN = 20


@require_safe
def imports(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    page = Paginator(imports_of(game), IMPORTS_A_PAGE).get_page(request.GET.get("page"))
    related = ("playtest__game", "playtest__version", "response__tester")
    listed = [
        (one, list(one.rows.select_related(*related)[:KEPT_SHOWN]) if one.undone_at else [])
        for one in page
    ]
    return render(request, "imports/history.html", {"game": game, "page": page, "listed": listed})


@require_POST
def undo(request: HttpRequest, slug: str, import_id: int) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    saved = get_object_or_404(game.imports, pk=import_id)
    said = ["The import is undone."]
    if undone := undo_import(saved):
        counts = {
            "Removed {}.": undone.removed,
            "Put {} back as before.": undone.reverted,
            "Kept the work done since on {}.": undone.kept,
        }
        said += [text.format(counted(n, saved.noun)) for text, n in counts.items() if n]
    messages.success(request, " ".join(said))
    return redirect("imports", slug)


@require_POST
def delete_details(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    ticked = {name.removeprefix("delete ") for name in request.POST}
    deleted = delete_private_columns(game, ticked)
    messages.success(request, f"Deleted {counted(deleted, 'answer')} for good.")
    return redirect("import_feedback", slug)
