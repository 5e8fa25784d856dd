"""A saved object, as Tabletop Simulator's knowledge base describes the format."""

from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from designlab.printing.typeset.cards import PrintedCard


class ImageGrid(NamedTuple):
    cards: Sequence[PrintedCard]
    columns: int
    rows: int
    face_address: str
    back_address: str


def saved_object(title: str, piles: Sequence[tuple[str, Sequence[ImageGrid]]]) -> dict[str, Any]:
    # Numbers run on from pile to pile, so that cards keep their faces when piles are mixed.
    numbers = count(1)
    objects = [
        _pile(name, {next(numbers): sheet for sheet in sheets}, place)
        for place, (name, sheets) in enumerate(piles)
    ]
    return {"SaveName": title, "ObjectStates": objects}


def _pile(name: str, sheets: dict[int, ImageGrid], place: int) -> dict[str, Any]:
    cards = [
        {
            "Name": "Card",
            "CardID": number * 100 + cell,
            "Nickname": card.plain_name,
            "Description": card.face.text,
            "Transform": _face_down(place),
        }
        for number, sheet in sheets.items()
        for cell, card in enumerate(sheet.cards)
        for _ in range(card.copies)
    ]
    images = {"CustomDeck": {str(number): _images(sheet) for number, sheet in sheets.items()}}
    if len(cards) == 1:
        return cards[0] | images
    return {
        "Name": "DeckCustom",
        "Nickname": name,
        "Transform": _face_down(place),
        "DeckIDs": [card["CardID"] for card in cards],
        "ContainedObjects": cards,
    } | images


def _images(sheet: ImageGrid) -> dict[str, Any]:
    return {
        "FaceURL": sheet.face_address,
        "BackURL": sheet.back_address,
        "NumWidth": sheet.columns,
        "NumHeight": sheet.rows,
        "BackIsHidden": True,
        "UniqueBack": False,
    }


def _face_down(place: int) -> dict[str, float]:
    position = {"posX": 3.0 * place, "posY": 1.0, "posZ": 0.0}
    rotation = {"rotX": 0.0, "rotY": 180.0, "rotZ": 180.0}
    return position | rotation | {"scaleX": 1.0, "scaleY": 1.0, "scaleZ": 1.0}
