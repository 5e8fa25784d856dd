import pytest
from msgspec.structs import replace

from games.engine import Card, Design, Unplayable, design_problems
from games.sheet import OWN_SHEET
from games.sheet.data import steps
from games.sheet.data.grammar import CLAUSES, GAPS, split
from games.sheet.data.parts import PARTS, Counter, Play, Sheet, read_sheet, sheet_data
from games.sheet.data.refs import Ref
from games.sheet.data.wording import every_sentence
from games.sheet.starters import STARTERS
from tests.games.sheet.sheets import (
    BUILDER,
    LISTS,
    answer,
    counter,
    design,
    n,
    place,
    when,
    with_button,
)

SECRET = Sheet(counters=(Counter("gold", "Gold", secret=True),))


@pytest.mark.parametrize("key", STARTERS)
def test_every_starter_can_be_played_and_stored(key):
    sheet = STARTERS[key].make("Market")
    assert design_problems(OWN_SHEET, design(sheet)) == []
    assert read_sheet(sheet_data(sheet)) == sheet


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        (
            design(replace(BUILDER, counters=BUILDER.counters[:1])),
            "In step 3 of the button “Buy”: the counter “fame” is not on the sheet.",
        ),
        (
            design(replace(BUILDER, decks=BUILDER.decks[:1])),
            "In step 1 of the button “Buy”: the deck “market” is not on the sheet.",
        ),
        (
            design(BUILDER, {"Starter": LISTS["Starter"]}),
            "In the deck “Market”: the card list “Market” is missing or empty.",
        ),
        (
            design(BUILDER, LISTS | {"Market": [Card("m", "Mill", 1, {"Price": "2"})]}),
            "In step 1 of the button “Buy”: the list Starter or Market has no column “Cost”.",
        ),
        (
            design(BUILDER, LISTS | {"Market": [Card("m", "Mill", 1, {"Cost": "X"})]}),
            "In step 2 of the button “Buy”: the Cost of “Mill” in Market is “X”, not a number.",
        ),
        (
            Design({}, LISTS, sheet_data(BUILDER)),
            "In the ending “Time”: the parameter “rounds” is missing or empty.",
        ),
        (
            design(with_button(BUILDER, steps.Add(answer("Roll"), counter("fame")))),
            "In step 1 of the button “Go”: no earlier step gives “Roll”.",
        ),
        (
            design(with_button(BUILDER, steps.Add(n("lots")))),
            "In step 1 of the button “Go”: “lots” is not a number.",
        ),
        (
            design(with_button(BUILDER, steps.Shuffle(place("own.row")))),
            "In step 1 of the button “Go”: the Deck row cannot be used here. Choose again.",
        ),
        (
            design(with_button(BUILDER, steps.NextTurn(), runs="turn_start")),
            "In step 1 of the button “Go”: "
            "only a button that is pressed can ask, or move the game on.",
        ),
        (
            design(
                with_button(SECRET, steps.Stop(), when=when(Ref("highest", "gold"), "above", 1))
            ),
            "In the button “Go”: offering this would give away the highest Gold, which is secret.",
        ),
        (design(Sheet(play=Play(5, 2))), "In Players and turns: it cannot be for 5 to 2 players."),
    ],
)
def test_a_problem_says_where_it_is(given, problem):
    assert problem in design_problems(OWN_SHEET, given)


@pytest.mark.parametrize("kind", steps.STEPS.values())
def test_an_unfinished_step_is_a_problem_or_playable_but_never_a_crash(kind):
    problems = design_problems(OWN_SHEET, design(with_button(BUILDER, kind())))
    assert all(problem.startswith("In step 1 of the button “Go”: fill in") for problem in problems)


def test_a_button_reads_as_sentences_and_follows_a_renamed_counter():
    sheet = replace(BUILDER, counters=(Counter("coins", "Silver"), BUILDER.counters[1]))
    assert design_problems(OWN_SHEET, design(sheet)) == []
    assert every_sentence(sheet.buttons[1], sheet) == [
        "It is pressed on a player’s turn.",
        "Ask the player for a card from the Market row called Card, "
        "where the Cost of Card is at most the player’s Silver.",
        "Take the Cost of Card from the player’s Silver.",
        "Add the Fame of Card to the player’s Fame.",
        "Move Card to the player’s discards.",
    ]


def test_a_condition_on_each_player_reads_as_one_player_at_a_time():
    sheet = STARTERS["hidden-roles"].make("")
    assert (
        "For each player: if that player’s Votes is the highest Votes and that player’s Votes is "
        "more than 1, knock out that player."
    ) in every_sentence(sheet.buttons[0], sheet)


@pytest.mark.parametrize("kind", [Play, *PARTS.values(), *steps.STEPS.values()])
def test_every_setting_has_its_place_in_a_sentence(kind):
    worded = {field for clause in CLAUSES[kind] for _, field in split(clause) if field}
    assert worded <= set(GAPS)
    assert set(kind.__struct_fields__) - worded <= {"key", "name", "when", "steps"}


def test_a_newer_or_misspelt_sheet_is_refused():
    with pytest.raises(Unplayable, match="newer release"):
        read_sheet({"format": 2})
    with pytest.raises(Unplayable, match="unknown field `strat`"):
        read_sheet({"counters": [{"key": "a", "name": "A", "strat": {}}]})
