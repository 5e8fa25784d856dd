"""Tables that are not one header with rows under it, and lists that are not tables."""

from pathlib import Path

import pytest

from designlab.errors import Refusal
from designlab.formats.cards import Choices, SheetChoices, read_cards
from designlab.formats.mapping import TableMapping
from designlab.formats.spreadsheets import read_pasted, read_workbook
from tests.formats.workbooks import xlsx

FILES = Path(__file__).parent / "shapes"


def read(source, mapping=None, **choices):
    workbook = read_pasted(source) if isinstance(source, str) else read_workbook(source)
    chosen = SheetChoices(mapping=mapping or TableMapping(**choices))
    return read_cards(workbook, Choices(otherwise=chosen))


def cards(reading):
    """As "Fog×3 Cost=1", without the empty cells."""
    return [
        " ".join([f"{c.name}×{c.quantity}", *(f"{k}={v}" for k, v in c.cells.items() if v)])
        for c in reading.cards
    ]


@pytest.mark.parametrize(
    ("name", "count", "copies", "last", "notice"),
    [
        ("transposed.csv", 4, 10, "Night Heron×4 Cost=3 Text=Steal a fish.", "read sideways"),
        ("all-zero.csv", 2, 0, "Lamp×0 Text=Look at a card.", "the list has no copies"),
        ("second-table.csv", 4, 8, "Hail×2 Text=Lose a crop. Damage=6", "2 tables were read"),
        (
            "subheaders-below.xlsx",
            2,
            5,
            "Wall×2 Cost Wood=0 Cost Stone=3 Text=Blocks a raid.",
            "rows 1 and 2",
        ),
        (
            "group-row-above.xlsx",
            2,
            5,
            "Quarry×2 Pay Wood=2 Pay Stone=0 Gain Wood=0 Gain Stone=3",
            "rows 1 and 2",
        ),
        ("tally-beside.csv", 5, 10, "Flood×3 Type=Event Text=Clear the river.", "F1:G3"),
        (
            "two-markdown-tables.md",
            4,
            14,
            "Calm×5 Effect=Nothing happens. Section=Events",
            "2 tables were read",
        ),
    ],
)
def test_a_file_is_read_in_its_own_shape(name, count, copies, last, notice):
    reading = read((FILES / name).read_bytes())
    assert (len(reading.cards), reading.copies, reading.questions) == (count, copies, [])
    assert cards(reading)[-1] == last
    assert {tuple(card.cells) for card in reading.cards} == {reading.lists[0].columns}
    assert not any(column.startswith("Column") for column in reading.lists[0].columns)
    assert "*" not in reading.cards[0].name
    assert any(notice in text for text in reading.notices)


PLAIN = ["Fog×3", "Sun×2"]
COSTS = ["Fog×3 Cost=1", "Sun×2 Cost=4"]
TYPES = ["Fog×3 Type=Sky", "Sun×2 Type=Sky", "Mud×1 Type=Land"]
WOOD = ["Fog×3 Cost Wood=1 Cost Stone=0", "Sun×2 Cost Wood=2 Cost Stone=5"]

