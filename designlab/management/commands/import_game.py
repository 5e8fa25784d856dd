from typing import Any

from django.core.management.base import CommandParser

from designlab import limits
from designlab.accounts.models import User
from designlab.accounts.sign_up import first_account
from designlab.errors import Refusal
from designlab.library.transfer import import_game
from designlab.management.base import DataCommand, Report, add_json_option, read_file


class Command(DataCommand):
    help = "Make a new game from a whole game's zip."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a zip from a game's Export page, or from export_game")
        parser.add_argument("--owner", metavar="NAME", help="default: the first account")
        add_json_option(parser)

    def run(self, **options: Any) -> Report:
        owner = _account(options["owner"]) if options["owner"] else first_account()
        data = read_file(options["file"], limits.UNPACKED_BYTES)
        game = import_game(data, options["file"], owner)
        about = {
            "game": game.slug,
            "versions": game.versions.count(),
            "playtests": game.playtests.count(),
            "responses": game.responses.count(),
        }
        return Report(f"Imported {game}, at {game.get_absolute_url()}", about)


def _account(name: str) -> User:
    if user := User.objects.filter(username__iexact=name).first():
        return user
    raise Refusal(f"There is no account {name}.")
