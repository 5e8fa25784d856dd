from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from designlab.library.backup.restoring import restore_backup
from designlab.management.backups import report
from designlab.management.base import DataCommand, Report, add_json_option
from designlab.server.prepare import database_to_ourselves


class Command(DataCommand):
    help = "Make a site from a backup, in a new data folder or database. It overwrites nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a zip that `backup` wrote")
        add_json_option(parser)

    def prepare(self) -> None:
        """The backup says which tables to make."""

    def run(self, **options: Any) -> Report:
        with database_to_ourselves():
            manifest, erased = restore_backup(options["file"])
        return report("Restored {} from {}.", options["file"], manifest, erased)
