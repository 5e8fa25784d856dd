"""Questions, and the options that they belong to."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from games.sheet.checker.sentences import is_one, option_name
from games.sheet.compiler.blocks import Blocks
from games.sheet.compiler.source import Namespace
from games.sheet.language import tree
from games.sheet.machine.answers import numbers_from
from games.sheet.machine.measures import OPTION_USES
from games.sheet.machine.program import Option, Question


def opening_questions(lines: Sequence[tree.Line]) -> list[tree.Question]:
    asks = takewhile(lambda sentence: isinstance(sentence, tree.Ask), (n.sentence for n in lines))
    return [ask.question for ask in asks if isinstance(ask, tree.Ask)]


def measure_of(out: Blocks, head: tree.Line) -> str:
    assert isinstance(head.sentence, tree.Option | tree.AnyTime)
    name = option_name(head.sentence.label)
    return OPTION_USES + out.shared.checked.declarations.key_of("option", name)


def mentions_of(out: Blocks, question: tree.Question) -> set[str]:
    """The given names in its formulas."""
    source = question.source
    limits = (source.low, source.high, source.step) if isinstance(source, tree.Range) else (source,)
    formulas = filter(None, (question.amount, question.most, question.such_that, *limits))
    return {term.value for each in formulas for term in out.term(each).walk() if term.op == "given"}


def numbers_in(out: Blocks, span: tree.Range) -> str:
    terms = [out.term(each) for each in (span.low, span.high, span.step) if each]
    if len(terms) == 2 and all(term.op == "constant" and type(term.value) is int for term in terms):
        return out.source.constant(numbers_from(*(term.value for term in terms)))
    return f"numbers_from({', '.join(f'limited({out.code.number(term)})' for term in terms)})"


def option_of(
    out: Blocks, head: tree.Line | None, questions: Sequence[tree.Question], block: str
) -> str:
    """`head` has its label and its `if`. A move that is only questions has none."""
    label = condition = measure = ""
    line = head.span.line if head else out.origin[0]
    if head and isinstance(head.sentence, tree.Option | tree.AnyTime):
        origin = (line, out.origin[1])
        label = out.source.expression(out.parts(head.sentence.label), origin)
        measure = measure_of(out, head)
        if head.guard:
            condition = out.source.expression(out.code.test(out.term(head.guard)), origin)
    compiled = [question_of(out, each, questions[:at]) for at, each in enumerate(questions)]
    groups: list[set[int]] = []
    for at, (_, needs) in enumerate(compiled):
        linked = [group for group in groups if not group.isdisjoint(needs)]
        groups = [*(group for group in groups if group not in linked), {at}.union(*linked)]

    def make(made: Namespace) -> Option:
        return Option(
            line,
            made[block],
            made.get(label),
            made.get(condition),
            tuple(made[name] for name, _ in compiled),
            tuple(sorted(tuple(sorted(group)) for group in groups)),
            measure,
        )

    return out.source.later(make)


def question_of(
    out: Blocks, question: tree.Question, earlier: Sequence[tree.Question]
) -> tuple[str, tuple[int, ...]]:
    """Its name in the code, and the earlier questions that it mentions."""
    code, term, origin = out.code, out.term, (question.span.line, out.origin[1])
    slot, source = out.slot(question.name.key), question.source
    items = amounts = sieve = ""
    if isinstance(source, tree.Range):
        items = out.source.expression(numbers_in(out, source), origin)
    elif source:
        items = out.source.expression(code.items(term(source)), origin)
    if question.amount and (question.most or not is_one(question.amount)):
        least, most = (
            code.whole(term(each)) for each in (question.amount, question.most or question.amount)
        )
        amounts = out.source.expression(f"{least}, {most}", origin)
    if question.such_that:
        test = replace(code, candidate=question.name.key).test(term(question.such_that))
        sieve = out.source.expression(f"[q for q in xs if {test}]", origin, "m, s, f, p, xs")
    mentioned = mentions_of(out, question)
    needs = tuple(at for at, each in enumerate(earlier) if each.name.key in mentioned)

    def make(made: Namespace) -> Question:
        return Question(
            question.name.text,
            origin[0],
            question,
            slot,
            made.get(items),
            isinstance(source, tree.Range),
            made.get(amounts),
            made.get(sieve),
            question.is_optional,
            question.is_in_words,
            needs,
        )

    return out.source.later(make), needs
