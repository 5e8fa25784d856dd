import pytest

from games.engine import Card
from games.sheet.checker import Materials, check
from games.sheet.programs import program_for
from games.sheet.renaming import (
    CannotRename,
    column_meaning,
    list_meaning,
    meaning_at,
    name_of,
    parameter_meaning,
    renamed,
)
from games.sheet.renaming.versions import renamed_materials
from tests.games.sheet.examples import example

CARDS = [
    Card("elf", "Elf", 2, {"Cost": "1", "Effect": "add this's Cost to pot; add bonus to pot"}),
    Card("imp", "Imp", 2, {"Cost": "2", "Effect": "add this's Cost to pot; add bonus to pot"}),
    Card("orc", "Orc", 2, {"Cost": "3", "Effect": 'say "pot"'}),
]
MATERIALS = Materials({"bonus": "2", "spare": "1"}, {"Cards": CARDS})
HEAD = "pile deck from Cards\ncounter pot\n"
PLAY = HEAD + "for each card in deck\n  do card's Effect\n"


def rename(text, new, **options):
    """Renames what stands after the ^."""
    *above, line = text.partition("^")[0].split("\n")
    text = text.replace("^", "")
    meaning = meaning_at(text, MATERIALS, len(above) + 1, len(line))
    return renamed(text, MATERIALS, meaning, new, **options)


@pytest.mark.parametrize(
    ("text", "new", "after"),
    [
        (
            'counter ^n  # n\r\nsay  "n {N}"\r\n',
            "a b",
            'counter [a b]  # n\r\nsay  "n {[a b]}"\r\n',
        ),
        ("^hand, face up\nshow hand", "grip", "hand grip, face up\nshow grip"),
        ("counter ^[a b]\nset[a b]to 1", "n", "counter n\nset n to 1"),
        ("counter ^n\ntake n from n", "turns", "counter [turns]\ntake [turns] from [turns]"),
        ("note ^boss\nshow boss' Seat", "chief", "note chief\nshow chief's Seat"),
        ("counter x\nto x\n  add 1 to x\ndo ^x", "y", "counter x\nto y\n  add 1 to x\ndo y"),
        (
            "let ^n be 1\nto f with n\n  show n\nshow n",
            "m",
            "let m be 1\nto f with n\n  show n\nshow m",
        ),
        ("define f(^n) as n\ndefine g(n) as f(n)", "m", "define f(m) as m\ndefine g(n) as f(n)"),
        ("counter ^n\nadd n too n\nshow nn(n) # n", "m", "counter m\nadd m too m\nshow nn(m) # n"),
        ("counter ^scroe\nadd 1 to score", "score", "counter score\nadd 1 to score"),
        ('counter ^n\nrecord counter "N" as "k"', "m", 'counter m\nrecord counter "m" as "k"'),
    ],
)
def test_only_the_names_uses_change(text, new, after):
    assert rename(text, new).text == after


@pytest.mark.parametrize("text", [PLAY, PLAY.replace(" in ", " ni ")])
def test_cells_are_renamed_too(text):
    cells = rename(text.replace("pot", "^pot"), "bank").cells
    assert {cell.card_key: text for cell, text in cells.items()} == dict.fromkeys(
        ("elf", "imp"), "add this's Cost to bank; add bonus to bank"
    )


def test_a_parameter_list_or_column_is_renamed_by_its_name():
    def changed(meaning):
        text, cells = renamed(PLAY, MATERIALS, meaning, "New")
        return [line for line in (*text.splitlines(), *set(cells.values())) if "New" in line]

    assert changed(parameter_meaning("Bonus")) == ["add this's Cost to pot; add New to pot"]
    assert changed(parameter_meaning("spare")) == []
    assert changed(list_meaning("Cards")) == ["pile deck from New"]
    assert changed(column_meaning("Cost")) == ["add this's New to pot; add bonus to pot"]
    assert changed(column_meaning("Effect")) == ["  do card's New"]


def test_a_column_that_the_sheet_reads_from_the_standard_cards_stays():
    materials = Materials({}, {"Own": [Card("a", "A", 1, {"Rank": "1"})]})
    text = "pile deck from Standard\nshow deck where Rank = 2"
    assert renamed(text, materials, column_meaning("Rank"), "Grade").text == text


def test_a_renamed_counter_can_keep_its_results():
    text = rename("counter ^gold", "Coins", keeps_results=True).text
    assert text == 'counter Coins\nrecord counter "Coins" as "gold"\n'
    assert "gold_at_the_end" in check(text, MATERIALS).measures


@pytest.mark.parametrize(("comment", "left"), [("", ""), ("  # was gold", "# was gold\n")])
def test_a_counter_that_gets_its_old_name_back_loses_its_record_line(comment, left):
    text = f'counter ^coins\nrecord counter "coins" as "gold"{comment}\n'
    assert rename(text, "Gold", keeps_results=True).text == f"counter Gold\n{left}"


@pytest.mark.parametrize(
    ("text", "new", "words"),
    [
        (HEAD + "counter ^n", "Pot", "already"),
        ("let ^n be 1\nlet m be 2", "m", "already"),
        ("counter ^n", "round", "built in"),
        ("show ^players", "folk", "built in"),
        ("counter ^n", " ", "Type the new name"),
        ("define ^f(x) as x\nshow count(players)", "count", "built in"),
        (PLAY + "counter ^n", "bonus", "In Effect of “Elf” in Cards, “bonus” would then mean"),
        (HEAD + "counter ^n\nshow deck where Cost > n", "cost", "On line 4"),
        (HEAD + "counter ^n\nshow deck where Cost > n\noops", "cost", "On line 4"),
        ("counter ^n\nlet m be 1", "m", "On line 2"),
        ("let ^n be 1\nshow spare", "spare", "in place of a parameter"),
        ('teams ^Red, Blue\nshow players where team = "Red"', "Pink", "with text"),
    ],
)
def test_a_name_that_would_change_a_meaning_is_refused(text, new, words):
    with pytest.raises(CannotRename, match=words):
        rename(text, new)


def test_an_unused_parameter_cannot_take_over_a_name():
    with pytest.raises(CannotRename, match="in place of a card list"):
        renamed("show count(Cards)", MATERIALS, parameter_meaning("spare"), "Cards")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["race", "dice-card"])
def test_every_name_of_an_example_can_be_renamed_and_back(name):
    text, design = example(name)
    materials = Materials.of(design)
    for meaning in {each.meaning for each in check(text, materials).mentions if not each.cell}:
        is_standard = meaning.key in ("standard", "rank", "suit")
        if meaning.kind == "built in" or meaning.key == "name" or is_standard:
            continue
        there = renamed(text, materials, meaning, "नया नाम")
        after = renamed_materials(materials, meaning, "नया नाम", there.cells)
        assert "[नया नाम]" in there.text
        program_for(there.text, after)
        old = name_of(text, materials, meaning)
        back = renamed(there.text, after, meaning._replace(key="नया नाम"), old)
        assert back.text.replace("hand hand", "hand") == text
