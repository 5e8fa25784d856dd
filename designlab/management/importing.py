"""What `import_plays` and `import_feedback` share."""

from argparse import ArgumentTypeError
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from django.core.management.base import CommandParser
from django.db import transaction

from designlab.designs.lookup import find_game, game_to_import_into, named_version
from designlab.designs.mappings import RECALLED, memories_for, recalled_encoding, remember_mapping
from designlab.designs.models import Game, Version
from designlab.errors import Refusal
from designlab.formats.dates import ORDERS, UnclearDates
from designlab.formats.mapping import TableMapping
from designlab.formats.mapping.rereading import Read, Reader, Rereader
from designlab.formats.spreadsheets.sheets import quoted
from designlab.management.base import Report, add_json_option
from designlab.management.mapping_options import asking, given_mapping, with_questions
from designlab.playtests.importing.arrivals import (
    Action,
    Arrival,
    Counts,
    RowChoices,
    Status,
    counts_of,
    labels_in,
)
from designlab.playtests.importing.labels import notices_of_missing
from designlab.playtests.importing.records import Records
from designlab.playtests.importing.repeats import arrivals
from designlab.playtests.importing.saving import save_import
from designlab.stats.wording import counted

T = TypeVar("T")

MATCHES_LISTED = 20


def add_import_options(parser: CommandParser) -> None:
    parser.add_argument("file")
    parser.add_argument("--game", help="its title or the name in its address; made if unknown")
    parser.add_argument("--label", help="the version, wherever the file names none")
    parser.add_argument("--dates", choices=ORDERS, default="", help="how to read 03/04/2025")
    parser.add_argument(
        "--in-doubt", choices=("add", "update", "skip"), help="for rows that may be here already"
    )
    parser.add_argument(
        "--clashes", choices=("here", "file"), help="which wins where both have been changed"
    )
    parser.add_argument(
        "--row",
        action="append",
        default=[],
        type=_row_choice,
        metavar="N=CHOICE",
        help="for one near match: add, update, overwrite or skip",
    )
    parser.add_argument("--dry-run", action="store_true", help="read it, and store nothing")
    add_json_option(parser)


class GivenFile(Generic[Read]):
    """Read by the options, and else as the last file with its headers was."""

    def __init__(
        self, subject: str, data: bytes, reader: Reader[Read], options: dict[str, Any]
    ) -> None:
        recalls = options["game"] and not options["guess"]
        memories = memories_for(find_game(options["game"]), subject) if recalls else []
        self._subject = subject
        self._encoding = options["encoding"] or recalled_encoding(memories, data)
        file, given = Rereader(reader, self._encoding), given_mapping(options)
        self._mapping = file.recalled(memories, given)
        self._dates = options["dates"] or file.recalled_dates(memories, self._mapping)
        try:
            self.read = file.read(self._mapping, self._dates)
        except UnclearDates as question:
            answers = " or ".join(f"--dates {order}" for order in ORDERS)
            raise Refusal(f"{question} Give {answers}.") from None
        mapped = self.read.mapped
        if not mapped and given != TableMapping():
            raise Refusal("This file is no table, so it has no rows or columns to choose.")
        self.notices = [RECALLED] if self._mapping != given else []
        if self._dates and not options["dates"]:
            self.notices.append(f"Dates were read {self._dates}, as you chose for the last file.")
        self.questions = mapped.questions if mapped else ()
        if self.questions and not options["dry_run"]:
            raise Refusal(asking(self.questions))

    def remember(self, game: Game) -> None:
        if mapped := self.read.mapped:
            remember_mapping(
                game, self._subject, mapped, self._mapping, self._encoding, self._dates
            )

    def asking(self, report: Report) -> Report:
        return with_questions(report, self.questions)


@contextmanager
def destination(options: dict[str, Any]) -> Iterator[tuple[Game, Version | None]]:
    """A dry run does all the work and takes it back, so that it reports what a real one would."""
    if not options["game"]:
        raise Refusal("Name the game with --game, or try the file with --dry-run.")
    with transaction.atomic():
        game = game_to_import_into(options["game"])
        yield game, named_version(game, options["label"]) if options["label"] else None
        transaction.set_rollback(options["dry_run"])


