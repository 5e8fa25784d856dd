from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction

from designlab.designs.lookup import game_to_import_into
from designlab.designs.rules.editing import replace_rules, with_stored_pictures
from designlab.designs.rules.sections import split_sections
from designlab.designs.versions.drafts import working_draft
from designlab.designs.versions.publishing import publish
from designlab.errors import Refusal
from designlab.formats.rules import ReadRules, read_rules
from designlab.management.base import (
    DataCommand,
    Report,
    add_encoding_option,
    add_json_option,
    read_file,
)


class Command(DataCommand):
    help = "Replace the rules of a game's draft with a Word, Markdown, HTML or text file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--game", help="its title or the name in its address; made if unknown")
        parser.add_argument("--publish", metavar="LABEL", help="publish the draft afterwards")
        parser.add_argument("--dry-run", action="store_true", help="read it, and store nothing")
        add_encoding_option(parser)
        add_json_option(parser)

    def run(self, **options: Any) -> Report:
        read = read_rules(read_file(options["file"]), options["file"], options["encoding"])
        if options["dry_run"]:
            return _report(read, f"{read.markdown}\nNothing was stored.")
        if not options["game"]:
            raise Refusal("Name the game with --game, or try the file with --dry-run.")
        with transaction.atomic():
            game = game_to_import_into(options["game"])
            read = with_stored_pictures(read, game, None)
            draft = working_draft(game)
            replace_rules(draft, read.markdown)
            if options["publish"] is not None:
                publish(draft, options["publish"])
        where = "the draft" if draft.is_draft else f"version {draft}"
        return _report(read, f"Imported the rules into {where} of {game}.")


def _report(read: ReadRules, outcome: str) -> Report:
    headings = sum(section.level > 0 for section in split_sections(read.markdown))
    size = f"Headings: {headings:,}. Words: {len(read.markdown.split()):,}."
    text = "\n".join([f"{outcome} {size}", *read.notices])
    return Report(text, {"markdown": read.markdown, "notices": list(read.notices)})
