from argparse import BooleanOptionalAction
from io import BytesIO
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from designlab.designs.lookup import named_game, named_version
from designlab.errors import Refusal
from designlab.management.base import DataCommand, Report, add_json_option
from designlab.printing.orders import Order, plan, produce
from designlab.printing.setup import remember_printing, setup_of


class Command(DataCommand):
    help = "Make a print-and-play PDF of a version's cards, with the game's print settings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", help="the game's title, or the name in its address")
        parser.add_argument("label", metavar="version", help="the version's label, or draft")
        parser.add_argument(
            "--since", metavar="VERSION", help="the version in your box: print an upgrade kit"
        )
        parser.add_argument(
            "--old-box",
            action=BooleanOptionalAction,
            help="whether that box was printed by release 0.1, which drew no icons",
        )
        parser.add_argument("--output", required=True, metavar="FILE.pdf", help="where to write")
        add_json_option(parser)

    def run(self, **options: Any) -> Report:
        game = named_game(options["game"])
        version = named_version(game, options["label"])
        since = None if options["since"] is None else named_version(game, options["since"])
        pdf, path = BytesIO(), Path(options["output"])
        order = Order(paper=setup_of(game).paper, box_is_old=options["old_box"])
        done = produce(plan(version, order, since), version, pdf)
        try:
            path.write_bytes(pdf.getvalue())
        except OSError as error:
            raise Refusal(f"{path} cannot be written: {error.strerror}.") from error
        if since != version:
            remember_printing(version)
        summary = f"Wrote {path}. Cards: {done.copies:,}. Pages: {done.pages:,}."
        data = {"cards": done.copies, "pages": done.pages, "notices": done.notices}
        return Report("\n".join([summary, *done.notices]), data)
