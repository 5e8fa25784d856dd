"""What a sheet may do, and its designer is unlikely to mean."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from games.sheet.checker.checked import Checked, CheckedRoutine, RoutineKey
from games.sheet.checker.leaks import leaks_in
from games.sheet.checker.terms import holdings_of
from games.sheet.language import tree
from games.sheet.language.formulas import Name
from games.sheet.language.mistakes import Mistake
from games.sheet.language.printer import line_text


def warnings_of(checked: Checked) -> Iterator[Mistake]:
    """For a sheet without mistakes, whose every formula has its term."""
    secret = _run_secretly(checked)
    for key, routine in checked.routines.items():
        # Definitions can go too deep to follow, and a warning is not worth refusing them for.
        with suppress(RecursionError):
            yield from leaks_in(routine, key[:2] in secret)
        yield from _passed_one_by_one(routine, routine.lines, is_for_each=False)


def _run_secretly(checked: Checked) -> set[RoutineKey]:
    """The `to` blocks and columns that something runs inside `secretly`."""

    def called(lines: Sequence[tree.Line], is_secretly: bool) -> Iterator[RoutineKey]:
        for line in lines:
            if is_secretly and isinstance(line.sentence, tree.Do):
                yield ("to", line.sentence.name.key)
            elif is_secretly and isinstance(line.sentence, tree.DoCell):
                yield ("cell", line.sentence.cell.name.key)
            yield from called(line.block, is_secretly or isinstance(line.sentence, tree.Secretly))

    routines = checked.routines.values()
    found = {key for routine in routines for key in called(routine.lines, False)}
    while more := {key for each in routines if each.key[:2] in found for key in each.calls} - found:
        found |= more
    return found


def _passed_one_by_one(
    routine: CheckedRoutine, lines: Sequence[tree.Line], is_for_each: bool
) -> Iterator[Mistake]:
    for line in lines:
        sentence = line.sentence
        if is_for_each and isinstance(sentence, tree.Move) and _is_passing(routine, sentence):
            right = line_text(tree.Line(tree.Pass(sentence.cards, sentence.place)))
            message = (
                "The players do this one after another, so each also passes on what they have"
                f" just been given. To pass at the same moment, write “{right}” after this block."
            )
            yield Mistake(message, line.span, routine.cell)
        is_loop = isinstance(sentence, tree.ForEachPlayer | tree.AllAtOnce | tree.OneTurnEach)
        # Under a condition, perhaps only one player does it.
        yield from _passed_one_by_one(routine, line.block, is_loop)


def _is_passing(routine: CheckedRoutine, move: tree.Move) -> bool:
    source, place = routine.term(move.cards), routine.term(move.place)
    return (
        isinstance(move.cards, Name)
        and source.op == place.op == "part"
        and holdings_of(source) == holdings_of(place)
        and place.arguments[0].op in ("left", "right")
    )
