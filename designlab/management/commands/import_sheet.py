from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction

from designlab.designs.content import Content
from designlab.designs.lookup import find_version, game_to_import_into
from designlab.designs.referee.engine_input import referee_title
from designlab.designs.referee.sheet_editing import checked_sheet
from designlab.designs.versions.drafts import working_draft
from designlab.designs.versions.history import latest_version, newest_draft
from designlab.designs.versions.publishing import publish
from designlab.errors import Refusal
from designlab.formats.spreadsheets.sheets import some_of
from designlab.management.base import (
    DataCommand,
    Report,
    add_encoding_option,
    add_json_option,
)
from designlab.management.sheet_source import PARAMETERS, SHEET, SheetSource
from designlab.stats.wording import counted
from games.sheet.checker import Checked
from games.sheet.language.formulas import Name
from games.sheet.language.mistakes import Mistake
from games.sheet.language.parser import parse_formula
from games.sheet.language.tokens import typed_lines

NOT_STORED = "Nothing was stored."


class Command(DataCommand):
    help = "Check a sheet, and make it the sheet of a game's draft."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", help=f"a text file, or a folder of {SHEET}, CSV lists and {PARAMETERS}")
        add("--game", help="its title or the name in its address; made if unknown")
        add("--publish", metavar="LABEL", help="publish the draft afterwards")
        add("--dry-run", action="store_true", help="check it, and store nothing")
        add_encoding_option(parser)
        add_json_option(parser)

    def run(self, **options: Any) -> Report:
        if not options["game"] and not options["dry_run"]:
            raise Refusal("Name the game with --game, or try the file with --dry-run.")
        source = SheetSource(Path(options["file"]), options["encoding"])
        if not options["game"]:
            return _report(source, source.alone(), NOT_STORED)
        with transaction.atomic():
            game = game_to_import_into(options["game"])
            was = newest_draft(game) or latest_version(game)
            before, draft = was and was.content, working_draft(game)
            content, label = source.into(draft), options["publish"]
            same = was if content == before else None
            # Run again with the same label, it has nothing left to publish.
            if same and label is not None and (same.is_draft or find_version(game, label) != same):
                same = None
            if label is not None and not same:
                publish(draft, label)
            where = f"version {same or draft}" if not (same or draft).is_draft else "the draft"
            outcome = "Nothing changed: it is in" if same else "Imported the sheet into"
            outcome = NOT_STORED if options["dry_run"] else f"{outcome} {where} of {game}."
            report = _report(source, content, outcome)
            transaction.set_rollback(options["dry_run"] or bool(same))
        return report


def _report(source: SheetSource, content: Content, outcome: str) -> Report:
    checked = checked_sheet(content)
    if checked.mistakes:
        first, *others = checked.mistakes
        more = f"{counted(len(others), 'more mistake')} not shown." if others else ""
        advice = _advice(source, content) if _is_unknown_name(first, checked, content) else ""
        raise Refusal(" ".join(f"{first} {advice} {more} {NOT_STORED}".split()))
    notices = [*source.notices, *map(str, checked.warnings)]
    if content.referee:
        notices.append(
            f"This version’s referee is {referee_title(content.referee)}. To play by the sheet, "
            "choose it on the Parameters page."
        )
    lines = content.sheet.count("\n")
    text = "\n".join([f"{outcome} Lines: {lines:,}.", *notices])
    return Report(text, {"sheet": content.sheet, "lines": lines, "notices": notices})


def _is_unknown_name(mistake: Mistake, checked: Checked, content: Content) -> bool:
    if mistake.cell or mistake in checked.sheet.mistakes:
        return False
    line, start, end = mistake.span
    written = parse_formula(typed_lines(content.sheet)[line - 1][start:end])
    known = (mention.name.span for mention in checked.mentions if not mention.cell)
    return isinstance(written, Name) and mistake.span not in known


def _advice(source: SheetSource, content: Content) -> str:
    if not source.is_whole and source.path.name == SHEET and source.beside():
        return f"To bring in the lists and parameters beside it, import {source.path.parent}/."
    lists = some_of([one.name for one in content.card_lists]) if content.card_lists else "none"
    names = some_of([one.name for one in content.parameters]) if content.parameters else "none"
    return (
        f"It was checked against these card lists: {lists}; and parameters: {names}. Add a list "
        f"with import_cards --list, or import a folder of {SHEET}, CSV lists and {PARAMETERS}."
    )
