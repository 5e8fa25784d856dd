"""What the log records beyond scores: sides, own measures, ticks and kinds of test."""

import pytest
from django.urls import reverse
from msgspec.structs import replace

from designlab.analysis.measures import targets_of
from designlab.playtests.log.card_marks import card_names, mark_cards
from designlab.playtests.log.own_measures import add_measure
from tests.factories import make_version
from tests.web.compare.plays import dots, noted, panels, play


@pytest.fixture
def later(game, version):
    (cards,) = version.content.card_lists
    renamed = replace(cards, cards=(replace(cards.cards[0], name="Lamp"),))
    return make_version(game, "2.0", content=replace(version.content, card_lists=(renamed,)))


@pytest.fixture
def compare(as_owner, game):
    address = reverse("compare", args=[game.slug])
    return lambda **more: as_owner.get(address, {"a": "1.0", "b": "2.0", **more})


def values(panel):
    return [[value for value, _ in side] for side in dots(panel)]


def test_games_against_the_game_give_a_win_rate_and_say_nothing_of_seats(version, later, compare):
    for _ in range(5):
        play(version, winners=(), is_cooperative=True)
        play(later, winners=(1, 2), scores={1: 5, 2: 5}, is_cooperative=True)
    play(later, is_cooperative=True)
    play(later, players=["Ann"], winners=())
    found = panels(compare())
    assert values(found["cooperative_wins"]) == [[0] * 5, [1] * 5]
    assert "2.0 was 100 percentage points higher" in found["cooperative_wins"].finding
    assert values(found["solo_wins"])[-1] == [0]
    assert not {"seats-1", "margin"} & found.keys()


def test_a_win_rate_counts_every_play_of_an_evening(version, later, compare):
    day = play(later, winners=(), is_cooperative=True).date
    for _ in range(2):
        play(later, date=day, winners=(1, 2), is_cooperative=True)
    assert "2 of 3, first plays 0%" in panels(compare())["cooperative_wins"].figure_json


def test_teams_have_their_wins_and_their_margin(version, later, compare):
    teams = {1: "Red", 2: "Blue", 3: "Red"}
    play(later, players="ABC", teams=teams, scores={1: 4, 2: 6, 3: 5}, winners=(1, 3))
    found = panels(compare())
    assert values(found["margin"])[-1] == [3]
    assert [(row.name, row.cells[1]) for row in found["teams"].tables[0].rows] == [
        ("Red", "1"),
        ("Blue", "0"),
    ]


def test_own_measures_come_before_the_referees_under_their_names(game, version, later, compare):
    add_measure(game, "VP left", "number")
    add_measure(game, "Ran dry?", "yes_no")
    noted(play(version, minutes=5), measures={"vp_left": 7, "ran_dry": 1, "turns": 9})
    page = compare()
    shown = {one.topic: one for one in page.context["panels"] + page.context["minor_panels"]}
    assert [panel.topic for panel in page.context["panels"]] == ["Length", "VP left"]
    assert 'with no verdict: <span class="muted">Ran dry? · Turns' in page.text
    assert shown["Ran dry?"].tables[0].rows[0].cells[-1] == "100%"
    assert targets_of(later)["vp_left"] == "VP left"


def test_ticks_are_counted_by_card_through_a_rename(version, later, compare):
    lantern, moth = card_names(version)
    mark_cards(play(version), {lantern: "strong", moth: "used"})
    mark_cards(play(version), {lantern: "strong"})
    mark_cards(play(version, state="abandoned"), {lantern: "ignored"})
    mark_cards(play(later), {lantern: "used"})
    table = compare().context["card_ticks"]
    assert table.columns == ["Card", "1.0: 2 plays", "2.0: 1 play"]
    assert [(row.name, *row.cells) for row in table.rows] == [
        ("Lamp", "too strong 2×", "used 1×"),
        ("Moth", "used 1×", "not in the game"),
    ]


def test_playtests_are_filtered_by_kind_of_test(version, later, compare):
    noted(play(version, minutes=10), kind="self")
    play(version, minutes=30)
    for kind, minutes in {"self": [10], "unknown": [30], "": [10, 30]}.items():
        assert values(panels(compare(kind=kind))["length"])[0] == minutes


def test_a_margin_counts_a_score_that_team_mates_share_once(version, later, compare):
    teams, scores = {1: "Red", 2: "Blue", 3: "Red"}, {1: 10, 2: 14, 3: 10}
    for winners in ((1, 3), (2,)):
        play(later, players="ABC", teams=teams, scores=scores, winners=winners)
    assert values(panels(compare())["margin"])[-1] == [6, 4]
