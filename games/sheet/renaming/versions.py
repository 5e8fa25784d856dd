"""A version's parameters and card lists as they will be after a renaming."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from games.engine import Card
from games.sheet.checker import Materials
from games.sheet.checker.checked import Meaning
from games.sheet.language.formulas import Name
from games.sheet.language.mistakes import Cell

T = TypeVar("T")


def renamed_materials(
    materials: Materials, meaning: Meaning, new_name: str, cells: Mapping[Cell, str]
) -> Materials:
    texts = {(cell.list_name, cell.card_key, cell.column): text for cell, text in cells.items()}

    def rekeyed(kind: str, by_name: Mapping[str, T]) -> dict[str, T]:
        return {
            new_name if (kind, Name(name).key) == meaning[:2] else name: value
            for name, value in by_name.items()
        }

    def changed(list_name: str, card: Card) -> Card:
        row = {
            title: texts.get((list_name, card.key, title), text)
            for title, text in card.cells.items()
        }
        return replace(card, cells=rekeyed("column", row))

    lists = {
        name: [changed(name, card) for card in cards] for name, cards in materials.lists.items()
    }
    return Materials(rekeyed("parameter", materials.parameters), rekeyed("list", lists))
