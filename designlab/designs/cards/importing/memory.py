"""How the designer chose to read a file, so that the next one like it is read the same way."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from designlab.designs.cards.fields import NAME, QUANTITY, folded
from designlab.designs.cards.importing.bases import Base, Snapshot
from designlab.designs.content import CardList
from designlab.errors import Refusal
from designlab.formats.cards import Choices, ReadList, SheetChoices
from designlab.formats.cards.card_files import guess_sheets, read_sheet
from designlab.formats.cards.choices import NO_COLUMN
from designlab.formats.spreadsheets import Workbook, Worksheet

SAME_DECK = 1 / 3


def worth_remembering(read: ReadList, chosen: SheetChoices) -> SheetChoices:
    """Only corrections and answers. A right guess is better made afresh: the file may change."""
    if not (guess := _read(read.sheet, SheetChoices())):
        return chosen
    asked = {question.about for question in guess.questions}
    right: dict[str, None] = {
        choice: None
        for choice in ("header_row", "name_column", "quantity_column")
        if choice not in asked and getattr(guess, choice) == getattr(read, choice)
    }
    guessed = {row.text: row.is_card for row in guess.doubtful}
    corrected = {text: kept for text, kept in chosen.is_card.items() if guessed.get(text) != kept}
    return replace(chosen, is_card=corrected, **right)


def recall(
    workbook: Workbook, given: Choices, bases: Sequence[Base], lists: Sequence[CardList], mark: str
) -> Choices:
    """`given`, with the gaps filled by what was chosen when these cards were last imported."""
    keys = {one.key for one in lists}
    imports = [b.snapshot for b in bases if not b.record.is_download and b.record.list_key in keys]
    by_sheet = dict(given.by_sheet)
    for sheet in workbook.sheets:
        if sheet.name not in by_sheet:
            choices = _recall_choices(sheet, imports)
            if _is_headed_like_a_download(sheet):
                choices = _with_our_cards_kept(sheet, choices, lists)
            if choices != SheetChoices():
                by_sheet[sheet.name] = replace(choices, **msgspec.to_builtins(given.otherwise))
    sheets = given.sheets
    if sheets is None and len(workbook.sheets) > 1:
        marked = [base for base in bases if mark and base.record.mark == mark]
        sheets = _recall_sheets(workbook, marked or bases, lists)
    return replace(given, sheets=sheets, by_sheet=by_sheet)


def _read(sheet: Worksheet, choices: SheetChoices) -> ReadList | None:
    try:
        return read_sheet(sheet, choices)
    except Refusal:
        return None


def _is_headed_like_a_download(sheet: Worksheet) -> bool:
    return sheet.rows[0].cells[:2] == (NAME, QUANTITY)


def _recall_choices(sheet: Worksheet, newest_first: Sequence[Snapshot]) -> SheetChoices:
    for last in newest_first:
        if last.choices != SheetChoices():
            choices = _still_answered(sheet, last)
            read = _read(sheet, choices)
            if read and overlap((card.name for card in read.cards), last.cards) >= SAME_DECK:
                return choices
    return SheetChoices()


def _still_answered(sheet: Worksheet, last: Snapshot) -> SheetChoices:
    """An answer about one file's columns says nothing about columns that it did not have."""
    if _is_headed_like_a_download(sheet) and sheet.rows[0].cells != last.headers:
        return replace(last.choices, header_row=None, name_column=None, quantity_column=None)
    if last.choices.quantity_column == NO_COLUMN:
        unanswered = replace(last.choices, quantity_column=None)
        guess = _read(sheet, unanswered)
        if guess and guess.quantity_column not in (NO_COLUMN, *last.headers, *last.cards.columns):
            return unanswered
    return last.choices


def _with_our_cards_kept(
    sheet: Worksheet, choices: SheetChoices, lists: Sequence[CardList]
) -> SheetChoices:
    """A card that is called "Total" or "---" is still a card when it comes back."""
    names = {card.name for one in lists for card in one.cards}
    ours = {row.number for row in sheet.rows[1:] if row.cells[0] in names}
    read = _read(sheet, choices) if ours else None
    kept = {row.text: True for row in read.doubtful if row.number in ours} if read else {}
    return replace(choices, is_card=kept | choices.is_card)


def _recall_sheets(
    workbook: Workbook, bases: Sequence[Base], lists: Sequence[CardList]
) -> tuple[str, ...] | None:
    names, keys = [sheet.name for sheet in workbook.sheets], {one.key for one in lists}
    is_download = all(map(_is_headed_like_a_download, workbook.sheets))
    known = [
        base
        for base in bases
        if base.snapshot.sheet in names and (is_download or not base.record.is_download)
    ]
    read = {base.snapshot.sheet for base in known if base.record.list_key in keys}
    if not read:
        return None
    # Those that were left out then, or whose lists have been removed since.
    skipped = {name for b in known for name in (b.snapshot.sheet, *b.snapshot.skipped_sheets)}
    wanted = {sheet.name for sheet in guess_sheets(workbook)} - skipped
    return tuple(name for name in names if name in wanted | read)


def overlap(names: Iterable[str], card_list: CardList) -> float:
    """The share of the smaller set of names that the other has too."""
    ours, theirs = {folded(card.name) for card in card_list.cards}, set(map(folded, names))
    return len(ours & theirs) / (min(len(ours), len(theirs)) or 1)
