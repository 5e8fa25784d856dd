"""What every kind of play log is read into."""

import datetime
import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.mapping import MappedTable
from designlab.formats.scores import read_score, write_score

TOO_MANY_PLAYS = f"A file can hold at most {limits.IMPORTED_PLAYS:,} plays."


class Player(Struct, frozen=True):
    name: str = ""
    score_text: str = ""
    # None when the log does not say who won.
    winner: bool | None = None
    role: str = ""
    team: str = ""
    # Their own numbers, by a measure's key. `Play.measures` lists them in the seats' final order.
    counts: tuple[tuple[str, float], ...] = ()

    def __repr__(self) -> str:
        """Stored plays' keys were made from it, so without counts it stays as it is."""
        fields = [name for name in self.__struct_fields__ if name != "counts" or self.counts]
        return f"Player({', '.join(f'{name}={getattr(self, name)!r}' for name in fields)})"

    @property
    def score(self) -> float | None:
        """None for words too, such as "Decisive"."""
        text = re.sub(r"(?i)\s*(?:points?|pts?|vps?)\.?$", "", self.score_text)
        try:
            # A calculator keypad leaves sums such as "6.+3+" unfinished.
            return read_score(re.sub(r"(?<=\d)(?:\.(?!\d)|\+$)", "", text))
        except Refusal:
            return None

    @property
    def score_says_more(self) -> bool:
        """Whether it was written as a sum or in words, which a number alone would lose."""
        text = self.score_text.strip()
        return "+" in text[1:] or "-" in text[1:] or (bool(text) and not write_score(self.score))


class Seating(Struct, frozen=True):
    players: tuple[Player, ...]
    # Whether the log says that this is the order of play.
    is_known: bool
    cautions: tuple[str, ...] = ()


class Play(Struct, frozen=True):
    # The same whenever this play is read again. Stored plays' UUIDs follow from it.
    key: str
    game: str = ""
    date: datetime.date | None = None
    minutes: float | None = None
    players: tuple[Player, ...] = ()
    version: str = ""
    ending: str = ""
    is_abandoned: bool = False
    is_cooperative: bool = False
    # "self", "taught", "blind", "stress" or "event", if the log says.
    kind: str = ""
    # A number, or one for each of `players`.
    measures: dict[str, float | list[float | None]] = {}
    remarks: tuple[str, ...] = ()
    # Oddities of this play, each worded to follow a count of plays.
    cautions: tuple[str, ...] = ()
    seat_order_known: bool = False
    # Whether `key` is an id, which stays with the play whatever else is changed.
    has_id: bool = False
    # Its number or time of day in the log, which tells it from a rematch.
    mark: str = ""
    # Only in Designlab's own export.
    fingerprint: str = ""
    # Further ids, under which it may have been stored before.
    other_keys: tuple[str, ...] = ()
    # Each heading with its cells, where another reading may have kept them as notes or measures.
    cells: tuple[tuple[str, tuple[str, ...]], ...] = ()

    @property
    def notes(self) -> str:
        written = [
            f"{player.name or f'Seat {number}'} {player.score_text}"
            for number, player in enumerate(self.players, 1)
            if player.score_says_more
        ]
        scores = labelled("Scores as written", "; ".join(written))
        return "\n".join(filter(None, (*self.remarks, scores)))


class PlayLog(Struct, frozen=True):
    plays: tuple[Play, ...]
    notices: tuple[str, ...] = ()
    # A workbook's sheets, and the one that was read.
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    # How a table's columns were read. None for an app's own export.
    mapped: MappedTable | None = None

    @property
    def games(self) -> dict[str, int]:
        """With their numbers of plays, the most played first."""
        return dict(Counter(play.game for play in self.plays).most_common())


def cautions_about(plays: Sequence[Play]) -> list[str]:
    counts = Counter(caution for play in plays for caution in play.cautions)
    for play in plays:
        if any(player.score_text.strip() and player.score is None for player in play.players):
            counts["a score that is not plainly a number is kept in the notes"] += 1
    return [f"In {n:,} play{'s' * (n > 1)}, {caution}." for caution, n in counts.items()]


def without_winners(play: Play, because: str) -> Play:
    """Whoever won is named only in the notes, where no statistic looks."""
    won = [
        player.name or f"Player {n}" for n, player in enumerate(play.players, 1) if player.winner
    ]
    remark = f"The result is not counted: {because}."
    return replace(
        play,
        players=tuple(replace(player, winner=None) for player in play.players),
        remarks=(*play.remarks, remark, labelled("Won", ", ".join(won))),
        cautions=(*play.cautions, f"{because}, so the winner is only in the notes"),
    )


def are_one_side(players: Sequence[Player]) -> bool:
    return len({(player.winner, player.team) for player in players}) < 2


def measure_key(name: str) -> str:
    """As in "cards_drawn", which is how referees name their measures."""
    return "_".join(re.findall(r"[^\W_]+", name.casefold()))


def labelled(label: str, text: str | None) -> str:
    return f"{label}: {text.strip()}" if text and text.strip() else ""


def in_seat_order(
    players: Sequence[Player], positions: Sequence[str], starters: Sequence[int] = ()
) -> Seating:
    """Sorted by starting position if each has their own; otherwise as listed, with a caution.

    `starters` are the places in the list of those who are marked as having gone first.
    """
    numbers = [int(each) for each in positions if re.fullmatch(r"[1-9]\d?", each.strip())]
    if players and len(set(numbers)) == len(players):
        return Seating(tuple(players[numbers.index(n)] for n in sorted(numbers)), is_known=True)
    if len(starters) == 1:
        first = starters[0]
        caution = "only the first player was recorded: the others are seated as listed"
        return Seating((*players[first:], *players[:first]), True, (caution,) * (len(players) > 2))
    caution = "no seat order was recorded, so wins by seat are not counted"
    return Seating(tuple(players), False, (caution,) * (len(players) > 1))
