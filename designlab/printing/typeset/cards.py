"""Cards as they are printed, and the choices about paper."""

from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from designlab.formats.card_text import IconsByCode, TextRun, runs_of, words_of
from designlab.formats.symbols import SYMBOLS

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
    """All that a card's front shows but its version. Its texts are as typed: `runs` reads them."""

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
    # The main number, which has a corner to itself, after its label.
    number: tuple[str, str] = ("", "")
    icons: IconsByCode = ()
    # As release 0.1 printed it, which drew no icons and no emphasis.
    is_old: bool = False

    @property
    def texts(self) -> list[str]:
        labelled = (text for pair in (self.number, *self.costs, *self.facts) for text in pair)
        return [self.title, self.kind, self.text, self.flavour, *labelled]

    @property
    def words(self) -> str:
        return "\n".join(self.texts)

    @property
    def coin(self) -> str:
        return self.costs[0][1] if len(self.costs) == 1 and not self.costs[0][0] else ""

    @property
    def pictures(self) -> set[str]:
        """The keys of the uploads that it shows."""
        return {self.art, *(icon for _, icon in self.icons)} - {"", *SYMBOLS}

    @property
    def as_drawn(self) -> Hashable:
        """Equal for faces that need no reprinting, however their icons and emphasis were typed."""
        texts = tuple(
            tuple(TextRun("", icon=run.icon) if run.icon else run for run in self.runs(text))
            for text in self.texts
        )
        return texts, len(self.costs), self.art, self.colour, self.layout, self.size

    def runs(self, text: str) -> tuple[TextRun, ...]:
        return (TextRun(text),) if self.is_old and text else runs_of(text, self.icons)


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

    @property
    def plain_name(self) -> str:
        """On one line, without its marks."""
        return " ".join(words_of(self.face.runs(self.name)).split())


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
