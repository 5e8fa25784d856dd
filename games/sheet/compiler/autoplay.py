"""Random answers written into a move's own code, for simulations and a bot's playouts.

It covers the common moves, whose questions each take one item and do not mention each other.
The machine answers the rest in the same way, more slowly.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from games.sheet.checker.sentences import is_one
from games.sheet.compiler.blocks import Blocks
from games.sheet.compiler.questions import measure_of, mentions_of, numbers_in
from games.sheet.language import tree
from games.sheet.machine.program import ROUND_PLAYED, ROUNDS_BEGUN

MOST_OPTIONS = 40


class Way(NamedTuple):
    """An option's line, if it is one, its opening questions and the block that follows them."""

    head: tree.Line | None
    questions: Sequence[tree.Question]
    block: str


def write_autoplay(out: Blocks, ways: Sequence[Way], skipped: str) -> None:
    shared = out.shared
    if shared.is_live or shared.checked.declarations.any_time or len(ways) > MOST_OPTIONS:
        return
    if not all(_is_simple(out, way.questions) for way in ways):
        return
    with out.inside(out.around), out.under("if m.autoplay:"):
        if len(ways) == 1 and not ways[0].head and len(ways[0].questions) == 1:
            _write_guess(out, ways[0])
        for at, way in enumerate(ways):
            _write_weight(out, at, way)
        if len(ways) > 1:
            out.write(f"v = int(m.random() * ({' + '.join(f'w{at}' for at in range(len(ways)))}))")
        for at, way in enumerate(ways):
            with out.under(f"if v < w{at}:" if len(ways) > 1 else "if w0:"):
                _write_answer(out, at, way)
            out.write(*([f"v -= w{at}"] if at + 1 < len(ways) else []))
        for question in () if ways[0].head else ways[0].questions:
            out.write(f"f[{out.slot(question.name.key)}] = None")
        out.write(f"return {skipped}")


def _is_simple(out: Blocks, questions: Sequence[tree.Question]) -> bool:
    return all(
        each.source is not None
        and is_one(each.amount)
        and each.most is None
        and mentions_of(out, each).isdisjoint(earlier.name.key for earlier in questions[:at])
        for at, each in enumerate(questions)
    )


def _write_guess(out: Blocks, way: Way) -> None:
    """Trying one answer, and listing them only if it fails, leaves each as likely as any other."""
    (question,) = way.questions
    if question.such_that and not question.is_optional:
        test = replace(out.code, candidate=question.name.key).test(out.term(question.such_that))
        out.write(f"x = {_answers(out, replace(question, such_that=None))}")
        with out.under("if x:"):
            out.write("q = x[int(m.random() * len(x))]")
            with out.under(f"if {test}:"):
                out.write(f"f[{out.slot(question.name.key)}] = q")
                _write_decided(out, way)


def _write_weight(out: Blocks, at: int, way: Way) -> None:
    """`w0` is how many complete answers the first option has, and `x0_0`… are its questions'."""
    if way.head and way.head.guard:
        out.origin = (way.head.span.line, out.origin[1])
        out.write(f"w{at} = 1 if {out.code.test(out.term(way.head.guard))} else 0")
    else:
        out.write(f"w{at} = 1")
    for number, question in enumerate(way.questions):
        out.origin = (question.span.line, out.origin[1])
        answers = f"x{at}_{number}"
        with out.under(f"if w{at}:"):
            out.write(f"{answers} = {_answers(out, question)}")
            out.write(f"w{at} *= len({answers}){' + 1' * question.is_optional}")


def _answers(out: Blocks, question: tree.Question) -> str:
    source = question.source
    assert source
    is_range = isinstance(source, tree.Range)
    items = numbers_in(out, source) if is_range else out.code.sequence(out.term(source))  # type: ignore[arg-type]
    if question.such_that is None:
        return items
    test = replace(out.code, candidate=question.name.key).test(out.term(question.such_that))
    return f"[q for q in m.scan({items}) if {test}]"


def _write_answer(out: Blocks, at: int, way: Way) -> None:
    for number, question in enumerate(way.questions):
        answers, name = f"x{at}_{number}", f"f[{out.slot(question.name.key)}]"
        if question.is_optional:
            out.write(f"x = int(m.random() * (len({answers}) + 1))")
            out.write(f"{name} = {answers}[x - 1] if x else None")
        else:
            out.write(f"{name} = {answers}[int(m.random() * len({answers}))]")
    _write_decided(out, way)


def _write_decided(out: Blocks, way: Way) -> None:
    if way.head:
        measure = out.source.constant(measure_of(out, way.head))
        out.write(f"m.tallies[{measure}] += 1")
    out.write(f"s[{ROUND_PLAYED}] = s[{ROUNDS_BEGUN}]", "m.autoplay -= 1")
    out.write("m.steps_left = m.most_steps", f"return {way.block}")
