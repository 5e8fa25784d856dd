import pytest

from games.engine import Refused, design_problems
from games.samples.stranded import PLUGIN
from games.samples.stranded.offers import landings
from tests.games.notebooks import with_cells
from tests.games.samples.stranded.beach import BAG, BOOTS, Beach, design

WOOD = "Piece of Wood"


def test_the_decks_are_the_size_that_the_lists_say_and_salvage_is_dealt():
    beach = Beach(starting_loot=10)
    decks = ["Land Loot", "Sea Loot", "Land Encounters", "Sea Encounters", "hand.0"]
    assert list(map(beach.view.count, decks)) == [52, 36, 16, 16, 10]
    assert beach.game.awaited == (0, 1)


def test_a_crowded_coast_leaves_only_the_furthest_squares():
    beach = Beach(squares=[[2, 1]], spacing=20)
    assert landings(beach.view) == [(x, 11) for x in range(1, 12)]


def test_the_loser_picks_what_a_crab_and_an_eel_take():
    beach = Beach()
    coconut, _ = beach.deal("hand.0", "Coconut", "Seaweed")
    beach.meet("Crab")
    beach.tap("give_in")
    beach.tap("lose", cards=coconut)
    beach.tap("done")
    beach.deal("board.1", "Cutlass", "Tricorn", "Cooper")
    beach.meet("Eel", way="north")
    beach.tap("give_in")
    with pytest.raises(Refused):
        beach.tap("lose", cards=beach.card("Cooper", "board.1"))
    beach.tap("lose", cards=beach.card("Tricorn", "board.1"))
    assert (beach.names("hand.0"), beach.names("board.1")) == (["Seaweed"], ["Cutlass", "Cooper"])


def test_a_jellyfish_costs_a_turn_and_a_boar_cannot_go_below_level_1():
    beach = Beach(max_rounds=2)
    for name, way in (("Jellyfish", "west"), ("Boar", "south"), ("Boar", "south")):
        beach.meet(name, way)
        beach.tap("give_in")
        beach.tap("done")
    result = beach.game.result
    assert (result.ending, result.winners, result.measures["final_level"]) == ("max_rounds", [], 1)
    assert beach.view.get("square.1") == [6, 3]


def test_without_pvp_a_step_beside_a_rival_just_rolls():
    beach = Beach(squares=([1, 1], [3, 1]), spacing=1, pvp="false")
    beach.tap("step", BOOTS, way="east")
    assert beach.verbs == ["step", "roll"]


def test_editing_an_encounter_changes_play():
    version = with_cells(design(starting_loot=0), "Land Encounters", "Jaguar", Level="0")
    beach = Beach(version)
    beach.meet("Jaguar")
    assert beach.view.get("level.0") == 2


def test_a_new_slot_name_makes_a_slot_for_one_card():
    cells = {"Slot": "Feet", "Effect": "attack", "N": "4"}
    beach = Beach(with_cells(design(starting_loot=0), "Land Loot", "Coconut", **cells))
    beach.deal("hand.0", "Coconut", "Coconut")
    beach.tap("equip")
    assert (beach.view.get("attack.0"), beach.names("hand.0")) == (5, ["Coconut"])


@pytest.mark.parametrize(
    ("list_name", "name", "column", "cell"),
    [
        ("Land Encounters", "Crab", "Effect", "pinch"),
        ("Land Encounters", "Crab", "N", ""),
        ("Sea Loot", "Paddle", "Slot", "weapon"),
        ("Sea Loot", "Paddle", "Effect", "attack"),
        ("Island", "Row 0", "Squares", "SSS"),
        ("Island", "Row 3", "Squares", "SLLLLLXLLLLLS"),
    ],
)
def test_a_bad_cell_is_named(list_name, name, column, cell):
    [problem] = design_problems(PLUGIN, with_cells(design(), list_name, name, **{column: cell}))
    assert problem.startswith(f"{column} of “{name}” in {list_name} is ")


@pytest.mark.parametrize("faces", ["6 Boots", "2 Swords 4 Bags", "0 Bags"])
def test_a_die_must_be_readable_and_able_to_end_a_turn(faces):
    [problem] = design_problems(PLUGIN, design(die_faces=faces))
    assert problem.startswith("Parameter die_faces")


@pytest.mark.parametrize(("board", "terrain"), [([], "sea"), (["Paddle"], "land")])
def test_the_bot_heads_for_the_sea_until_only_land_has_what_it_needs(board, terrain):
    beach = Beach()
    beach.deal("board.0", *board)
    way = beach.game.bot_action(0).values["way"]
    assert (way in ("east", "south", "south-east")) == (terrain == "land")


def test_the_bot_wears_its_best_and_discards_junk_then_gear_then_materials():
    beach = Beach(hand_limit=1)
    beach.deal("hand.0", "Lashing", "Lashing", "Belaying Pin", "Harpoon", "Cutlass")
    beach.tap("step", BAG, "Coconut", way="south")
    while beach.seat == 0:
        beach.game.submit(0, beach.game.bot_action(0))
    assert sorted(beach.names("board.0")) == ["Cutlass", "Harpoon", "Lashing"]
    assert beach.names("Land Loot discards") == ["Coconut", "Belaying Pin"]


@pytest.mark.parametrize(
    ("level", "card", "verb"), [(2, WOOD, "attack"), (1, WOOD, "roll"), (5, "Cutlass", "roll")]
)
def test_the_bot_attacks_only_the_weaker_and_only_for_a_material(level, card, verb):
    beach = Beach(squares=([1, 1], [3, 1]), spacing=1)
    beach.set("level.0", level)
    beach.deal("board.1", card)
    beach.tap("step", way="east")
    assert beach.game.bot_action(0).verb == verb