TABLES = {
    "Name,Fog,Sun\nQty,3,2": PLAIN,
    "Mein Deck;;\n\nName;Fog;Sun\nAnzahl;3;2\nCost;1;4": COSTS,
    ",Fog,Sun\nCopies,3,2\nCost,1,4": COSTS,
    ",,\n,Qty,3,2\n,Name,Fog,Sun\n,Cost,1,4": COSTS,
    "Name,Qty\nPower,3\nCost,2\nRank,1": ["Power×3", "Cost×2", "Rank×1"],
    "Name,Qty,Cost,\n,,Wood,Stone\nFog,3,1,0\nSun,2,2,5": WOOD,
    "Name,Qty,Cost,Cost\n,,Wood,Stone\nFog,3,1,0\nSun,2,2,5": WOOD,
    "Name,Qty,Cost,Cost\nName,Qty,Wood,Stone\nFog,3,1,0\nSun,2,2,5": WOOD,
    ",,Cost,\nName,Qty,Wood,Stone\nFog,3,1,0\nSun,2,2,5": WOOD,
    "Details,,Cost,\nName,Qty,Wood,Stone\nFog,3,1,0\nSun,2,2,5": WOOD,
    "Name,Qty,VP,\n,,1,2\nFog,3,1,0": ["Fog×3 VP 1=1 VP 2=0"],
    "Deck,,\nName,Qty,Cost\nFog,3,1\nSun,2,4": COSTS,
    "Author,Ines,\nName,Qty,Cost\nFog,3,1\nSun,2,4": COSTS,
    "Name,Qty\nFog,3\nCount,Title\n2,Sun": PLAIN,
    "Name,Qty\nFog,3\n\nAnzahl,Karte\n2,Sun": PLAIN,
    "Spell,Copies\nFog,3\n\nItem,Copies\nSun,2": PLAIN,
    "Name,Cost\nFog,3\n\nName,Qty\nRope,4": ["Fog×1 Cost=3", "Rope×4"],
    "Name,Qty,Cost\nFog,3,1\n\nMonster,HP,Qty\nImp,7,2": ["Fog×3 Cost=1", "Imp×2 HP=7"],
    "SKY,\nName,Qty\nFog,3\n\nLAND,\nName,Qty\nMud,2": ["Fog×3 Section=SKY", "Mud×2 Section=LAND"],
    "SKY,\nName,Qty\nFog,3\nLAND,\nQty,Name\n2,Mud": ["Fog×3 Section=SKY", "Mud×2 Section=LAND"],
    "Name,Qty,,Name,Qty\nFog,3,,Sun,2": PLAIN,
    "Name,Qty,Name,Qty\nFog,3,Sun,2": PLAIN,
    "Name,Qty,,Count,Title,Cost\nFog,3,,2,Sun,4": ["Fog×3", "Sun×2 Cost=4"],
    "Sky,,,Land,\nName,Qty,,Name,Qty\nFog,3,,Mud,2": ["Fog×3 Section=Sky", "Mud×2 Section=Land"],
    'Name,Text\nFog,"a|b\n--|--\nc|d"': ["Fog×1 Text=a|b\n--|--\nc|d"],
    "Sun,Fog,Name\n2,3,Qty\n4,1,Cost": COSTS[::-1],
    "Name,Qty,Type,Kind,Share\nFog,3,Sky,Sky,80%\nSun,2,Sky,Land,20%\nMud,1,Land,,": TYPES,
    "Name,Qty,,,\nFog,3,,Event,Qty\nSun,2,,Storm,4": [*PLAIN, "Storm×4"],
    "Name,Qty,Cost\nFog,3,1\nSun,2,4\n\nAverage cost,,2.5": COSTS,
    "Name,Type,Cost\nFog,Sky,1\n\nPower,Item,Free\nSun,Sky,2": [
        "Fog×1 Type=Sky Cost=1",
        "Power×1 Type=Item Cost=Free",
        "Sun×1 Type=Sky Cost=2",
    ],
    "Name,Qty,,Cost\nFog,3,,1\nSun,2,,4": COSTS,
    "Name,,Qty,Cost\nFog,,3,1\nSun,,2,4": COSTS,
    "Name,Qty,Type,,Type,Count\nFog,3,Sky,,Sky,5\nSun,2,Sky,,Land,1\nMud,1,Land,,,": TYPES,
    "Type,Count,,Name,Qty,Type\nSky,5,,Fog,3,Sky\nLand,1,,Sun,2,Sky\n,,,Mud,1,Land": TYPES,
    "Name,Qty,Type,,Total,6\nFog,3,Sky,,,\nSun,2,Sky,,,\nMud,1,Land,,,": TYPES,
    "Name,Qty,Type,,,\nFog,3,Sky,,Cards,6\nSun,2,Sky,,,\nMud,1,Land,,,": TYPES,
    "Name,Qty,Type\nFog,3,Sky\nSun,2,Sky\nMud,1,Land\n\nType,Count\nSky,5\nLand,1": TYPES,
    "Name,Qty,Type\nFog,3,Sky\nSun,2,Sky\nMud,1,Land\n\nSky,5\nLand,1\nTotal,6": TYPES,
    "Name,Qty,Type\nFog,3,Sky\n\nSun,2,Sky\n\nMud,1,Land": TYPES,
    "Notes, first.\n\nName | Qty\n:--|--:\n[Fog](f.md) | 3\n`Sun` | 2\n\n- a note\n- more": PLAIN,
    "|Name|Qty|Text|\n|-|-|-|\n|Fog|3|a \\| b<br>**c** d|": ["Fog×3 Text=a | b\n**c** d"],
}

