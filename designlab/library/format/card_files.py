"""A card list as CSV. Unlike an import from a spreadsheet, nothing here is guessed or tidied."""

import csv
import io

from designlab import limits
from designlab.designs.content import Card, CardList
from designlab.designs.matching import Pairs, pair_equal
from designlab.errors import Refusal
from designlab.formats.spreadsheets.writing import FORMULA, write_csv
from designlab.library.format.entries import Misread, decoded
from designlab.library.format.keys import inherited_keys

FIRST_COLUMNS = ["Name", "Quantity"]
KEY_COLUMN = "(key)"


def write_cards(cards: CardList) -> bytes:
    rows: list[list[str | int]] = [[*FIRST_COLUMNS, *cards.columns, KEY_COLUMN]]
    for card in cards.cards:
        cells = (card.cells.get(column, "") for column in cards.columns)
        rows.append([card.name, card.quantity, *cells, card.key])
    return write_csv(rows)


def read_cards(path: str, data: bytes, before: CardList, seed: str) -> CardList:
    text = decoded(path, data)
    try:
        columns, rows = _table(text)
        keys = _keys([row[0] for row in rows], [row[-1] for row in rows], before, seed)
    except Refusal as refusal:
        raise Misread(f"{path}: {refusal}") from refusal
    except csv.Error as error:
        raise Misread(f"{path}: it is not valid CSV ({error}).") from error
    cards = tuple(
        Card(key, name, int(quantity or 1), dict(zip(columns, cells, strict=True)))
        for key, (name, quantity, *cells, _) in zip(keys, rows, strict=True)
    )
    return CardList(before.key, before.name, tuple(columns), cards)


def _table(text: str) -> tuple[list[str], list[list[str]]]:
    """The designer's own columns, and rows that each end with a key or a blank."""
    reader = csv.reader(io.StringIO(text, newline=""), strict=True)
    header = list(map(_unguarded, next(reader, [])))
    if header[:2] != FIRST_COLUMNS:
        raise Refusal("its first line must begin with Name,Quantity.")
    columns = header[2:-1] if header[-1] == KEY_COLUMN else header[2:]
    if len(set(columns)) < len(columns):
        raise Refusal("two columns have the same heading.")
    rows: list[list[str]] = []
    for row in filter(any, reader):
        if len(rows) == limits.CARD_ROWS or len(columns) > limits.CARD_COLUMNS:
            raise Refusal(
                f"a list has at most {limits.CARD_ROWS:,} rows and {limits.CARD_COLUMNS} columns."
            )
        if len(row) > len(header):
            raise Refusal(f"line {reader.line_num} has too many cells. Quote any with a comma.")
        row = [*map(_unguarded, row), *[""] * (len(columns) + 3 - len(row))]
        if row[1] and not _is_quantity(row[1]):
            raise Refusal(
                f"the quantity on line {reader.line_num} must be a whole number "
                f"from 0 to {limits.CARD_QUANTITY:,}."
            )
        rows.append(row)
    return columns, rows


def _keys(names: list[str], given: list[str], before: CardList, seed: str) -> tuple[str, ...]:
    taken = set(given)
    pairs: Pairs = {}
    pair_equal(
        [None if card.key in taken else card.name for card in before.cards],
        [None if key else name for name, key in zip(names, given, strict=True)],
        pairs,
    )
    kept = [before.cards[pairs[i]].key if i in pairs else key for i, key in enumerate(given)]
    return inherited_keys(kept, seed)


def _is_quantity(text: str) -> bool:
    return text.isdecimal() and len(text) < 10 and int(text) <= limits.CARD_QUANTITY


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:].lstrip()) else cell
