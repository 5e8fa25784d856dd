from collections.abc import Sequence
from typing import Any

from django.core.management.base import CommandParser

from designlab.designs.lookup import find_game
from designlab.designs.mappings import recalled_sheet
from designlab.designs.models import RememberedMapping
from designlab.errors import Refusal
from designlab.formats.mapping import TableMapping
from designlab.formats.plays import Play, Player, PlayLog, read_plays
from designlab.formats.plays.log import cautions_about
from designlab.formats.scores import write_score
from designlab.formats.spreadsheets.sheets import quoted, some_of
from designlab.management import importing
from designlab.management.base import DataCommand, Report, read_file
from designlab.management.mapping_options import add_mapping_options
from designlab.management.replies import import_if_reply
from designlab.playtests.importing.plays import Playtests, names_of, title_in


class Command(DataCommand):
    help = "Add playtests from BG Stats, BoardGameGeek's plays XML or a spreadsheet."

    def add_arguments(self, parser: CommandParser) -> None:
        importing.add_import_options(parser)
        parser.add_argument("--only", metavar="TITLE", help="which game, if the file has several")
        parser.add_argument("--sheet", default="", help="which sheet of a workbook")
        add_mapping_options(parser, plays=True)

    def run(self, **options: Any) -> Report:
        if report := import_if_reply(options):
            return report
        data, sheet = read_file(options["file"]), options["sheet"]
        if options["game"] and not (sheet or options["guess"]):
            sheet = recalled_sheet(
                find_game(options["game"]), RememberedMapping.Subject.PLAYS, data
            )

        def read(mapping: TableMapping, dates: str, encoding: str) -> PlayLog:
            return read_plays(data, mapping, dates=dates, sheet=sheet, encoding=encoding)

        file = importing.GivenFile(RememberedMapping.Subject.PLAYS, data, read, options)
        log, notices = file.read, [*file.notices, *file.read.notices]
        if sheet and not options["sheet"]:
            notices.append(
                f"Of {len(log.sheets)} sheets, only {quoted(sheet)} was read, as before."
            )
        if not (log.plays or file.questions):
            raise Refusal("There are no plays in this file.")
        if file.questions or (options["dry_run"] and not options["game"]):
            plays = (
                _plays_of(log, [options["only"]]) if options["only"] and log.plays else log.plays
            )
            return file.asking(_report(plays, notices, [*map(_line, plays), "Nothing was stored."]))
        with importing.destination(options) as (game, version):
            plays = _plays_of(log, [options["only"]] if options["only"] else names_of(game))
            lines, added, more = importing.carry_out(Playtests(game, version), plays, options)
            file.remember(game)
        return _report(plays, [*notices, *added], lines, **more)


def _plays_of(log: PlayLog, names: Sequence[str]) -> Sequence[Play]:
    title = title_in(log, names)
    if title is None:
        raise Refusal(
            f"The file has no plays of {quoted(names[0])}. Pick one of its games with --only: "
            f"{some_of([quoted(title) for title in log.games], 40)}."
        )
    return [play for play in log.plays if play.game == title]


def _report(plays: Sequence[Play], notices: Sequence[str], lines: list[str], **more: Any) -> Report:
    notices = [*notices, *cautions_about(plays)]
    data = {"plays": [_data(play) for play in plays], "notices": notices, **more}
    return Report("\n".join([f"Plays: {len(plays):,}.", *lines, *notices]), data)


def _line(play: Play) -> str:
    seats = ", ".join(
        f"{player.name or '?'} {write_score(player.score)}".strip() + " (won)" * bool(player.winner)
        for player in play.players
    )
    minutes = f"{play.minutes:g} min" if play.minutes else ""
    return "  ".join(
        filter(None, (str(play.date or "No date"), play.game, play.version, minutes, seats))
    )


def _data(play: Play) -> dict[str, Any]:
    return {
        "game": play.game,
        "version": play.version,
        "date": play.date and play.date.isoformat(),
        "minutes": play.minutes,
        "players": [_player(player) for player in play.players],
        "ending": play.ending,
        "abandoned": play.is_abandoned,
        "cooperative": play.is_cooperative,
        "seat_order_known": play.seat_order_known,
        "kind": play.kind,
        "measures": play.measures,
        "notes": play.notes,
    }


def _player(player: Player) -> dict[str, Any]:
    seat = {"name": player.name, "score": player.score, "winner": player.winner}
    return seat | {part: word for part in ("team", "role") if (word := getattr(player, part))}
