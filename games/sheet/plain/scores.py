"""A total for each player, and what they scored in each round. Blank is not zero."""

from games.engine import (
    EVERYONE,
    Action,
    Field,
    Number,
    Offer,
    Pick,
    Slot,
    Table,
    View,
    decimal_text,
    listed,
    who,
)
from games.sheet.plain import turns

PLACES = 3
MOST_POINTS = 1_000_000_000 * 10**PLACES
# Earlier rounds stay in the log.
ROUNDS_SHOWN = 20

SLOTS = {
    "score": Slot("Score", "counter", EVERYONE, each_seat=True, places=PLACES),
    "by_round": Slot("By round", "text", EVERYONE, each_seat=True, hide_empty=True),
}


def start_blank(table: Table) -> None:
    for seat in range(table.rules.players):
        table.set(f"score.{seat}", None)


def totals(table: Table | View) -> list[int | None]:
    return [table.get(f"score.{seat}") for seat in range(table.rules.players)]


def scored_this_round(table: Table) -> bool:
    return any(table.get(f"so_far.{seat}") is not None for seat in range(table.rules.players))


def offers(view: View) -> list[Offer]:
    seats, number = range(view.rules.players), view.get("round")
    each: dict[str, Field] = {f"points_{seat}": _points(who(seat), optional=True) for seat in seats}
    one: dict[str, Field] = {
        "player": Pick(seats, label="Who scores?", of="seat", default=view.get("turn")),
        "points": _points("Points"),
    }
    advice = "Enter what each player scored this round. Leave blank anyone who has no score."
    return [
        Offer("end_round", f"End round {number}", each, window=str(number), help=advice),
        Offer("add_points", "Add points now", one, optional=True, help="Use - to take points off."),
    ]


def add_points(table: Table, action: Action) -> None:
    seat, points = action.values["player"], action.values["points"]
    _score(table, seat, points)
    total = _text(table.get(f"score.{seat}"))
    table.say(f"{who(seat)} scores {_text(points)}, for a total of {total}.")


def end_round(table: Table, action: Action) -> None:
    scored = []
    for seat in range(table.rules.players):
        if (points := action.values[f"points_{seat}"]) is not None:
            _score(table, seat, points)
        if (points := table.get(f"so_far.{seat}")) is not None:
            scored.append(f"{who(seat)} scored {_text(points)}")
        _write_round(table, seat, points)
    number = table.get("round")
    table.say(f"Round {number}: {listed(scored)}." if scored else f"Round {number} ends.")
    turns.next_round(table)


def _score(table: Table, seat: int, points: int) -> None:
    table.add(f"score.{seat}", points)
    table.add(f"so_far.{seat}", points)


def _write_round(table: Table, seat: int, points: int | None) -> None:
    recent = [*(table.get(f"recent.{seat}") or ()), points][-ROUNDS_SHOWN:]
    table.set(f"recent.{seat}", recent)
    table.set(f"so_far.{seat}", None)
    if table.get(f"score.{seat}") is not None:
        earlier = ["…"] * (table.get("round") > ROUNDS_SHOWN)
        table.set(f"by_round.{seat}", " · ".join([*earlier, *map(_text, recent)]))


def _points(label: str, optional: bool = False) -> Number:
    return Number(-MOST_POINTS, MOST_POINTS, PLACES, optional, label)


def _text(points: int | None) -> str:
    return decimal_text(points, PLACES)


MOVES = {"end_round": end_round, "add_points": add_points}
