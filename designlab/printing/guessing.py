"""A look for a list that nobody has set up.

Guesses only ever add to the look of the version before, so that a new column or category leaves
the other cards' faces as they were.
"""

import re
from collections import Counter
from collections.abc import Container

from msgspec.structs import replace
from PIL import ImageColor

from designlab.designs.cards import faces
from designlab.designs.cards.art import art_columns
from designlab.designs.content import CardList
from designlab.formats.mapping.header_words import plain, words
from designlab.printing.looks import COLOUR_HEADERS, ListLook, Look, Role

# Dark enough to carry white text.
PALETTE = (
    *("#3d5a80", "#a4372f", "#2f7a4f", "#b0601a", "#6b4a9b", "#1f7a85"),
    *("#a03e74", "#6f7020", "#70503a", "#2d63c8", "#4f5560", "#c4502f"),
)
NAMED_COLOURS = {
    **dict.fromkeys(["red", "♥", "♦", "hearts", "diamonds"], "#b3261e"),
    **dict.fromkeys(["black", "♠", "♣", "spades", "clubs"], "#26262b"),
    **dict.fromkeys(["grey", "gray"], "#6b7078"),
    **{"blue": "#2d63c8", "green": "#2f7a4f", "yellow": "#f0c52e", "orange": "#d9701a"},
    **{"purple": "#6b4a9b", "pink": "#e58bb4", "brown": "#70503a", "white": "#e9e6df"},
}
MOST_CATEGORIES = 40
_HEX = re.compile(r"#[0-9a-f]{6}")
_FIGURE = re.compile(r"[-+−]?[\d.,/]+\W?|\S{1,2}")
_FLAVOUR = {*faces.FLAVOUR, "snark", "fluff", "story", "tagline"}
_TEXT = {*faces.TEXT, "desc", "effects", "abilities", "texto", "effet", "efecto", "effekt", "body"}
_PRIVATE = {*faces.NOT_SHOWN, "#", "note", "designernotes", "devnotes", "todo", "source", "status"}
# Best first.
_MAIN_NUMBERS = ("value", "rank", "number", "victorypoints", "vp", "vps", "points", "pts", "score")
_NUMBER = re.compile(r"[-+−]?\d{1,3}")


def first_look(card_list: CardList, place: int) -> Look:
    headers = {plain(column) for column in card_list.columns}
    layout = "corners" if "suit" in headers else "classic"
    return Look(layout, colours={"": PALETTE[place % len(PALETTE)]})


def extended(
    look: ListLook, card_list: CardList, new: Container[str], *, is_old: bool = False
) -> ListLook:
    """With a role for each column that holds anything, and a colour for each category.

    The `new` columns are those that were added to a list that had cards already.
    """
    roles = dict(look.roles)
    for column in sorted(card_list.columns, key=_rank_as_type):
        if column not in roles and (cells := _filled(card_list, column)):
            taken = {roles.get(other) for other in card_list.columns}
            roles[column] = _guess_role(column, cells, card_list, taken, column not in new)
    if (main := _main_number(roles, card_list)) and main not in look.roles:
        roles[main] = "number"
    look = replace(look, roles=roles)
    if look.colour_by is None or look.colour_by not in ("", *card_list.columns):
        look = replace(look, colour_by=_guess_colour_column(look, card_list) or look.colour_by)
    return with_colours(look, card_list, is_old=is_old)


def with_colours(look: ListLook, card_list: CardList, *, is_old: bool = False) -> ListLook:
    """Release 0.1 knew only the `NAMED_COLOURS`, and an old box still has what it chose."""
    # A type such as Snow or Linen is not asking to be nearly white.
    knows_all = not is_old and plain(look.colour_by or "") in COLOUR_HEADERS
    colours = {"": PALETTE[0]} | look.colours
    for category in categories(look, card_list):
        if category not in colours:
            used = Counter(colours.values())
            named = category if _HEX.fullmatch(category) else NAMED_COLOURS.get(category)
            if knows_all and not named:
                named = _css_colour(category)
            colours[category] = named or min(PALETTE, key=used.__getitem__)
    return replace(look, colours=colours)


