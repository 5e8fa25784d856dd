from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from designlab.library import bin
from designlab.web import access
from designlab.web.access import Level


@login_required
@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    page = Paginator(bin.bin_of(access.signed_in(request)), 50).get_page(request.GET.get("page"))
    return render(request, "bin/bin.html", {"page": page})


@login_required
@require_POST
def restore(request: HttpRequest, kind: str, item_id: int) -> HttpResponse:
    item = access.binned_item_for(request, kind, item_id)
    bin.restore(item)
    messages.success(request, f"Restored: {item}")
    return redirect("bin")


@login_required
@require_POST
def delete(request: HttpRequest, kind: str, item_id: int) -> HttpResponse:
    bin.delete_for_good(access.binned_item_for(request, kind, item_id))
    messages.success(request, "Deleted for good.")
    return redirect("bin")


@require_POST
def bin_game(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.OWNER)
    game.move_to_bin()
    messages.success(request, f"{game} is in the bin, where you can restore it.")
    return redirect("bin")


@require_POST
def bin_version(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    bin.bin_version(version)
    messages.success(request, f"{version} is in the bin, where you can restore it.")
    return redirect("versions", slug)
