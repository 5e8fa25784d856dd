"""Telling cards from the headings, totals and notes among them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.cards import vocabulary
from designlab.formats.cards.choices import SheetChoices
from designlab.formats.cards.columns import read_quantity
from designlab.formats.mapping import MappingQuestion
from designlab.formats.mapping.header_words import plain
from designlab.formats.spreadsheets import HeadedRows, Row
from designlab.formats.spreadsheets.fillers import heads_a_legend, holds_only_types, names_a_total
from designlab.formats.spreadsheets.headers import NUMBER
from designlab.formats.spreadsheets.sheets import TOO_MANY_ROWS, quoted, rows_named, some_of

UNNAMED = "Unnamed card"
DIVIDER = re.compile(r"[-–—=_*:~⸻\s]+")
DECORATED = re.compile(r"(#|//|--|==|\*\*|—).*|\[.*\]|.*:|.*\(\d+ (cards?|rows?)\)", re.DOTALL)
WORD = re.compile(r"[^\W\d]{3}|[^\W\x00-\xff]")
FORMULA_ERROR = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!|ERROR!)")
DEFINITION = re.compile(r"\S{1,12} ?= ?\S.*")
SIZE_OF_THE_DECK = re.compile(r"(?i)\b(?:deck|cards|count|totals?)\b")
# Beyond this many, notices of one kind are summed up in one.
LISTED_NOTICES = 8


class ReadCard(Struct, frozen=True):
    row: int
    name: str
    quantity: int
    cells: dict[str, str]
    # False where 1 was only assumed.
    has_quantity: bool = True


class DoubtfulRow(Struct, frozen=True):
    number: int
    text: str
    # Completes "Row 7 …".
    doubt: str
    is_card: bool
    is_card_by_guess: bool


class CardRows:
    """The cards of one table, once its name and quantity columns are known."""

    def __init__(
        self,
        table: HeadedRows,
        name: int,
        quantity: int | None,
        chosen: SheetChoices,
        *,
        is_a_list: bool,
    ) -> None:
        self._is_a_list = is_a_list
        self._table, self._name, self._quantity, self._chosen = table, name, quantity, chosen
        self._cell_columns = _cell_columns(table, name, quantity)
        self._names_are_capitals = _mostly([value.isupper() for value in table.values(name)])
        self._rows_are_fuller = _mostly([len(row.filled) > 1 for row in table.rows])
        self._legend = self._under_legend_headings() if is_a_list else self._in_legends()
        self._sections = _section_rows(table)
        self._blank: list[Row] = []
        self._unclear: list[Row] = []
        self.columns = tuple(self._cell_columns.values())
        self.cards: list[ReadCard] = []
        self.doubtful: list[DoubtfulRow] = []
        self._copies = self._copies_since_total = 0
        # By a short cell's text, the cards that have it and their copies.
        self._alike: dict[str, tuple[int, int]] = {}
        for row in table.rows:
            if self._is_card(row):
                self._add(row)

    def _under_legend_headings(self) -> set[int]:
        if self._table.headers[-1] != "category":
            return set()
        rows = self._table.rows
        found = {
            row.number
            for row in rows
            if heads_a_legend(row.cells[-1]) and self._written_quantity(row) in ("", "1")
        }
        return found if len(found) < len(rows) else set()

    def _in_legends(self) -> set[int]:
        """After a gap, "Legend" or "W = wood" and the rows under it that hold less than a card."""
        found: set[int] = set()
        fullest = 0
        for above, row in pairwise(self._table.rows):
            fullest, first = max(fullest, len(above.filled)), row.filled[0]
            defines = bool(DEFINITION.fullmatch(" ".join(row.filled)))
            opens = row.number > above.number + 1 and (defines or heads_a_legend(first))
            is_slight = defines or len(row.filled) < min(fullest, 3)
            if self._quantity is not None:
                is_slight = len(row.filled) < 3 and not read_quantity(self._written_quantity(row))
            if is_slight and (opens or above.number in found):
                found.add(row.number)
        # With nothing under it, "Key" is a card.
        return found if len(found) > 1 else set()

    def _is_card(self, row: Row) -> bool:
        if (found := self._doubt(row)) is None:
            return True
        text = " · ".join(" ".join(cell.split()) for cell in row.filled)[:200]
        is_card = self._chosen.is_card.get(text, found[1])
        self.doubtful.append(DoubtfulRow(row.number, text, found[0], is_card, found[1]))
        return is_card

    def _doubt(self, row: Row) -> tuple[str, bool] | None:
        """Why this row may not be a card, and whether it probably is one."""
        name = row.cells[self._name]
        if self._repeats_header(row):
            return "repeats the header", False
        if len(row.filled) > 1 and self._is_like_a_header(row):
            return "looks like a header", False
        if row.number in self._legend:
            return "looks like part of a legend or notes", False
        if all(DIVIDER.fullmatch(cell) for cell in row.filled):
            return "is a divider", False
        if self._is_total(row):
            self._copies_since_total = 0
            return "looks like a total", False
        if self._is_a_tally(row):
            return "looks like a tally", False
        if not name:
            # Without a word in it, it is a row of units or of numbers filled in ahead.
            return "has no name", any(map(WORD.search, row.filled)) and len(row.filled) > 1
        if name.startswith(("# ", "//")) and read_quantity(self._written_quantity(row)) is None:
            return "looks like a comment", False
        if len(row.filled) == 1 and self._rows_are_fuller:
            if (
                row.number in self._sections
                or DECORATED.fullmatch(name)
                or (name.isupper() and not self._names_are_capitals)
            ):
                return "looks like a heading", False
            # Where every card has a quantity and more, a lone sentence is a note.
            is_note = len(name.split()) > 6
            return ("looks like a note", False) if is_note else ("has only a name", True)
        return None

    def _repeats_header(self, row: Row) -> bool:
        pairs = zip(row.cells, self._table.headers, strict=True)
        same = [cell.casefold() == header.casefold() for cell, header in pairs if cell]
        return all(same) and (len(same) > 1 or len(row.cells) == 1)

    def _is_like_a_header(self, row: Row) -> bool:
        has_quantity = read_quantity(self._written_quantity(row)) is not None
        name = row.cells[self._name]
        if holds_only_types(row) or vocabulary.is_quantity_header(self._written_quantity(row)):
            return True
        return name == self._table.headers[self._name] != "" and not has_quantity

    def _is_total(self, row: Row) -> bool:
        words = [cell for cell in row.filled if not NUMBER.fullmatch(cell)]
        written = read_quantity(self._written_quantity(row))
        if len(words) == 1 and row is self._table.rows[0] and plain(words[0]) in vocabulary.TOTALS:
            below = (read_quantity(self._written_quantity(r)) or 0 for r in self._table.rows[1:])
            return written in (None, sum(below))
        if len(words) > 1 or len(self.cards) < 2:
            return False
        if not words:
            return not row.cells[self._name] and written == self._copies
        if plain(words[0]) not in vocabulary.TOTALS:
            # "Average cost" has no copies, where a card called "Mean Streak" has.
            is_set_off = row.number > self.cards[-1].row + 1 and self._quantity is not None
            if written in (self._copies, self._copies_since_total) and SIZE_OF_THE_DECK.search(
                words[0]
            ):
                return True
            return is_set_off and written is None and names_a_total(words[0])
        # A total typed by hand is often out of date, but it is still more than any one card has.
        is_last = row is self._table.rows[-1]
        return written in (None, self._copies, self._copies_since_total) or (
            is_last and (written or 0) > max(card.quantity for card in self.cards)
        )

    def _is_a_tally(self, row: Row) -> bool:
        """As in "Creature, 12": what some of the cards above are, and how many they are."""
        cells = row.filled
        if not 1 < len(cells) < 4 or NUMBER.fullmatch(cells[0]):
            return False
        if not all(map(NUMBER.fullmatch, cells[1:])):
            return False
        alike = self._alike.get(cells[0].casefold(), (0, 0))
        return (
            alike[0] > 0
            and row.number > self.cards[-1].row + 1
            and not set(alike).isdisjoint(map(read_quantity, cells[1:]))
        )

    def _written_quantity(self, row: Row) -> str:
        return "" if self._quantity is None else row.cells[self._quantity]

    def _add(self, row: Row) -> None:
        if len(self.cards) == limits.CARD_ROWS:
            raise Refusal(TOO_MANY_ROWS)
        if max(map(len, row.cells)) > limits.TEXT_CHARACTERS:
            most = f"{limits.TEXT_CHARACTERS:,} characters"
            raise Refusal(f"A cell can hold at most {most}, and one in row {row.number} has more.")
        cells = {column: row.cells[place] for place, column in self._cell_columns.items()}
        said = self._written_quantity(row) not in (("", "1") if self._is_a_list else ("",))
        card = ReadCard(row.number, self._name_of(row), self._quantity_of(row), cells, said)
        self.cards.append(card)
        for text in {text.casefold() for text in cells.values() if 0 < len(text) < 30}:
            count, copies = self._alike.get(text, (0, 0))
            self._alike[text] = count + 1, copies + card.quantity
        self._copies += card.quantity
        self._copies_since_total += card.quantity

    def _name_of(self, row: Row) -> str:
        return row.cells[self._name] or UNNAMED

    def _quantity_of(self, row: Row) -> int:
        if self._quantity is None:
            return 1
        if not (written := row.cells[self._quantity]):
            self._blank.append(row)
            return 1
        if (quantity := read_quantity(written)) is None:
            self._unclear.append(row)
            return 1 if self._chosen.unclear_quantity is None else self._chosen.unclear_quantity
        if quantity > limits.CARD_QUANTITY:
            raise Refusal(
                f"A quantity can be at most {limits.CARD_QUANTITY:,}, but "
                f"{quoted(self._name_of(row))} in row {row.number} has {written}."
            )
        return quantity

    @property
    def has_unclear_quantities(self) -> bool:
        return bool(self._unclear)

    def question(self) -> MappingQuestion | None:
        if not self._unclear or self._chosen.unclear_quantity is not None:
            return None
        text = f"{self._unclear_quantities()}. Correct the file, or say how many copies to assume."
        return MappingQuestion("unclear_quantity", text)

    def _unclear_quantities(self) -> str:
        found = [
            f"{quoted(self._written_quantity(row))} for {self._name_of(row)} in row {row.number}"
            for row in self._unclear
        ]
        return f"A quantity must be a whole number, 0 or more, unlike {some_of(found, most=3)}"

    def notices(self) -> Iterator[str]:
        if self._blank:
            names = some_of([self._name_of(row) for row in self._blank])
            have = "has" if len(self._blank) == 1 else "have"
            yield f"{names} {have} no quantity; 1 was assumed."
        if self._unclear and self._chosen.unclear_quantity is not None:
            yield f"{self._unclear_quantities()}; {self._chosen.unclear_quantity} was assumed."
        if self.cards and not self._copies:
            yield "Every quantity is 0, so the list has no copies to print or to play with."
        yield from _doubt_notices(self.doubtful)
        yield from _repeat_notices(self.cards)
        if broken := [r.number for r in self._table.rows if any(map(FORMULA_ERROR.match, r.cells))]:
            yield f"A formula shows an error in {rows_named(broken)}; it was kept as text."


def _section_rows(table: HeadedRows) -> set[int]:
    """Lone cells above fuller rows are headings, if the table starts with one and has more."""
    pairs = pairwise(table.rows)
    found = {row.number for row, below in pairs if len(row.filled) == 1 < len(below.filled)}
    if len(found) < 2 or table.rows[0].number not in found:
        return set()
    # Where headings are marked as such, an unmarked name is none.
    first = table.rows[0].filled[0]
    return set() if first.isupper() or DECORATED.fullmatch(first) else found


def _mostly(facts: list[bool]) -> bool:
    return sum(facts) > len(facts) / 2


def _cell_columns(table: HeadedRows, name: int, quantity: int | None) -> dict[int, str]:
    columns = {}
    for place, column in enumerate(table.columns):
        if place not in (name, quantity) and (table.headers[place] or table.values(place)):
            is_taken = column in vocabulary.OUR_HEADERS
            columns[place] = f"{column} (column {place + 1})" if is_taken else column
    return columns


def _doubt_notices(doubtful: list[DoubtfulRow]) -> Iterator[str]:
    alike = defaultdict(list)
    for row in doubtful:
        alike[row.doubt, row.is_card].append(row)
    for (doubt, is_card), rows in alike.items():
        outcome = "kept as a card" if is_card else "left out"
        if len(rows) > LISTED_NOTICES:
            yield f"Each of {rows_named([row.number for row in rows])} {doubt} and was {outcome}."
        else:
            yield from (
                f"Row {r.number} ({quoted(r.text)}) {doubt} and was {outcome}." for r in rows
            )


def _repeat_notices(cards: list[ReadCard]) -> Iterator[str]:
    counts = Counter(card.name for card in cards if card.name != UNNAMED)
    repeated = [name for name, count in counts.items() if count > 1]
    for name in repeated[:LISTED_NOTICES]:
        same = [card for card in cards if card.name == name]
        where = rows_named([card.row for card in same])
        identical = all(card.cells == same[0].cells for card in same)
        what = "is repeated" if identical else "names different cards"
        yield f"{quoted(name)} {what} in {where}; each was kept."
    if more := repeated[LISTED_NOTICES:]:
        yield f"More names are repeated, and were kept: {some_of([quoted(name) for name in more])}."
