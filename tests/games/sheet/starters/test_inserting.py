import pytest

from games.engine import Card
from games.sheet.checker import check
from games.sheet.starters import RECIPES, STARTERS, with_recipe
from tests.games.sheet.whole_games import complaints, materials, played_out, simulated

OWN = materials(
    {"bid": "3", "pack": "big"},
    Tokens=[Card("t", "Token", 2)],
    **{
        "Sea things": [
            Card(f"k{n}", f"Thing {n}", 5, {"Colour": "ab"[n % 2], "Price": str(n), "Coins": "1"})
            for n in range(9)
        ]
    },
)
TURNS = """\
players 2
pile library from Standard  # mine
each player has
    hand
    counter gold = 4

# The game.
play 2 rounds
    one turn each
        if gold > 1
            add 1 to gold
        otherwise
            add 2 to gold
finish, highest gold wins
"""


def twice(key, text, has):
    return with_recipe(key, with_recipe(key, text, has).text, has).text


@pytest.mark.parametrize("key", RECIPES)
@pytest.mark.parametrize("has", [materials(), OWN], ids=["no cards", "own cards"])
def test_a_recipe_plays_when_it_is_put_in_twice(key, has):
    text = twice(key, "", has)
    assert complaints(text, has) == []
    assert simulated(text, has, players=2)
    declared = [line for line in text.splitlines() if line.split()[0] in ("pile", "row", "counter")]
    once = with_recipe(key, "", has).text.splitlines()
    assert declared == [line for line in once if line in declared] != []


def test_a_recipe_uses_what_the_sheet_has_and_is_set_up_outside_the_loop():
    text, line, _ = with_recipe("market", TURNS, materials(), before=14, depth=2)
    assert text.count("pile") == text.count("counter") == text.count("one turn each") == 1
    assert text.splitlines()[line - 1].startswith(" " * 8 + "draw max(0, 4 - count(market))")
    assert "from library to market" in text
    assert "take purchase's price from gold" in text
    assert [each for each in text.splitlines() if each in TURNS.splitlines()] == TURNS.splitlines()

    text = with_recipe("market", TURNS.replace("from Standard", ""), OWN, before=14, depth=2).text
    assert "shuffle deck\n# The game.\nplay 2 rounds" in text
    assert "define asking_price as its Price" in text


def test_a_recipe_goes_before_the_ending():
    text = with_recipe("auction", TURNS, materials()).text
    assert text.endswith("bought\nfinish, highest gold wins\n")


def test_a_sheet_with_only_a_scorepad_gets_the_recipe_inside_it():
    starter = STARTERS["score"]
    has = materials(starter.files.parameters)
    text = with_recipe("categories", starter.text, has).text
    assert "\n  all at once\n    ask for [points for sets]" in text
    assert played_out(text, has, "scorepad").result.ending == "target_reached"


@pytest.mark.slow
def test_any_spot_gives_a_sheet_without_mistakes():
    text = TURNS.replace(
        "finish", "all at once\n  ask for a n from 1 to 2\n  add n to gold\nfinish"
    )
    for before in range(1, len(text.splitlines()) + 3):
        for depth in range(4):
            new, line, _ = with_recipe("market", text, materials(), before, depth)
            assert list(check(new, materials()).mistakes) == [], new
            assert new.splitlines()[line - 1].split()[0] in ("draw", "one")


@pytest.mark.slow
@pytest.mark.parametrize("starter", STARTERS.values(), ids=STARTERS)
def test_every_recipe_fits_into_every_starter(starter):
    has, text = materials(starter.files.parameters, **starter.files.lists), starter.text
    for key in RECIPES:
        text = with_recipe(key, text, has).text
    assert list(check(text, has).mistakes) == [], text


def test_a_recipe_says_where_it_ends_and_leaves_a_mistyped_player_count_alone():
    text, _, last = with_recipe("deal", "players 2-4\n", materials(), before=2)
    assert text.splitlines()[last - 1 :] == ["deal 5 from deck to hand"]
    assert text.count("players") == 1
