"""What each list's last import held, and how the designer chose to read it."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from designlab.designs.cards.fields import folded
from designlab.designs.content import CardList
from designlab.designs.models import CardMemory, Version
from designlab.errors import Refusal
from designlab.formats.cards import Choices, ReadList, SheetChoices
from designlab.formats.cards.reading import guess_sheets, read_sheet
from designlab.formats.spreadsheets import Sheet, Workbook

SAME_DECK = 1 / 3


class LastImport(Struct, frozen=True):
    # As the file had it, under the keys that the cards have here.
    cards: CardList
    sheet: str
    skipped_sheets: tuple[str, ...]
    choices: SheetChoices


def last_imports(version: Version) -> dict[str, LastImport]:
    """By list key, from this version or the nearest one before it that was imported into."""
    parents = dict(version.game.versions.values_list("pk", "parent_id"))
    memories = CardMemory.objects.filter(version__game=version.game).exclude(imports="")
    holders = set(memories.values_list("pk", flat=True))
    holder: int | None = version.pk
    while holder is not None and holder not in holders:
        holder = parents.get(holder)
    if holder is None:
        return {}
    found = msgspec.json.decode(memories.get(pk=holder).imports, type=dict[str, LastImport])
    return {one.key: found[one.key] for one in version.content.card_lists if one.key in found}


def remember(draft: Version, imports: dict[str, LastImport]) -> None:
    document = msgspec.json.encode(last_imports(draft) | imports).decode()
    CardMemory.objects.update_or_create(version=draft, defaults={"imports": document, "undo": ""})


def worth_remembering(read: ReadList, chosen: SheetChoices) -> SheetChoices:
    """Only corrections and answers. A right guess is better made afresh: the file may change."""
    try:
        guess = read_sheet(read.sheet, SheetChoices())
    except Refusal:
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


def recall(workbook: Workbook, given: Choices, imports: Iterable[LastImport]) -> Choices:
    """`given`, with the gaps filled by what was chosen when these cards were last imported."""
    imports = list(imports)
    by_sheet = dict(given.by_sheet)
    for sheet in workbook.sheets:
        earlier = (last.choices for last in imports if _still_fits(last, sheet))
        if sheet.name not in by_sheet and (choices := next(earlier, None)):
            told = msgspec.to_builtins(given.otherwise)
            by_sheet[sheet.name] = replace(choices, **told)
    sheets = _recall_sheets(workbook, imports) if given.sheets is None else given.sheets
    return replace(given, sheets=sheets, by_sheet=by_sheet)


def _still_fits(last: LastImport, sheet: Sheet) -> bool:
    if last.choices == SheetChoices():
        return False
    try:
        read = read_sheet(sheet, last.choices)
    except Refusal:
        return False
    return overlap((card.name for card in read.cards), last.cards) >= SAME_DECK


def _recall_sheets(workbook: Workbook, imports: list[LastImport]) -> tuple[str, ...] | None:
    names = [sheet.name for sheet in workbook.sheets]
    known = [last for last in imports if last.sheet in names]
    if len(names) == 1 or not known:
        return None
    skipped = {name for last in known for name in last.skipped_sheets}
    wanted = {sheet.name for sheet in guess_sheets(workbook)} - skipped
    return tuple(name for name in names if name in wanted | {last.sheet for last in known})


def overlap(names: Iterable[str], card_list: CardList) -> float:
    """The share of the smaller set of names that the other has too."""
    ours, theirs = {folded(card.name) for card in card_list.cards}, set(map(folded, names))
    return len(ours & theirs) / (min(len(ours), len(theirs)) or 1)
