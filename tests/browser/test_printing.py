import json
import re
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.server import Server
from tests.browser.steps import create_account, create_game, follow, overflows, press

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With its worker."""
    server = Server(tmp_path_factory.mktemp("printing"), DESIGNLAB_NO_WORKER="").start()
    yield server
    server.stop()


def test_two_tabs_change_a_look_and_its_deck_is_taken_offline(server, device, tmp_path):
    desktop = device("desktop")
    create_account(desktop, server.first_account_link, "host")
    game = create_game(desktop, "Moths")
    cards = tmp_path / "cards.csv"
    cards.write_text("Name,Qty,Type,Secret\nMoth,2,Insect,Too weak\nBat,1,Beast,Too strong\n")
    server.command("import_cards", cards, "--game", "Moths")
    desktop.goto(game + "versions/draft/print/")
    follow(desktop, "Change the look")
    phone, late = (device(storage_state=desktop.context.storage_state()) for _ in range(2))
    for page in (phone, late):
        page.goto(desktop.url)

    desktop.get_by_label("Secret").select_option(label="Not printed")
    press(desktop, "Save the look")
    expect(desktop.locator("#summary")).to_contain_text("not printed: Secret")
    phone.get_by_label("Card size").select_option("tarot")
    press(phone, "Save the look")
    expect(phone.locator("#summary")).to_contain_text("not printed: Secret")
    late.get_by_label("Card size").select_option("bridge")
    press(late, "Save the look")
    expect(late.get_by_label("Changed in two places")).to_contain_text(
        re.compile("Tarot.*Bridge", re.S)
    )
    assert not overflows(late)

    press(desktop, "Make Tabletop Simulator files")
    with desktop.expect_download() as download:
        follow(desktop, "Download")
    with ZipFile(download.value.path()) as archive:
        [saved] = (name for name in archive.namelist() if name.endswith(".json"))
        [deck] = json.loads(archive.read(saved))["ObjectStates"]
    sheet, stranger = urlsplit(deck["CustomDeck"]["1"]["FaceURL"]).path, device()
    assert stranger.goto(sheet).status == 200
    phone.reload()
    assert not overflows(phone)
    press(phone, "Take offline")
    expect(phone.get_by_text("no longer work")).to_be_visible()
    assert stranger.goto(sheet).status == 404
