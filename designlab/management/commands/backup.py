from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from designlab.library.backup.writing import write_backup
from designlab.management.backups import report
from designlab.management.base import DataCommand, Report, add_json_option
from designlab.server.prepare import prepare_database


class Command(DataCommand):
    help = "Write the whole site, pictures included, to a new zip. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="such as designlab.zip")
        add_json_option(parser)

    def prepare(self) -> None:
        # An earlier release may still be serving from this database.
        prepare_database(upgrade=False)

    def run(self, **options: Any) -> Report:
        return report("Backed up {} to {}.", options["file"], write_backup(options["file"]))
