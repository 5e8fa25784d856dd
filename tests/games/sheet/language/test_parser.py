from decimal import Decimal

import pytest

from games.sheet.language import tree
from games.sheet.language.forms import FORMS
from games.sheet.language.formulas import Binary, Call, Label, Name, Number, Possession, Text, Unary
from games.sheet.language.parser import parse_cell, parse_formula, parse_line, parse_sheet
from games.sheet.language.printer import line_text, sheet_text
from tests.games.sheet.examples import NAMES, example


def outline(lines):
    return [
        (line_text(each), outline(each.block)) if each.block else line_text(each) for each in lines
    ]


@pytest.mark.parametrize("name", NAMES)
def test_an_example_is_read_and_printed_line_for_line(name):
    text, _ = example(name)
    sheet = parse_sheet(text)
    assert sheet.mistakes == ()
    assert parse_sheet(sheet_text(sheet)) == sheet
    assert len(sheet_text(sheet).splitlines()) == len(text.splitlines())


def test_the_forms_that_messages_show_are_right():
    for form in (form for forms in FORMS.values() for form in forms):
        assert line_text(parse_line(form)) == form


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("SHUFFLE Deck", "shuffle Deck"),
        (
            "set rival’s x to “a” if n ≠ −2 × 3 and n ≤ 1",
            'set rival\'s x to "a" if n <> -2 * 3 and n <= 1',
        ),
        ("show players' hand", "show players's hand"),
        ("draw a card from deck to hand", "draw 1 from deck to hand"),
        ("deal n cards from deck to hand", "deal n from deck to hand"),
        ("draw a + 1 from deck to hand", "draw [a] + 1 from deck to hand"),
        ("play rounds rounds", "play [rounds] rounds"),
        ("roll 2d6 as dice", "roll 2 d6 as dice"),
        ("counter order, from 0 to 5, secret", "counter order, secret, from 0 to 5"),
        (
            "pile, refills from row, face up, from Cards",
            "pile from Cards, face up, refills from row",
        ),
        ("set x to .50 + 2.000", "set x to 0.5 + 2"),
        ("if(a) and not(b)", "if [a] and not b"),
        ("set 点数 to max（1，2）", "set 点数 to max(1, 2)"),
    ],
)
def test_other_spellings_mean_the_same(typed, usual):
    assert line_text(parse_line(typed)) == usual


@pytest.mark.parametrize(
    "text",
    [
        "ask for 2 times from hand",
        "repeat times times until order",
        "ask for count(hand) - 4 cards from hand",
        "ask for n to m cards from row such that sum(cards, Cost) < 5, optional",
        "ask for a clue, in words",
        "pick a bid from 0 to top by 5 if line",
        "repeat if(turn, 2, 3) times",
        "move card under hand if card's Row = Column",
        'measure "Bid" for left(player) as bid',
        "add किताब's मूल्य to แต้ม",
        'say "#1; {if(n = 1, "}", "s")}" to [a # b; c]',
    ],
)
def test_keywords_are_names_where_they_do_not_fit(text):
    assert line_text(parse_line(text)) == text


def test_a_touching_bracket_makes_a_call():
    ranked = parse_line("finish, highest (x) wins").sentence
    called = parse_line("finish, highest(players, x) wins").sentence
    assert ranked == tree.Finish(rankings=(tree.Ranking("highest", Name("x")),))
    assert called == tree.Finish(winners=Call(Name("highest"), (Name("players"), Name("x"))))


@pytest.mark.parametrize(
    ("plain", "bracketed"),
    [
        (
            "p otherwise q where r or s and not t = u",
            "p otherwise (q where (r or (s and (not (t = u)))))",
        ),
        ("p - q - r mod -s's t", "(p - q) - (r mod (-(s's t)))"),
        ("not p + 1 is empty", "not ((p + 1) is empty)"),
        ("p where q where r not in s", "(p where q) where (r not in s)"),
    ],
)
def test_operators_bind_in_the_stated_order(plain, bracketed):
    assert isinstance(parse_formula(plain), Binary | Unary)
    assert parse_formula(plain) == parse_formula(bracketed)


def test_quotes_and_braces_are_doubled_to_mean_themselves():
    label = parse_line('say "a ""b"" {{c}} {its Cost}"').sentence.label
    assert label == Label(('a "b" {c} ', Possession(None, Name("Cost"))))
    assert parse_formula('"{a} ""b"""') == Text('{a} "b"')


def test_numbers_are_exact():
    assert parse_formula("0.125") == Number(Decimal("0.125"))
    assert type(parse_formula("2.0").value) is int


def test_spans_count_in_the_text_as_typed():
    text = '\ufeff# Hi\r\nif x\r\n\tsay\u00a0"a {([b c] + 1) * 2}"  # why'
    gap = parse_sheet(text).lines[0].block[0].sentence.label.parts[1]
    typed = text.split("\r\n")[2]
    cuts = [typed[node.span.start : node.span.end] for node in (gap, gap.left, gap.left.left)]
    assert (gap.span.line, cuts) == (3, ["([b c] + 1) * 2", "[b c] + 1", "[b c]"])


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffrepeat\r\n\tif x\r\n\t\tgo again\r\n    end turn\r\nshuffle deck\r\n",
        "repeat\n\u00a0\u00a0if x\n         go again\n# aside\n\n  end turn\nshuffle deck",
        "  repeat\n      if x\n       go again\n     end turn\n  shuffle deck",
    ],
)
def test_any_indenting_nests(text):
    sheet = parse_sheet(text)
    assert sheet.mistakes == ()
    assert outline(sheet.lines) == [
        ("repeat", [("if x", ["go again"]), "end turn"]),
        "shuffle deck",
    ]


def test_a_semicolon_in_a_cell_starts_a_line_at_the_same_depth():
    cell = parse_cell(' say "a;b"; if x\n  go again;; end turn;\nshuffle deck # c; d')
    assert cell.mistakes == ()
    assert outline(cell.lines) == ['say "a;b"', ("if x", ["go again", "end turn"]), "shuffle deck"]


def test_a_formula_in_a_cell_may_run_over_lines():
    assert parse_formula("max(1,  # low\n  2)") == Call(Name("max"), (Number(1), Number(2)))


def test_an_unread_line_keeps_its_text_block_and_comments():
    text = "# Turns\ntkae turns  # go\n  end turn\n\n# End\n"
    sheet = parse_sheet(text)
    assert [mistake.span.line for mistake in sheet.mistakes] == [2]
    assert sheet_text(sheet) == text
