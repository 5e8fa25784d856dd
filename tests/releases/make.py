"""`make release-fixtures`: keep this release's data, which every later one must open.

It replaces the folder named after the version in pyproject.toml, and no other.
"""

import json
import os
import tempfile
import tomllib
from pathlib import Path

import django

HERE = Path(__file__).parent


def write_fixtures(folder, data_folder):
    from django.db import connection

    from designlab.library.backup.writing import write_backup
    from designlab.library.format import write_zip
    from designlab.library.transfer import export_game
    from designlab.server.prepare import prepare_database
    from designlab.tables.log_files import log_as_json
    from designlab.tables.models import Table
    from designlab.tables.replay import TableRecord
    from tests.library.full_site import fill_site
    from tests.releases.surface import promised, whole_surface

    prepare_database()
    game = fill_site()
    in_play, over = Table.objects.filter(plugin_key="red-handed").order_by("-pk")
    (folder / "backup.zip").unlink(missing_ok=True)
    write_backup(folder / "backup.zip")
    (folder / "game.zip").write_bytes(export_game(game))
    (folder / "table-log.json").write_bytes(log_as_json(TableRecord(over)) + b"\n")
    facts = json.dumps(facts_of(game, over, in_play), indent=2, ensure_ascii=False)
    (folder / "facts.json").write_text(facts + "\n", "utf-8")
    (folder / "surface.txt").write_text("\n".join(promised(whole_surface())) + "\n", "utf-8")
    connection.close()
    kept = [data_folder / "designlab.sqlite3", *data_folder.glob("media/*/*")]
    files = {path.relative_to(data_folder).as_posix(): path.read_bytes() for path in kept}
    (folder / "data-folder.zip").write_bytes(write_zip(files))


def facts_of(game, over, in_play):
    """What the tests expect. It is kept with the files, since a later site is filled otherwise."""
    from tests.factories import PASSWORD

    home, winners = game.get_absolute_url(), over.playtest.seats.filter(won=True)
    return {
        "username": "owner",
        "password": PASSWORD,
        "game": game.slug,
        "counts": {
            name: getattr(game, name).count()
            for name in ("versions", "playtests", "responses", "notes", "problems", "attachments")
        },
        "pages": {
            home: "Lantern Moths",
            f"{home}versions/two/": "Version 2.0",
            f"{home}versions/1.0/rules/": "Deal 5 cards each.",
            f"{home}diff/?a=1.0&b=2.0": "a second line: 月",
            f"{home}journal/": "Slow",
        },
        "links": {
            over.playtest.feedback_links.get(seat=None).get_absolute_url(): "Lantern Moths",
            in_play.links.order_by("pk").first().get_absolute_url(): "East",
        },
        "log": {"plugin": over.plugin_key, "winners": [seat.number - 1 for seat in winners]},
    }


def main():
    project = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    folder = HERE / project["version"]
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data_folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="designlab.settings", DESIGNLAB_DATA=data_folder)
        django.setup()
        write_fixtures(folder, Path(data_folder))
    print(f"Wrote {folder}.")


if __name__ == "__main__":
    main()
