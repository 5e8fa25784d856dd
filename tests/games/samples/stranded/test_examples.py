import pytest

from games.engine import Refused
from tests.games.samples.stranded.beach import BAG, BOOTS, Beach

WOOD = "Piece of Wood"


@pytest.mark.parametrize(("roll", "left"), [(8, ["Cutlass"]), (9, ["Cutlass", WOOD])])
def test_a_tie_with_a_monkey_loses_unless_running_rolls_9(roll, left):
    beach = Beach()
    beach.set("level.0", 2)
    beach.deal("board.0", "Cutlass", WOOD)
    beach.meet("Monkey")
    beach.tap("run", roll)
    assert (beach.names("board.0"), beach.view.get("stage")) == (left, "end")


def test_beating_a_monkey_gives_a_level_and_land_loot():
    beach = Beach()
    beach.set("level.0", 3)
    beach.deal("board.0", "Cutlass")
    beach.meet("Monkey")
    beach.tap("loot", "Lashing")
    assert (beach.view.get("level.0"), beach.names("hand.0")) == (4, ["Lashing"])
    assert beach.names("Land Encounters discards") == ["Monkey"]


@pytest.mark.parametrize(("clears", "left"), [("false", 4), ("true", 0)])
def test_a_knockout_takes_the_hand_and_levels_and_usually_spares_the_board(clears, left):
    beach = Beach(knockout_clears_board=clears)
    beach.set("level.0", 5)
    beach.deal("board.0", "Tricorn", WOOD, WOOD, WOOD)
    beach.deal("hand.0", "Coconut", "Seaweed")
    beach.meet("Shark", way="west")
    beach.tap("run", 8)
    assert (beach.view.get("level.0"), beach.names("hand.0")) == (1, [])
    assert (beach.view.count("board.0"), beach.names("Sea Loot discards")) == (left, ["Seaweed"])


@pytest.mark.parametrize("names", [["Cutlass", "Cutlass"], ["Cutlass", "Barrel Lid"]])
def test_two_weapons_fit(names):
    beach = Beach()
    beach.tap("arrange", cards=beach.deal("hand.0", *names))
    assert (beach.names("board.0"), beach.verbs[0]) == (names, "step")


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (["Barrel Lid"] * 2, "one card fits the shield slot"),
        (["Tricorn"] * 2, "one card fits the head slot"),
        (["Cutlass", "Harpoon", "Barrel Lid"], "only two hands"),
        (["Lashing"] * 2, "needs no more Lashing"),
    ],
)
def test_too_much_for_a_slot_is_refused(names, reason):
    beach = Beach()
    with pytest.raises(Refused, match=reason):
        beach.tap("arrange", cards=beach.deal("hand.0", *names))


@pytest.mark.parametrize(("board", "excess"), [([], 2), (["Cooper"], 1)])
def test_eight_cards_are_cut_to_the_hand_limit(board, excess):
    beach = Beach()
    beach.deal("board.0", *board)
    hand = beach.deal("hand.0", *["Coconut"] * 7)
    beach.tap("step", BAG, "Coconut", way="south")
    assert "done" not in beach.verbs
    beach.tap("discard", cards=hand[:excess])
    assert (beach.view.count("hand.0"), beach.seat) == (8 - excess, 1)


def test_pawns_start_five_apart_on_the_coast():
    beach = Beach(squares=[[1, 1]])
    for square, reason in (([5, 1], "at least 5 spaces"), ([6, 6], "on the coast")):
        with pytest.raises(Refused, match=reason):
            beach.tap("place", square=square)
    beach.tap("place", square=[6, 1])
    assert beach.view.get("square.1") == [6, 1]


def about_to_attack(level, **params):
    beach = Beach(squares=([1, 1], [3, 1]), spacing=1, **params)
    beach.deal("board.0", *[WOOD] * 5, "Lashing")
    beach.deal("board.1", "Paddle")
    beach.deal("hand.1", "Harpoon")
    beach.set("level.0", level)
    beach.set("level.1", 5)
    beach.tap("step", way="east")
    beach.tap("attack", rival=1)
    return beach


def test_a_stolen_paddle_wins():
    beach = about_to_attack(6)
    assert [card.name for card in beach.game.view(0).cards("hand.1")] == ["Harpoon"]
    beach.tap("take_board", card=beach.card("Paddle", "board.1"))
    assert beach.game.view(0).cards("hand.1") == []
    beach.tap("equip")
    beach.tap("done")
    result = beach.game.result
    assert (result.ending, result.winners) == ("escaped", [0])
    assert [result.measures[name] for name in ("rounds", "thefts", "paddle_last")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("level", "takes", "next_up"),
    [(5, "true", (0, "end")), (4, "false", (0, "end")), (4, "true", (1, "take"))],
)
def test_an_attack_that_does_not_win_ends_the_turn(level, takes, next_up):
    beach = about_to_attack(level, defender_takes=takes)
    assert (beach.seat, beach.view.get("stage")) == next_up


def test_boots_into_the_sea_then_a_bag_draws_sea_loot():
    beach = Beach()
    beach.tap("step", BOOTS, way="south")
    beach.tap("step", BAG, "Paddle", way="west")
    assert beach.names("hand.0") == ["Paddle"]
