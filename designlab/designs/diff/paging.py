"""A long diff cut into pages, each a diff of its own."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from designlab.designs.diff.content import Diff

ROWS_A_PAGE = 200
# A row with more text, or more cells, counts as several.
_CHARACTERS_A_ROW = 500
_CHARACTERS_A_CELL = 60


class _Row(NamedTuple):
    part: str
    # For a passage or a card: the place of its section or list in the diff, and the field there.
    holder: int
    field: str
    item: Any
    characters: int = 0


class Pages:
    """Numbered from 0. Only the page that is asked for is put together."""

    def __init__(self, diff: Diff) -> None:
        self._diff = diff
        self._pages: list[list[_Row]] = [[]]
        room = ROWS_A_PAGE
        for row in _rows(diff):
            size = 1 + row.characters // _CHARACTERS_A_ROW
            if size > room and self._pages[-1]:
                self._pages.append([])
                room = ROWS_A_PAGE
            self._pages[-1].append(row)
            room -= size

    def __len__(self) -> int:
        return len(self._pages)

    def __getitem__(self, index: int) -> Diff:
        rows = self._pages[index]
        plain = {
            part: tuple(row.item for row in rows if row.part == part)
            for part in ("parameters", "sheet", "art")
        }
        return replace(
            self._diff,
            rules=self._holders(rows, "rules", ("passages",)),
            cards=self._holders(rows, "cards", ("added", "removed", "changed")),
            referee=None if index else self._diff.referee,
            **plain,
        )

    def _holders(self, rows: list[_Row], part: str, fields: tuple[str, ...]) -> tuple[Any, ...]:
        held: dict[int, list[_Row]] = defaultdict(list)
        for row in rows:
            if row.part == part:
                held[row.holder].append(row)
        return tuple(
            replace(
                getattr(self._diff, part)[holder],
                **{field: tuple(r.item for r in own if r.field == field) for field in fields},
            )
            for holder, own in held.items()
        )


def _rows(diff: Diff) -> Iterator[_Row]:
    """In the order that they are shown. A section or list with no rows still has its heading."""
    yield from (_Row("parameters", 0, "", change) for change in diff.parameters)
    for place, section in enumerate(diff.rules):
        if not section.passages:
            yield _Row("rules", place, "", None)
        for passage in section.passages:
            size = _size([run.text for cell in passage.cells for run in cell])
            yield _Row("rules", place, "passages", passage, size)
    for place, cards in enumerate(diff.cards):
        if not (cards.added or cards.removed or cards.changed):
            yield _Row("cards", place, "", None)
        for field in ("added", "removed"):
            for card in getattr(cards, field):
                yield _Row("cards", place, field, card, _size([*filter(None, card.cells.values())]))
        for change in cards.changed:
            size = _size([cell.before + cell.after for cell in change.cells])
            yield _Row("cards", place, "changed", change, size)
    yield from (_Row("sheet", 0, "", c, _CHARACTERS_A_ROW * len(c.lines) // 2) for c in diff.sheet)
    yield from (_Row("art", 0, "", name) for name in diff.art)


def _size(cells: list[str]) -> int:
    return sum(map(len, cells)) + _CHARACTERS_A_CELL * len(cells)
