"""Where chance comes from: a seed, or answers (typed at a real table, or recorded in a log)."""

import hashlib
from collections.abc import Sequence
from typing import Any

from games.engine.contract.cards import Piece
from games.engine.contract.errors import EngineError
from games.engine.contract.fields import Field, Number, Pick, Point

_64_BITS = (1 << 64) - 1


class ChanceNeeded(EngineError):
    """Ask the table what the real dice or cards gave, then send the same request again with
    that added to its `answers`. Nothing has changed."""

    def __init__(self, label: str, field: Field) -> None:
        super().__init__(label, field)
        self.label = label
        self.field = field


class Seeded:
    """The nth outcome depends only on the seed and n, so an undo never rolls again."""

    def __init__(self, seed: str) -> None:
        self._start = int.from_bytes(hashlib.sha256(seed.encode()).digest()[:8])

    def _bits(self, nth: int) -> int:
        # SplitMix64: unlike `random.Random`, it reaches any point of its stream at no cost.
        z = (self._start + nth * 0x9E3779B97F4A7C15) & _64_BITS
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _64_BITS
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _64_BITS
        return z ^ (z >> 31)

    def card(self, nth: int, label: str, cards: list[Piece]) -> Piece:
        return cards[self._bits(nth) % len(cards)]

    def value(self, nth: int, label: str, field: Field) -> Any:
        luck = self._bits(nth)
        if isinstance(field, Number):
            return field.low + luck % (field.high - field.low + 1)
        if isinstance(field, Point):
            luck, x = divmod(luck, field.right - field.left + 1)
            return [field.left + x, field.top + luck % (field.bottom - field.top + 1)]
        if isinstance(field, Pick) and field.most == 1:
            return list(field.options)[luck % len(field.options)]
        raise TypeError("Chance gives a number, a point or one pick.")

    def unasked(self, nth: int, field: Field) -> Any:
        return self.value(nth, "", field)


class Answered:
    def __init__(
        self, answers: Sequence[Any], exact_copies: bool = False, app: Seeded | None = None
    ) -> None:
        self._app = app
        self._answers = list(reversed(answers))
        self._exact_copies = exact_copies

    def card(self, nth: int, label: str, cards: list[Piece]) -> Piece:
        if not self._exact_copies:
            # People cannot tell two copies of a card apart, so they are asked about one of each.
            cards = list({(card.list_name, card.key): card for card in cards}.values())
            if len(cards) == 1:
                return cards[0]
        piece: Piece = self.value(nth, label, Pick(cards))
        return piece

    def value(self, nth: int, label: str, field: Field) -> Any:
        if not self._answers:
            raise ChanceNeeded(label, field)
        return field.read(self._answers.pop())

    def unasked(self, nth: int, field: Field) -> Any:
        """At a real table the app rolls this one. In a log it is recorded like any other."""
        return (self._app or self).value(nth, "", field)


Source = Seeded | Answered
