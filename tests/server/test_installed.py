"""What the whole loop does not reach, but an installed package must also have brought along."""

import json
import time
import urllib.request
from zipfile import ZipFile

import pytest

from designlab.library.samples import notebook_folders
from designlab.web.sheets.manual import TOPICS
from tests.browser.server import Server

pytestmark = pytest.mark.slow


def test_samples_printing_referees_and_the_workers_daily_backup(tmp_path):
    server = Server(tmp_path, DESIGNLAB_NO_WORKER="")

    def run(*arguments):
        return json.loads(server.command(*arguments, "--json"))

    assert len(run("load_samples")["loaded"]) == len(notebook_folders())
    assert run("print_cards", "the-hunt", "2.0", "--output", tmp_path / "cards.pdf")["pages"]
    run("export_game", "red-handed", tmp_path / "game.zip")
    mine = run("import_game", tmp_path / "game.zip")["game"]
    assert run("simulate", mine, "3.3", "--games", "5")["games"] == 5

    server.start()
    try:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for topic in TOPICS:
            with direct.open(f"http://127.0.0.1:{server.port}/manual/sheet/{topic}/") as page:
                assert b"<h2 id=" in page.read()
        for _ in range(600):
            if backups := list(tmp_path.glob("data/backups/daily-*.zip")):
                break
            time.sleep(0.2)
    finally:
        server.stop()
    with ZipFile(*backups) as backup:
        assert mine.encode() in backup.read("tables/designs.game.jsonl")
