from msgspec import Struct
from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.formats.cards import vocabulary
from designlab.formats.cards.choices import NO_COLUMN, ROLES, Choices, SheetChoices
from designlab.formats.cards.roles import CardColumns
from designlab.formats.cards.rows import CardRows, DoubtfulRow, ReadCard
from designlab.formats.mapping import (
    MappedTable,
    MappingAnswer,
    MappingQuestion,
    TableMapping,
    TableShape,
    shape,
)
from designlab.formats.spreadsheets import HeadedRows, Workbook, Worksheet
from designlab.formats.spreadsheets.sheets import quoted, some_of


class ReadList(Struct, frozen=True):
    """One sheet's cards. While it has questions, they follow the likeliest answers."""

    mapped: MappedTable
    name_column: str
    quantity_column: str
    columns: tuple[str, ...]
    cards: tuple[ReadCard, ...]
    doubtful: tuple[DoubtfulRow, ...]
    has_unclear_quantities: bool
    notices: tuple[str, ...]

    @property
    def sheet(self) -> Worksheet:
        return self.mapped.shape.sheet

    @property
    def table(self) -> HeadedRows:
        return self.mapped.shape.table

    @property
    def questions(self) -> tuple[MappingQuestion, ...]:
        return self.mapped.questions

    @property
    def copies(self) -> int:
        return sum(card.quantity for card in self.cards)


class Reading(Struct, frozen=True):
    workbook: Workbook
    lists: tuple[ReadList, ...]
    file_notices: tuple[str, ...]
    sheets_question: MappingQuestion | None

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
    def questions(self) -> list[MappingQuestion]:
        of_lists = [
            replace(question, text=self._label(read) + question.text)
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
        question = MappingQuestion(
            "sheets", f"Which sheets hold cards? There are {_names(workbook)}."
        )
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
    table = _shape(sheet, TableMapping()).table
    if not table.rows:
        return 0
    headers = [header for header in table.headers if header]
    has_name = any(vocabulary.name_rank(header) is not None for header in headers)
    has_quantity = any(map(vocabulary.is_quantity_header, headers))
    if table.headers[:2] == vocabulary.OUR_HEADERS:
        return 2
    if has_name:
        return 1 if vocabulary.is_about_something_else(sheet.name) else 2
    known = sum(bool(vocabulary.meaning_of(header)) for header in headers)
    return 2 if has_quantity and known > 2 else int(has_quantity or known > 1)


def _shape(sheet: Worksheet, mapping: TableMapping) -> TableShape:
    # Our own download is one plain table, whatever its cards are called.
    if sheet.rows[0].cells[:2] == vocabulary.OUR_HEADERS and all(sheet.rows[0].cells):
        mapping = TableMapping(transposed=False).then(mapping)
    return shape(sheet, mapping, vocabulary.meaning_of, repeats_are_tables=True)


def map_sheet(sheet: Worksheet, chosen: SheetChoices) -> MappedTable:
    """The roles alone, which can be shown even where the rows are refused."""
    shaped = _shape(sheet, chosen.whole_mapping)
    return MappedTable(shaped, CardColumns(shaped, chosen).roles, ROLES)


def _about_header(shaped: TableShape, chosen: SheetChoices) -> MappingQuestion | None:
    """With no figures under it and no familiar word in it, a wordy header may be the first card."""
    table, headers = shaped.table, list(filter(None, shaped.table.headers))
    if chosen.whole_mapping.header_rows is not None or shaped.header_rows != (1,):
        return None
    if shaped.sheet.rows[0].is_header or any(map(vocabulary.meaning_of, headers)):
        return None
    has_figures = any(cell.isdecimal() for row in table.rows[:20] for cell in row.cells)
    if has_figures or all(len(header.split()) < 3 for header in headers):
        return None
    answers = (
        MappingAnswer("A card", TableMapping(header_rows=())),
        MappingAnswer("The header", TableMapping(header_rows=(1,))),
    )
    text = f"Is row 1 ({quoted(', '.join(headers))}) a card, or the header?"
    return MappingQuestion("header_rows", text, answers)


def read_sheet(sheet: Worksheet, chosen: SheetChoices) -> ReadList:
    shaped = _shape(sheet, chosen.whole_mapping)
    notices = [*sheet.notices, *shaped.notices]
    if not shaped.header_rows and chosen.whole_mapping.header_rows is None:
        notices.append("No header row was found, so the first row was read as a card.")
    found = CardColumns(shaped, chosen)
    table = found.table
    rows = CardRows(table, found.name, found.quantity, chosen, is_a_list=sheet.is_a_list)
    asked = [
        _about_header(shaped, chosen),
        *found.questions,
        rows.question() if not found.questions else None,
    ]
    return ReadList(
        mapped=MappedTable(
            shaped,
            found.roles,
            ROLES,
            asked=tuple(filter(None, asked)) if shaped.table.rows else (),
            unread_rows=frozenset(row.number for row in rows.doubtful if not row.is_card)
            - {card.row for card in rows.cards},
        ),
        name_column=table.columns[found.name],
        quantity_column=NO_COLUMN if found.quantity is None else table.columns[found.quantity],
        columns=rows.columns,
        cards=tuple(rows.cards),
        doubtful=tuple(rows.doubtful),
        has_unclear_quantities=rows.has_unclear_quantities,
        notices=(*notices, *dict.fromkeys(found.notices), *rows.notices()),
    )
