"""What every branch shares: whose ball it is, writing it on the sheet, and the result."""

from collections.abc import Iterable, Mapping, Sequence

from games.engine import EVERYONE, Action, Card, Mark, Offer, Rules, Slot, Table, View, who
from games.samples.perfect_game.scoring import FRAMES, PINS, SPARE, STRIKE, Scorecard, sheet_of

ENDINGS = {"ten_frames": "Ten frames were bowled"}
MEASURES = {
    "score": "Score",
    "strike_rate": "Share of frames that are strikes",
    "spare_rate": "Share of frames that are spares",
    "open_rate": "Share of frames left open",
    "gutter_rate": "Share of flicks in the gutter",
    "longest_strike_run": "A player's longest run of strikes",
    "winning_margin": "Winning margin",
    "chits_spent": "Chits spent by a player",
    "disputed_flicks": "Flicks on a divider or across wires",
}
SLOTS = {
    "bowler": Slot("Whose frame it is", "data", EVERYONE, start=0),
    "balls": Slot("Balls", "data", EVERYONE, each_seat=True, start=[]),
    "score": Slot("Score", "counter", EVERYONE, each_seat=True),
}


class Branch:
    """One way of finding how many pins fall. The referee does the rest."""

    # The version's lists that it cannot do without.
    needs: Sequence[str] = ()

    def __init__(self, is_real: bool) -> None:
        # With real cards and dice, the table says what they showed.
        self.is_real = is_real

    def problems(self, rules: Rules) -> Sequence[str]:
        return ()

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {}

    def setup(self, table: Table) -> None:
        pass

    def chooser(self, table: Table | View) -> int | None:
        """Who must still choose something before the first frame."""
        return None

    def get_ready(self, table: Table) -> bool:
        """Prepare the next ball. False if it has been bowled without asking anyone."""
        return True

    def offers(self, view: View) -> list[Offer]:
        raise NotImplementedError

    def apply(self, table: Table, action: Action) -> None:
        raise NotImplementedError

    def refuse(self, view: View, action: Action) -> str | None:
        return None

    def bowl(self, table: Table, pins: int, how: str) -> None:
        """Write a ball on the sheet. `how` continues a sentence that begins with the bowler."""
        seat, before = bowler(table), sheet(table)
        pins = min(pins, before.standing)
        table.set(f"balls.{seat}", [*table.get(f"balls.{seat}"), pins])
        after = sheet(table)
        # Added, so that a score that was corrected by hand keeps its correction.
        table.add(f"score.{seat}", after.score - before.score)
        if how:
            table.say(f"{who(seat)} {how}: {_outcome(after, pins)}")
        if after.frames_done > before.frames_done:
            table.set("bowler", (seat + 1) % table.rules.players)

    def prompt(self, view: View) -> str:
        raise NotImplementedError

    def lane(self, view: View, can_tap: bool) -> tuple[int, Iterable[Mark]]:
        """What is drawn above the score sheet, and its height."""
        return 0, ()

    def take_measures(self, table: Table) -> None:
        pass


def bowler(table: Table | View) -> int:
    seat: int = table.get("bowler")
    return seat


def sheet(table: Table | View, seat: int | None = None) -> Scorecard:
    return sheet_of(table.get(f"balls.{bowler(table) if seat is None else seat}"))


def rows(rules: Rules, list_name: str) -> list[Card]:
    return [card for card in rules.lists[list_name] if card.quantity]


def pins_text(pins: int) -> str:
    return f"{pins or 'no'} pin{'s' * (pins != 1)}"


def facing(view: View) -> str:
    now = sheet(view)
    return "a full rack" if now.standing == PINS else pins_text(now.standing)


def finish(table: Table) -> None:
    seats = range(table.rules.players)
    scores = [table.get(f"score.{seat}") for seat in seats]
    for seat in seats:
        frames = sheet(table, seat).frames
        strikes = sum(frame.marks[0] == STRIKE for frame in frames)
        spares = sum(frame.marks[1:2] == (SPARE,) for frame in frames)
        table.measure("score", scores[seat])
        table.measure("strike_rate", strikes, per=FRAMES)
        table.measure("spare_rate", spares, per=FRAMES)
        table.measure("open_rate", FRAMES - strikes - spares, per=FRAMES)
        table.measure("longest_strike_run", sheet(table, seat).longest_strike_run)
    best, *others = sorted(scores, reverse=True)
    if others:
        table.measure("winning_margin", best - others[0])
    table.finish("ten_frames", [seat for seat in seats if scores[seat] == best], scores)


def _outcome(after: Scorecard, pins: int) -> str:
    mark = after.frames[-1].marks[-1]
    if mark in (STRIKE, SPARE):
        return "strike!" if mark == STRIKE else "spare!"
    return f"{pins_text(pins)}."
