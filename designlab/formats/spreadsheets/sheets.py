"""What every kind of table is read into: sheets of text, as a spreadsheet would display it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.text import trimmed

# Titles, headers and totals come on top of the rows that the limit counts.
MOST_ROWS = limits.CARD_ROWS + 100
TOO_MANY_ROWS = f"A table can have at most {limits.CARD_ROWS:,} rows."
TOO_MANY_COLUMNS = f"A table can have at most {limits.CARD_COLUMNS} columns."


class Row(Struct, frozen=True):
    # As the spreadsheet numbers it, from 1.
    number: int
    cells: tuple[str, ...]
    # A date shown as "3-Aug" hides its year, so workbooks also give it in ISO form, by column.
    dates: dict[int, str] = {}
    # How many columns a cell is merged across, by its first.
    spans: dict[int, int] = {}
    # Only Markdown says which rows are headers.
    is_header: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Worksheet(Struct, frozen=True):
    """Empty rows are left out, cells are trimmed, and all rows are equally long."""

    # Empty unless it comes from a workbook.
    name: str
    rows: tuple[Row, ...]
    hidden: bool = False
    notices: tuple[str, ...] = ()
    # A pasted list has a quantity of 1 wherever it gave none.
    is_a_list: bool = False

    @property
    def width(self) -> int:
        return len(self.rows[0].cells) if self.rows else 0

    @property
    def is_made_up(self) -> bool:
        """Whether it is a list or records that were put into columns, under a header numbered 0."""
        return self.rows[0].number == 0


class Workbook(Struct, frozen=True):
    sheets: tuple[Worksheet, ...]
    notices: tuple[str, ...] = ()
    # From an XLSX file's properties, which outlast renaming it and saving it again.
    keywords: str = ""


class Allowance:
    """Repeats, merges and shared text let a tiny file describe any amount of cells and text."""

    def __init__(self) -> None:
        self._cells = self._characters = 0

    def tidied(self, rows: Iterable[Row]) -> tuple[Row, ...]:
        before = self._cells
        tidy = tidy_rows(map(self._counted, rows))
        # Short rows are now as wide as the widest.
        self.spend(max(0, sum(len(row.cells) for row in tidy) - (self._cells - before)))
        return tidy

    def _counted(self, row: Row) -> Row:
        # An empty row takes as long to pass over as a few cells.
        self.spend(max(len(row.cells), 4), sum(map(len, row.cells)))
        return row

    def spend(self, cells: int, characters: int = 0) -> None:
        self._cells += cells
        self._characters += characters
        if self._cells > limits.WORKBOOK_CELLS:
            raise Refusal(f"A file can have at most {limits.WORKBOOK_CELLS:,} cells.")
        if self._characters > limits.WORKBOOK_CHARACTERS:
            raise Refusal(f"A file can have at most {limits.WORKBOOK_CHARACTERS:,} characters.")


def tidy_rows(rows: Iterable[Row]) -> tuple[Row, ...]:
    """Rows in the shape that a Sheet promises. Stops reading as soon as a limit is passed."""
    kept = []
    for row in rows:
        cells = [trimmed(cell).strip("\ufeff\u200b") for cell in row.cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append(replace(row, cells=tuple(cells)))
        if len(cells) > limits.CARD_COLUMNS:
            raise Refusal(f"{TOO_MANY_COLUMNS} Row {row.number} has {len(cells):,}.")
        if len(kept) > MOST_ROWS:
            raise Refusal(TOO_MANY_ROWS)
    width = max((len(row.cells) for row in kept), default=0)
    return tuple(replace(row, cells=row.cells + ("",) * (width - len(row.cells))) for row in kept)


def column_letter(index: int) -> str:
    """A for column 0, AA for column 26."""
    earlier, last = divmod(index, 26)
    return (column_letter(earlier - 1) if earlier else "") + chr(ord("A") + last)


def some_of(items: Sequence[object], most: int = 6) -> str:
    """Items listed for a notice: "3, 4 and 9", or "3, 4 and 17 more"."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


def rows_named(numbers: Sequence[int]) -> str:
    return f"row{'s' if len(numbers) > 1 else ''} {some_of(numbers)}"


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"
