"""Worked examples of the rules, and the rulings."""

from random import Random

import pytest

from games.engine import TABLE, Action, Refused, SetCard, SetValue
from games.samples.the_hunt.animals import quarry_of
from games.samples.the_hunt.deck import CARDS, typed_cards
from games.samples.the_hunt.hands import shape_of, shapes_without_each
from tests.games.samples.the_hunt.hunt import (
    dealer_holding,
    lines,
    score_phase,
    scores,
    start,
    tap,
    verbs,
)


def points(hand, version="3.1", **params):
    claims = quarry_of(start(version, **params).rules).claims(typed_cards(hand))
    return [(claim.key, claim.points) for claim in claims]


def with_totals(*totals, **params):
    game = start("2.0", "scorepad", **params)
    for seat, total in enumerate(totals):
        game.edit(TABLE, SetValue(f"score.{seat}", str(total)))
    score_phase(game, "nothing", "nothing", "nothing")
    return game


@pytest.mark.parametrize(("claim", "scored"), [("half", 25), ("quail+pet", 5), ("duck", 5)])
def test_a_full_house_is_proposed_but_a_lesser_animal_may_be_named(claim, scored):
    game = dealer_holding("3.1", "7♠ 7♥ 7♦ K♣ K♠ 2♦")
    tap(game, "call", 0, card="2♦")
    pick = game.offers(0)[0].fields["claim"]
    assert (pick.default, list(pick.options)) == ("half", ["half", "quail+pet", "duck"])
    tap(game, "claim", 0, claim=claim)
    assert scores(game)[0] == scored


def test_a_lone_pair_is_a_pet_and_its_holder_may_not_call():
    assert points("9♠ 9♥ 2♦ 5♣ K♠") == [("pet", -5)]
    game = dealer_holding("3.1", "9♠ 9♥ 2♦ 5♣ K♠ J♦")
    with pytest.raises(Refused):
        game.submit(0, Action("call", {"card": game.view(0).cards("hand.0")[-1]}))
    assert verbs(game, 0) == ["discard"]


def test_a_pair_that_a_rabbit_breaks_up_is_no_pet():
    assert points("4♠ 5♥ 6♦ 7♣ 7♠")[0] == ("rabbit", 5)


@pytest.mark.parametrize(("ace", "high", "low"), [("both", 5, 5), ("high", 5, 0), ("low", 0, 5)])
def test_an_ace_ends_or_begins_a_run_but_runs_do_not_wrap(ace, high, low):
    assert points("J♠ Q♥ K♦ A♣ 6♠", ace=ace)[0][1] == high
    assert points("A♠ 2♥ 3♦ 4♣ 9♠", ace=ace)[0][1] == low
    assert points("Q♠ K♥ A♦ 2♣ 7♠", ace=ace) == [("nothing", 0)]


def test_an_elk_has_no_rabbit_on_top():
    assert points("3♥ 4♥ 5♥ 6♥ 9♥") == [("elk", 20), ("rabbit", 5), ("nothing", 0)]


@pytest.mark.parametrize(("version", "moose"), [("3.0", 30), ("3.1", 35)])
def test_four_queens_are_a_moose_and_no_duck(version, moose):
    assert points("Q♠ Q♥ Q♦ Q♣ 2♠", version) == [("moose", moose), ("quail", 10), ("pet", -5)]


def test_a_dealer_who_lays_a_quail_passes_nothing_on_for_three_laps():
    game = dealer_holding("1.0", "7♠ 7♥ 7♦ K♣ 2♠ 4♦")
    tap(game, "lay:quail", 0, card="4♦")
    assert lines(game)[-1] == "Ana lays down 7♠ 7♥ 7♦ and catches Quail (10)."
    turns = []
    for _ in range(14):
        seat = game.awaited[0]
        usual = game.offers(seat)[0]
        turns += [usual.verb] * (seat == 1)
        game.submit(seat, usual.action(**{k: f.options[0] for k, f in usual.fields.items()}))
    assert turns == ["discard", "pass", "pass", "pass", "discard"]
    assert scores(game) == [10, 0, 0]


def test_a_tie_past_the_goal_means_another_phase():
    assert with_totals(105, 105, 90).result is None
    result = with_totals(110, 105, 90).result
    assert (result.ending, result.winners, result.scores) == ("target", [0], [110, 105, 90])


def test_the_phase_limit_ends_the_game_and_a_tie_is_shared():
    result = with_totals(-5, 20, 20, max_phases="1").result
    assert (result.ending, result.winners) == ("max_phases", [1, 2])


def test_in_two_point_zero_a_moose_waits_until_the_pile_runs_out():
    game = dealer_holding("2.0", "Q♠ Q♥ Q♦ Q♣ 2♠ 4♦", max_phases="1")
    assert verbs(game, 0) == ["discard"]
    while game.awaited:
        game.submit(game.awaited[0], game.bot_action(game.awaited[0]))
    assert (game.result.scores[0], game.result.measures["laps_per_phase"]) == (30, 52 - 15)


def test_a_patch_to_an_animal_counts_at_once():
    game = dealer_holding("3.1", "Q♠ Q♥ Q♦ Q♣ 2♠ 4♦")
    game.edit(TABLE, SetCard("Animals", "moose", {"Points": "40"}))
    tap(game, "call", 0, card="4♦")
    tap(game, "claim", 0, claim="moose")
    assert scores(game)[0] == 40


@pytest.mark.parametrize(("nerve", "verb"), [("10", "call"), ("20", "discard")])
def test_the_bot_calls_on_a_quail_unless_it_is_patient(nerve, verb):
    action = dealer_holding("3.1", "7♠ 7♥ 7♦ K♣ 2♠ 4♦").bot_action(0, settings={"nerve": nerve})
    assert action.verb == verb
    assert action.values["card"].values["Rank"] != "7"


def test_the_quick_way_to_weigh_discards_agrees_with_the_plain_one():
    rng = Random(1)
    for hand in (rng.sample(CARDS, 6) for _ in range(500)):
        assert shapes_without_each(hand) == [shape_of(hand[:n] + hand[n + 1 :]) for n in range(6)]
