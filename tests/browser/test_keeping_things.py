"""Backups, erasure, moving a game and the bin, on a site whose host these tests are."""

import signal
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.server import Server
from tests.browser.steps import (
    create_account,
    create_game,
    follow,
    open_sample_table,
    overflows,
    press,
)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    server = Server(folder, DESIGNLAB_BACKUPS=str(folder / "stick"), DESIGNLAB_BOT_SECONDS="0")
    server.start()
    with browser.new_context() as context:
        create_account(context.new_page(), server.first_account_link, "host")
        server.signed_in = context.storage_state()
    yield server
    server.stop()


@pytest.fixture
def host(server, device):
    return lambda kind="phone": device(kind, storage_state=server.signed_in)


def download(page, link):
    with page.expect_download() as started:
        follow(page, link)
    return started.value.path()


def rows_in(backup):
    with ZipFile(backup) as archive:
        return b"".join(archive.read(name) for name in archive.namelist() if "tables/" in name)


def test_the_host_is_told_of_a_missing_disk_and_downloads_a_backup(host):
    page = host()
    page.goto("/")
    expect(page.locator("main [role=alert]")).to_contain_text("stick is missing")
    page.goto("/account/")
    follow(page, "Backups")
    assert b'"username": "host"' in rows_in(download(page, "Download a backup"))
    assert not overflows(page)


def test_an_exported_table_is_carried_on_from_a_new_phone(host, device):
    page, phone = host("desktop"), device()
    page.goto("/games/red-handed/")
    press(page, "Copy to my notebook")
    page.wait_for_url("**/games/red-handed-*/")
    game = page.evaluate("location.pathname")
    open_sample_table(page, game.split("/")[2], "3.3", seats=4)
    page.goto(game + "export/")
    exported = download(page, "Download the zip")
    page.goto("/import-game/")
    page.get_by_label("A game's zip").set_input_files(exported)
    press(page, "Import the game")
    page.get_by_text("under Seats and phones").wait_for()
    follow(page, "Back to the table")
    expect(page.locator(".prompt")).to_have_text("Paused")
    phone.goto(page.locator(".handover a.button").get_attribute("href"))
    phone.get_by_role("button", name="Play as").click()
    press(phone, "Carry on")
    expect(phone.locator(".dock .offer").first).to_be_visible()


def test_two_devices_at_the_bin(host):
    first, second, third = host(), host("desktop"), host()
    create_game(first, "Keep me")
    follow(first, "Edit details")
    first.locator("form[action$='/delete/'] button").dispatch_event("click")
    first.get_by_text("is in the bin").wait_for()
    for page in (first, second, third):
        page.goto("/bin/")
    for page in (first, second):
        press(page, "Restore")
        expect(page.locator(".notice")).to_have_text("Restored: Keep me")
    third.get_by_text("Delete", exact=True).click()
    assert third.locator("main .menu-items").bounding_box()["x"] >= 0
    press(third, "Delete for good: no way back")
    expect(third.locator(".notice")).to_contain_text("it has been restored")


def test_a_tester_is_renamed_twice_backed_up_on_stopping_and_stays_erased(host, server, tmp_path):
    page, other = host(), host("desktop")
    game = create_game(page, "Fog")
    (tmp_path / "plays.csv").write_text("Date,Players,Notes\n2025-03-01,Quilla/Bo,Quilla won\n")
    server.command("import_plays", tmp_path / "plays.csv", "--game", game.split("/")[2])
    for each in (page, other):
        each.goto(game + "testers/")
        follow(each, "Quilla")
        each.goto(each.url + "rename/")
    page.get_by_label("Name", exact=True).fill("Quilla Ng")
    press(page, "Save")
    page.get_by_role("heading", name="Quilla Ng").wait_for()
    other.get_by_label("Other names").fill("Quil")
    press(other, "Save")
    expect(other.locator("main")).to_contain_text("Also known as Quil")
    expect(other.get_by_role("heading", name="Quilla Ng")).to_be_visible()

    (server.folder / "stick").mkdir()
    server.process.send_signal(signal.SIGHUP)
    server.process.wait(60)
    (backup,) = (server.folder / "stick").glob("daily-*.zip")
    assert b"Quilla Ng" in rows_in(backup)

    server.start()
    page.goto(page.url + "erase/")
    press(page, "Erase for good")
    page.get_by_text("has been erased").wait_for()
    restored = Server(tmp_path)
    assert "Left out 1 tester" in restored.command("restore", backup)
    assert all(b"Quil" not in path.read_bytes() for path in tmp_path.glob("data/*.sqlite3*"))
