"""The eight worked examples of the rules."""

import pytest

from games.engine import TABLE, Action, Refused
from tests.games.samples.red_handed.house import at, choices, laid_out, pick, prowl, story


def test_a_dagger_with_red_handed_face_up_is_out():
    game = laid_out("reveal", ["Hall / Dagger / Red Handed", "Lounge / Study", "Landing / Gallery"])
    assert game.view(TABLE).out == (0,)
    assert at(game, "discards") == ["Dagger", "Hall", "Red Handed"]


def test_killer_and_dagger_is_safe_and_the_dagger_is_discarded():
    game = laid_out("reveal", ["Killer / Dagger", "Lounge / Study", "Landing / Gallery"])
    assert (game.view(TABLE).out, choices(game, 0)) == ((), ["Killer"])
    pick(game, 0, "Killer")
    assert at(game, "discards") == ["Dagger"]


def test_a_rival_with_two_daggers_wins_when_the_killer_is_caught():
    result = laid_out("reveal", ["Killer / Red Handed", "Dagger / Dagger", "Hall / Study"]).result
    assert (result.ending, result.winners) == ("caught", [1, 2])
    assert result.roles == ["Killer", "Innocent", "Innocent"]
    assert result.measures["killer_wins"] == result.measures["suspects"] == 0


ATTACKED = ["Killer / Hall", "Kitchen / Study", "Landing / Gallery"]


def test_a_placed_attack_is_survived_with_the_doorstep_room():
    game = prowl(laid_out("lights_out", ATTACKED, discards="Lounge"), 0, "place", 1)
    pick(game, 1, "Study")
    assert game.view(TABLE).out == ()
    assert (at(game, "hand.0"), at(game, "hand.1")) == (["Hall", "Lounge"], ["Kitchen"])
    assert at(game, "discards") == ["Study"]
    assert "Killer" in at(game, "deck")


def test_a_swapped_attack_kills_and_takes_the_doorstep_room():
    game = prowl(laid_out("lights_out", ATTACKED, "3.3 swap"), 0, "swap", 1)
    assert game.view(TABLE).out == (1,)
    assert at(game, "hand.0") == ["Hall", "Study"]
    assert "Killer" in at(game, "deck")


def test_the_lock_goes_up_with_a_marked_room_and_the_right_neighbour_is_stuck():
    game = laid_out(
        "reveal", ["Lock / Bathroom", "Hall", "Landing"], deck="Lounge, Gallery, Study, Kitchen"
    )
    assert (at(game, "face_up.0"), at(game, "hand.0")) == (["Lock"], ["Bathroom"])
    pick(game, 1, "Hall")
    pick(game, 2, "Landing")
    assert (at(game, "doorstep.2"), at(game, "doorstep.0")) == (["Lounge"], [])
    assert "Cy is stuck, and lays a card on their own doorstep." in story(game, TABLE)


def test_the_lock_stays_down_with_an_unmarked_room():
    game = laid_out("reveal", ["Lock / Wine Cellar", "Hall", "Landing"])
    assert (at(game, "face_up.0"), choices(game, 0)) == ([], ["Lock", "Wine Cellar"])


def test_drawing_is_illegal_beside_a_lock_with_a_doorstep_card():
    game = laid_out("turn", ["Hall / Lounge", "Study / / Lock", "Landing"])
    with pytest.raises(Refused):
        game.submit(0, Action("draw"))
    assert at(game, "hand.0") == ["Hall", "Lounge"]


@pytest.mark.parametrize(
    ("deck", "ending", "winner"),
    [
        ("Hall, Lock, Dagger, Red Handed", "showdown_killer", 0),
        ("Hall, Lock, Red Handed, Dagger", "showdown_survivor", 2),
    ],
)
def test_the_showdown_goes_to_the_killer_if_a_dagger_comes_first(deck, ending, winner):
    game = laid_out("turn_up", ["Killer", "", ""], deck=deck, out=[1])
    assert (game.result.ending, game.result.winners) == (ending, [winner])
    assert game.result.measures["killer_wins"] == (winner == 0)
    assert len(at(game, "showdown")) == 3


def test_survival_is_won_by_all_but_the_holder_of_the_killer_card():
    game = laid_out("end_round", ["Hall", "Killer", ""], "3.3 survival", deck="Study")
    assert (game.result.ending, game.result.winners) == ("home_free", [0, 2])
