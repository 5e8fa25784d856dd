"""How the designer chose to read a file, so that the next one like it is read the same way.

The mapping goes with the headers. Answers about rows and sheets go with the cards.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from designlab.designs.cards.fields import NAME, QUANTITY, folded
from designlab.designs.cards.importing.bases import Base, Snapshot
from designlab.designs.content import CardList
from designlab.errors import Refusal
from designlab.formats.cards import Choices, ReadList, SheetChoices
from designlab.formats.cards.card_files import guess_sheets, map_sheet, read_sheet
from designlab.formats.cards.choices import KEPT, NO_COLUMN
from designlab.formats.mapping import TableMapping, memory
from designlab.formats.spreadsheets import Workbook, Worksheet

SAME_DECK = 1 / 3


def worth_remembering(read: ReadList, chosen: SheetChoices) -> SheetChoices:
    """Only corrections and answers. A right guess is better made afresh: the file may change."""
    corrected = {r.text: r.is_card for r in read.doubtful if r.is_card != r.is_card_by_guess}
    return SheetChoices(unclear_quantity=chosen.unclear_quantity, is_card=corrected)


def mapping_of(read: ReadList, chosen: SheetChoices) -> TableMapping:
    """ "No quantities" is said of the columns that looked like them, and not of later ones."""
    mapping = chosen.whole_mapping
    while chosen.quantity_column == NO_COLUMN:
        guess = _read(read.sheet, SheetChoices(mapping=mapping))
        if not guess or not guess.quantity_column:
            break
        mapping = mapping.then(TableMapping(roles={guess.quantity_column: KEPT}))
    return mapping


def recall(
    workbook: Workbook,
    given: Choices,
    bases: Sequence[Base],
    lists: Sequence[CardList],
    mark: str,
    memories: Sequence[memory.MappingMemory],
) -> Choices:
    """`given`, with the gaps filled by what was chosen when these cards were last imported."""
    keys = {one.key for one in lists}
    imports = [b.snapshot for b in bases if not b.record.is_download and b.record.list_key in keys]
    by_sheet = dict(given.by_sheet)
    for sheet in workbook.sheets:
        if sheet.name not in by_sheet:
            choices = _with_mapping(sheet, given.otherwise, () if mark else memories)
            choices = _recall_choices(sheet, choices, imports)
            if _is_headed_like_a_download(sheet):
                choices = _with_our_cards_kept(sheet, choices, lists)
            by_sheet[sheet.name] = choices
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


def _with_mapping(
    sheet: Worksheet, given: SheetChoices, memories: Sequence[memory.MappingMemory]
) -> SheetChoices:
    found = memory.likest(memories, sheet)
    # A download's headers are like those of the file that its cards came from.
    if not found or (found.share < 1 and _is_headed_like_a_download(sheet)):
        return given
    mapping = memory.recall(
        found, sheet, given.whole_mapping, lambda one: map_sheet(sheet, SheetChoices(mapping=one))
    )
    return replace(given, mapping=mapping)


def _recall_choices(
    sheet: Worksheet, given: SheetChoices, newest_first: Sequence[Snapshot]
) -> SheetChoices:
    for last in newest_first:
        if last.choices == SheetChoices():
            continue
        old, unclear = last.choices, given.unclear_quantity
        choices = replace(
            given,
            unclear_quantity=old.unclear_quantity if unclear is None else unclear,
            is_card=old.is_card | given.is_card,
        )
        # Release 0.1.0 kept the header row and the columns with the cards too.
        if not _is_headed_like_a_download(sheet):
            choices = replace(choices, mapping=_first_mapping(sheet, last).then(given.mapping))
        read = _read(sheet, choices)
        if read and overlap((card.name for card in read.cards), last.cards) >= SAME_DECK:
            return choices
    return given


def _first_mapping(sheet: Worksheet, last: Snapshot) -> TableMapping:
    mapping = last.choices.whole_mapping
    if last.choices.quantity_column == NO_COLUMN:
        guess = _read(sheet, SheetChoices(mapping=mapping))
        if guess and guess.quantity_column in last.cards.columns:
            return mapping.then(TableMapping(roles={guess.quantity_column: KEPT}))
    return mapping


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
