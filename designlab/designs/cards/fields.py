"""A card as a row of text, in which the name and the quantity are columns like any other."""

import hashlib
import unicodedata

import msgspec

from designlab.designs.content import Card, CardList
from designlab.formats.cards.vocabulary import OUR_HEADERS

NAME, QUANTITY = OUR_HEADERS


def headers(card_list: CardList) -> tuple[str, ...]:
    return (NAME, QUANTITY, *card_list.columns)


def field(card: Card, header: str) -> str:
    if header == NAME:
        return card.name
    return str(card.quantity) if header == QUANTITY else card.cells.get(header, "")


def card_from(key: str, fields: dict[str, str]) -> Card:
    cells = {header: text for header, text in fields.items() if header not in (NAME, QUANTITY)}
    return Card(key, fields[NAME], int(fields[QUANTITY]), cells)


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("’", "'").split())


def stamp(value: object) -> str:
    """Changes whenever the value does. A page sends it back to show what it was looking at."""
    return hashlib.blake2s(msgspec.json.encode(value), digest_size=8).hexdigest()
