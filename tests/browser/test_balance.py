import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.server import Server
from tests.browser.steps import create_game, follow, overflows, press
from tests.simulations.lopsided import SHEET

pytestmark = pytest.mark.slow
PLAYING_MS = 180_000


@pytest.fixture
def worker(server):
    worker = Server(server.folder)
    worker.launch("worker")
    yield worker
    worker.stop()


def expect_it_to_be_usable(page):
    faults = Axe().run(page).response["violations"]
    assert [fault["id"] for fault in faults if fault["impact"] in ("serious", "critical")] == []
    assert not overflows(page)


def test_a_seats_edge_is_found_tuned_away_and_published(server, worker, designer, tmp_path):
    page = designer()
    game = create_game(page, "Head start")
    (tmp_path / "sheet.txt").write_text(SHEET.replace("2 to 3", "2"))
    (tmp_path / "parameters.toml").write_text("head_start = 4\n")
    server.command("import_sheet", tmp_path, "--game", game.split("/")[2], "--publish", "1")
    page.goto(game + "referee/")
    follow(page, "Balance")
    finding = page.locator(".balance-finding", has_text="Seat 1 wins")
    expect(finding).to_be_visible(timeout=PLAYING_MS)
    expect_it_to_be_usable(page)

    finding.get_by_role("link", name="Replay a game").click()
    follow(page, "End")
    expect(page.get_by_role("log")).to_contain_text("Dusk")
    follow(page, "Back to the balance report")
    follow(page, "Tune a number")
    expect_it_to_be_usable(page)
    # The worker's games are new each time, and now and then they fail to confirm a fair value.
    for _ in range(3):
        press(page, "Find a value")
        expect(page.locator(".run-state")).to_contain_text("Finished", timeout=PLAYING_MS)
        if "No value" not in page.locator(".verdict").inner_text():
            break
        follow(page, "Tune another number")
    press(page, "Put 0 in a new draft")
    expect_it_to_be_usable(page)

    follow(page, "Publish…")
    assert "from 4 to 0, for even seats" in page.get_by_label("What changed").input_value()
    page.get_by_label("Label").fill("2")
    press(page, "Publish")
    page.wait_for_url("**/versions/2/")
    page.goto(game + "compare/")
    press(page, "Check the balance of 2")
    expect(page.get_by_label("Removed", exact=True)).to_contain_text("Seat 1", timeout=PLAYING_MS)


def test_findings_arrive_above_what_is_being_read_without_moving_it(
    server, worker, designer, tmp_path
):
    page = designer()
    game = create_game(page, "Dead ends")
    dead = "".join(f'    "Never {n}" if score > 99\n      add 1 to score\n' for n in range(6))
    (tmp_path / "sheet.txt").write_text(SHEET.replace("  choose\n", "  choose\n" + dead))
    (tmp_path / "parameters.toml").write_text("head_start = 4\n")
    server.command("import_sheet", tmp_path, "--game", game.split("/")[2])
    page.goto(game + "balance/")
    expect(page.get_by_text("3 more findings")).to_be_visible(timeout=PLAYING_MS)

    # The page goes back to knowing only the findings that are folded away.
    heading = page.get_by_role("heading", name="Length and endings")
    before = heading.evaluate("""heading => {
        document.querySelectorAll("#findings > *, #dead > *").forEach((each) => each.remove());
        heading.scrollIntoView();
        return heading.getBoundingClientRect().top;
    }""")
    expect(page.locator("#dead > *")).to_have_count(3)
    assert heading.bounding_box()["y"] == pytest.approx(before, abs=2)
    press(page, "Cancel")
    expect(page.locator(".run-state")).to_contain_text("Stopped")
