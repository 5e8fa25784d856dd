"""A club's evening, from an empty list to a guest in a lobby."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import follow, overflows, press

pytestmark = pytest.mark.slow

CLUB = """
from designlab.accounts.models import User
from tests.groups.factories import make_group, make_member, make_shelved
group = make_group(User.objects.latest("pk"), "Tuesday Designers").group
names = "Ines Tomas Priya Bo Maximiliana-Wolkenstein-Featherstonehaugh Yuki Omar Zoë".split()
members = [make_member(group, name) for name in names]
for member, title in zip(members, ("Lantern Moths", "Ferry & Toll", "The Long Winter of Oars")):
    make_shelved(member, title)
print(group.get_absolute_url())
"""


def check(page):
    page.wait_for_load_state()
    faults = Axe().run(page).response["violations"]
    assert [f["id"] for f in faults if f["impact"] in ("serious", "critical")] == [], page.url
    assert not overflows(page), page.url


def test_tables_are_proposed_rearranged_shown_and_joined(server, designer, device):
    organiser = designer()
    organiser.goto(server.command("shell", "--no-imports", "-c", CLUB).split()[-1])
    follow(organiser, "Playtest night")
    press(organiser, "Start a playtest night")
    organiser.get_by_role("heading", name="Round 1").wait_for()
    check(organiser)
    press(organiser, "Everyone is here")
    organiser.get_by_role("heading", name="Who is here 9").wait_for()
    press(organiser, "Add the games of everyone here")
    organiser.get_by_role("link", name="Change Lantern Moths").wait_for()
    press(organiser, "Propose tables")
    first = organiser.get_by_role("region", name="Table 1")
    expect(first).to_contain_text("3 players")

    screen = device("desktop", storage_state=organiser.context.storage_state())
    screen.goto(organiser.get_by_role("link", name="Show on a screen").get_attribute("href"))
    organiser.get_by_role("region", name="Table 2").get_by_role("checkbox").last.check()
    first.get_by_role("button", name="Move here").click()
    expect(first).to_contain_text("4 players")
    check(organiser)
    expect(screen.locator(".night-board").first.locator("li")).to_have_count(4)
    check(screen)

    guest = device()
    guest.goto(screen.get_by_role("link", name="Join Table 1").get_attribute("href"))
    check(guest)
    press(guest, "Join the table")
    guest.get_by_label("Your name").wait_for()
    organiser.reload()
    expect(first).to_contain_text("Open")
