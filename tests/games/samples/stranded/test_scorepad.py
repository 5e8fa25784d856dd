import pytest

from games.engine import Refused
from tests.games.samples.stranded.beach import Beach


@pytest.fixture
def pad():
    return Beach(mode="scorepad", starting_loot=10)


def lay_out(pad, *names):
    for name in names:
        [pick] = next(o for o in pad.game.offers(0) if o.verb == "equip").fields.values()
        pad.tap("equip", card=next(card for card in pick.options if card.name == name))


def test_it_counts_hands_and_checks_slots(pad):
    assert pad.view.get("hand.0") == 6
    lay_out(pad, "Tricorn", "Cooper")
    with pytest.raises(Refused, match="head slot"):
        lay_out(pad, "Tricorn")
    pad.set("hand.0", 7)
    pad.tap("roll", face="bag sea")
    assert pad.game.offers(0)[0].label == "End turn, discarding 1"
    pad.tap("done")
    assert (pad.view.get("hand.0"), pad.view.get("attack.0")) == (7, 2)


def test_an_encounter_given_by_level_alone_asks_what_losing_costs(pad):
    pad.tap("roll", face="swords land")
    pad.tap("level", level=1)
    pad.tap("run", roll=8)
    pad.tap("cost", effect="discard", n=2)
    assert (pad.view.get("hand.0"), pad.view.get("stage")) == (4, "end")


def test_a_card_taken_from_a_hand_can_finish_the_raft(pad):
    lay_out(pad, *["Piece of Wood"] * 5, "Paddle")
    pad.set("level.0", 2)
    pad.tap("attack", rival=1)
    pad.tap("take_hand")
    lay_out(pad, "Lashing")
    pad.tap("done")
    result = pad.game.result
    assert (result.winners, result.measures["lashing_last"], pad.view.get("hand.1")) == ([0], 1, 5)
