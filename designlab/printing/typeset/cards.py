"""Cards as they are printed, and the choices about paper."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

LAYOUTS = {
    "classic": "Classic",
    "picture": "Full picture",
    "corners": "Playing card",
    "story": "Storybook",
}

Labelled = tuple[tuple[str, str], ...]
# The file of each picture, by its key.
Pictures = Mapping[str, Path]
# Told how many steps are done, and how many there are.
Progress = Callable[[int, int], None]


class PrintedFace(Struct, frozen=True):
    """All that a card's front shows but its version. Equal faces need no reprinting."""

    title: str
    # A lone cost without a label is drawn as a coin.
    costs: Labelled = ()
    kind: str = ""
    text: str = ""
    flavour: str = ""
    facts: Labelled = ()
    art: str = ""
    colour: str = "#3d5a80"
    layout: str = "classic"
    size: str = "poker"

    @property
    def words(self) -> str:
        labelled = (text for pair in (*self.costs, *self.facts) for text in pair)
        return "\n".join([self.title, self.kind, self.text, self.flavour, *labelled])


class Back(Struct, frozen=True):
    title: str
    subtitle: str = ""
    art: str = ""
    colour: str = "#3d5a80"
    size: str = "poker"


class PrintedCard(Struct, frozen=True):
    name: str
    face: PrintedFace
    copies: int = 1
    # The version in which the face last changed.
    stamp: str = ""


class Deck(Struct, frozen=True):
    name: str
    back: Back
    cards: tuple[PrintedCard, ...]

    @property
    def copies(self) -> int:
        return sum(card.copies for card in self.cards)

    @property
    def wanted(self) -> list[PrintedCard]:
        return [card for card in self.cards if card.copies]


class Paper(Struct, frozen=True):
    size: Literal["a4", "letter"] = "a4"
    cut_marks: bool = True
    low_ink: bool = False
    backs: Literal["none", "duplex", "fold"] = "none"
    # Millimetres by which duplex backs move, to make up for a printer's drift.
    shift_right: float = 0
    shift_down: float = 0


class Printed(NamedTuple):
    data: bytes
    notices: list[str]
    pages: int = 0


def no_progress(done: int, total: int) -> None:
    pass
