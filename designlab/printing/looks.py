"""How a list's rows become faces."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from designlab.designs.cards.art import Matcher
from designlab.designs.content import Card, Parameter
from designlab.designs.rules.placeholders import fill_card
from designlab.printing.typeset.cards import LAYOUTS, PrintedFace
from designlab.printing.typeset.sizes import CARD_SIZES

Role = Literal["title", "cost", "type", "text", "flavour", "art", "fact", "hidden"]
ROLES: dict[Role, str] = {
    "title": "Title",
    "cost": "Cost",
    "type": "Type",
    "text": "Text",
    "flavour": "Flavour text",
    "art": "Art’s file name",
    "fact": "Labelled value",
    "hidden": "Not printed",
}
Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
# Card tools spell a line break as \n or <br>.
_LINE_BREAK = re.compile(r"\\n|<br\s*/?>|\r\n?", re.IGNORECASE)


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


def face_of(card: Card, look: Look, parameters: tuple[Parameter, ...], art: Matcher) -> PrintedFace:
    filled = fill_card(card, parameters)
    shown: dict[Role, list[tuple[str, str]]] = {role: [] for role in ROLES}
    # In the look's order, so that moving a column in the spreadsheet changes no face.
    for column, role in look.roles.items():
        if text := _tidied(filled.cells.get(column, "")):
            shown[role].append((column, text))

    def joined(role: Role, separator: str) -> str:
        return separator.join(text for _, text in shown[role])

    costs = shown["cost"]
    # Where cards are paid for in several ways, a bare number would not say in which.
    ways = [column for column in look.columns("cost") if column in card.cells]
    if len(costs) == 1 == len(ways) and len(costs[0][1]) <= 3:
        costs = [("", costs[0][1])]
    picture = art.front(card, look.columns("art"))
    return PrintedFace(
        title=joined("title", " ") or _tidied(filled.name),
        costs=tuple(costs),
        kind=joined("type", " · "),
        text=joined("text", "\n"),
        flavour=joined("flavour", "\n"),
        facts=tuple(shown["fact"]),
        art=picture.key if picture else "",
        colour=look.colours.get(look.category(card)) or look.colours[""],
        layout=look.layout,
        size=look.size,
    )


def _tidied(text: str) -> str:
    """Without the differences of spacing that no print would show."""
    lines = (" ".join(line.split()) for line in _LINE_BREAK.sub("\n", text).split("\n"))
    return "\n".join(filter(None, lines))
