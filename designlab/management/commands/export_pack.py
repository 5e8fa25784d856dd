from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from designlab import limits
from designlab.designs.lookup import named_game, named_version
from designlab.designs.models import Game
from designlab.errors import Refusal
from designlab.management.base import DataCommand, Report, add_json_option
from designlab.playtests.feedback.links import BLIND_FORM
from designlab.playtests.feedback.questionnaires import forms_for
from designlab.playtests.feedback.questions import Form
from designlab.web.packs.making import check_pack, make_pack


class Command(DataCommand):
    help = "Write a version as one HTML file for remote testers. This freezes the version."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", help="the game's title, or the name in its address")
        parser.add_argument("label", metavar="version", help="the version's label, or draft")
        parser.add_argument("--output", required=True, metavar="FILE.html", help="where to write")
        parser.add_argument("--form", default=BLIND_FORM, metavar="TITLE", help="the form to ask")
        add_json_option(parser)

    def run(self, **options: Any) -> Report:
        game, path = named_game(options["game"]), Path(options["output"])
        if game.is_sample:
            raise Refusal(f"{game} is a sample, which takes no replies. Name a game of your own.")
        version, form = named_version(game, options["label"]), _form_named(game, options["form"])
        check_pack(version)
        try:
            # First, so that a wrong folder does not leave the version frozen for nothing.
            path.open("ab").close()
            pack = make_pack(version, form)
            path.write_bytes(pack.data)
        except OSError as error:
            raise Refusal(f"{path} cannot be written: {error.strerror}.") from error
        summary = f"Wrote {path}: version {version}, {len(pack.data) / limits.MEGABYTE:.1f} MB."
        data = {"version": version.label, "bytes": len(pack.data), "notices": pack.notices}
        return Report("\n".join([summary, *pack.notices]), data)


def _form_named(game: Game, name: str) -> Form:
    forms = forms_for(game).values()
    found = [form for form in forms if name.casefold() in (form.key, form.title.casefold())]
    if len(found) > 1:
        keys = ", ".join(form.key for form in found)
        raise Refusal(f"Several forms are called {name}. Name one of: {keys}.")
    if not found:
        raise Refusal(f"There is no form {name}. Name one of: {', '.join(f.title for f in forms)}.")
    return found[0]
