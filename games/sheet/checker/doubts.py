"""Warnings about one formula, which can be worked out but hardly as it was meant."""

from collections.abc import Iterator

from games.sheet.checker import kinds
from games.sheet.checker.scope import Scope
from games.sheet.checker.spelling import nearest_text
from games.sheet.checker.terms import Term
from games.sheet.language import formulas
from games.sheet.language.formulas import Formula, Name, Text, folded
from games.sheet.language.mistakes import Cell, Mistake
from games.sheet.language.parser import parse_formula
from games.sheet.language.printer import formula_text, quoted
from games.sheet.machine.values import Words, read_cell

_NUMBERS_OF = {"player": "Seat", "space": "Number", "card": "Value"}


def doubt_text_cells(scope: Scope, formula: Formula, term: Term) -> None:
    """For a column that is used as a number or a condition, and is that only in some rows."""
    if not {"number", "text"} <= kinds.whats(term.kind):
        return
    for cell, text in _cells(scope, term):
        if isinstance(read_cell(text), Words):
            advice = "Change that cell, or leave such cards out with “where”."
            if not isinstance(parse_formula(text), Mistake | Name):
                advice = f"If it is a formula, write result({formula_text(formula)})."
            message = f"{cell} is text, so play will stop if it gets here. {advice}"
            return scope.doubt(formula, message)


def doubt_comparison(scope: Scope, formula: formulas.Binary, left: Term, right: Term) -> None:
    sides = [(formula.left, left), (formula.right, right)]
    for (one, term), (other, other_term) in (sides, sides[::-1]):
        found, wanted = (kinds.whats(kinds.items_of(each.kind)) for each in (term, other_term))
        if found == {"card"} and wanted == {"row"}:
            message = (
                "A card in play is never the same as a row of a card list. Compare their names,"
                " as in “card's Name = guess's Name”."
            )
            scope.doubt(formula, message)
        elif len(found) == 1 and wanted == {"number"} and (column := _NUMBERS_OF.get(min(found))):
            if any(text.strip()[:1].isdigit() for _, text in _cells(scope, _name_of(term))):
                # An item is compared by its Name, and these are named by number.
                continue
            message = f"A {min(found)} is never the same as a number. Say which of its numbers,"
            scope.doubt(one, f"{message} as in “{min(found)}'s {column}”.")
        elif isinstance(other, Text) and formula.operator in ("=", "<>"):
            _doubt_spelling(scope, term, other)


def _doubt_spelling(scope: Scope, term: Term, text: Text) -> None:
    """A version may well lack a card that the sheet allows for, so only a near miss counts."""
    if kinds.whats(term.kind) & {"card", "row", "space"}:
        term = _name_of(term)
    texts = {each.strip() for _, each in _cells(scope, term)}
    if folded(text.text) not in map(folded, texts) and (near := nearest_text(text.text, texts)):
        message = f"No card says {quoted(text.text)} there. Did you mean {quoted(near)}?"
        scope.doubt(text, message, quoted(near))


def _name_of(item: Term) -> Term:
    return Term("part", kinds.TEXT, (item,), {"card": "name"})


def _cells(scope: Scope, term: Term) -> Iterator[tuple[Cell, str]]:
    """Those that a column's term can read."""
    if term.op != "part":
        return
    materials = scope.reading.checked.materials
    columns = {route for route in term.value.values() if isinstance(route, str)}
    for name in sorted({sort.of for sort in term.arguments[0].kind if sort.of}):
        for column in columns & set(materials.columns[name]):
            title = materials.columns[name][column]
            for card in materials.cards(name):
                yield Cell(name, card.key, card.name, title), materials.cell(name, card, column)
