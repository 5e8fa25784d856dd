import pytest

from games.sheet.machine.faults import SheetFault
from tests.games.sheet.machine.playing import said, started

DOUBLING = "\n".join(f"define n{n + 1} as n{n} + n{n}" for n in range(28))
FAULTS = {
    "counter n\nrepeat\n  set n to 1": (2, "steps"),
    "take turns\n  ask for a x from 1 to 0": (1, "steps"),
    "counter n\nwait until n": (2, "wait for ever"),
    'any time "Go" if no\n  go again\nwait until no': (3, "wait for ever"),
    "let xs be list(1)\nrepeat\n  let xs be list(xs, xs)": (3, "steps"),
    "let xs be list(1)\nrepeat\n  let xs be groups(list(xs, xs), 1)": (3, "deep"),
    "roll 2000000 d6 as dice": (1, "steps"),
    "pile deck from Standard\nask for 0 to 52 xs from deck such that any(xs)": (2, "steps"),
    "to again\n  do again\ndo again": (2, "50 deep"),
    "counter n = 2\nrepeat\n  set n to n * n": (3, "1,000,000,000"),
    "counter n = 1000000000\nadd 1 to n": (2, "1,000,000,000"),
    "define share(n) as 1 / n\nlet x be share(0)": (1, "zero"),
    "for each x in list(1, player)\n  let y be x + 1": (2, "number is needed"),
    'for each x in list(1, "a")\n  end turn if x': (2, "Yes or no"),
    "note n\nfor each x in list(1, groups(d6, 1))\n  set n to x": (3, "cannot hold a list"),
    "row a_row from Cards\ndraw 1 / 2 from a_row to a_row": (2, "whole number"),
    "grid board 51 by 50": (1, "2,500"),
    "each player has\n  pile deck from list(" + "Standard, " * 12 + "Standard)": (2, "2,000"),
}


@pytest.mark.parametrize("text", FAULTS)
def test_a_fault_names_its_line(text):
    with pytest.raises(SheetFault) as raised:
        started(text)
    line, words = FAULTS[text]
    assert str(raised.value).startswith(f"Line {line}: ")
    assert words in str(raised.value)


def test_definitions_that_double_their_work_run_out_of_steps():
    with pytest.raises(SheetFault, match="steps"):
        started(f"define n0 as 0\n{DOUBLING}\nlet x be n28")


def test_a_fault_in_a_cell_names_the_cell():
    with pytest.raises(SheetFault) as raised:
        started("do first(Cards)'s Effect", Cards='Name,Effect\nBomb,"let x be 0\nlet y be 1 / x"')
    assert str(raised.value) == "Effect of “Bomb” in Cards, line 2: This divides by zero."


def test_do_may_go_fifty_deep():
    text = 'to down with n\n  do down with n + 1 if n < 50\n  say "{n}" if n = 50\ndo down with 1'
    assert said(text) == ["50"]
