from msgspec import Struct

from designlab.errors import Refusal
from designlab.formats.cards import vocabulary
from designlab.formats.cards.choices import NO_COLUMN, NO_HEADER, Choices, OpenChoice, SheetChoices
from designlab.formats.cards.columns import (
    Guess,
    find_column,
    guess_name_column,
    guess_quantity_column,
)
from designlab.formats.cards.rows import CardRows, DoubtfulRow, ReadCard
from designlab.formats.spreadsheets import (
    HeadedRows,
    Workbook,
    Worksheet,
    guess_header_row,
    split_header,
)
from designlab.formats.spreadsheets.sheets import quoted, some_of


class ReadList(Struct, frozen=True):
    """One sheet's cards. While it has questions, they follow the likeliest answers."""

    sheet: Worksheet
    table: HeadedRows
    header_row: int
    name_column: str
    quantity_column: str
    columns: tuple[str, ...]
    cards: tuple[ReadCard, ...]
    doubtful: tuple[DoubtfulRow, ...]
    has_unclear_quantities: bool
    notices: tuple[str, ...]
    questions: tuple[OpenChoice, ...]

    @property
    def copies(self) -> int:
        return sum(card.quantity for card in self.cards)


class Reading(Struct, frozen=True):
    workbook: Workbook
    lists: tuple[ReadList, ...]
    file_notices: tuple[str, ...]
    sheets_question: OpenChoice | None

    @property
    def cards(self) -> list[ReadCard]:
        return [card for read in self.lists for card in read.cards]

    @property
    def copies(self) -> int:
        return sum(read.copies for read in self.lists)

    @property
    def notices(self) -> list[str]:
        of_lists = [self._label(read) + text for read in self.lists for text in read.notices]
        return [*self.file_notices, *of_lists]

    @property
    def questions(self) -> list[OpenChoice]:
        of_lists = [
            OpenChoice(question.about, self._label(read) + question.text)
            for read in self.lists
            for question in read.questions
        ]
        return [self.sheets_question] if self.sheets_question else of_lists

    def _label(self, read: ReadList) -> str:
        return f"{read.sheet.name}: " if len(self.lists) > 1 else ""


def read_cards(workbook: Workbook, choices: Choices | None = None) -> Reading:
    choices = choices or Choices()
    question = None
    if choices.sheets is not None:
        sheets = [_find_sheet(workbook, name) for name in dict.fromkeys(choices.sheets)]
    else:
        sheets = guess_sheets(workbook)
    if not sheets:
        question = OpenChoice("sheets", f"Which sheets hold cards? There are {_names(workbook)}.")
    notices = list(workbook.notices)
    chosen = {sheet.name for sheet in sheets}
    if sheets and (others := [quoted(s.name) for s in workbook.sheets if s.name not in chosen]):
        notices.append(f"Sheets that were not read as cards: {some_of(others, most=20)}.")
    lists = (read_sheet(s, choices.of(s.name)) for s in sheets)
    return Reading(workbook, tuple(lists), tuple(notices), question)


def _names(workbook: Workbook) -> str:
    return some_of([quoted(sheet.name) for sheet in workbook.sheets], most=20)


def _find_sheet(workbook: Workbook, name: str) -> Worksheet:
    for sheet in workbook.sheets:
        if sheet.name.strip().casefold() == name.strip().casefold():
            return sheet
    if not workbook.sheets[0].name:
        raise Refusal(f"There is no sheet {quoted(name)}: only workbooks have sheets.")
    raise Refusal(f"No sheet {quoted(name)} has cells in it. There are {_names(workbook)}.")


def guess_sheets(workbook: Workbook) -> list[Worksheet]:
    visible = [sheet for sheet in workbook.sheets if not sheet.hidden] or list(workbook.sheets)
    if len(visible) == 1:
        return visible
    likeness = [_card_likeness(sheet) for sheet in visible]
    needed = min(max(*likeness, 1), 2)
    return [sheet for sheet, score in zip(visible, likeness, strict=True) if score >= needed]


def _card_likeness(sheet: Worksheet) -> int:
    """2 for a sheet headed like cards; 1 for one that may as well be a calculation."""
    table = split_header(sheet, guess_header_row(sheet, vocabulary.is_known_header))
    if not table.rows:
        return 0
    headers = [header for header in table.headers if header]
    has_name = any(vocabulary.name_rank(header) is not None for header in headers)
    has_quantity = any(map(vocabulary.is_quantity_header, headers))
    if table.headers[:2] == vocabulary.OUR_HEADERS:
        return 2
    if has_name:
        return 1 if vocabulary.is_about_something_else(sheet.name) else 2
    known = sum(map(vocabulary.is_known_header, headers))
    return 2 if has_quantity and known > 2 else int(has_quantity or known > 1)


def read_sheet(sheet: Worksheet, chosen: SheetChoices) -> ReadList:
    notices = list(sheet.notices)
    if chosen.header_row is None:
        header_row = guess_header_row(sheet, vocabulary.is_known_header)
        if header_row is None:
            notices.append("No header row was found, so the first row was read as a card.")
    else:
        header_row = None if chosen.header_row == NO_HEADER else chosen.header_row
    table = split_header(sheet, header_row)
    name, quantity = _columns(table, chosen)
    name_column = name.column or 0
    rows = CardRows(table, name_column, quantity.column, chosen)
    notices += [*table.notices, name.notice, quantity.notice, *rows.notices()]
    questions = (name.question, quantity.question or rows.question()) if table.rows else ()
    return ReadList(
        sheet=sheet,
        table=table,
        header_row=NO_HEADER if header_row is None else header_row,
        name_column=table.columns[name_column],
        quantity_column=NO_COLUMN if quantity.column is None else table.columns[quantity.column],
        columns=rows.columns,
        cards=tuple(rows.cards),
        doubtful=tuple(rows.doubtful),
        has_unclear_quantities=rows.has_unclear_quantities,
        notices=tuple(filter(None, notices)),
        questions=tuple(filter(None, questions)),
    )


def _columns(table: HeadedRows, chosen: SheetChoices) -> tuple[Guess, Guess]:
    quantity = find_column(table, chosen.quantity_column) if chosen.quantity_column else None
    if chosen.name_column:
        name = Guess(find_column(table, chosen.name_column))
    else:
        name = guess_name_column(table, taken=quantity)
    if chosen.quantity_column is None:
        return name, guess_quantity_column(table, name.column)
    if quantity is not None and quantity == name.column:
        raise Refusal("The names and the quantities cannot come from the same column.")
    return name, Guess(quantity)
