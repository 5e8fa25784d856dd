import sqlite3
import subprocess
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.server import DESIGNLAB, free_port
from tests.browser.steps import create_game, press

pytestmark = pytest.mark.slow


def test_a_locked_database_is_named_and_pages_can_still_be_read(designer, server):
    page = designer()
    game = create_game(page, "Moths")
    with closing(sqlite3.connect(server.folder / "data" / "designlab.sqlite3")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert page.goto("/healthz").status == 503
        expect(page.get_by_text("The database is busy")).to_be_visible()
        for part in ("", "rules/", "feedback/", "journal/"):
            assert page.goto(game + part).status == 200
    page.get_by_label("Jot a note").fill("Too slow")
    press(page, "Save")
    expect(page.get_by_role("article")).to_contain_text("Too slow")
    assert page.goto("/healthz").status == 200


def test_a_second_server_on_the_same_folder_is_refused(server):
    second = subprocess.run(
        [*DESIGNLAB, "serve", "--no-browser", "--port", str(free_port())],
        env=server.environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert second.returncode != 0
    assert "already running" in second.stderr
