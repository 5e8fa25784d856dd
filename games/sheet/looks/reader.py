"""A table's values as one viewer may read them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from games.engine import Card, CardBox, Piece, Table, View, decimal_text, listed, who
from games.sheet.language import tree
from games.sheet.language.formulas import folded
from games.sheet.looks.faces import SUITS
from games.sheet.looks.outline import PLACE_SHAPES, Outline
from games.sheet.looks.stored import BOARDS, PLACES, slot_name

UNSEEN = "a hidden card"
_SUIT_ORDER = {glyph: place for place, (glyph, _) in enumerate(SUITS.values())}


class LaidBoard(NamedTuple):
    declared: tree.Track | tree.Grid
    # The number of its first space, counting through all boards.
    first: int
    width: int
    height: int
    rows: list[list[str] | None]


class Reader:
    """A `Table` sees everything, and so is only for wording what all may know."""

    def __init__(self, outline: Outline, view: View | Table) -> None:
        self.outline, self.view = outline, view

    @cached_property
    def boards(self) -> list[LaidBoard]:
        stored, boards, first = self.view.get(BOARDS) or {}, [], 0
        for declared in self.outline.boards:
            if declared.name.key in stored:
                width, height, rows = stored[declared.name.key]
                boards.append(LaidBoard(declared, first, width, height, rows))
                first += width * height
        return boards

    @cached_property
    def _rows(self) -> dict[tuple[str, str], tuple[int, Card]]:
        lists = self.view.rules.lists
        return {
            (name, card.key): (place, card)
            for name, cards in lists.items()
            for place, card in enumerate(cards)
        }

    def row(self, named: list[str] | None) -> Card | None:
        found = self._rows.get((named[0], named[1])) if named else None
        return found[1] if found else None

    def card(self, piece_id: int) -> Piece | None:
        view = self.view
        return view.piece(piece_id) if isinstance(view, Table) else view.card(piece_id)

    def words(self, value: Any) -> str:
        match value:
            case None:
                return "none"
            case bool():
                return "yes" if value else "no"
            case int():
                return decimal_text(value, PLACES)
            case list() | tuple():
                return listed(map(self.words, value)) or "none"
            case {"player": seat}:
                return who(seat)
            case {"team": int(number)}:
                return self.outline.teams[number]
            case {"card": piece_id}:
                card = self.card(piece_id)
                return card.name if card else UNSEEN
            case {"back": _}:
                return UNSEEN
            case {"row": named}:
                row = self.row(named)
                return row.name if row else "none"
            case {"face": [die, int(number)]}:
                return self.outline.dice[die].faces[number].text
            case {"space": number}:
                return self._space(number)
        return str(value)

    def _space(self, number: int) -> str:
        board = next(board for board in reversed(self.boards) if board.first <= number)
        place = number - board.first
        where = f"space {place + 1}"
        if isinstance(board.declared, tree.Grid) and board.height > 1:
            where = f"column {place % board.width + 1}, row {place // board.width + 1}"
        row = self.row(board.rows[place]) if board.rows else None
        if len(self.boards) > 1:
            where = f"{board.declared.name.text}, {where}"
        return f"{row.name} ({where})" if row else where

    def badges(self, card: Piece) -> tuple[str, ...]:
        """What lies on a card that the viewer can see."""
        view, badges = self.view, []
        if not isinstance(view, View):
            return ()
        for holding in self.outline.of["card"]:
            slot = holding.slot(card.id)
            if holding.shape in PLACE_SHAPES:
                if view.has(slot) and (count := view.count(slot)):
                    names = [each.name for each in view.cards(slot)]
                    badges.append(f"{holding.label}: {', '.join(names) or count}")
            elif value := view.on_card(slot_name(holding.key), slot, card):
                if holding.shape == "flag":
                    badges.append(holding.label)
                else:
                    colon = "" if holding.shape == "counter" else ":"
                    badges.append(f"{holding.label}{colon} {self.words(value)}")
        return tuple(badges)

    def with_badges(self, cards: Iterable[CardBox]) -> list[CardBox]:
        if not self.outline.of["card"]:
            return list(cards)
        return [
            CardBox(box.face, box.token, box.at, box.back, self.badges(card))
            if box.token and (card := self.card(int(box.token)))
            else box
            for box in cards
        ]

    def rank(self, piece_id: int) -> tuple[int, str, int, int]:
        """Sorts cards by suit, and then as their list has them."""
        card = self.card(piece_id)
        if card is None:
            return len(SUITS), "", 0, 0
        place = self._rows.get((card.list_name, card.key), (0,))[0]
        return _SUIT_ORDER.get(card.face.glyph, -1), folded(card.list_name), place, card.id
