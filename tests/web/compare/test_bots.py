import re

import pytest

from designlab.simulations.models import Simulation
from designlab.simulations.starting import start_simulation
from tests.factories import make_version
from tests.simulations.steps import copy_of, sample, work


def simulated(slug, labels, games):
    game = sample(slug)
    for label in labels:
        start_simulation(game.versions.get(label=label), games=games)


def test_red_handed_shows_progress_and_then_bots_apart_from_people(client, db):
    simulated("red-handed", ["2.0", "3.3"], 50)
    work(1)
    waiting = client.get("/games/red-handed/compare/").text
    assert "25 of 50 games played" in waiting
    assert "A weekend replay" in waiting
    poll = re.search(r'hx-get="([^"]+bots[^"]+)"', waiting)[1].replace("&amp;", "&")
    work()
    assert "hx-get" not in client.get(poll).text

    page = client.get("/games/red-handed/compare/")
    findings = page.context["bots"].findings
    assert re.fullmatch(r"Killer wins: up from \d+% to \d+%\.", findings.headlines[0])
    assert [panel.topic for panel in findings.panels][:2] == [
        "Share of wins, by seat",
        "Killer wins",
    ]
    assert findings.minor_panels[0].topic == "Endings"
    assert "3.3 is played with “place” and “last one standing”." in page.text
    assert page.context["panels"] == []
    assert "Let bots play" not in page.text


def test_one_simulated_side_is_shown_alone(client, db):
    simulated("red-handed", ["3.3"], 1)
    work()
    text = client.get("/games/red-handed/compare/").text
    assert "There is no simulation of 2.0 with 4 players yet." in text
    assert "3.3: 1 bot game" in text


@pytest.mark.slow
def test_the_hunt_leads_with_the_dealers_edge(client, db):
    simulated("the-hunt", ["1.0", "2.0"], 200)
    work()
    page = client.get("/games/the-hunt/compare/?a=1.0&b=2.0")
    assert re.search(
        r"from the dealer: falls seat by seat from .* in 1\.0; between 2\d\.\d and 2\d\.\d in 2\.0",
        page.context["bots"].findings.headlines[0],
    )


def test_an_editor_queues_both_versions_and_the_request_plays_nothing(as_owner, owner):
    game = copy_of("red-handed", owner)
    address = f"/games/{game.slug}/compare/simulate/?a=1.0&b=2.0"
    for _ in range(2):
        page = as_owner.post(address, {"players": "5"}, follow=True)
    queued = Simulation.objects.order_by("pk")
    assert [(str(s.version), s.players, s.games_played) for s in queued] == [
        ("1.0", 5, 0),
        ("2.0", 5, 0),
    ]
    assert "waiting for its turn" in page.text

    for players, words in (("x", "Choose how many players"), ("9", "Bots cannot play 1.0")):
        assert words in as_owner.post(address, {"players": players}, follow=True).text
    assert Simulation.objects.count() == 2


def test_a_game_without_a_referee_has_no_bots(as_owner, game, version):
    make_version(game, "2.0")
    assert "bots" not in as_owner.get(f"/games/{game.slug}/compare/").text
    refused = as_owner.post(f"/games/{game.slug}/compare/simulate/", {"players": 4}, follow=True)
    assert "no referee that knows its rules" in refused.text


def test_red_handed_names_the_problems_answered_and_links_place_against_swap(as_owner, owner):
    game = copy_of("red-handed", owner)
    compare = f"/games/{game.slug}/compare/"
    page = as_owner.get(compare + "?a=2.0&b=3.3")
    assert {str(attempt.version) for attempt in page.context["attempts"]} == {"3.3"}
    query = page.context["option_links"][0].query
    page = as_owner.post(f"{compare}simulate/?{query}", {"players": 4}, follow=True)
    queued = [(label, one.overrides) for label, one in page.context["bots"].simulations]
    assert queued == [("place", {}), ("swap", {"prowl": "swap"})]
    as_owner.post(f"{compare}simulate/?{query}", {"cancel": ""})
    assert not Simulation.objects.exists()

    as_owner.post(f"{compare}trend/simulate/", {"players": 5})
    assert Simulation.objects.filter(players=5).count() == game.versions.count()
    as_owner.post(f"{compare}trend/simulate/", {"players": 5, "cancel": ""})
    assert not Simulation.objects.exists()


def test_the_trend_charts_bots_over_every_version_and_marks_the_largest_step(client, db):
    simulated("red-handed", ["1.0", "2.0", "3.3"], 25)
    assert "waiting for its turn" in client.get("/games/red-handed/compare/trend/").text
    work()
    page = client.get("/games/red-handed/compare/trend/")
    murders = next(p for p in page.context["bot_panels"]["panels"] if p.key == "bots-murdered")
    assert re.fullmatch(r"Rises from 0\.0 to \d\.\d in 3\.3\.", murders.finding)
    assert [row.name for row in murders.tables[0].rows] == ["1.0", "2.0", "3.3"]
    players, rows = page.context["grid"]
    # The 0 is for the sample's reported playtests, whose player counts are unknown.
    assert players == [3, 4, 5, 6, 0]
    assert [simulated for _, simulated in rows[0].cells] == [False, True, False, False, False]


@pytest.mark.slow
def test_the_hunts_compare_tells_its_story_version_by_version(client, db):
    simulated("the-hunt", ["1.0", "2.0", "3.0", "3.1"], 200)
    work()
    told = client.get("/games/the-hunt/compare/").context["bot_trend"].story()
    story = {chapter.after: chapter.moves for chapter in told}
    assert re.search(
        r"dealer: the gap between seats falls from 2\d\.\d to [0-2]\.", story["2.0"][0]
    )
    assert re.search(r"Laps per phase: falls from 3\d\.\d to 3\.\d", story["3.0"][0])
