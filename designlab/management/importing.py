"""What `import_plays` and `import_feedback` share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction

from designlab.designs.lookup import game_to_import_into, named_version
from designlab.designs.models import Game, Version
from designlab.errors import Refusal
from designlab.formats.dates import ORDERS, UnclearDates
from designlab.management.base import add_json_option


def add_import_options(parser: CommandParser) -> None:
    parser.add_argument("file")
    parser.add_argument("--game", help="its title or the name in its address; made if unknown")
    parser.add_argument("--label", help="the version, wherever the file names none")
    parser.add_argument("--dates", choices=ORDERS, default="", help="how to read 03/04/2025")
    parser.add_argument("--dry-run", action="store_true", help="read it, and store nothing")
    add_json_option(parser)


@contextmanager
def asking_about_dates() -> Iterator[None]:
    try:
        yield
    except UnclearDates as question:
        options = " or ".join(f"--dates {order}" for order in ORDERS)
        raise Refusal(f"{question} Give {options}.") from None


@contextmanager
def destination(options: dict[str, Any]) -> Iterator[tuple[Game, Version | None]]:
    """A dry run does all the work and takes it back, so that it reports what a real one would."""
    if not options["game"]:
        raise Refusal("Name the game with --game, or try the file with --dry-run.")
    with transaction.atomic():
        game = game_to_import_into(options["game"])
        yield game, named_version(game, options["label"]) if options["label"] else None
        transaction.set_rollback(options["dry_run"])


def outcome(game: Game, new: int, found: int, *, dry_run: bool) -> str:
    counts = f"New to {game}: {new:,}. Imported before: {found - new:,}."
    return f"{counts} Nothing was stored." if dry_run else counts
