"""Moving numbered cards, and keeping track of those that everyone saw go into a hand."""

from collections.abc import Sequence

from games.engine import Piece, Table, View, listed, who
from games.samples.trick_or_treat.cards import goals

SET_SIZE = 4


def names(cards: Sequence[Piece]) -> str:
    return listed(card.name for card in cards)


def counted(count: int) -> str:
    return f"{count} card{'s' * (count != 1)}"


def draw(table: Table, seat: int, count: int | None) -> int:
    drawn = []
    for _ in range(count or 0):
        if not table.count("deck") and table.count("discards"):
            table.move_all("discards", "deck")
            table.shuffle("deck")
            table.say("The discards are shuffled into a new deck.")
        if card := table.draw("deck", f"hand.{seat}"):
            drawn.append(card)
    if drawn and table.logged:
        table.say(f"You draw {names(drawn)}.", to=seat)
        table.say(f"{who(seat)} draws {counted(len(drawn))}.", but=seat)
    if len(drawn) < (count or 0):
        table.set("supply_dried", True)
        table.say("No card is left to draw.")
    return len(drawn)


def take_openly(table: Table, seat: int, cards: Sequence[Piece]) -> None:
    for card in cards:
        table.move(card, f"hand.{seat}")
    table.set("seen", table.get("seen") | {card.key: seat for card in cards})


def discard(table: Table, cards: Sequence[Piece]) -> None:
    for card in cards:
        table.move(card, "discards")
    gone = {card.key for card in cards}
    table.set("seen", {key: seat for key, seat in table.get("seen").items() if key not in gone})


def sets_held(table: Table | View, seat: int) -> dict[str, list[Piece]]:
    ranks: dict[str, list[Piece]] = {}
    for card in table.cards(f"hand.{seat}"):
        ranks.setdefault(card.values["Rank"], []).append(card)
    return {rank: cards[:SET_SIZE] for rank, cards in ranks.items() if len(cards) >= SET_SIZE}


def progress(table: Table) -> list[int]:
    return [
        sum(card.values["Suit"] == goal for card in table.cards(f"hand.{seat}"))
        for seat, goal in enumerate(goals(table))
    ]
