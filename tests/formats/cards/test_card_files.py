import pytest

from designlab.errors import Refusal
from designlab.formats.cards import Choices, SheetChoices, read_cards
from designlab.formats.cards.choices import NO_COLUMN, NO_HEADER
from designlab.formats.spreadsheets import read_pasted, read_workbook
from tests.formats.workbooks import xlsx


def read(text, **choices):
    return read_cards(read_pasted(text), Choices(otherwise=SheetChoices(**choices)))


def deck(reading):
    return [(card.name, card.quantity) for card in reading.cards]


FOG_AND_SUN = [("Fog", 3), ("Sun", 2)]


@pytest.mark.parametrize(
    "text",
    [
        "cardName,rank,maxCount\nFog,1,3\nSun,1,2",
        "```csv\nName,Qty\nFog,3.00E+00\nSun,2\n```\n",
        "3 Fog\n2 Sun",
        "Fog x3 — Hide.\nSun (2 copies) — Draw, then rest.",
        "1.Fog x3\n2.Sun x2",
        "Name  Qty  Text\nFog   3    Hide, then rest\nSun   2    Draw",
        'name\tqty\n"Fog"\t"3"\n"Sun"\t"2"',
        'Card #,Card Name,Amount\n1,Fog,="3"\n2,Sun,2',
        "Name,Qty\nFog,3\nSun,2\n,5\n,,\n,,",
        "CARDNAME,MAXCOUNT\nFog,3\nSun,2",
        "Name,Qty,Cost\n,-,-\nFog,3,1\nSun,2,1",
        "Name,Qty,Cost,Weight\n,-,$,kg\nFog,3,1,1\nSun,2,1,1",
        "@count,Title\n3,Fog\n2,Sun",
        "Name,Player count,# of copies\nFog,4,3\nSun,5,2",
        "Nom;Nombre de copies\nFog;3\nSun;2",
        "Monster,Qty\nFog,x3\nSun,2×",
        "My deck,,\nSaved,Monday,\n\nName,Qty,Text\nFog,3,a\nSun,2,b",
        ",Name,Qty,\n,Fog,3,\n,Sun,2,",
        "| Name | Qty |\n|---|---|\n| Fog | 3 |\n| Sun | 2 |",
        "3,J,Fog,1,fog.png\n2,J,Sun,1,sun.png",
        "ID,Type,Spell,Copies\nA1,Item,Fog,3\nA2,Card,Sun,2",
    ],
)
def test_the_header_and_columns_are_guessed(text):
    reading = read(text)
    assert (deck(reading), reading.questions) == (FOG_AND_SUN, [])


@pytest.mark.parametrize(
    "text",
    [
        "#,Name\n1,Fog\n2,Sun",
        "name,cost,points\nFog,2,1\nSun,1,",
        "Fog\nSun",
        "Fog — Hide.\nSun — Draw.",
        "1,Fog\n2,Sun",
    ],
)
def test_other_numbers_are_not_taken_for_quantities(text):
    reading = read(text)
    assert (deck(reading), reading.questions) == ([("Fog", 1), ("Sun", 1)], [])


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Aaction\tMajor\t109\nFog\t1\t3\nSun\t0\t2", "109"),
        ("Name,Qty 2p,Qty 4p\nFog,3,5\nSun,2,4", "qty 2p"),
        ("Name,5.0\nFog,3.0\nSun,2.0", "B"),
        ("Name,Number\nFog,3\nSun,2", "2"),
        ("Fog,3\nSun,2", "B"),
    ],
)
def test_a_column_that_may_be_the_quantity_is_asked_about(text, answer):
    assert [question.about for question in read(text).questions] == ["quantity_column"]
    answered = read(text, quantity_column=answer)
    assert (deck(answered), answered.questions) == (FOG_AND_SUN, [])
    assert read(text, quantity_column=NO_COLUMN).copies == 2


@pytest.mark.parametrize("quantity", ["lots", "2.5", "-1", "1.000", "2-3"])
def test_an_unclear_quantity_is_asked_about(quantity):
    text = f"Name,Qty\nFog,{quantity}"
    assert f"“{quantity}” for Fog in row 2" in read(text).questions[0].text
    answered = read(text, unclear_quantity=0)
    assert (deck(answered), answered.questions) == ([("Fog", 0)], [])


