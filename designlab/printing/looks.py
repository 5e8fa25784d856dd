"""How a list's rows become faces."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from designlab.designs.cards.art import Matcher
from designlab.designs.content import Card, Parameter
from designlab.designs.rules.placeholders import fill_card
from designlab.formats.card_text import IconSet, runs_of
from designlab.formats.mapping.header_words import plain
from designlab.printing.typeset.cards import LAYOUTS, PrintedFace
from designlab.printing.typeset.sizes import CARD_SIZES

Role = Literal["title", "cost", "number", "type", "text", "flavour", "art", "fact", "hidden"]
ROLES: dict[Role, str] = {
    "title": "Title",
    "cost": "Cost",
    "number": "Main number",
    "type": "Type",
    "text": "Text",
    "flavour": "Flavour text",
    "art": "Art’s file name",
    "fact": "Labelled value",
    "hidden": "Not printed",
}
Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
COLOUR_HEADERS = ("colour", "color", "farbe", "couleur")
# Card tools spell a line break as \n or <br>.
_LINE_BREAK = re.compile(r"\\n|<br\s*/?>|\r\n?", re.IGNORECASE)
# A number under one of these headers says as much without it.
_BARE_NUMBERS = ("value", "rank", "number")
_LONGEST_IN_CORNER = 3
_MOST_ICONS_IN_CORNER = 6


class Look(Struct, frozen=True):
    layout: str = "classic"
    size: str = "poker"
    # By column, for every version of the list. One that is missing has yet to be guessed.
    # In a stored look, a column goes by its key: see `ListLook`.
    roles: dict[str, Role] = {}
    # The column of categories. Empty for none; None until there is one to guess.
    colour_by: str | None = None
    # By `category`. The empty one is the list's own colour.
    colours: dict[str, Colour] = {}

    def __post_init__(self) -> None:
        if self.layout not in LAYOUTS or self.size not in CARD_SIZES:
            raise ValueError("unknown layout or card size")

    def columns(self, role: Role) -> list[str]:
        return [column for column, its in self.roles.items() if its == role]

    def is_colour_code(self, column: str, text: str) -> bool:
        """A colour's name helps whoever cannot tell it from another, but its code helps nobody."""
        return column == self.colour_by and text[:1] == "#" and plain(column) in COLOUR_HEADERS

    def category(self, card: Card) -> str:
        return " ".join(card.cells.get(self.colour_by or "", "").casefold().split())


class ListLook(Look, frozen=True):
    """A look as it applies to one version of a list, whose names for the columns it uses."""

    # By name. A column's key is the name that it first had, so it is alike in every version.
    keys: dict[str, str] = {}

    @property
    def names(self) -> dict[str, str]:
        """By what a stored look may call each column: its key, or a name that is no other's key."""
        return {name: name for name in self.keys} | {key: name for name, key in self.keys.items()}

    def to_store(self, chosen: Look | None) -> Look:
        """With what was chosen before for columns that this version does not know."""
        earlier, names = chosen.roles if chosen else {}, self.names
        roles = {key: self.roles.get(names.get(key, ""), role) for key, role in earlier.items()}
        roles |= {self.keys[name]: role for name, role in self.roles.items()}
        colour_by = self.colour_by and self.keys.get(self.colour_by, self.colour_by)
        return Look(self.layout, self.size, roles, colour_by, self.colours)


def face_of(
    card: Card, look: Look, parameters: tuple[Parameter, ...], art: Matcher, icons: IconSet
) -> PrintedFace:
    filled = fill_card(card, parameters)
    shown: dict[Role, list[tuple[str, str]]] = {role: [] for role in ROLES}
    # In the look's order, so that moving a column in the spreadsheet changes no face.
    for column, role in look.roles.items():
        text = tidied(filled.cells.get(column, ""))
        if text and not look.is_colour_code(column, text):
            shown[role].append((column, text))

    def joined(role: Role, separator: str) -> str:
        return separator.join(text for _, text in shown[role])

    costs = shown["cost"]
    # Where cards are paid for in several ways, a bare number would not say in which.
    ways = [column for column in look.columns("cost") if column in card.cells]
    if len(costs) == 1 == len(ways) and _fits_a_corner(costs[0][1], icons):
        costs = [("", costs[0][1])]
    numbers, number = shown["number"], ("", "")
    if numbers and _fits_a_corner(numbers[0][1], icons, most_icons=1):
        label, value = numbers.pop(0)
        number = "" if plain(label) in _BARE_NUMBERS else label, value
    picture = art.front(card, look.columns("art"))
    face = PrintedFace(
        title=joined("title", " ") or tidied(filled.name),
        costs=tuple(costs),
        kind=joined("type", " · "),
        text=joined("text", "\n"),
        flavour=joined("flavour", "\n"),
        facts=(*numbers, *shown["fact"]),
        number=number,
        art=picture.key if picture else "",
        colour=look.colours.get(look.category(card)) or look.colours[""],
        layout=look.layout,
        size=look.size,
    )
    return replace(face, icons=icons.found_in(face.words))


def as_first_printed(face: PrintedFace, card: Card, look: Look) -> PrintedFace:
    """What release 0.1 made of the same card, given here with its parameters filled in."""

    def labelled(*roles: Role) -> tuple[tuple[str, str], ...]:
        cells = (
            (c, tidied(card.cells.get(c, ""))) for c, its in look.roles.items() if its in roles
        )
        return tuple((column, text) for column, text in cells if text)

    costs = labelled("cost") if len(face.coin) > _LONGEST_IN_CORNER else face.costs
    facts = labelled("number", "fact")
    return replace(face, costs=costs, facts=facts, number=("", ""), icons=(), is_old=True)


def _fits_a_corner(text: str, icons: IconSet, most_icons: int = _MOST_ICONS_IN_CORNER) -> bool:
    runs = runs_of(text, icons.found_in(text))
    letters = "".join(run.text.strip() for run in runs if not run.icon)
    return len(letters) <= _LONGEST_IN_CORNER and sum(bool(r.icon) for r in runs) <= most_icons


def tidied(text: str) -> str:
    """Without the differences of spacing that no print would show."""
    lines = (" ".join(line.split()) for line in _LINE_BREAK.sub("\n", text).split("\n"))
    return "\n".join(filter(None, lines))
