import pytest
from hypothesis import given
from hypothesis import strategies as st

from designlab.designs.content import Content, Parameter
from designlab.designs.diff import diff_content, diff_words, draft_change_note, summarise
from designlab.designs.diff.blocks import read_text
from designlab.designs.rules.markdown import plain_text
from designlab.designs.rules.sections import with_rules

SETUP = "# Setup\n\nShuffle the deck and deal 5 cards to every player.\n\n"
TURN = "# Turn\n\nPlay one card face up, then draw back to a full hand.\n\n"
SCORING = "# Scoring\n\nEach coin is worth one point, and crowns count double.\n\n"


def diff(before, after):
    old = with_rules(Content(), before)
    return diff_content(old, with_rules(old, after))


def marked(runs):
    marks = {"same": "{}", "added": "[+{}+]", "removed": "[-{}-]"}
    text = "".join(marks[run.change].format(run.text) for run in runs)
    return text.replace("+][+", "").replace("-][-", "")


def edits(before, after):
    passages = [p for section in diff(before, after).rules for p in section.edits]
    return [" | ".join(map(marked, passage.cells)) for passage in passages]


def test_one_digit_in_a_long_paragraph_is_all_that_is_marked():
    filler = "The dealer turns a card and passes it on. " * 300
    assert edits(f"{filler}Score 3VP. {filler}", f"{filler}Score 4VP. {filler}") == [
        f"{filler}Score [-3-][+4+]VP. {filler}".strip()
    ]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("Draw 12 cards.", "Draw 13 cards.", "Draw [-12-][+13+] cards."),
        ("Draw a card.", "Draw a red card.", "Draw a [+red +]card."),
        ("Draw a card now.", "Draw a card.", "Draw a card[- now-]."),
        ("每位玩家抽五张牌。", "每位玩家抽六张牌。", "每位玩家抽[-五-][+六+]张牌。"),
        ("カードを3枚引く", "カードを4枚引く", "カードを[-3-][+4+]枚引く"),
        ("Pay 2 gold", "Pay -2 gold", "Pay [+-+]2 gold"),
        ("Take red cubes of any size", "Take two coins of each kind", None),
    ],
)
def test_edits_are_marked_by_word(before, after, expected):
    expected = expected or "Take [-red cubes of any size-][+two coins of each kind+]"
    assert marked(diff_words(before, after)) == expected


WORDS = st.lists(st.sampled_from(["a", "b ", " c", "1", ",", ". ", "牌", "\n"])).map("".join)


@given(WORDS, WORDS)
def test_runs_spell_out_both_texts(before, after):
    runs = diff_words(before, after)
    assert "".join(run.text for run in runs if run.change != "removed") == after
    old = "".join(run.text for run in runs if run.change != "added")
    assert "".join(old.split()) == "".join(before.split())


@given(st.lists(st.sampled_from(["*", "**", "a", "b c", " ", ".", "_", "牌"])).map("".join))
def test_the_quick_reading_of_emphasis_agrees_with_the_parser(source):
    assert " ".join(read_text(source).plain.split()) == plain_text(source)


def test_extending_a_paragraph_deletes_nothing():
    assert edits(
        "Lay the late cards, then the early.", "Lay the late cards, then the gold, then the early."
    ) == ["Lay the late cards, then the [+gold, then the +]early."]


@pytest.mark.parametrize(
    "after",
    [
        "# Setup\n\nShuffle the **deck**. Deal the player's *card*s.",
        "# Setup\n\nShuffle the deck.\nDeal the player’s   cards.",
        "## Setup\n\nShuffle the deck. Deal the player's cards.",
        "# Setup\n\n- Shuffle the deck.\n- Deal the player's cards.",
    ],
)
def test_formatting_alone_is_told_apart(after):
    found = diff("# Setup\n\nShuffle the deck. Deal the player's cards.", after)
    assert [(section.state, section.edits) for section in found.rules] == [("reformatted", ())]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Draw a card each turn.", "~~Draw a card each turn.~~"),
        ("Draw. <del>Then discard.</del>", "Draw. Then discard."),
        ("<S>Draw</S> a card.", "<S>Draw a card.</S>"),
        ("Score 2<sup>3</sup> points.", "Score 23 points."),
        ("Score 2<sup>3</sup>4 points.", "Score 2<sup>34</sup> points."),
        ("Move to A<sub>1</sub>.", "Move to A<sup>1</sup>."),
        ("See [map](https://a.example/map)", "See [map](https://b.example/map)"),
        ("See [it][m].\n\n[m]: https://a.example", "See [it][m].\n\n[m]: https://b.example"),
        ("```\nX  |\n  O|\n```", "```\n  X|\nO  |\n```"),
        ("See ![the board](/a)", "See ![the board](/b)"),
        ("See [the map](https://a.example)", "See [the map](https://b.example)"),
        ("```\n1 2\n```", "```\n12\n```"),
    ],
)
def test_what_changes_the_meaning_is_never_called_formatting(before, after):
    assert [section.state for section in diff(before, after).rules] == ["changed"]


