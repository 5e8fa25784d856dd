from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from designlab.errors import Refusal
from designlab.library import bin
from designlab.web import access
from designlab.web.access import Level


@login_required
@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    page = Paginator(access.bin_of(access.signed_in(request)), 50).get_page(request.GET.get("page"))
    return render(request, "bin/bin.html", {"page": page})


@login_required
@require_POST
def restore(request: HttpRequest, kind: str, item_id: int) -> HttpResponse:
    item = access.binned_item_for(request, kind, item_id)
    with _refusal_as_message(request):
        if not item:
            raise Refusal(bin.GONE)
        bin.restore(item)
        messages.success(request, f"Restored: {item}")
    return redirect("bin")


@login_required
@require_POST
def delete(request: HttpRequest, kind: str, item_id: int) -> HttpResponse:
    item = access.binned_item_for(request, kind, item_id)
    with _refusal_as_message(request):
        if item and not item.binned_at:
            raise Refusal(bin.RESTORED)
        if item:
            bin.delete_for_good(item)
        messages.success(request, "Deleted for good.")
    return redirect("bin")


@require_POST
def bin_game(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.OWNER, or_binned=True)
    if not game.binned_at:
        game.move_to_bin()
    messages.success(request, f"{game} is in the bin, where you can restore it.")
    return redirect("bin")


@require_POST
def bin_version(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref, or_binned=True)
    bin.bin_version(version)
    messages.success(request, f"{version} is in the bin, where you can restore it.")
    return redirect("versions", slug)


@contextmanager
def _refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """Above the bin as it is now, because the page that was pressed is out of date."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))
