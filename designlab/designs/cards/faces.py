"""What a card shows on its face, guessed from its list's headers."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from designlab.designs.cards.art import Matcher, art_columns
from designlab.designs.cards.fields import folded
from designlab.designs.content import Art, Card, CardList
from designlab.formats.cards.columns import FILE_NAME
from designlab.formats.cards.vocabulary import IDS
from designlab.formats.mapping.header_words import plain, words

COST = ("cost", "price", "mana", "energy", "kosten", "cout", "coste")
KIND = ("type", "cardtype", "category", "kind", "suit", "faction", "class", "typ", "tipo", "tags")
TEXT = ("text", "cardtext", "effect", "rules", "rulestext", "ability", "description", "texte")
FLAVOUR = ("flavor", "flavour", "flavortext", "flavourtext", "quote", "lore")
NOT_SHOWN = {*IDS, "art", "image", "img", "icon", "file", "notes", "comment", "comments"}
# Far enough apart round the colour wheel that neighbours in a list differ.
HUE_STEP = 137


class Layout(NamedTuple):
    """The column for each part of a face. Empty where the list has none."""

    cost: str
    kind: str
    text: str
    flavour: str


class Face(NamedTuple):
    card: Card
    cost: str
    kind: str
    text: str
    flavour: str
    facts: list[tuple[str, str]]
    hue: int
    # The key of its picture, if it has one.
    art: str


def guess_layout(card_list: CardList) -> Layout:
    columns = {plain(column): column for column in reversed(card_list.columns)}
    parts = (COST, KIND, TEXT, FLAVOUR)
    return Layout(*(next((columns[n] for n in names if n in columns), "") for names in parts))


def faces_of(
    card_list: CardList, cards: Iterable[Card], art: Sequence[Art] = (), code: Collection[str] = ()
) -> list[Face]:
    """The columns of `code`, which the sheet runs, show only for want of a text."""
    matcher, file_columns = Matcher(art), art_columns(card_list)
    worded = replace(card_list, columns=tuple(c for c in card_list.columns if c not in code))
    text_column = guess_layout(worded).text
    if any(card.cells.get(text_column) for card in card_list.cards):
        card_list = worded
    layout = guess_layout(card_list)
    others = [c for c in card_list.columns if c not in layout and NOT_SHOWN.isdisjoint(words(c))]
    kinds = dict.fromkeys(folded(card.cells.get(layout.kind, "")) for card in card_list.cards)
    hues = {kind: (230 + place * HUE_STEP) % 360 for place, kind in enumerate(kinds)}
    faces = []
    for card in cards:
        cost, kind, text, flavour = (card.cells.get(column, "") for column in layout)
        cells = ((column, card.cells.get(column, "")) for column in others)
        facts = [(column, cell) for column, cell in cells if cell and not FILE_NAME.fullmatch(cell)]
        if len(cost) > 4:
            cost, facts = "", [(layout.cost, cost), *facts]
        # Card tools spell a line break as \n or <br>.
        text = text.replace("\\n", "\n").replace("<br>", "\n")
        picture = matcher.front(card, file_columns)
        key = picture.key if picture else ""
        faces.append(Face(card, cost, kind, text, flavour, facts, hues[folded(kind)], key))
    return faces
