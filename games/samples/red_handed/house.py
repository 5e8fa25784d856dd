"""Where the cards lie in a digital game, and what anyone can tell from looking."""

from games.engine import EVERYONE, OWNER, Piece, Slot, Table, View
from games.samples.red_handed.rules import CARDS, KILLER, LOCK, of_kind

SLOTS = {
    "round": Slot("Round", "data", EVERYONE, start=0),
    "phase": Slot("Phase", "data", EVERYONE),
    "last_round": Slot("Last round", "data", EVERYONE),
    "deck": Slot("Deck", "pile", start=CARDS),
    "discards": Slot("Discards", "pile"),
    "showdown": Slot("Showdown", "row", EVERYONE, hide_empty=True),
    "hand": Slot("Hand", "hand", OWNER, each_seat=True),
    "doorstep": Slot("Doorstep", "pile", each_seat=True),
    "face_up": Slot("Face up", "row", EVERYONE, each_seat=True, hide_empty=True),
}


def is_locked(table: Table | View, seat: int) -> bool:
    return bool(of_kind(LOCK, table.cards(f"face_up.{seat}")))


def is_stuck(table: Table | View, seat: int) -> bool:
    left = table.left_of(seat)
    return table.count(f"doorstep.{left}") > 0 or is_locked(table, left)


def targets(table: Table | View, prowler: int) -> list[int]:
    """Those on whom this seat could prowl. Empty if they are too few for the prowl in play."""
    prowl = table.rules.params["prowl"]
    seats = [
        seat
        for seat in table.still_in
        if seat != prowler and table.count(f"doorstep.{seat}") and not is_locked(table, seat)
    ]
    return [] if prowl == "none" or (prowl == "switch" and len(seats) < 2) else seats


def holds_killer(table: Table | View, seat: int) -> bool:
    return bool(of_kind(KILLER, table.cards(f"hand.{seat}")))


def killer_seat(table: Table) -> int | None:
    return next((seat for seat in table.still_in if holds_killer(table, seat)), None)


def in_turn_order(table: Table) -> list[int]:
    first, players = table.get("first"), table.rules.players
    return sorted(table.still_in, key=lambda seat: (seat - first) % players)


def can_draw(table: Table) -> bool:
    return bool(table.count("deck") or (_recycles(table) and table.count("discards")))


def draw(table: Table, to: str) -> Piece | None:
    if not table.count("deck"):
        _recycle(table)
    card = table.draw("deck", to)
    if table.count("deck") <= 1:
        _recycle(table)
    if not _recycles(table) and not table.count("deck") and not table.get("last_round"):
        table.set("last_round", True)
        table.say("The deck has run out. Live through this round and you are home free.")
    return card


def _recycles(table: Table) -> bool:
    return bool(table.rules.params["mode"] == "last_one_standing")


def _recycle(table: Table) -> None:
    if _recycles(table) and table.count("discards"):
        table.move_all("discards", "deck")
        table.shuffle("deck")
        table.say("The discards are shuffled back into the deck.")