LISTS = {
    "Fog — Hide one card, then draw.\nSun — Draw two, then rest.": [
        "Fog×1 text=Hide one card, then draw.",
        "Sun×1 text=Draw two, then rest.",
    ],
    "Fog — Hide one card, then draw.": ["Fog×1 text=Hide one card, then draw."],
    "Fog - Hide; draw.\nSun, Risen - Rest.": ["Fog×1 text=Hide; draw.", "Sun, Risen×1 text=Rest."],
    "Fog: Hide, draw.\nSun: Pay 1,000.": ["Fog×1 text=Hide, draw.", "Sun×1 text=Pay 1,000."],
    "**Fog** Hide.\n**Sun** Rest.": ["Fog×1 text=Hide.", "Sun×1 text=Rest."],
    "Guard (5): Guess, or pass.\nPriest (2): Look.\nKing: Swap.": [
        "Guard×5 text=Guess, or pass.",
        "Priest×2 text=Look.",
        "King×1 text=Swap.",
    ],
    "Guard (1) x5: Guess.\nPriest (2) x2: Look.": [
        "Guard (1)×5 text=Guess.",
        "Priest (2)×2 text=Look.",
    ],
    "Fog (3)\nSun (2)": PLAIN,
    "x3 Fog\nx2 Sun": PLAIN,
    "- 3 Fog\n- 2 Sun": PLAIN,
    "Fog: x3\nSun - 2x": PLAIN,
    "Sky (5)\nFog (3)\nSun (2)": ["Fog×3 category=Sky", "Sun×2 category=Sky"],
    "Spells\n4 Bolt\n\nLands\n20 Moor": ["Bolt×4 category=Spells", "Moor×20 category=Lands"],
    "Spells (4)\n4 Bolt\nLands (2)\n2 Moor": ["Bolt×4 category=Spells", "Moor×2 category=Lands"],
    "// Spells\n4 Jace, Sculptor\n2 Ida, Keeper": [
        "Jace, Sculptor×4 category=Spells",
        "Ida, Keeper×2 category=Spells",
    ],
    "Spells\n4 Bolt": ["Bolt×4 category=Spells"],
    "3 Fog\nRain\n2 Sun": ["Fog×3", "Rain×1", "Sun×2"],
    "Fog\nHide, then draw.\n\nSun x2\nRest.": ["Fog×1 text=Hide, then draw.", "Sun×2 text=Rest."],
    "Name: Fog\nQty: 3\nCost: 1\n\nName: Sun\nQty: 2\nCost: 4": COSTS,
    "## Sky\n### Fog x3\n- **Cost:** 1\n- **Text:** Hide,\nthen go.\n\n### Sun\nCost: 4\nText:": [
        "Fog×3 category=Sky Cost=1 Text=Hide,\nthen go.",
        "Sun×1 category=Sky Cost=4",
    ],
    "Fog\nQty: 3\nCost: 1\nSun\nQty: 2\nCost: 4": COSTS,
    "## Fog x3\n\nHide, then go.\n\n## Sun\nRest.": [
        "Fog×3 text=Hide, then go.",
        "Sun×1 text=Rest.",
    ],
    "Fog - 3 copies - Hide.\nSun - x2 - Rest.": ["Fog×3 text=Hide.", "Sun×2 text=Rest."],
    "Fog (3 cards)\nSun (2 cards)": PLAIN,
    "1 Fog (3)\n2 Sun (2)\n3 Mud (2)": [*PLAIN, "Mud×2"],
    "Level 1\nLevel 2": ["Level 1×1", "Level 2×1"],
}