def categories(look: Look, card_list: CardList) -> dict[str, str]:
    """Each with its spelling in the list."""
    found: dict[str, str] = {}
    for card in card_list.cards if look.colour_by else ():
        if category := look.category(card):
            found.setdefault(category, card.cells[look.colour_by or ""])
    return found


def sounds_private(column: str) -> bool:
    return plain(column) in _PRIVATE


def _css_colour(category: str) -> str | None:
    """Such as navy, light blue or #f80."""
    name = category.replace(" ", "").replace("-", "")
    if name in ImageColor.colormap or re.fullmatch("#[0-9a-f]{3}", name):
        return "#" + bytes(ImageColor.getrgb(name)).hex()
    return None


def _guess_role(
    column: str, cells: list[str], card_list: CardList, taken: set[Role | None], is_first: bool
) -> Role:
    header, parts = plain(column), set(words(column))
    are_figures = all(_FIGURE.fullmatch(cell) for cell in cells)
    length = sum(map(len, cells)) / len(cells)
    are_symbols = are_figures and not any(character.isalnum() for character in "".join(cells))
    if column in art_columns(card_list):
        return "fact" if are_symbols else "art"
    if sounds_private(column) or all(_HEX.fullmatch(cell.lower()) for cell in cells):
        return "hidden"
    is_corner = header in ("rank", "value") and "suit" in map(plain, card_list.columns)
    if is_corner or parts.intersection(faces.COST):
        return "cost"
    if header in _FLAVOUR or parts & {"flavor", "flavour"}:
        return "flavour"
    if header in _TEXT or (parts & _TEXT and length > 20):
        return "text"
    is_type = header in faces.KIND or (parts.intersection(faces.KIND) and not are_figures)
    if is_type and "type" not in taken:
        return "type"
    if not is_first and not are_figures and _only_sorts(cells, card_list):
        return "hidden"
    has_text = "text" in taken or _TEXT.intersection(map(plain, card_list.columns))
    return "text" if length > 30 and not has_text else "fact"


def _main_number(roles: dict[str, Role], card_list: CardList) -> str:
    """Of two such as Attack and Health, neither is."""

    def holds_numbers(column: str) -> bool:
        cells = _filled(card_list, column)
        numbers = sum(bool(_NUMBER.fullmatch(cell) or "{{" in cell) for cell in cells)
        return 2 * numbers > len(cells)

    if "number" in map(roles.get, card_list.columns):
        return ""
    columns = [c for c in card_list.columns if roles.get(c) == "fact" and holds_numbers(c)]
    named = (column for name in _MAIN_NUMBERS for column in columns if plain(column) == name)
    is_alone = len(columns) == 1 and 2 * len(_filled(card_list, columns[0])) > len(card_list.cards)
    return next(named, columns[0] if is_alone else "")


def _only_sorts(cells: list[str], card_list: CardList) -> bool:
    """Such a column, added later, is more likely bookkeeping than worth reprinting a deck for."""
    return 2 * len(cells) > len(card_list.cards) and 4 * len(set(cells)) <= len(cells)


def _guess_colour_column(look: Look, card_list: CardList) -> str | None:
    named = [column for column in card_list.columns if plain(column) in COLOUR_HEADERS]
    for column in (*named, *look.columns("type")):
        if 0 < len(set(_filled(card_list, column))) <= MOST_CATEGORIES:
            return column
    return None


def _rank_as_type(column: str) -> int:
    header = plain(column)
    return faces.KIND.index(header) if header in faces.KIND else len(faces.KIND)


def _filled(card_list: CardList, column: str) -> list[str]:
    return [cell for card in card_list.cards if (cell := card.cells.get(column, "").strip())]
