"""The headers that say which part of a card a column is."""

from typing import NamedTuple

from designlab.designs.content import CardList
from designlab.formats.cards.vocabulary import IDS
from designlab.formats.mapping.header_words import plain

COST = ("cost", "price", "mana", "energy", "kosten", "cout", "coste")
KIND = ("type", "cardtype", "category", "kind", "suit", "faction", "class", "typ", "tipo", "tags")
TEXT = ("text", "cardtext", "effect", "rules", "rulestext", "ability", "description", "texte")
FLAVOUR = ("flavor", "flavour", "flavortext", "flavourtext", "quote", "lore")
NOT_SHOWN = {*IDS, "art", "image", "img", "icon", "file", "notes", "comment", "comments"}


class Layout(NamedTuple):
    """The column for each part of a face. Empty where the list has none."""

    cost: str
    kind: str
    text: str
    flavour: str


def guess_layout(card_list: CardList) -> Layout:
    columns = {plain(column): column for column in reversed(card_list.columns)}
    parts = (COST, KIND, TEXT, FLAVOUR)
    return Layout(*(next((columns[n] for n in names if n in columns), "") for names in parts))