def test_a_heading_that_is_struck_out_is_renamed():
    (section,) = diff("# Trading\n\nSwap cards.", "# <del>Trading</del>\n\nSwap cards.").rules
    assert (section.state, section.renamed) == ("same", True)
    assert "".join(run.text for run in section.title_runs) == "~Trading~"


def test_one_way_of_striking_out_is_as_good_as_another():
    assert diff("~~Draw.~~", "<del>Draw.</del>").rules[0].state == "reformatted"


def test_a_moved_section_is_the_only_one_reported():
    (moved,) = diff(SETUP + TURN + SCORING, SCORING + SETUP + TURN).rules
    assert (moved.title, moved.moved, moved.state) == ("Scoring", True, "same")


def test_a_renamed_heading_keeps_its_section():
    (renamed,) = diff(SETUP + SCORING, SETUP + SCORING.replace("Scoring", "Winning")).rules
    assert (renamed.state, marked(renamed.title_runs)) == ("same", "[-Scoring-][+Winning+]")


def test_a_removed_section_is_listed_where_it_was():
    found = diff(SETUP + TURN + SCORING, SETUP.replace("5", "6") + SCORING + "# Solo\nNo.")
    assert [(s.title, s.state) for s in found.rules] == [
        ("Setup", "changed"),
        ("Turn", "removed"),
        ("Solo", "added"),
    ]
    assert summarise(found) == "1 section changed, 1 added, 1 removed"
    assert draft_change_note(found).splitlines() == [
        "Setup: “deal 5 cards” → “deal 6 cards”.",
        "Added rules: Solo.",
        "Removed rules: Turn.",
    ]


def test_a_paragraph_taken_to_another_section_is_marked_as_moved():
    rule = "The youngest player goes first.\n\n"
    found = diff(SETUP + rule + TURN, SETUP + TURN + rule)
    assert [(p.state, p.moved) for s in found.rules for p in s.edits] == [
        ("removed", True),
        ("added", True),
    ]


def test_a_new_step_does_not_change_the_steps_that_it_renumbers():
    assert edits("1. Draw\n2. Play", "1. Untap\n2. Draw\n3. Play") == ["[+Untap+]"]


def test_tables_are_compared_by_cell():
    table = "| Players | Cards |\n|---|---|\n| 2 | 7 |\n| 3 | {} |"
    assert edits(table.format(6), table.format(5)) == ["3 | [-6-][+5+]"]


def test_versions_that_share_no_keys_are_matched_by_heading():
    found = diff_content(Content(rules=SETUP + TURN), with_rules(Content(), TURN))
    assert [(s.title, s.state) for s in found.rules] == [("Setup", "removed")]


def test_equal_versions_have_a_false_diff():
    found = diff(SETUP, SETUP + "\n\n")
    assert not found
    assert (summarise(found), draft_change_note(found)) == ("No changes", "")


def test_a_paragraph_too_long_to_compare_whole_still_shows_only_its_edits():
    before = " ".join(map(str, range(9000)))
    runs = diff_words(before, before.replace(" 10 ", " ten ").replace(" 8000 ", " "))
    assert [(run.change, run.text) for run in runs if run.change != "same"] == [
        ("removed", "10"),
        ("added", "ten"),
        ("removed", "8000 "),
    ]


def test_a_step_keeps_its_old_number_on_the_old_side():
    (section,) = diff("1. Draw\n2. Play", "1. Untap\n2. Draw\n3. Play").rules
    assert [(p.old_marker, p.marker) for p in section.passages[1:]] == [("1.", "2."), ("2.", "3.")]


def test_an_edited_section_is_shown_with_each_versions_values():
    before = Content(rules="Deal {{hand}} cards.", parameters=(Parameter("hand", "5"),))
    after = Content(rules="Deal {{hand}} cards each.", parameters=(Parameter("hand", "*6*"),))
    (section,) = diff_content(before, after).rules
    assert marked(section.edits[0].cells[0]) == "Deal [-5-][+*6*+] cards[+ each+]."
