import pytest

from games.engine import Card, Face
from games.sheet.looks import label
from games.sheet.looks.faces import face_of


def face(name, list_name="Cards", **cells):
    return face_of(list_name, Card("k", name, 1, cells), {"effect", "ondeath"})


def test_printed_text_stands_in_for_code():
    drawn = face("Sentry", Value="1", Text="Guess a card.", Effect="do dismiss with rival")
    assert drawn == Face("Sentry", "Guess a card.", stats=(("Value", "1"),))


def test_a_card_with_only_code_shows_it():
    assert face("Pedlar", Effect="draw 1\n  say 2").text == "draw 1; say 2"
    assert face("Priest", OnDeath="draw 1").text == "On death: draw 1"


def test_what_is_not_printed_is_left_off():
    cells = {"ID": "7", "Notes": "too strong?", "Art": "elf", "Portrait": "elf.png", "Flying": "no"}
    assert face("Elf Lord", Tribe="Elf", Cost="", **cells).stats == ()


def test_a_keyword_has_no_heading():
    drawn = face("Bomber", Tribe="goblin", Flying="yes", Power="2")
    assert drawn.stats == (("", "Goblin"), ("", "Flying"), ("Power", "2"))


def test_a_standard_card_is_its_rank_and_suit():
    drawn = face("Queen of Hearts", "Standard", Rank="12", Suit="Hearts")
    assert drawn == Face("Q♥", tone="red", glyph="♥")


def test_a_card_that_is_a_number_shows_it_once_and_large():
    assert face("35", Value="35") == Face("35", glyph="35")


@pytest.mark.parametrize(
    ("name", "read"),
    [("pot", "Pot"), ("victory_points", "Victory points"), ("HP", "HP"), ("अंक", "अंक"), ("_", "_")],
)
def test_labels_read_well(name, read):
    assert label(name) == read
