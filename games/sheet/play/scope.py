"""Working out what a reference means now, for one player."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from games.engine import Rules, Table, View, decimal_text, who
from games.sheet.data.parts import Counter
from games.sheet.data.refs import ANSWER, EACH, ONE, OTHERS, PLACES, Comparison, Ref, number_in
from games.sheet.play.kit import Kit

Source = TypeVar("Source", Table, View, covariant=True)
_ORDERS = {
    "at_least": operator.ge,
    "at_most": operator.le,
    "above": operator.gt,
    "below": operator.lt,
}


class Value(NamedTuple):
    """A word, a number, a player or a card. With none of them, it is a skipped question."""

    text: str = ""
    number: int | None = None
    seat: int | None = None
    list_name: str = ""
    card_key: str = ""
    piece: int | None = None

    def __str__(self) -> str:
        return self.text or ("nothing" if self.number is None else number_text(self.number))


NOTHING = Value()


def number_text(number: int) -> str:
    return decimal_text(number, PLACES)


@lru_cache(maxsize=4096)
def typed(text: str) -> Value:
    return Value(text.strip(), number_in(text))


@lru_cache(maxsize=64)
def _cells(rules: Rules) -> dict[tuple[str, str], dict[str, str]]:
    return {(name, card.key): card.cells for name, cards in rules.lists.items() for card in cards}


@dataclass(slots=True)
class Scope(Generic[Source]):
    kit: Kit
    table: Source
    player: int
    # By `answer_key`. Scopes of one run share it.
    answers: dict[str, Value] = field(default_factory=dict)
    # In a step that happens for each player: which one it is now.
    each: int | None = None

    def spread(self, over: str) -> "list[Scope[Source]]":
        if not over:
            return [self]
        seats = [seat for seat in self.table.still_in if over != OTHERS or seat != self.player]
        return [replace(self, each=seat) for seat in seats]

    def answer_key(self, name: str) -> str:
        return f"{'' if self.each is None else self.each}:{name}"

    def answer(self, name: str) -> Value:
        return self.answers.get(self.answer_key(name)) or self.answers.get(f":{name}", NOTHING)

    def seat(self, whose: str) -> int | None:
        """None if it names a question that was skipped."""
        if not whose:
            return self.player
        if whose in (EACH, OTHERS):
            return self.each
        if whose == "left":
            return self.table.left_of(self.player)
        if whose == "right":
            seats = self.table.still_in or [self.player]
            return next((seat for seat in reversed(seats) if seat < self.player), seats[-1])
        return self.answer(whose.removeprefix(ANSWER)).seat

    def team_key(self, seat: int) -> str | None:
        name = self.table.get(f"team.{seat}")
        return next((team.key for team in self.kit.sheet.teams if team.name == name), None)

    def counter_slot(self, counter: Counter, seat: int | None) -> str | None:
        if counter.kept == "shared":
            return f"counter.{counter.key}"
        owner = self.team_key(seat) if counter.kept == "team" and seat is not None else seat
        return None if owner is None else f"counter.{counter.key}.{owner}"

    def counter_of(self, counter: Counter, seat: int | None) -> int | None:
        slot = self.counter_slot(counter, seat)
        number: int | None = self.table.get(slot) if slot else None
        return number

    def place(self, ref: Ref) -> str | None:
        if not self.kit.owned[ref.of]:
            return f"cards.{ref.of}"
        seat = self.seat(ref.whose)
        return None if seat is None else f"cards.{ref.of}.{seat}"

    def holds(self, tests: Iterable[Comparison]) -> bool:
        return all(map(self._holds, tests))

    def number(self, ref: Ref) -> int | None:
        return self.value(ref).number

    def whole(self, ref: Ref) -> int:
        return max(0, (self.number(ref) or 0) // ONE)

    def value(self, ref: Ref) -> Value:
        kind, rules = ref.kind, self.table.rules
        if kind == "fixed":
            return typed(ref.of)
        if kind == "parameter":
            return typed(rules.params[ref.of])
        if kind == "answer":
            return self.answer(ref.of)
        if kind == "column":
            card = self.answer(ref.of)
            cells = _cells(rules).get((card.list_name, card.card_key))
            return NOTHING if cells is None else typed(cells.get(ref.column, ""))
        if kind == "team":
            return Value(self.kit.items[ref.of].name)
        if kind in ("player", "team_of"):
            if (seat := self.seat(ref.whose)) is None:
                return NOTHING
            return Value(who(seat) if kind == "player" else self.table.get(f"team.{seat}") or "")
        return Value("", self._counted(ref))

    def _counted(self, ref: Ref) -> int | None:
        kind, table = ref.kind, self.table
        if kind == "counter":
            return self.counter_of(self.kit.items[ref.of], self.seat(ref.whose))
        if kind in ("highest", "lowest"):
            numbers = [self.counter_of(self.kit.items[ref.of], s) or 0 for s in table.still_in]
            return (max if kind == "highest" else min)(numbers, default=None)
        if kind == "round":
            return int(table.get("round")) * ONE
        if kind == "players":
            return table.rules.players * ONE
        if kind == "still_in":
            return ONE * sum(not ref.of or self.team_key(s) == ref.of for s in table.still_in)
        if (slot := self.place(ref)) is None:
            return None
        if kind == "place":
            return table.count(slot) * ONE
        return sum(typed(card.cells.get(ref.column, "")).number or 0 for card in table.cards(slot))

    def _holds(self, test: Comparison) -> bool:
        left, right = self.value(test.left), self.value(test.right)
        if test.test in _ORDERS:
            return bool(_ORDERS[test.test](left.number or 0, right.number or 0))
        is_same = str(left).casefold() == str(right).casefold() or (
            left.number is not None and left.number == right.number and not _both_words(left, right)
        )
        return is_same == (test.test == "is")


def _both_words(*values: Value) -> bool:
    """A Sword and a Shield that are each worth 1 are still not the same face."""
    return all(value.text and number_in(value.text) is None for value in values)


Hands = Scope[Table]
