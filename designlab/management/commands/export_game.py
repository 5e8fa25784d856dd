from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from designlab.designs.lookup import named_game
from designlab.errors import Refusal
from designlab.library.transfer import export_game
from designlab.management.base import DataCommand, Report, add_json_option


class Command(DataCommand):
    help = "Write one whole game to a new zip of plain files."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", help="its title, or the name in its address")
        parser.add_argument("file", type=Path, help="such as moths.zip")
        add_json_option(parser)

    def run(self, **options: Any) -> Report:
        game, path = named_game(options["game"]), options["file"]
        data = export_game(game)
        try:
            with path.open("xb") as file:
                file.write(data)
        except OSError as error:
            raise Refusal(f"{path} cannot be written: {error.strerror}.") from error
        return Report(f"Exported {game} to {path}.", {"file": str(path), "bytes": len(data)})
