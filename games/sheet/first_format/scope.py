"""References and comparisons as formulas, at one point of a button."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from games.engine import decimal_text
from games.sheet.first_format.draft import Draft
from games.sheet.first_format.lines import UNFINISHED, clause
from games.sheet.first_format.parts import Counter, Deck
from games.sheet.first_format.reach import constant
from games.sheet.first_format.refs import (
    ANSWER,
    BLANK,
    EACH,
    ONE,
    OTHERS,
    PLACES,
    Comparison,
    Ref,
    number_in,
)
from games.sheet.language.printer import name_text, quoted

_ORDERS = {"at_least": ">=", "at_most": "<=", "above": ">", "below": "<"}
_NUMBER_OF = {"face": "Value", "table row": "Number"}
# A cell may hold a number or a word.
Kind = Literal["number", "cell", "word", "face", "table row", "player", "team", "card"]


class Term(NamedTuple):
    formula: str
    kind: Kind = "number"
    may_be_blank: bool = False

    @property
    def number(self) -> "Term":
        if self.kind in _NUMBER_OF:
            return Term(owned(self.formula, _NUMBER_OF[self.kind]), "number", True)
        return self if self.kind in ("number", "cell") else NOTHING

    @property
    def name(self) -> "Term":
        has_name = self.kind in ("card", *_NUMBER_OF)
        return Term(owned(self.formula, "Name"), "word", self.may_be_blank) if has_name else self


NOTHING = Term("none", "word", True)


def owned(owner: str, name: str) -> str:
    return {"it": f"its {name}", "none": "none"}.get(owner, f"{owner}'s {name}")


def literal(text: str) -> Term:
    if (number := number_in(text)) is not None:
        return Term(decimal_text(number, PLACES))
    # That is how a skipped question read.
    return NOTHING if text.strip().casefold() == "nothing" else Term(quoted(text.strip()), "word")


@dataclass
class Scope:
    draft: Draft
    # Formulas for whoever pressed the button, and for whom a step is now being done.
    me: str = "player"
    each: str = "none"
    # What `it` is, if anything.
    it: Literal["", "player", "card"] = ""
    round: str = "round"
    # By their old names. Scopes of one button share them.
    answers: dict[str, Term] = field(default_factory=dict)
    # Those that each player has. Their formula is the name of a note.
    own_answers: dict[str, Term] = field(default_factory=dict)

    def among(self, spread: str) -> str:
        if spread != OTHERS:
            return "players"
        return "others" if self.me == "player" else f"(players where it <> {self.me})"

    def those(self, spread: str, tests: Iterable[Comparison]) -> str:
        """The players for whom a step is done."""
        conditions = replace(self, each="it", it="player").conditions(tests)
        return self.among(spread) + clause("where", conditions)

    def seat(self, whose: str) -> Term:
        if whose.startswith(ANSWER):
            answer = self.answer(whose.removeprefix(ANSWER))
            return answer if answer.kind == "player" else NOTHING
        if whose in (EACH, OTHERS):
            return Term(self.each, "player", self.each == "none")
        return Term(f"{whose}({self.me})" if whose in ("left", "right") else self.me, "player")

    def answer(self, name: str) -> Term:
        common, own = self.answers.get(name), self.own_answers.get(name)
        if own and self.each != "none":
            own = own._replace(formula=self._of(self.each, own.formula))
            return either(own, common) if common else own
        return common or (NOTHING if own else Term(name_text(f"missing {name}"), "cell"))

    def target(self, ref: Ref) -> Term:
        """A counter or a place."""
        sheet, (key, _, zone) = self.draft.sheet, ref.of.partition(".")
        counter, deck = sheet.find(key, Counter), sheet.find(key, Deck)
        if not ref.of:
            return Term(UNFINISHED)
        if not ((counter and counter.kept != "shared") or (deck and deck.zones.get(zone))):
            return Term(self.draft.name(ref.of))
        seat = self.seat(ref.whose)
        return Term(self._of(seat.formula, self.draft.name(ref.of)), "number", seat.may_be_blank)

    def number(self, ref: Ref) -> Term:
        term = self.term(ref)
        # A word where a number belongs is for the designer to mend.
        return term if ref.kind in ("fixed", "column") else term.number

    def whole(self, ref: Ref) -> str:
        if (number := constant(ref)) is not None:
            return str(max(0, number // ONE))
        formula = self.number(ref).formula
        return f"rounddown({formula})" if self.draft.has_decimals else formula

    def term(self, ref: Ref) -> Term:
        kind, draft = ref.kind, self.draft
        if ref == BLANK:
            return Term(UNFINISHED)
        if kind == "fixed":
            return literal(ref.of)
        if kind == "parameter":
            if ref.of in draft.parameters and not draft.can_name(ref.of, self.it == "card"):
                return literal(draft.parameters[ref.of])
            return Term(name_text(ref.of) if ref.of.strip() else UNFINISHED, "cell")
        if kind == "answer":
            return self.answer(ref.of)
        if kind == "column":
            return self._cell(self.answer(ref.of), ref.column)
        if kind == "team":
            return Term(draft.name(ref.of), "team")
        if kind == "player":
            return self.seat(ref.whose)
        if kind == "team_of":
            seat = self.seat(ref.whose)
            return Term(self._of(seat.formula, "team"), "team", seat.may_be_blank)
        return self._counted(ref)

    def conditions(self, tests: Iterable[Comparison]) -> list[str]:
        return [self._condition(test) for test in tests]

    def _of(self, owner: str, name: str) -> str:
        return name if owner == "player" and not self.it else owned(owner, name)

    def _cell(self, card: Term, column: str) -> Term:
        if card.kind not in ("card", "cell"):
            return NOTHING
        cells = [each.cells.get(column, "").strip() for each in self.draft.cards]
        is_words = any(cells) and all(number_in(cell) is None for cell in cells)
        formula = owned(card.formula, name_text(column) if column.strip() else UNFINISHED)
        return Term(formula, "word" if is_words else "cell", card.may_be_blank or not all(cells))

    def _counted(self, ref: Ref) -> Term:
        kind, name = ref.kind, self.draft.name(ref.of)
        if kind == "counter":
            return self.target(ref)
        if kind in ("highest", "lowest"):
            return Term(f"{kind}(players, {name})")
        if kind == "round":
            return Term(self.round)
        if kind == "players":
            return Term("count(everyone)")
        if kind == "still_in":
            return Term(f"count(players where team = {name})" if ref.of else "count(players)")
        if kind not in ("place", "total"):
            return Term(UNFINISHED)
        place = self.target(ref)
        formula = f"count({place.formula})"
        if kind == "total":
            formula = f"sum({place.formula}, its {name_text(ref.column or 'unnamed')})"
        if place.may_be_blank:
            # Nobody's cards came to nothing, which was not nought.
            formula = f"if({self.seat(ref.whose).formula} is empty, none, {formula})"
        return Term(formula, "number", place.may_be_blank)

    def _condition(self, test: Comparison) -> str:
        if test.test in _ORDERS:
            left, right = self.number(test.left), self.number(test.right)
            return f"{_bare(left)} {_ORDERS[test.test]} {_bare(right)}"
        same = _same(self.term(test.left), self.term(test.right))
        if test.test == "is":
            return " and ".join(map(" ".join, same))
        if len(same) > 1:
            return f"not ({' and '.join(map(' '.join, same))})"
        first, operator, second = same[0]
        return f"{first} {'<>' if operator == '=' else 'is not'} {second}"


def either(newer: Term, older: Term) -> Term:
    """An answer that may have been given again."""
    if newer.kind != older.kind:
        numbers = newer.number, older.number
        if NOTHING in numbers:
            return newer._replace(may_be_blank=True)
        newer, older = numbers
    formula = f"({newer.formula} otherwise {older.formula})"
    return Term(formula, newer.kind, older.may_be_blank)


def _bare(term: Term) -> str:
    """For where a blank counts as nought anyway."""
    _, is_wrapped, inner = term.formula.partition(" is empty, none, ")
    return inner[:-1] if is_wrapped and term.formula.startswith("if(") else term.formula


def _same(left: Term, right: Term) -> list[tuple[str, str, str]]:
    """A blank was the same as another blank, but not as nought."""
    if NOTHING in (left, right):
        return [((right if left == NOTHING else left).formula, "is", "empty")]
    kinds = {left.kind, right.kind}
    if kinds & {*_NUMBER_OF} and kinds & {"number", "cell"}:
        left, right = left.number, right.number
    elif kinds <= {"card", *_NUMBER_OF}:
        left, right = left.name, right.name
    blank = [term for term in (left, right) if term.may_be_blank]
    if not blank:
        return [(left.formula, "=", right.formula)]
    if len(blank) == 2:
        are_alike = (f"({left.formula} is empty)", "=", f"({right.formula} is empty)")
        has_numbers = bool({left.kind, right.kind} & {"number", "cell"})
        return [(_bare(left), "=", _bare(right)), *[are_alike] * has_numbers]
    other = right if left.may_be_blank else left
    may_be_nought = other.kind in ("number", "cell") and not number_in(other.formula)
    is_given = (blank[0].formula, "is not", "empty")
    return [(_bare(left), "=", _bare(right)), *[is_given] * may_be_nought]
