"""What holds for every tree and every text."""

import os
from dataclasses import fields, is_dataclass

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.sheet.language.formulas import Formula, Name, Node
from games.sheet.language.grammar import keywords
from games.sheet.language.mistakes import Mistake
from games.sheet.language.parser import parse_cell, parse_formula, parse_line, parse_sheet
from games.sheet.language.printer import formula_text, line_text, sheet_text
from games.sheet.language.tokens import typed_lines
from games.sheet.language.tree import Unread
from tests.games.sheet.examples import NAMES, example
from tests.games.sheet.language import trees

pytestmark = pytest.mark.slow
seeded = settings(
    max_examples=int(os.environ.get("SHEET_EXAMPLES", 200)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

SIGNS = [*"\"“'’{}[]()#;:,.=<>+-*/?!\n\r\t\x00\u00a0\ufeff", "'s", "  ", "\n  ", "1", "2.5", "x"]
pieces = st.sampled_from(SIGNS) | st.sampled_from(sorted(keywords())).map(" {} ".format)
EXAMPLE_LINES = sorted({line for name in NAMES for line in example(name)[0].splitlines()})


@st.composite
def mistyped(draw):
    line = draw(st.sampled_from(EXAMPLE_LINES))
    start = draw(st.integers(0, len(line)))
    return line[:start] + draw(st.just("") | pieces) + line[start + draw(st.integers(0, 5)) :]


any_text = st.text() | st.lists(pieces).map("".join) | st.lists(mistyped()).map("\n".join)


def nodes_in(value):
    if isinstance(value, Node):
        yield value
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    if type(value) is tuple:
        for each in value:
            yield from nodes_in(each)


@seeded
@given(trees.formulas)
def test_a_printed_formula_reads_back_the_same(formula):
    assert parse_formula(formula_text(formula)) == formula


@seeded
@given(trees.lone_lines)
def test_each_span_holds_the_text_of_its_node(line):
    text = line_text(line)
    read = parse_line(text)
    assert read == line
    for node in nodes_in(read):
        typed = text[node.span.start : node.span.end]
        if isinstance(node, Name):
            assert typed in (node.text, f"[{node.text.replace(']', ']]')}]")
        elif isinstance(node, Formula) and typed not in ("a", "an"):
            assert parse_formula(typed) == node


@seeded
@given(trees.sheets())
def test_a_printed_sheet_reads_back_the_same_with_its_comments(sheet):
    read = parse_sheet(sheet_text(sheet))
    assert (read, read.mistakes) == (sheet, ())


def assert_is_placed(mistake, text):
    line, start, end = mistake.span
    assert 0 <= start <= end <= len(typed_lines(text)[line - 1])
    assert line >= 1
    assert mistake.message.endswith((".", "?"))
    assert "T_" not in mistake.message or "T_" in text


@seeded
@given(any_text)
def test_any_text_is_read_or_refused_with_its_line(text):
    for sheet in (parse_sheet(text), parse_cell(text)):
        for mistake in sheet.mistakes:
            assert_is_placed(mistake, text)
        unread = {node.span.line for node in nodes_in(sheet.lines) if isinstance(node, Unread)}
        assert unread <= {mistake.span.line for mistake in sheet.mistakes}
        if not sheet.mistakes:
            assert parse_sheet(sheet_text(sheet)) == sheet
    for read in (parse_formula(text), parse_line(text)):
        if isinstance(read, Mistake):
            assert_is_placed(read, text)
