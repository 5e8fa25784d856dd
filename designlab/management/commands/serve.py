from contextlib import ExitStack
from typing import Any

from django.core.management.base import CommandParser

from designlab.locks import only_web_process
from designlab.management.base import DataCommand
from designlab.server.run import serve


class Command(DataCommand):
    help = "Run the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="let phones on this network join")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(self, *args: Any, **options: Any) -> None:
        with ExitStack() as self._until_stopped:
            super().handle(*args, **options)

    def prepare(self) -> None:
        self._until_stopped.enter_context(only_web_process())
        super().prepare()

    def run(self, **options: Any) -> None:
        serve(
            port=options["port"],
            lan=options["lan"],
            open_browser=not options["no_browser"],
            say=self._say,
        )

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
