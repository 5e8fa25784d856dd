"""What every Designlab command shares: a ready data folder, one-line failures and `--json`."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from django.core.management.base import BaseCommand, CommandError, CommandParser

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.text import ENCODINGS
from designlab.server.prepare import prepare_database


class Report(NamedTuple):
    text: str
    data: dict[str, Any]
    # Why the command fails all the same, once the report is printed.
    failure: str = ""


class DataCommand(BaseCommand):
    """Subclasses write `run`, and raise `Refusal` to fail."""

    requires_system_checks = ()
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def prepare(self) -> None:
        prepare_database()

    def run(self, **options: Any) -> Report | None:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if not options.get("dry_run") or options.get("game"):
                self.prepare()
            report = self.run(**options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        if report:
            self.stdout.write(json.dumps(report.data) if options.get("json") else report.text)
        if report and report.failure:
            raise CommandError(report.failure)


def add_encoding_option(parser: CommandParser) -> None:
    parser.add_argument(
        "--encoding", choices=ENCODINGS, default="", help="a text file's, if letters look wrong"
    )


def add_json_option(parser: CommandParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def whole_number(option: str, text: str) -> int:
    """Read here because argparse would fail with its whole usage text, not one line."""
    try:
        return int(text)
    except ValueError:
        raise Refusal(f"--{option} takes a whole number, not {text[:40]!r}.") from None


def read_file(name: str, limit: int | None = None) -> bytes:
    limit = limit or limits.UPLOAD_BYTES
    try:
        with Path(name).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"{name} cannot be read: {error.strerror}.") from error
    if len(data) > limit:
        raise Refusal(f"{name} is over the limit of {limit // limits.MEGABYTE} MB.")
    return data
