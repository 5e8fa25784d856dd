"""Reading the import preview's form. A sheet's fields start with its place in the workbook."""

from functools import partial
from typing import cast

from django.http import QueryDict

from designlab import limits
from designlab.designs.cards.importing.merging import Side
from designlab.designs.cards.importing.plans import Decisions
from designlab.designs.cards.importing.targets import Destination
from designlab.errors import Refusal
from designlab.formats.cards import Choices, SheetChoices
from designlab.formats.cards.card_files import map_sheet
from designlab.formats.mapping import MappedTable, TableMapping
from designlab.formats.spreadsheets import Workbook, Worksheet
from designlab.web.imports.mapping import PostedMapping, posted_mapping

SIDES = ("here", "file")
CONFLICT = "conflict-"


def posted_mappings(data: QueryDict, workbook: Workbook) -> dict[str, PostedMapping]:
    """By name, for the sheets that the page showed."""
    return {
        sheet.name: posted
        for place, sheet in enumerate(workbook.sheets)
        if (posted := posted_mapping(data, f"{place}-", partial(mapped_by, sheet)))
    }


def mapped_by(sheet: Worksheet, mapping: TableMapping) -> MappedTable:
    return map_sheet(sheet, SheetChoices(mapping=mapping))


def posted_decisions(
    data: QueryDict, workbook: Workbook, mappings: dict[str, PostedMapping], draft_stamp: str
) -> Decisions:
    names = {str(place): sheet.name for place, sheet in enumerate(workbook.sheets)}
    shown = {f"{place}-": name for place, name in names.items() if name in mappings}
    ticked = tuple(names[place] for place in data.getlist("sheet") if place in names)
    usual = data.get("answer_all") or data.get("usual_answer")
    # "All" meant all that were on the page, and not what has been changed here since.
    if data.get("draft_shown") != draft_stamp:
        usual = None
    return Decisions(
        choices=Choices(
            sheets=ticked if "sheets_offered" in data else None,
            by_sheet={
                name: _sheet_choices(data, prefix, mappings[name].mapping)
                for prefix, name in shown.items()
            },
        ),
        targets={
            name: _target(data, prefix)
            for prefix, name in shown.items()
            if prefix + "planned" in data
        },
        declined_renames=set(data.getlist("rename")) - set(data.getlist("same_card")),
        accepted_renames=set(data.getlist("same_card")),
        answers=_answers(data),
        usual_answer=cast(Side, usual) if usual in SIDES else None,
    )


def _sheet_choices(data: QueryDict, prefix: str, mapping: TableMapping) -> SheetChoices:
    unclear = _whole(data.get(prefix + "unclear", ""))
    if unclear is not None and not 0 <= unclear <= limits.CARD_QUANTITY:
        raise Refusal(f"A quantity is a whole number from 0 to {limits.CARD_QUANTITY:,}.")
    kept = set(data.getlist(prefix + "is_card"))
    is_card = {text: text in kept for text in data.getlist(prefix + "doubtful")}
    # What is doubtful about a row depends on the mapping, so only corrections outlast a change.
    was = set(data.getlist(prefix + "guessed_card"))
    corrected = {text: is_it for text, is_it in is_card.items() if is_it != (text in was)}
    return SheetChoices(unclear_quantity=unclear, is_card=corrected, mapping=mapping)


def _whole(text: str) -> int | None:
    try:
        return int(text)
    except ValueError:
        return None


def _target(data: QueryDict, prefix: str) -> Destination:
    how, _, key = data.get(prefix + "target", "").partition(":")
    base_of, _, base = data.get(prefix + "based_on", "").partition(":")
    return Destination(
        key,
        only_add=how == "add",
        new_name=data.get(prefix + "list_name", "").strip(),
        is_part=how == "part",
        based_on=base if base_of == key else "",
    )


def _answers(data: QueryDict) -> dict[str, Side]:
    chosen = {name: side for name, side in data.items() if name.startswith(CONFLICT)}
    if "answer_all" in data:
        chosen = {CONFLICT + shown: data["answer_all"] for shown in data.getlist("asked")}
    return {
        name.removeprefix(CONFLICT): cast(Side, side)
        for name, side in chosen.items()
        if side in SIDES
    }
