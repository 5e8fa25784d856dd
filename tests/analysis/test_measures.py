import pytest

from designlab.playtests.feedback.responses import Given, record_response
from designlab.web.versions.forms import PublishForm
from tests.factories import make_version
from tests.simulations.steps import copy_of
from tests.tables.helpers import play_on, started
from tests.web.compare.plays import dots, noted, panels, play


@pytest.fixture
def second(game, version):
    return make_version(game, "2.0")


@pytest.fixture
def page(as_owner, game):
    return lambda end="": as_owner.get(f"/games/{game.slug}/compare/{end}")


def test_scores_margins_times_and_reported_measures_are_folded_away(page, game, second):
    playtest = play(second, players="ABC", winners=(2,), scores={1: 30, 2: 12, 3: 18})
    measures = {"minutes_waiting": [2, None, 4], "gold": [9, 2, 4], "length": 7, "odd": "text"}
    noted(playtest, measures=measures)
    record_response(game, {"learn_time": Given(value=15)}, playtest=playtest)
    response = page()
    assert {
        key: dots(one)[1][0][0] for key, one in panels(response).items() if key != "seats-1"
    } == {
        "learn_time": 15,
        "winning_score": 12,
        "average_score": 20,
        "margin": 6,
        "waiting": 3,
        "reported-gold": 5,
        "lead-gold": 6,
        "reported-length": 7,
    }
    assert [one.key for one in response.context["panels"]] == ["learn_time", "seats-1"]


def test_roles_and_endings_take_the_exact_test_and_a_verdict_unfolds_them(page, version, second):
    for played, winner, ending in [(version, 2, "Caught"), (second, 1, "Escaped")] * 7:
        play(played, winners=(winner,), roles={1: "Killer"}, ending=ending)
    found = {one.key: one for one in page().context["panels"]}
    assert found["roles"].finding.startswith("Clear: for “Killer”, 2.0 was 100 percentage points")
    assert [len(side) for side in dots(found["endings"])] == [7, 0, 0, 7]


def test_a_referees_measure_has_its_label_and_can_be_the_target(as_owner, owner):
    game = copy_of("red-handed", owner)
    old, new = (game.versions.get(label=label) for label in ("2.0", "3.3"))
    game.versions.filter(pk=new.pk).update(target_measure="first_knock_out")
    for version, rounds in zip([old, new] * 3, (1, 7, 2, 8, 2, 9), strict=True):
        noted(play(version), measures={"first_knock_out": rounds})
    first = as_owner.get(f"/games/{game.slug}/compare/?a=2.0&b=3.3").context["panels"][0]
    assert (first.topic, first.strength) == ("Round of the first knock-out", "clear")
    offered = dict(PublishForm(None, new).fields["target_measure"].choices)
    assert (offered["first_knock_out"], offered["margin"]) == (first.topic, "Winning margin")


def test_card_use_is_read_from_the_tables_log(as_owner, owner):
    game = copy_of("strays", owner)
    table, _ = started(game, game.versions.filter(is_draft=False).latest("pk"), names="ABC")
    play_on(table, 2000)
    make_version(game, "next")
    rows = as_owner.get(f"/games/{game.slug}/compare/?b=next").context["card_use"].rows
    assert any("of 1, against a fair 0.3" in row.cells[0] for row in rows)
    assert {row.cells[1] for row in rows} == {"not reported"}


def test_the_trend_has_a_dot_for_each_playtest_and_a_grid_of_what_is_untested(page, game, second):
    first = play(second.parent, [2])
    later = [play(second, [fun], "ABCD") for fun in (4, 5)]
    make_version(game, "3.0")
    response = page("trend/")
    fun = panels(response)["fun"]
    assert fun.finding == "Average 2.0 in 1.0; 4.5 in 2.0."
    addresses = [one.get_absolute_url() for one in (first, *later)]
    assert dots(fun, "y") == [[(2, addresses[0])], [(4, addresses[1]), (5, addresses[2])]]
    grid = response.context["grid"]
    assert grid.counts == [2, 3, 4]
    assert [[n for n, _ in row.cells] for row in grid.rows] == [[0, 0, 0], [0, 0, 2], [1, 0, 0]]


def test_a_game_with_no_versions_has_a_trend_and_a_simulate_page(as_owner, page, game):
    assert "Each one that has becomes a dot" in page("trend/").text
    assert "Bots cannot play" in as_owner.get(f"/games/{game.slug}/simulations/").text
