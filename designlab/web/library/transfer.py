from io import BytesIO

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from designlab import limits
from designlab.designs.models import Game
from designlab.library import transfer
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import UploadField, posted, refusals_on


class GameImportForm(forms.Form):
    file = UploadField(
        label="A game's zip",
        help_text=f"Up to {limits.UPLOAD_BYTES // limits.MEGABYTE} MB. "
        "This site's host can import a larger one.",
        widget=forms.FileInput({"accept": ".zip,application/zip"}),
    )


@require_safe
def export_page(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    context = {
        "game": game,
        "has_game_in_play": _has_game_in_play(game),
        "megabytes": transfer.size_of_files(game) / limits.MEGABYTE,
        "upload_megabytes": limits.UPLOAD_BYTES // limits.MEGABYTE,
        "most_megabytes": limits.UNPACKED_BYTES // limits.MEGABYTE,
    }
    return render(request, "library/export.html", context)


@never_cache
@require_safe
def export_file(request: HttpRequest, slug: str) -> FileResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    name = f"{game.slug}-{timezone.localdate()}.zip"
    return FileResponse(BytesIO(transfer.export_game(game)), as_attachment=True, filename=name)


@login_required
@require_http_methods(["GET", "POST"])
def import_page(request: HttpRequest) -> HttpResponse:
    form = GameImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        with refusals_on(form):
            game = transfer.import_game(file.read(), file.name, access.signed_in(request))
            messages.success(request, f"{game} is imported. Only you can see it so far.")
            if _has_game_in_play(game):
                messages.info(
                    request,
                    "A table came paused. Its players rejoin with the codes in its menu, under "
                    "Seats and phones.",
                )
            return redirect(game)
    return render(request, "library/import.html", {"form": form})


def _has_game_in_play(game: Game) -> bool:
    return game.playtests.filter(table__started_at__isnull=False, table__finished_at=None).exists()