@pytest.mark.parametrize("text", ["Name,Qty,Motto\n,3,Hide", "Qty,Text\n3,Hide.", "Qty,Cost\n3,1"])
def test_names_are_asked_about_when_no_column_looks_like_them(text):
    assert [question.about for question in read(text).questions] == ["name_column"]


def test_the_header_guess_can_be_overridden():
    assert deck(read("Name\nFog", header_row=NO_HEADER)) == [("Name", 1), ("Fog", 1)]
    assert deck(read("Spells\nFog", header_row=1)) == [("Fog", 1)]


UNTIDY = """Name,Qty,Text
SPELLS,,
Fog,3,Hide.
,2,Who am I?
Name,Qty,Text
Pebble,,
Fog,3,Hide.
Total,9,
"""


def test_every_row_that_is_not_a_plain_card_is_pointed_out():
    reading = read(UNTIDY)
    assert deck(reading) == [("Fog", 3), ("Unnamed card", 2), ("Pebble", 1), ("Fog", 3)]
    assert reading.notices == [
        "Pebble has no quantity; 1 was assumed.",
        "Row 2 (“SPELLS”) looks like a heading and was left out.",
        "Row 4 (“2 · Who am I?”) has no name and was kept as a card.",
        "Row 5 (“Name · Qty · Text”) repeats the header and was left out.",
        "Row 6 (“Pebble”) has only a name and was kept as a card.",
        "Row 8 (“Total · 9”) looks like a total and was left out.",
        "“Fog” is repeated in rows 3 and 7; each was kept.",
    ]


def test_a_heading_needs_no_empty_line_above_it():
    cards = read("1. Fog — Hide\nItems\n2. Rope\nClimb\n3. Key").cards
    assert [list(card.cells.values()) for card in cards] == [
        ["Hide", ""],
        ["Climb", "Items"],
        ["", "Items"],
    ]


def test_a_doubtful_row_can_be_kept_or_left_out():
    names = [card.name for card in read(UNTIDY, is_card={"SPELLS": True, "Pebble": False}).cards]
    assert names == ["SPELLS", "Fog", "Unnamed card", "Fog"]


def test_repeated_and_missing_headers_lose_no_cells():
    reading = read("Name,Qty,Text,Text\nFog,1,a,b,c")
    assert reading.cards[0].cells == {"Text": "a", "Text 2": "b", "Column E": "c"}
    assert len(reading.notices) == 2


def test_card_sheets_are_told_from_calculations():
    workbook = read_workbook(
        xlsx(
            Rates=[["Resource", "Count"], ["Wood", 13]],
            Spells=[["Name", "Qty"], ["Fog", 3]],
            Places=[["Season", "Name"], [1, "Moor"]],
            Playtesters=[["Name"], ["Tester 1"]],
        )
    )
    reading = read_cards(workbook)
    assert deck(reading) == [("Fog", 3), ("Moor", 1)]
    assert reading.notices[0] == "Sheets that were not read as cards: “Rates” and “Playtesters”."
    assert deck(read_cards(workbook, Choices(sheets=("rates",)))) == [("Wood", 13)]


def test_sheets_are_asked_about_when_none_looks_like_cards():
    workbook = read_workbook(xlsx(One=[["a", "b"], ["c", 1]], Two=[["d", "e"], ["f", 2]]))
    assert [question.about for question in read_cards(workbook).questions] == ["sheets"]


@pytest.mark.parametrize(
    ("text", "choices", "message"),
    [
        ("Name,Qty\nFog,10000", {}, "at most 9,999, but “Fog” in row 2"),
        ("Name,Qty\nFog,1", {"name_column": "Z"}, "The columns are “Name” and “Qty”"),
        ("Name,Qty\nFog,1", {"name_column": "A", "quantity_column": "1"}, "same column"),
        ("Name,Qty\nFog,1", {"header_row": 7}, "Row 7 is empty"),
    ],
)
def test_a_refusal_says_where_the_trouble_is(text, choices, message):
    with pytest.raises(Refusal, match=message):
        read(text, **choices)


def test_the_row_limit_is_exact():
    text = "Name\n" + "".join(f"Card {number}\n" for number in range(20_000))
    assert read(text).copies == 20_000
    with pytest.raises(Refusal, match="20,000 rows"):
        read(text + "One more")
