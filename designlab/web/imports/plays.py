from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from designlab.designs.mappings import recalled_sheet
from designlab.designs.models import Game, RememberedMapping
from designlab.formats.mapping import TableMapping
from designlab.formats.plays import Play, PlayLog, read_plays
from designlab.formats.plays.log import cautions_about
from designlab.playtests.importing.arrivals import labels_in
from designlab.playtests.importing.labels import notices_of_missing
from designlab.playtests.importing.plays import Playtests, import_plays, names_of, title_in
from designlab.playtests.importing.repeats import arrivals
from designlab.playtests.importing.uploads import discard_upload
from designlab.stats.wording import counted
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from designlab.web.imports.forms import ChoicesForm, UploadForm
from designlab.web.imports.mapped_files import MappedFile
from designlab.web.imports.previews import EXPIRED, announce, choices_in, summary_of

PLAYS_SHOWN = 100


@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    form = UploadForm(posted(request), request.FILES or None)
    form.describe(
        "A BG Stats export or .bgsplay file, BoardGameGeek's plays XML, or your own log as XLSX, "
        "XLS, ODS or CSV.",
        "Cells copied from a spreadsheet, with their header row.",
        "Date, Version, Players, Scores, Winner, Minutes, Notes",
    )
    if form.is_valid():
        with refusals_on(form):
            return redirect("preview_plays", slug, form.keep(game, read_plays).pk)
    return render(request, "imports/plays.html", {"game": game, "form": form})


@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest, slug: str, upload_id: UUID) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    if not (kept := game.uploads.filter(pk=upload_id).first()):
        messages.info(request, EXPIRED)
        return redirect("playtests", slug)
    form = ChoicesForm(request.POST.dict())
    context: dict[str, Any] = {"game": game, "upload": kept, "form": form}
    file = _read(form, game, bytes(kept.data))
    log = file.read
    context |= {"step": file.step, "notices": log and log.notices}
    if log and log.plays and (plays := _chosen_plays(form, game, log)):
        if not all(play.version for play in plays):
            form.ask_version(game, some_are_named=any(play.version for play in plays))
        records = Playtests(game)
        found = arrivals(records, plays)
        choices = choices_in(form, found)
        if "save" in request.POST and form.is_valid():
            with refusals_on(form):
                version = form.cleaned_data.get("version")
                file.carry_out(lambda: import_plays(game, plays, version, choices))
                discard_upload(kept)
                announce(request, records, found, choices)
                return redirect("playtests", slug)
        added = notices_of_missing(game, labels_in(found, choices))
        context |= summary_of(records, found, choices, PLAYS_SHOWN)
        context["notices"] = [*added, *records.notices, *cautions_about(plays), *log.notices]
    return render(request, "imports/preview_plays.html", context)


def _read(form: ChoicesForm, game: Game, data: bytes) -> MappedFile[PlayLog]:
    sheet = form.data.get("sheet") or recalled_sheet(game, RememberedMapping.Subject.PLAYS, data)

    def read(mapping: TableMapping, dates: str, encoding: str) -> PlayLog:
        return read_plays(data, mapping, dates=dates, sheet=sheet, encoding=encoding)

    file = MappedFile(form, game, RememberedMapping.Subject.PLAYS, data, read)
    if (log := file.read) and len(log.sheets) > 1:
        form.ask("sheet", "Sheet", [(name, name) for name in log.sheets], log.sheet)
    elif sheet:
        # It must outlast a question about the sheet's dates.
        form.ask("sheet", "Sheet", [(sheet, sheet)], sheet)
    return file


def _chosen_plays(form: ChoicesForm, game: Game, log: PlayLog) -> Sequence[Play]:
    if len(log.games) == 1:
        return log.plays
    titles, usual = list(log.games), title_in(log, names_of(game))
    choices = [
        (str(place), f"{title or 'No title'} ({counted(count, 'play')})")
        for place, (title, count) in enumerate(log.games.items())
    ]
    picked = form.ask(
        "title",
        f"Which of the file's {len(titles)} games is {game}?",
        [("", "Choose a game"), *choices],
        "" if usual is None else titles.index(usual),
    )
    return [play for play in log.plays if picked and play.game == titles[int(picked)]]
