"""Bringing a spreadsheet's changes in without losing those made here since the last import."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from designlab.designs.cards.fields import NAME, QUANTITY, card_from, field, headers, stamp
from designlab.designs.content import Card, CardList

Side = Literal["here", "file"]


class Conflict(Struct, frozen=True):
    id: str
    card: str
    # Empty when one side removed the card and the other changed it.
    column: str
    here: str
    file: str
    answer: Side | None


class CopyBack(Struct, frozen=True):
    """Something that the spreadsheet lacks. `text` is the value for the cell, if it is one."""

    card: str
    advice: str
    text: str = ""


class Merge:
    """Three lists whose cards share keys: as last imported, as it is here, and the file's."""

    def __init__(
        self, last: CardList, here: CardList, file: CardList, answer: Callable[[str], Side | None]
    ) -> None:
        self._answer = answer
        self._compared = tuple(dict.fromkeys((*headers(file), *here.columns)))
        self.conflicts: list[Conflict] = []
        was, mine, theirs = ({card.key: card for card in one.cards} for one in (last, here, file))
        merged = (self._card(was.get(k), mine.get(k), theirs.get(k)) for k in _order(here, file))
        cards = [card for card in merged if card]
        columns = tuple(c for c in self._compared[2:] if _stays(c, last, here, file, cards))
        cards = [replace(card, cells={c: field(card, c) for c in columns}) for card in cards]
        self.merged = replace(here, columns=columns, cards=tuple(cards))

    def _card(self, last: Card | None, here: Card | None, file: Card | None) -> Card | None:
        if here and file:
            fields = {header: self._field(last, here, file, header) for header in self._compared}
            return card_from(here.key, fields)
        left = here or file
        if not last or not left:
            return left
        changed = [h for h in self._compared if field(left, h) != field(last, h)]
        # A column that is new in the file changes every card, and is no reason to bring one back.
        if not any(here or h in last.cells or h in (NAME, QUANTITY) for h in changed):
            return None
        change = f"Changed: {', '.join(changed)}"
        sides = (change, "Removed") if here else ("Removed", change)
        return file if self._ask(left, "", *sides) == "file" else here

    def _field(self, last: Card | None, here: Card, file: Card, header: str) -> str:
        mine, theirs = field(here, header), field(file, header)
        was = field(last, header) if last else ""
        if mine in (theirs, was):
            return theirs
        if theirs == was:
            return mine
        return theirs if self._ask(here, header, mine, theirs) == "file" else mine

    def _ask(self, card: Card, column: str, here: str, file: str) -> Side | None:
        # The values are part of the id, so that an answer never outlives what it was about.
        conflict_id = stamp([card.key, column, here, file])
        answer = self._answer(conflict_id)
        self.conflicts.append(Conflict(conflict_id, card.name, column, here, file, answer))
        return answer


def _order(here: CardList, file: CardList) -> list[str]:
    return list(dict.fromkeys(card.key for card in (*file.cards, *here.cards)))


def _stays(column: str, last: CardList, here: CardList, file: CardList, cards: list[Card]) -> bool:
    was_dropped = column in last.columns and not (column in here.columns and column in file.columns)
    return not was_dropped or any(field(card, column) for card in cards)


def to_copy_back(merged: CardList, file: CardList) -> list[CopyBack]:
    """What would make the spreadsheet agree with the list."""
    rows = {card.key: card for card in file.cards}
    advice = [
        CopyBack("", f"Add the column “{c}”") for c in merged.columns if c not in file.columns
    ]
    advice += [
        CopyBack("", f"Delete the column “{c}”") for c in file.columns if c not in merged.columns
    ]
    for card in merged.cards:
        if row := rows.pop(card.key, None):
            changed = (
                (h, field(card, h)) for h in headers(merged) if field(card, h) != field(row, h)
            )
            advice += [
                CopyBack(row.name, f"Set {header} to" if text else f"Clear {header}", text)
                for header, text in changed
            ]
        else:
            advice.append(CopyBack(card.name, "Add this card"))
    return advice + [CopyBack(row.name, "Delete this card") for row in rows.values()]
