import pytest
from msgspec.structs import replace

from games.engine import WATCHER, Card, with_names
from games.sheet.starters import STARTERS
from games.sheet.starters.columns import columns_of
from games.sheet.starters.fitting import OwnList, fitted, guessed_lists
from games.sheet.starters.folders import EXAMPLES
from tests.games.sheet.whole_games import complaints, materials, played_out, simulated

WITH_CARDS = [key for key, starter in STARTERS.items() if starter.uses]
OUTLINES = [key for key, starter in STARTERS.items() if not starter.is_example]


def rows(*cells, quantity=6):
    return [Card(f"k{n}", f"Card {n}", quantity, each) for n, each in enumerate(cells)]


def given(own, fit):
    """The game's materials once it has what the starter asks for."""
    lists = {
        name: [
            replace(card, cells=card.cells | dict.fromkeys(fit.columns.get(name, ()), ""))
            for card in cards
        ]
        for name, cards in own.lists.items()
    }
    assert not fit.lists.keys() & lists.keys()
    assert not fit.parameters.keys() & own.parameters.keys()
    return materials({**own.parameters, **fit.parameters}, **lists, **fit.lists)


def test_every_example_is_a_starter_that_names_all_its_lists():
    assert {path.parent.name for path in EXAMPLES.glob("*/sheet.txt")} <= STARTERS.keys()
    for starter in STARTERS.values():
        assert [use.name for use in starter.uses] == list(starter.files.lists)


@pytest.mark.parametrize("key", ["deck", "courtiers", "race"])
def test_in_an_empty_game_a_starter_is_as_written_and_has_no_mistake(key):
    starter = STARTERS[key]
    fit = fitted(starter, materials(), {})
    assert (fit.text, fit.lists, fit.mistakes) == (starter.text, starter.files.lists, [])


@pytest.mark.parametrize("key", OUTLINES)
def test_an_outline_draws_no_warning_and_plays_to_an_end(key):
    fit = fitted(STARTERS[key], materials(), {})
    has = given(materials(), fit)
    assert complaints(fit.text, has) == []
    ending = played_out(fit.text, has).result.ending_label
    assert key == "blank" or f'finish "{ending}"' in fit.text


def test_only_the_spy_learns_who_the_spy_is():
    game = played_out(STARTERS["hidden-roles"].text, materials(), players=5)
    at_the_start = [
        " ".join(with_names(line.text) for line in game.log(seat) if line.entry == 0)
        for seat in range(5)
    ]
    assert sum("sp" in text.lower() for text in at_the_start) == 1
    assert game.log(WATCHER)


@pytest.mark.slow
@pytest.mark.parametrize("key", [key for key in STARTERS if key not in OUTLINES])
def test_an_example_plays_to_an_end_in_a_game_whose_own_names_are_in_its_way(key):
    starter = STARTERS[key]
    own = materials(
        dict.fromkeys(starter.files.parameters, "the red cube"),
        **{name: rows({"Text": "Mine"}) for name in starter.files.lists},
    )
    fit = fitted(starter, own, {})
    assert list(fit.mistakes) == []
    assert simulated(fit.text, given(own, fit))


@pytest.mark.slow
@pytest.mark.parametrize("key", WITH_CARDS)
@pytest.mark.parametrize("names", [("My {}", "Their {}"), ("Deck", "Score")])
def test_a_starter_plays_with_lists_and_columns_of_other_names(key, names):
    starter, lists, chosen = STARTERS[key], {}, {}
    for place, use in enumerate(starter.uses):
        name = "Road" if place else names[0].format(use.name)
        numbers = [each.name for each in use.columns if each.holds != "sentences"]
        new = {old: f"Their {old}" for old in numbers}
        new |= {old: names[1].format(old) for old in numbers[:1]}
        lists[name] = [
            replace(card, cells={new[old]: card.cells[old] for old in new} | {"Hand": "left"})
            for card in starter.files.lists[use.name]
        ]
        chosen[use.name] = OwnList(name, new)
    own = materials(**lists)
    fit = fitted(starter, own, chosen)
    assert (list(fit.mistakes), fit.lists) == ([], {})
    assert simulated(fit.text, given(own, fit))


def test_the_deck_scores_the_column_that_was_guessed():
    own = materials(
        Tokens=rows({"Colour": "red"}),
        **{"Sea things": rows({"Points text": "two", "Score": "2"}, {"Score": "2"})},
    )
    chosen = guessed_lists(STARTERS["deck"], own)
    assert chosen == {"Cards": OwnList("Sea things", {"Points": "Score"})}
    fit = fitted(STARTERS["deck"], own, chosen)
    assert played_out(fit.text, given(own, fit), players=2).result.scores == [6, 6]


def test_an_example_keeps_its_own_cards_unless_a_list_suits_it_whole():
    prose = materials(Cards=rows({"Value": "1", "Effect": "Draw two cards, then cry."}))
    assert guessed_lists(STARTERS["courtiers"], prose) == {}
    assert guessed_lists(STARTERS["no-thanks"], prose) != {}
    chosen = {"Cards": OwnList("Cards", {"Value": "Value", "Effect": "Effect"})}
    assert fitted(STARTERS["courtiers"], prose, chosen).mistakes[0].cell.column == "Effect"

    fit = fitted(STARTERS["courtiers"], prose, {"Cards": OwnList("Cards", {"Value": "Value"})})
    assert (fit.columns, list(fit.mistakes)) == ({"Cards": ["Effect 2"]}, [])
    assert "do card's [Effect 2]" in fit.text


def test_one_starters_cards_are_not_guessed_for_another():
    left_behind = materials(**STARTERS["courtiers"].files.lists, **STARTERS["race"].files.lists)
    assert guessed_lists(STARTERS["no-thanks"], left_behind) == {}
    guesses = guessed_lists(STARTERS["race"], left_behind)
    assert {use: own.name for use, own in guesses.items()} == {"Board": "Board", "Events": "Events"}


def test_brought_cards_call_their_list_by_its_new_name():
    fit = fitted(STARTERS["courtiers"], materials(Cards=rows({"Text": "Mine"})), {})
    assert "guess from [Courtiers cards] where" in fit.lists["Courtiers cards"][0].cells["Effect"]


def test_starting_twice_brings_nothing_twice():
    own = materials(Cards=rows({"Text": "Mine"}))
    for key in ("courtiers", "deck-builder", "race"):
        first = fitted(STARTERS[key], own, {})
        again = fitted(STARTERS[key], given(own, first), {})
        assert (again.text, again.lists, again.parameters) == (first.text, {}, {})


def test_a_number_of_the_same_name_is_used_as_it_is():
    fit = fitted(STARTERS["pig"], materials({"Target": "20"}), {})
    assert (fit.text, fit.parameters) == (STARTERS["pig"].text, {})


def test_two_lists_that_the_sheet_reads_by_one_column_each_keep_their_own():
    own = materials(
        Path=rows({"On landing": "add 1 to coins"}), Luck=rows({"When drawn": "go again"})
    )
    chosen = {
        "Board": OwnList("Path", {"Effect": "On landing"}),
        "Events": OwnList("Luck", {"Effect": "When drawn"}),
    }
    fit = fitted(STARTERS["race"], own, chosen)
    assert "do cart's [On landing]" in fit.text
    assert "do event's [When drawn]" in fit.text
    half = fitted(STARTERS["race"], own, {"Board": chosen["Board"]})
    assert (columns_of(half.lists["Events"]), list(half.mistakes)) == (["Effect"], [])
