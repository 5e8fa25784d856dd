"""Card lists as people keep them: with legends, totals and groups, or in a program's files."""

import pytest

from designlab.errors import Refusal
from tests.formats.cards.test_shapes import cards, read

TABLE = "Name,Qty,Cost\nFog,3,1\nSun,2,2\n"
BOTH = ["Fog×3 Cost=1", "Sun×2 Cost=2"]


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        (TABLE + "\nLegend\nATK,Attack value\nDEF,Defence", 3),
        (TABLE + "\nW = wood\nS = stone", 2),
        (TABLE + "\nNotes:\nFog too strong", 2),
        (TABLE + "Deck size,5", 1),
        (TABLE.replace("Fog", "Total,5,\nFog"), 1),
        (TABLE.replace("Fog", "string,int,int\nFog"), 1),
        (TABLE.replace("Fog", "名称,数量,费用\nFog"), 1),
        (TABLE.replace("Qty", "# in deck"), 0),
    ],
)
def test_what_explains_or_sums_up_the_cards_is_left_out_with_a_notice(text, left_out):
    reading = read(text)
    assert (cards(reading), reading.questions) == (BOTH, [])
    assert sum("was left out" in notice for notice in reading.notices) == left_out


def test_cards_with_a_legends_name_stay_cards():
    assert cards(read(TABLE + "\nKey,4,1\nLock,1,")) == [*BOTH, "Key×4 Cost=1", "Lock×1"]
    assert read(TABLE + "\nLegend\nZeus,1,9\nHera,2,").copies >= 8


def test_a_first_row_that_may_be_a_card_is_asked_about():
    text = "Fog,Hide a card\nSun,Draw two"
    (question,) = read(text).questions
    assert [card.name for card in read(text, question.answers[0].choice).cards] == ["Fog", "Sun"]
    assert not read("Front,Back\nFog,Sky\nSun,Space").questions


def test_a_table_of_keywords_is_asked_about():
    reading = read(
        "|Name|Qty|Text|\n|--|--|--|\n|Fog|3|Hide|\n\n# Keywords\n|Word|Text|\n|--|--|\n|Hide|Flip|"
    )
    assert cards(reading) == ["Fog×3 Text=Hide"]
    assert [question.about for question in reading.questions] == ["other_tables"]


LISTS = {
    "Sky\nFog, Sun, Rain": "Fog×1 category=Sky; Sun×1 category=Sky; Rain×1 category=Sky",
    "Sky: Fog x3, Sun x2": "Fog×3 category=Sky; Sun×2 category=Sky",
    "4x Fog\n3x Sun\nTotal: 7 cards": "Fog×4; Sun×3",
    "# Fog\n- Cost: 1\n# Sun\n- Cost: 2": "Fog×1 Cost=1; Sun×1 Cost=2",
    "Card 1: Fog\nCost: 1 | VP: 2\nHide.\nCard 2: Sun\nCost: 2 | VP: 0": (
        "Fog×1 Cost=1 VP=2 text=Hide.; Sun×1 Cost=2 VP=0"
    ),
    "Name,Qty\nSky\nFog,3\nSun,2\nPets\nCat,1\nDog,2": "Fog×3; Sun×2; Cat×1; Dog×2",
    "Name,Qty\nFog,3\nSun,2\nSky total,5\nCat,1\nDog,2\nPet total,3": "Fog×3; Sun×2; Cat×1; Dog×2",
    "1 - Draw a card\n2 - Skip a turn": "1×1 text=Draw a card; 2×1 text=Skip a turn",
    "- Mage\n  - Fire — Burn.\n  - Ice — Stop.": "Mage×1 text=- Fire — Burn.\n- Ice — Stop.",
    "3 Fog, 2 Sun": "Fog×3; Sun×2",
    "Fog: Fly, Hide, Run\nSun: Fly, Burn": "Fog×1 text=Fly, Hide, Run; Sun×1 text=Fly, Burn",
    "- Sky\n  - Fog x3\n  - Sun x2": "Fog×3 category=Sky; Sun×2 category=Sky",
    "sky:\n  - Fog\npets:\n  - Cat": "Fog×1 category=sky; Cat×1 category=pets",
    "1. Fog — Hide.\n\nKey:\n- W = wood": "Fog×1 text=Hide.",
    "8 - King (1): Win.\n1 - Spy (5): Ask.": "King×1 value=8 text=Win.; Spy×5 value=1 text=Ask.",
    "# All\n## Sky (5 cards)\n### Fog (x3)\n- Cost: 1\n- VP: 2\n### Sun (x2)\n- Cost: 2\n- VP: 0\n"
    "## Later\nMore to come.": "Fog×3 category=Sky Cost=1 VP=2; Sun×2 category=Sky Cost=2 VP=0",
    '{"name": "Fog", "qty": 3}\n{"name": "Sun", "qty": 2}': "Fog×3; Sun×2",
    '[{"name": "Sky", "cards": [{"name": "Fog", "count": 3}]}]': "Fog×3 group name=Sky",
    '[{"name": "Fog", "moves": [{"name": "Hide"}]}]': "Fog×1 moves=name: Hide",
}


@pytest.mark.parametrize("text", LISTS)
def test_a_list_gives_its_cards(text):
    reading = read(text)
    assert ("; ".join(cards(reading)), reading.questions) == (LISTS[text], [])


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('[[card]]\nname = "Fog"\ncount = 3', "TOML"),
        ('const cards = [\n  { name: "Fog", count: 3 },\n];', "source code"),
        ('return {\n  { name = "Fog" },\n}', "source code"),
        ('<cards>\n<card name="Fog"/>\n</cards>', "XML"),
    ],
)
def test_a_programs_file_is_refused_by_name(text, kind):
    with pytest.raises(Refusal, match=kind):
        read(text)


def test_broken_yaml_without_a_name_key_is_refused_with_its_line():
    with pytest.raises(Refusal, match="YAML has a mistake in line 3"):
        read('Fog:\n  cost: 1\n  flavor_text: "Grey" - a sailor\nSun:\n  cost: 2')