def carry_out(
    records: Records[T], items: Sequence[T], options: dict[str, Any]
) -> tuple[list[str], list[str], dict[str, Any]]:
    """Gives lines to print, notices and what the JSON gains."""
    found, choices = arrivals(records, items), _choices(options)
    near = {one.number: one for one in found if one.is_near}
    if strays := sorted(choices.rows.keys() - near.keys()):
        raise Refusal(f"--row is only for near matches, and row {strays[0]} is none.")
    matches = [_match(records, one, choices) for one in near.values()]
    counts, notices = counts_of(found, choices), []
    if counts.undecided:
        question = (
            f"{counted(counts.undecided, 'row')} may be new, or may be here already. Give "
            "--in-doubt add, --in-doubt update or --in-doubt skip, or answer for one row, as in "
            f"--row {next(one['row'] for one in matches if not one['action'])}=add."
        )
        if not options["dry_run"]:
            doubts = [one for one in matches if not one["action"]]
            raise Refusal("\n".join([f"Nothing was stored. {question}", *_lines(doubts)]))
        notices.append(question)
    if counts.clashes_kept:
        notices.append(
            f"In {counted(counts.clashes_kept, 'row')}, what is here clashes with the file and "
            "was kept. To take the file's, give --clashes file."
        )
    notices += notices_of_missing(records.game, labels_in(found, choices))
    notices += records.notices
    save_import(records, items, choices._replace(in_doubt=choices.in_doubt or Action.SKIP))
    lines = [*_lines(matches), _outcome(records.game, counts, dry_run=options["dry_run"])]
    return lines, notices, {**counts._asdict(), "near_matches": matches}


def _row_choice(text: str) -> tuple[int, Action]:
    number, _, action = text.partition("=")
    if not (number.isdecimal() and action in tuple(Action)):
        raise ArgumentTypeError(f"give a row's number, = and one of {', '.join(Action)}")
    return int(number), Action(action)


def _choices(options: dict[str, Any]) -> RowChoices:
    in_doubt = Action(options["in_doubt"]) if options["in_doubt"] else None
    clashes = options["clashes"]
    return RowChoices(
        in_doubt, clashes == "file", dict(options["row"]), settles_clashes=bool(clashes)
    )


def _match(records: Records[T], arrival: Arrival[T], choices: RowChoices) -> dict[str, Any]:
    assert arrival.stored
    return {
        "row": arrival.number,
        "like": str(arrival.stored.record),
        "in_doubt": arrival.status is Status.IN_DOUBT,
        "action": choices.action_for(arrival),
        "differences": [
            {"what": line.label, "here": line.here, "file": line.in_file, "clash": line.is_clash}
            for line in arrival.lines(records)
        ],
    }


def _lines(matches: Sequence[dict[str, Any]]) -> list[str]:
    lines = []
    for match in matches[:MATCHES_LISTED]:
        lines.append(
            f"Row {match['row']} is like {match['like']}: {match['action'] or 'in doubt'}."
        )
        lines += [
            f"  {one['what']}: {quoted(one['here'])} here, {quoted(one['file'])} in the file"
            + " (clash)" * one["clash"]
            for one in match["differences"]
        ]
    more = len(matches) - MATCHES_LISTED
    return [*lines, f"And {more:,} more."] if more > 0 else lines


def _outcome(game: Game, counts: Counts, *, dry_run: bool) -> str:
    others = {
        "Updated": counts.updated,
        "Left out": counts.skipped,
        "Left out as an erased tester's": counts.erased,
        "In doubt": counts.undecided,
    }
    said = [f"New to {game}: {counts.new:,}. Imported before: {counts.known:,}."]
    said += [f"{name}: {count:,}." for name, count in others.items() if count]
    return " ".join([*said, "Nothing was stored."] if dry_run else said)
