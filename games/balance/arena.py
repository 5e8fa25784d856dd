"""What plays a report's games, and the counting that sheets and coded referees have in common."""

from collections.abc import Generator, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import msgspec

from games.balance import topics
from games.balance.evidence import WHOLE, Example, Outline, Tally, Trial

# So many moves are kept for the replay of a game that never ends, and of one that does.
MOVES_OF_A_STALL, MOVES_OF_A_GAME = 200, 1_500


class GameLog(NamedTuple):
    header: dict[str, Any]
    entries: list[dict[str, Any]]


class Arena(Protocol):
    """Its generators yield the work that they have done, often enough for a caller to pause."""

    def survey(self) -> Generator[int, None, Outline]: ...

    def game(self, outline: Outline, trial: Trial, seed: str) -> Generator[int, None, Tally]:
        """A fault is counted, never raised."""

    def replay(self, example: Example) -> GameLog:
        """Raises `EngineError` if these rules no longer play it."""


class Sticking(NamedTuple):
    """Where a game could not go on. With no fault, it went on for ever."""

    line: int = 0
    cell: str = ""
    fault: str = ""

    @property
    def key(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def of(cls, key: str) -> "Sticking":
        return cls(*msgspec.json.decode(key))


class Scoresheet:
    """The tally of one game."""

    def __init__(self, outline: Outline, trial: Trial, example: Example) -> None:
        self.outline, self.trial, self.example = outline, trial, example
        self.tally = Tally(games=1)
        # Whether nothing but the bots' effort sets the game apart.
        self.is_plain = trial.setting in ("random", "even")

    def note(self, topic: str, key: str = "", amount: int = 1, shows: bool = False) -> None:
        counts = self.tally.counts.setdefault(topic, {})
        counts[key] = counts.get(key, 0) + amount
        if shows:
            self.show(topic, key)

    def show(self, topic: str, key: str = "") -> None:
        self.tally.examples[f"{topic} {key}"] = self.example

    def unfinished(self, ending: str, sticking: Sticking | None = None) -> None:
        self.note(topics.ENDING, ending)
        if sticking and (sticking.fault or self.is_plain):
            self.note(topics.STUCK, sticking.key, shows=True)
        if not self.outline.is_together and self.example.seats:
            self.note(topics.WON, amount=WHOLE // self.outline.sides)

    def ended(
        self,
        ending: str,
        winners: Sequence[int],
        lengths: Mapping[str, int],
        sides: Sequence[Hashable],
    ) -> None:
        """`sides` is by seat."""
        self.note(topics.ENDING, ending)
        if self.is_plain:
            self.show(topics.ANY)
            for unit, length in lengths.items():
                self.note(unit, str(length))
        if self.outline.is_together or self.trial.players == 1:
            self._won(WHOLE * bool(winners))
        elif self.example.seats:
            self._won(share_of(sides[self.example.seats[0]], winners, sides))
        elif 0 < len(winners) < self.trial.players:
            self.note(topics.DECIDED)
            for seat in winners:
                self.note(topics.SEAT, str(seat), WHOLE // len(winners), self.is_trying)

    @property
    def is_trying(self) -> bool:
        return self.trial.setting != "random"

    def _won(self, share: int) -> None:
        self.note(topics.WON, amount=share)
        if not share:
            self.show(topics.LOST)


def share_of(side: Hashable, winners: Sequence[int], sides: Sequence[Hashable]) -> int:
    """All sides share a game that nobody wins, so that the shares always come to a whole."""
    winning = {sides[seat] for seat in winners} or set(sides)
    return WHOLE // len(winning) if side in winning else 0
