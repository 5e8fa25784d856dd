"""What each player holds. A pile lists [seat, card] for all; only its owner knows the camel."""

from games.engine import EVERYONE, OWNER, Slot, Table, View
from games.samples.camel_up.components import components_of
from games.samples.camel_up.track import lead

PILES = {"winner": "To win", "loser": "To lose"}
SLOTS = {
    "score": Slot("Coins", "counter", EVERYONE, each_seat=True),
    "holding": Slot("This leg", "text", EVERYONE, each_seat=True, hide_empty=True),
    "leg_bets": Slot("Leg bets", "data", EVERYONE, each_seat=True, start=[]),
    "pyramid": Slot("Pyramid tiles", "data", EVERYONE, each_seat=True, start=0),
    "desert": Slot("Desert tile", "data", EVERYONE, each_seat=True),
    "revoked": Slot("Revokes", "data", EVERYONE, each_seat=True, start=0),
    "backed": Slot("Overall bets", "data", OWNER, each_seat=True, start={}),
    # The camel of each card that has been turned up.
    "revealed": Slot("Revealed bets", "data", EVERYONE, start={}),
    **{pile: Slot(label, "data", EVERYONE, start=[]) for pile, label in PILES.items()},
}


def top_tiles(table: Table | View) -> dict[str, int]:
    """For each camel that has a leg tile left, how far down its stack that is."""
    parts = components_of(table.rules)
    depths = dict.fromkeys(parts.names, 0)
    for seat in range(table.rules.players):
        for camel, _ in table.get(f"leg_bets.{seat}"):
            depths[camel] += 1
    return {camel: depth for camel, depth in depths.items() if depth < len(parts.leg_tiles)}


def cards_of(table: Table | View, seat: int) -> list[tuple[str, int, str]]:
    """The pile, the place in it and the id of each overall card that this player has out."""
    return [
        (pile, place, card)
        for pile in PILES
        for place, (owner, card) in enumerate(table.get(pile), start=1)
        if owner == seat
    ]


def is_closed(table: Table | View) -> bool:
    space = table.rules.params["close_space"]
    return space is not None and lead(table) >= space


def show_holding(table: Table, seat: int) -> None:
    """Seats' boxes show text, so the tiles are kept in words too."""
    names, rolls = components_of(table.rules).names, table.get(f"pyramid.{seat}")
    tiles = [f"{names[camel]} {pays[0]}" for camel, pays in table.get(f"leg_bets.{seat}")]
    if rolls:
        tiles.append(f"{rolls} roll{'s' * (rolls > 1)}")
    table.set(f"holding.{seat}", ", ".join(tiles))
