from typing import Any

from django.core.management.base import CommandParser

from designlab.accounts.passwords import reset_password
from designlab.management.base import DataCommand, Report, add_json_option


class Command(DataCommand):
    help = "Give an account a new password, print it, and sign the account out everywhere."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        add_json_option(parser)

    def run(self, **options: Any) -> Report:
        user, password = reset_password(options["username"])
        text = f"{user} can now sign in with {password} and change it on the Account page."
        return Report(text, {"username": user.username, "password": password})
