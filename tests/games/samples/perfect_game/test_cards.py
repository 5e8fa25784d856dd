import pytest

from games.engine import TABLE, Refused, design_problems
from games.samples.perfect_game import PLUGIN
from tests.games.notebooks import with_cells
from tests.games.samples.perfect_game.lanes import (
    answer,
    balls,
    design,
    holding,
    offered,
    roll,
    start,
    tap,
)


def chits(game):
    return game.view(TABLE).get("chits.0")


@pytest.mark.parametrize(
    ("played", "bowled"), [(6, [10]), ("Strike", [10]), (9, [4, 6]), (2, [4, 2])]
)
def test_answering_a_six(played, bowled):
    assert balls(answer(start("cards"), 6, played)) == bowled


def test_a_lower_card_is_allowed_only_from_a_hand_with_no_answer():
    with pytest.raises(Refused, match="must answer the 6"):
        tap(holding(6, "3 5 9 4"), "play", card=3)
    game = holding(6, "Ace 3 4 5")
    tap(game, "play", card=3)
    assert balls(game) == [4, 3]
    assert game.view(0).count("hand.0") == 4


@pytest.mark.parametrize(
    ("hand", "bowled", "kept"),
    [
        ("6 9 K 3", [10], "K"),
        ("9 K 3 7", [10], "7"),
        ("9 7 5 3", [4, 6], "9"),
        ("3 5 4", [4, 5], "4"),
    ],
)
def test_the_bot_plays_equal_then_strike_then_lowest_higher_then_highest_lower(hand, bowled, kept):
    game = holding(6, hand)
    [card] = [card for card in game.view(0).cards("hand.0") if card.name == kept]
    game.submit(0, game.bot_action(0))
    assert balls(game) == bowled
    assert card in game.view(0).cards("hand.0")


@pytest.mark.parametrize(("verb", "bowled", "left"), [("spend", [3, 7], 0), ("keep", [3, 5], 2)])
def test_two_chits_make_up_a_shortfall_of_two(verb, bowled, left):
    game = answer(roll(start("cards-chits"), 10, 10), 7, 5)
    tap(game, verb)
    assert (balls(game)[2:], chits(game)) == (bowled, left)


def test_five_chits_is_the_most_and_too_few_are_not_offered():
    game = answer(roll(start("cards-chits"), *[10] * 6), 7, 1)
    assert (balls(game)[6:], chits(game)) == ([3, 1], 5)


def test_a_spare_of_ten_earns_no_chit():
    assert chits(roll(start("cards-chits"), 0, 10)) == 0


@pytest.mark.parametrize("played", [5, 9])
def test_only_ball_one_counts_when_one_ball_is_owed(played):
    game = answer(roll(start("cards-chits"), *[10] * 11), 6, played)
    assert game.result.scores == [294]


@pytest.mark.parametrize(("rule", "bowled"), [("redraw", []), ("strike", [10])])
def test_a_turned_strike_card(rule, bowled):
    game = start("cards", turned_strike=rule)
    tap(game, "turn", card="Strike")
    assert balls(game) == bowled
    assert "turn" in offered(game)


@pytest.mark.parametrize(("turned", "bowled"), [("2 split", [8, 1]), ("2", [8, 2])])
def test_a_higher_card_leaves_a_pin_of_a_hard_split(turned, bowled):
    assert balls(answer(start("cards", hard_splits="on"), turned, 9)) == bowled


def test_the_deck_has_52_cards_and_a_bad_cell_is_named():
    assert sum(card.quantity for card in design("cards").lists["Deck"]) == 52
    [problem] = design_problems(PLUGIN, with_cells(design("cards"), "Deck", "K", Pins="13"))
    assert problem.startswith("Pins of “K” in Deck is “13”.")
    assert design_problems(PLUGIN, design("cards", branch="dexterity")) == [
        "The referee needs a card list named “Lane”, with cards."
    ]
