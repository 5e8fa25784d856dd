"""Cards as a version lists them, and the copies of them that lie on a table."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

Tone = Literal["plain", "black", "red", "orange", "yellow", "green", "blue", "purple"]


class Face(Struct, frozen=True, omit_defaults=True):
    """How a card is drawn."""

    name: str
    text: str = ""
    tone: Tone = "plain"
    glyph: str = ""
    # Its printed numbers and keywords, as (heading, value).
    stats: tuple[tuple[str, str], ...] = ()
    # The key of its card's row, by which a page finds its printed look. The engine fills it in.
    row: str = ""


class Card(Struct, frozen=True, omit_defaults=True):
    """A row of a card list."""

    key: str
    name: str
    quantity: int = 1
    cells: dict[str, str] = {}
    # The engine fills these in: the columns that the referee declared, parsed, and its drawing.
    values: dict[str, Any] = {}
    face: Face = Face("")


class Piece(Struct, frozen=True, eq=False):
    """One copy of a card. Two copies are never equal; compare their `key` or `name`."""

    id: int
    list_name: str
    key: str
    name: str
    cells: dict[str, str]
    values: dict[str, Any]
    face: Face

    def __repr__(self) -> str:
        return f"<{self.name} #{self.id}>"


def copy_of(card: Card, list_name: str, piece_id: int) -> Piece:
    return Piece(piece_id, list_name, card.key, card.name, card.cells, card.values, card.face)


def face_on_screen(card: Piece) -> Face:
    """Only a screen's faces name their row, since referees compare faces to tell cards alike."""
    return replace(card.face, row=card.key)
