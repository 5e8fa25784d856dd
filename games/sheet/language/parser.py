"""Reads a sheet, a cell or a formula. Nothing here raises: what is wrong becomes a `Mistake`."""

from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from games.sheet.language.blocks import Entry, nested
from games.sheet.language.explanations import explained
from games.sheet.language.formulas import Formula, Span
from games.sheet.language.limits import LONGEST_LINE, MOST_CHARACTERS, MOST_LINES
from games.sheet.language.mistakes import Mistake
from games.sheet.language.nodes import Refused, Unfitting, node_of
from games.sheet.language.structure import misplaced, unquoted_options
from games.sheet.language.tokens import Tokens, span_of, tokens_of, typed_lines
from games.sheet.language.tree import Line, Sheet, Unread

# Looking for a fix is slow, and a page of prose pasted in by mistake needs none.
_MOST_FIXES = 40


def parse_sheet(text: str) -> Sheet:
    return _parsed(text, is_cell=False)


@lru_cache(maxsize=2048)
def parse_cell(text: str) -> Sheet:
    """In a cell, `;` also starts a line."""
    return _parsed(text, is_cell=True)


@lru_cache(maxsize=2048)
def parse_formula(text: str) -> Formula | Mistake:
    """A formula in a cell may run over several lines."""
    if len(text) > LONGEST_LINE:
        return _too_long(text, 1)
    lines = typed_lines(text)
    tokens = tuple(
        token
        for number, line in enumerate(lines, 1)
        for token in tokens_of(line, number, has_labels=False)
        if token.kind != "comment"
    )
    if not tokens:
        return Mistake("Write a formula here, such as “score + 1”.", Span(1, 0, len(lines[0])))
    try:
        formula: Formula = node_of(tokens, "whole_formula")
    except Refused as refusal:
        return refusal.mistake
    except Unfitting as unfitting:
        return explained(unfitting.tokens, unfitting.start, lines[tokens[0].span.line - 1])
    return formula


def parse_line(text: str) -> Line | Mistake:
    """One sentence, whatever belongs around or under it."""
    first, *others = typed_lines(text.rstrip())
    if others:
        return Mistake("Write one sentence, on one line.", Span(2, 0, len(others[0])))
    read = _read(first, 1, is_cell=False, wants_fix=True)
    if not read:
        return Mistake("Write a sentence here, such as “shuffle deck”.", Span(1, 0, len(first)))
    line, mistake = read[0]
    return mistake or line


def _parsed(text: str, is_cell: bool) -> Sheet:
    lines = typed_lines(text[: MOST_CHARACTERS + 1].rstrip())
    if len(lines) > MOST_LINES or len(text) > MOST_CHARACTERS:
        return _too_much(text, lines)
    entries: list[Entry] = []
    mistakes: list[Mistake] = []
    above: list[str] = []
    for number, typed in enumerate(lines, 1):
        read = _read(typed, number, is_cell, len(mistakes) < _MOST_FIXES)
        if not read:
            above.append("".join(typed.partition("#")[1:]).rstrip())
        for line, mistake in read:
            indent = typed[: read[0][0].span.start].partition(";")[0]
            entries.append(Entry(replace(line, above=tuple(above)) if above else line, indent))
            mistakes += [mistake] if mistake else []
            above = []
    while above and not above[-1]:
        above.pop()
    top = nested(entries, is_cell, mistakes)
    unquoted = {each.span.line: each for each in unquoted_options(top)}
    mistakes = [each for each in mistakes if each.span.line not in unquoted]
    mistakes += [*unquoted.values(), *misplaced(top, is_cell)]
    return Sheet(top, tuple(above), tuple(sorted(mistakes, key=lambda mistake: mistake.span)))


def _too_much(text: str, lines: list[str]) -> Sheet:
    number = min(len(lines), MOST_LINES + 1)
    limit = f"{MOST_LINES:,} lines" if number > MOST_LINES else f"{MOST_CHARACTERS:,} characters"
    span = Span(number, 0, len(lines[number - 1]))
    message = f"A sheet can have at most {limit}. Put what repeats in a “to” block."
    return Sheet((Line(Unread(text, span=span), span=span),), mistakes=(Mistake(message, span),))


def _too_long(typed: str, number: int) -> Mistake:
    message = f"A line can have at most {LONGEST_LINE:,} characters. Split this one up."
    return Mistake(message, Span(number, 0, len(typed_lines(typed)[0])))


@lru_cache(maxsize=4 * MOST_LINES)
def _read(
    typed: str, number: int, is_cell: bool, wants_fix: bool
) -> tuple[tuple[Line, Mistake | None], ...]:
    """The sentences of one typed line."""
    if len(typed) > LONGEST_LINE and not typed.lstrip().startswith("#"):
        span = Span(number, len(typed) - len(typed.lstrip()), len(typed))
        return ((Line(Unread(typed.strip(), span=span), span=span), _too_long(typed, number)),)
    tokens, comment = tokens_of(typed, number), ""
    if tokens and tokens[-1].kind == "comment":
        tokens, comment = tokens[:-1], tokens[-1].text[1:].strip()
    sentences = groupby(tokens, lambda token: is_cell and token.kind == "semicolon")
    read = [_sentence(tuple(run), typed, wants_fix) for is_gap, run in sentences if not is_gap]
    if read and comment:
        read[-1] = (replace(read[-1][0], comment=comment), read[-1][1])
    return tuple(read)


def _sentence(tokens: Tokens, typed: str, wants_fix: bool) -> tuple[Line, Mistake | None]:
    try:
        return node_of(tokens, "line"), None
    except Refused as refusal:
        mistake = refusal.mistake
    except Unfitting as unfitting:
        mistake = explained(unfitting.tokens, unfitting.start, typed, wants_fix)
    span = span_of(tokens[0], tokens[-1])
    return Line(Unread(typed[span.start : span.end], span=span), span=span), mistake
