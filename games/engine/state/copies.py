"""Changing how many copies of a card are in play, without showing where hidden ones lie."""

from games.engine.contract.cards import Card, Piece
from games.engine.contract.errors import Refused
from games.engine.contract.rules import TABLE
from games.engine.contract.table import Table
from games.engine.contract.view import View
from games.engine.state.header import MOST_PIECES
from games.engine.state.table_state import BOX, State, starting_rows


def change_copies(table: Table, state: State, list_name: str, card: Card, more: int) -> None:
    """New copies join each slot that the row began in. Face-up ones are the first to leave."""
    homes = [
        name
        for name, slot in state.slots.items()
        for listed_in, row in starting_rows(slot, state.rules)
        if (listed_in, row.key) == (list_name, card.key)
    ]
    if more < 0:
        _take_out(table, state, homes, (list_name, card), -more * len(homes))
        return
    if len(state.pieces) + more * len(homes) > MOST_PIECES:
        raise Refused(f"A table holds at most {MOST_PIECES:,} cards.")
    for home in homes:
        for _ in range(more):
            table.record("add", list_name, card.key, home)
        if more and home in state.shuffled:
            table.shuffle(home)


def _take_out(
    table: Table, state: State, homes: list[str], of: tuple[str, Card], count: int
) -> None:
    list_name, card = of
    view = View(state, TABLE)
    slots = [name for name in state.zones if name != BOX]
    face_up = {piece for name in slots for piece in view.cards(name)}
    copies = [
        piece
        for piece in state.pieces
        if (piece.list_name, piece.key) == (list_name, card.key) and table.where(piece) != BOX
    ]
    leaving = sorted(copies, key=lambda piece: piece not in face_up)[:count]
    hidden = [piece for piece in leaving if piece not in face_up]
    # All that decides a refusal is public, so a refusal gives nothing away either.
    if hidden and not _can_swap(state, view, homes, len(hidden)):
        raise Refused(f"The referee cannot take {card.name} out without showing where it is.")
    for piece in leaving:
        if piece in face_up:
            table.move(piece, BOX)
    if hidden:
        _swap_out(table, state, homes[0], hidden)


def _can_swap(state: State, view: View, homes: list[str], count: int) -> bool:
    backs_differ = any(slot.columns and state.zones.get(name) for name, slot in state.slots.items())
    if len(homes) != 1 or backs_differ:
        return False
    deck = state.slots[homes[0]]
    is_face_down = deck.shape == "pile" and not deck.sees and not view.cards(homes[0])
    return is_face_down and view.count(homes[0]) >= count


def _swap_out(table: Table, state: State, deck: str, hidden: list[Piece]) -> None:
    """A copy outside the deck is replaced from it. Wherever they lay, only the deck shrinks."""
    shown = {piece: state.shown[piece.id] for piece in state.pieces if piece.id in state.shown}
    with table.unseen():
        for piece in sorted(hidden, key=lambda piece: table.where(piece) != deck):
            if table.where(piece) == deck:
                table.move(piece, BOX)
            else:
                _replace(table, state, piece, deck)
    for piece, audience in shown.items():
        if piece not in hidden:
            table.record("show", piece.id, audience)


def _replace(table: Table, state: State, piece: Piece, deck: str) -> None:
    slot, at = table.where(piece), state.places.get(piece.id)
    cards, was_shuffled = table.cards(slot), slot in state.shuffled
    table.move(piece, BOX)
    table.draw(deck, slot, at)
    # The others keep their order, or one that is face up would show that the gap was below it.
    for above in cards[cards.index(piece) + 1 :]:
        table.move(above, slot, state.places.get(above.id))
    if was_shuffled:
        table.shuffle(slot)
