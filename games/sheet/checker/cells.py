"""Finding the cells that `do` and `result` can reach."""

from collections.abc import Iterator

from games.sheet.checker import names
from games.sheet.checker.checked import RowKey
from games.sheet.checker.scope import Scope
from games.sheet.checker.terms import Term
from games.sheet.language.formulas import Name
from games.sheet.language.mistakes import Cell


def cells_of(
    scope: Scope, this: Term, column: Name, use: str
) -> Iterator[tuple[str, Cell, list[RowKey]]]:
    """Each text that has not yet been read for this use, its first cell, and all its rows.

    Only lists whose cards can come here count: another may have the same column in prose.
    """
    reading, materials = scope.reading, scope.reading.checked.materials
    term = names.possession(scope, this, column)
    if term.op == "part" and not any(isinstance(route, str) for route in term.value.values()):
        scope.refuse(column, f"“{column.text}” is not a column of a card list.")
    for list_name in sorted({sort.of for sort in this.kind if sort.of and not sort.depth}):
        title = materials.columns[list_name].get(column.key)
        if title is None or (use, list_name, column.key) in reading.columns_read:
            continue
        reading.columns_read.add((use, list_name, column.key))
        found: dict[str, list[Cell]] = {}
        for card in materials.cards(list_name):
            if (text := materials.cell(list_name, card, column.key)).strip():
                found.setdefault(text, []).append(Cell(list_name, card.key, card.name, title))
        for text, cells in found.items():
            reading.twins[cells[0]] = cells
            yield text, cells[0], [(list_name, cell.card_key) for cell in cells]
