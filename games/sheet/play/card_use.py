"""Which cards were used, and by whom."""

from collections.abc import Sequence

from games.engine import Piece
from games.sheet.play.scope import Hands

LABELS = {"plays": "Plays of each card", "user_wins": "Win rate of each card’s users"}
# From one zone to another. Passing a card on, or putting it back, is no use of it.
USES = {
    *(("hand", to) for to in ("played", "discards")),
    *(("row", to) for to in ("hand", "played", "discards")),
}
# With more, a nought for each unused card would swell every log.
MOST_LISTED = 500


def note_move(scope: Hands, card: Piece, source: str, to: str) -> None:
    """For a card that was picked out, rather than drawn or swept away with others."""
    if (source.split(".")[2], to.split(".")[2]) not in USES:
        return
    owners = (scope.kit.place(source)[2], scope.kit.place(to)[2], scope.each, scope.player)
    user = next(seat for seat in owners if seat is not None)
    scope.table.set(_slot(card.key), [*(scope.table.get(_slot(card.key)) or ()), user])


def measure(scope: Hands, winners: Sequence[int]) -> None:
    table = scope.table
    users: dict[str, list[int]] = {}
    for name in dict.fromkeys(deck.cards.of for deck in scope.kit.sheet.decks):
        for card in table.rules.lists[name]:
            if (seats := table.get(_slot(card.key)) or []) or card.quantity:
                users.setdefault(card.name, []).extend(seats)
    for name, seats in users.items():
        if seats or len(users) <= MOST_LISTED:
            table.measure(f"plays:{name}", len(seats))
        for seat in dict.fromkeys(seats):
            table.measure(f"user_wins:{name}", seat in winners, per=len(winners) or 1)


def _slot(card_key: str) -> str:
    return f"users:{card_key}"
