from typing import Any

from django.core.management.base import CommandParser

from designlab.errors import Refusal
from designlab.library.samples import load_samples
from designlab.management.base import DataCommand, Report, add_json_option


class Command(DataCommand):
    help = "Load the sample games, and refresh those whose files have changed."

    def add_arguments(self, parser: CommandParser) -> None:
        add_json_option(parser)

    def run(self, **options: Any) -> Report:
        loaded, unchanged, failures = load_samples()
        if failures:
            raise Refusal(" ".join(failures))
        titles = ", ".join(game.title for game in loaded)
        return Report(
            f"Loaded {titles}." if loaded else "The samples are up to date.",
            {"loaded": [game.slug for game in loaded], "unchanged": unchanged},
        )