@pytest.mark.parametrize(("text", "expected"), [*TABLES.items(), *LISTS.items()])
def test_each_shape_gives_its_cards(text, expected):
    reading = read(text)
    assert (cards(reading), reading.questions) == (expected, [])


@pytest.mark.parametrize(
    ("text", "about", "expected"),
    [
        (
            "Spell,Fog,Sun\nMana,1,4\nSchool,Air,Fire",
            "transposed",
            ["Fog×1 Mana=1 School=Air", "Sun×1 Mana=4 School=Fire"],
        ),
        ("Name,Qty,Cost\nFog,3,1\nSun,2,4\n\nDay,Price,Sold\n1,2,3", "other_tables", COSTS),
        (
            "|Day|Who|\n|--|--|\n|Mon|Bo|\n\n|Name|Qty|\n|--|--|\n|Fog|3|\n|Sun|2|",
            "other_tables",
            PLAIN,
        ),
        ("Name,Qty\nFog,3\n\nName,Number\nSun,2", "quantity_column", PLAIN),
        ("Name,Ammount\nFog,3\nSun,2", "quantity_column", PLAIN),
        ("Name,Qty,Cost,\n-,-,pts,pts\n,,Wood,Stone\nFog,3,1,0\nSun,2,2,5", "header_rows", WOOD),
        ("Attack,5\nDefense,3", "quantity_column", ["Attack×5", "Defense×3"]),
        ("Name,Qty,,Needs,How\nFog,3,,Wood,2\nSun,2,,,", "other_tables", PLAIN),
        ("Fog: 3\nSun: 2", "quantity_column", PLAIN),
        ("Fog 3\nSun 2", "quantity_column", PLAIN),
    ],
)
def test_a_doubt_is_asked_about_and_its_first_answer_settles_it(text, about, expected):
    (question,) = read(text).questions
    answered = read(text, question.answers[0].choice)
    assert (question.about, cards(answered), answered.questions) == (about, expected, [])


def test_a_group_ends_where_its_merged_cell_does():
    rows = [[None, None, "Cost"], ["Name", "Qty", "Wood", "Stone", "Motto"], ["Fog", 3, 1, 0, "Hi"]]
    workbook = xlsx(lambda book: book["Cards"].merge_cells("C1:D1"), Cards=rows)
    assert cards(read(workbook)) == ["Fog×3 Cost Wood=1 Cost Stone=0 Motto=Hi"]


@pytest.mark.parametrize(
    ("text", "choices", "expected"),
    [
        ("x,,\n,Name,Qty\n,Fog,3\n,Sun,2\nOld,Mud,9", {"cell_range": "b2:c4"}, PLAIN),
        ("Name,Qty,Old\nFog,3,a\nSun,2,b", {"roles": {"C": "skip"}}, PLAIN),
        ("Name,Qty,N\nFog,9,3", {"roles": {"N": "quantity"}}, ["Fog×3 Qty=9"]),
        ("Name,Fog,Sun,Old\nQty,3,2,1", {"cell_range": "A:C"}, PLAIN),
        ("Name,Fog\nQty,3", {"transposed": False}, ["Qty×1 Fog=3"]),
        ("Name,Pay\nName,Wood\nFog,1", {"header_rows": (1, 2)}, ["Fog×1 Pay Wood=1"]),
        (
            "Name,,Sum,\nFog,,a,1.5\nSun,,,",
            {"other_tables": True},
            ["Fog×1 Sum=a Column D=1.5", "Sun×1"],
        ),
    ],
)
def test_each_choice_overrides_its_guess(text, choices, expected):
    assert cards(read(text, **choices)) == expected


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"cell_range": "C9:A1"}, "“C9:A1” is no range"),
        ({"cell_range": "F9"}, "nothing in the cells F9"),
        ({"roles": {"Name": "score"}}, "The roles are name, quantity, column and skip"),
    ],
)
def test_an_impossible_choice_is_refused(choices, message):
    with pytest.raises(Refusal, match=message):
        read("Name\nFog", **choices)
