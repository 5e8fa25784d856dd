"""What a sheet's endings say that players should want more or less of."""

from collections.abc import Iterator, Sequence

from games.sheet.checker.checked import Checked, CheckedRoutine
from games.sheet.checker.terms import Term, holdings_of
from games.sheet.language import tree
from games.sheet.machine.program import Goal

_SIGNS = {">": 1, ">=": 1, "<": -1, "<=": -1}


def goals_of(checked: Checked) -> list[Goal]:
    """Ways to win come before ways to lose."""
    found = [
        pair
        for routine in checked.routines.values()
        for pair in _in(routine, [routine.head] if routine.head else routine.lines, None)
    ]
    return [goal for _, goal in sorted(found, key=lambda pair: not pair[0])]


def _in(
    routine: CheckedRoutine, lines: Sequence[tree.Line], around: Term | None
) -> Iterator[tuple[bool, Goal]]:
    for line in lines:
        sentence = line.sentence
        written = (
            sentence.condition if isinstance(sentence, tree.If | tree.Whenever) else line.guard
        )
        test = routine.term(written) if written else None
        yield from _in(routine, line.block, test)
        if isinstance(sentence, tree.Finish) and sentence.winners and (test := test or around):
            winners = routine.term(sentence.winners).op
            is_win = winners in ("player", "players", "everyone")
            if is_win or winners in ("constant", "others"):
                is_shared = winners not in ("player", "others")
                for key, sign in _compared(test):
                    yield is_win, Goal(key, sign if is_win else -sign, is_shared)


def _compared(test: Term) -> Iterator[tuple[str, int]]:
    """The table's or the current player's values that bring it about by rising or falling."""
    if test.op in ("and", "or"):
        for each in test.arguments:
            yield from _compared(each)
    elif test.op in (*_SIGNS, "="):
        left, right = test.arguments
        left = left.arguments[0] if left.op == "count" else left
        sign = _SIGNS.get(test.op) or (-1 if right.op == "constant" and not right.value else 1)
        if left.op == "table" or (left.op == "part" and left.arguments[0].op == "player"):
            yield from ((holding.key, sign) for holding in holdings_of(left))
