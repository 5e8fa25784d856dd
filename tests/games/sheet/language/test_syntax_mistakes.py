import pytest

from games.sheet.language.parser import parse_cell, parse_formula, parse_line, parse_sheet


@pytest.mark.parametrize(
    ("typed", "fixed"),
    [
        ("shufle deck", "shuffle deck"),
        ("move diver forward 1", "advance diver by 1"),
        ("move rival's cart back 2 spaces", "advance rival's cart by -2"),
        ("move cart 3 spaces", "advance cart by 3"),
        ("track reef 8 spaces", "grid reef 8 by 1"),
        ("take turn", "take turns"),
        ("move card too hand", "move card to hand"),
        ("move card into hand", "move card to hand"),
        ("move the card to the discards", "move card to discards"),
        ("ask a card from hand", "ask for a card from hand"),
        ("ask for a card in hand", "ask for a card from hand"),
        ("ask for a clue in words", "ask for a clue, in words"),
        ("if x == 1", "if x = 1"),
        ("if x != 1", "if x <> 1"),
        ("if x && y", "if x and y"),
        ("if x is at least 5", "if x >= 5"),
        ("if x > 1:", "if x > 1"),
        ("if x > 1 then", "if x > 1"),
        ("if x > 1 then add 1 to score", "add 1 to score if x > 1"),
        ("else if x", "otherwise if x"),
        ("x = 5", "set x to 5"),
        ("rival's score += 2", "add 2 to rival's score"),
        ("counter victory points", "counter [victory points]"),
        ("counter score 5", "counter score = 5"),
        ("to draw an event", "to [draw an event]"),
        ("pile deck face up", "pile deck, face up"),
        ("add count(hand to score", "add count(hand) to score"),
        ("set x to count (hand)", "set x to count(hand)"),
        ("set x to 'abc'", 'set x to "abc"'),
        ("set x to Cost of card", "set x to card's Cost"),
        ("set x to 0.3333", "set x to 0.333"),
        ("set x to 1,000", "set x to 1000"),
        ('say "{x == 1} b"', 'say "{x = 1} b"'),
        ('say "{hit points} b"', 'say "{[hit points]} b"'),
        ("everyone loses", "finish, nobody wins"),
        ('finish "Sunk", everyone loses if x', 'finish "Sunk", nobody wins if x'),
        ("add 6 if x > 2 to score", "add 6 to score if x > 2"),
        ("for each player in others", "for each player where it in others"),
        ("roll d6 as x", "roll a d6 as x"),
        ("players 2-4", "players 2 to 4"),
    ],
)
def test_the_fix_puts_the_line_right(typed, fixed):
    text = f"   {typed}  # why"
    mistake = parse_line(text)
    assert (
        text[: mistake.span.start] + mistake.fix + text[mistake.span.end :] == f"   {fixed}  # why"
    )


@pytest.mark.parametrize(
    ("typed", "marked", "words"),
    [
        ("set ? to ?", "?", "Fill in this gap."),
        ('say "hello', '"hello', "no closing quote"),
        ('say "a {x"', '"a {x"', "no } to close it"),
        ('say "a {}"', "{}", "what to fill in"),
        ("set x to [a b", "[", "never closed"),
        ("set [] to 1", "[]", "Write a name"),
        ("if 1 < x <= 5", "<=", "two things at a time"),
        ("draw 2 from deck", "deck", "“draw 2 from deck to hand”"),
        ("shuffle deck; go again", ";", "a line of its own"),
        ("shuffle deck and go again", "and go again", "a line of its own"),
        ("restock", "restock", "put “do” in front"),
        ("counter x = 1, = 2", "= 2", "twice"),
        ("players 2.5", "players 2.5", "whole numbers"),
        ("set x to 1000000001", "1000000001", "at most 1,000,000,000"),
        ("set x\x00 to 1", "\x00", "invisible"),
    ],
)
def test_a_mistake_is_marked_and_explained(typed, marked, words):
    mistake = parse_line(typed)
    assert typed[mistake.span.start : mistake.span.end] == marked
    assert words in mistake.message


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("shuffle deck\n  go again", 2, "holds no lines"),
        ("take turns\ngo again", 1, "Nothing is indented"),
        ("go again\notherwise\n  go again", 2, "straight after"),
        ("if x\n  go again\notherwise\n  go again\notherwise\n  go again", 5, "straight after"),
        ('"Buy"\n  go again', 1, "under “choose”"),
        ("choose\n  go again", 2, "Only options"),
        ("take turns\n  counter x", 2, "whole game"),
        ("each player has\n  go again", 2, "Only a pile"),
        ("counter x if y", 1, "cannot end in “if”"),
        ("ask for a card from hand if x", 1, "such that"),
        ("repeat if x\n  go again", 1, "its own line"),
        ("  go again\nend turn", 1, "no line above"),
        ("repeat\n  if x\n    go again\n   end turn", 4, "does not line up"),
    ],
)
def test_a_sentence_in_the_wrong_place_is_refused(text, line, words):
    (mistake,) = parse_sheet(text).mistakes
    assert (mistake.span.line, words in mistake.message) == (line, True)


def test_a_cell_declares_nothing():
    (mistake,) = parse_cell("go again; counter x").mistakes
    assert mistake.span == (1, 10, 19)


def test_a_formula_cell_is_told_from_a_sentence():
    assert "a formula is needed" in parse_formula("add 1 to score").message
    assert parse_formula("=Cost + 1").fix == "Cost"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("go again\n" * 2001, "2,000 lines"),
        ("#" * 300_001, "300,000 characters"),
        ('say "' + "a" * 4000 + '"', "4,000 characters"),
        ("set x to " + "-" * 3000 + "1", "60 steps deep"),
        ("set x to 1" + " + 1" * 900, "60 steps deep"),
        ("set x to " + "abs(" * 700 + "1" + ")" * 700, "60 steps deep"),
        ("".join(" " * n + "repeat\n" for n in range(600)), "30 deep"),
    ],
    ids=range(7),
)
def test_a_text_past_a_limit_is_refused(text, words):
    assert words in " ".join(mistake.message for mistake in parse_sheet(text).mistakes)


@pytest.mark.parametrize(
    ("typed", "fix"),
    [("Dive", '"Dive"'), ("Buy a card if coins > 2:", '"Buy a card" if coins > 2')],
)
def test_words_under_choose_are_taken_for_a_label_without_its_quotes(typed, fix):
    (mistake,) = parse_sheet(f"choose\n  {typed}\n    end turn").mistakes
    assert (mistake.span, mistake.fix) == ((2, 2, 2 + len(typed)), fix)
