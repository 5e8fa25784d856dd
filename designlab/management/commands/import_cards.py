from argparse import ArgumentTypeError
from collections.abc import Container
from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction
from django.utils import timezone

from designlab import limits
from designlab.designs.cards.fields import folded
from designlab.designs.cards.importing.plans import (
    CARDS,
    Decisions,
    ListPlan,
    Plan,
    apply_import,
    plan_import,
    require_cards,
)
from designlab.designs.cards.importing.targets import REPLACE, Destination
from designlab.designs.lookup import find_game, game_to_import_into
from designlab.designs.mappings import RECALLED, memories_for, recalled_encoding
from designlab.designs.models import Version
from designlab.designs.versions.drafts import working_draft
from designlab.designs.versions.publishing import publish
from designlab.errors import Refusal
from designlab.formats.cards import Choices, SheetChoices
from designlab.formats.cards.choices import NO_COLUMN
from designlab.formats.spreadsheets import Workbook, read_workbook
from designlab.formats.spreadsheets.sheets import quoted
from designlab.management.base import (
    DataCommand,
    Report,
    add_json_option,
    read_file,
)
from designlab.management.mapping_options import (
    add_mapping_options,
    asking,
    given_mapping,
    with_questions,
)

ANSWERING_OPTIONS = {
    "sheets": "--sheet NAME",
    "name_column": "--name-column COLUMN",
    "quantity_column": "--quantity-column COLUMN (or none)",
    "unclear_quantity": "--unclear-quantity N",
}


class Command(DataCommand):
    help = "Import cards into a game's draft, from a spreadsheet, JSON, YAML or a plain list."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file")
        add("--game", help="its title or slug; an unknown game is created")
        add("--sheet", action="append", help="a sheet that holds cards; can be repeated")
        add("--publish", metavar="LABEL", help="then publish the draft under this label")
        add("--dry-run", action="store_true", help="store nothing")
        add("--list", metavar="NAME", help="the list to update or create")
        add("--name-column", metavar="COLUMN", help="a header, letter or number")
        add("--quantity-column", metavar="COLUMN", help="a header, letter or number, or none")
        add("--unclear-quantity", metavar="N", type=_copies, help="copies to assume for 'lots'")
        add("--on-conflict", choices=["here", "file"], help="which to keep where in doubt")
        add("--missing", choices=["keep", "remove"], help="what to do with cards not in the file")
        base = parser.add_mutually_exclusive_group().add_argument
        base("--based-on", metavar="CODE", help="the download or import that the file came from")
        base("--replace", action="store_true", help="make the list what the file says")
        add("--no-renames", action="store_true", help="take a card with a new name as a new card")
        add_mapping_options(parser)
        add_json_option(parser)

    def run(self, **options: Any) -> Report:
        if not options["game"] and not options["dry_run"]:
            raise Refusal("Name the game with --game, or only read the file with --dry-run.")
        data, encoding = read_file(options["file"]), options["encoding"]
        if options["game"] and not encoding and not options["guess"]:
            encoding = recalled_encoding(memories_for(find_game(options["game"]), CARDS), data)
        workbook = read_workbook(data, encoding)
        if not options["game"]:
            return _report(_plan(None, workbook, options), "Nothing was stored.")
        with transaction.atomic():
            draft = working_draft(game_to_import_into(options["game"]))
            plan = _plan(draft, workbook, options)
            if plan.reading.questions:
                transaction.set_rollback(True)
                return _report(plan, "Nothing was stored.")
            apply_import(draft, plan, encoding)
            outcome = f"Imported into the draft of {draft.game}."
            if options["publish"] is not None:
                outcome = f"Published as {draft.game} {publish(draft, options['publish'])}."
            transaction.set_rollback(options["dry_run"])
        return _report(plan, "Nothing was stored." if options["dry_run"] else outcome)


class _Everything(Container[str]):
    def __contains__(self, _: object) -> bool:
        return True


def _copies(text: str) -> int:
    if not text.isdecimal() or int(text) > limits.CARD_QUANTITY:
        raise ArgumentTypeError(f"give a whole number from 0 to {limits.CARD_QUANTITY:,}")
    return int(text)


def _plan(draft: Version | None, workbook: Workbook, options: dict[str, Any]) -> Plan:
    plan = plan_import(draft, workbook, options["file"], _decisions(draft, workbook, options))
    if questions := plan.reading.questions:
        if options["dry_run"]:
            return plan
        raise Refusal(asking(questions, ANSWERING_OPTIONS))
    require_cards(plan)
    if options["list"] and len(plan.lists) > 1:
        raise Refusal("--list takes the cards of one sheet. Pick it with --sheet.")
    for one in plan.lists:
        if one.target.is_part and one.missing and not options["missing"]:
            raise Refusal(
                f"{_missing(one)} not in the file. Answer with --missing keep or --missing remove. "
                "To import beside a list, name another with --list."
            )
        if any(conflict.answer is None for conflict in one.conflicts):
            raise Refusal(_conflict_question(one))
    return plan


def _missing(one: ListPlan) -> str:
    here = one.sheet.here
    are = "is" if one.missing == 1 else "are"
    return f"{one.missing:,} of the {len(here.cards):,} cards in “{here.name}” {are}"


def _conflict_question(one: ListPlan) -> str:
    first, *more = one.conflicts
    what = " ".join((f"{first.column} of {first.card}" if first.column else first.card).split())
    what += f" (here {quoted(first.here)}, in the file {quoted(first.file)})"
    what += f", and {len(more):,} more," if more else ""
    answer = "Answer with --on-conflict here or --on-conflict file"
    if all(conflict.both_changed for conflict in one.conflicts):
        return f"{what} changed both here and in the file. {answer}."
    bases = [
        f"\n  --based-on {base.ref}  {base.record}, "
        f"{timezone.localtime(base.record.created_at):%Y-%m-%d %H:%M}"
        for base in one.sheet.bases
    ]
    which = f" Or say what the file was made from:{''.join(bases)}" if bases[1:] else ""
    return (
        f"Nothing shows which side is newer for {what.rstrip(',')}. {answer}, or take the file "
        f"as it stands with --replace.{which}"
    )


def _decisions(draft: Version | None, workbook: Workbook, options: dict[str, Any]) -> Decisions:
    quantity = options["quantity_column"]
    chosen = SheetChoices(
        mapping=given_mapping(options),
        name_column=options["name_column"],
        quantity_column=NO_COLUMN if quantity and quantity.lower() == "none" else quantity,
        unclear_quantity=options["unclear_quantity"],
    )
    keys = {folded(one.name): one.key for one in draft.content.card_lists} if draft else {}
    name = options["list"]
    named = Destination(keys.get(folded(name), ""), new_name=name) if name else None
    return Decisions(
        choices=Choices(options["sheet"] and tuple(options["sheet"]), otherwise=chosen),
        targets={sheet.name: named for sheet in workbook.sheets} if named else {},
        last_resort=Destination(next(iter(keys.values()))) if len(keys) == 1 else Destination(),
        declined_renames=_Everything() if options["no_renames"] else (),
        is_part=options["missing"] and options["missing"] == "keep",
        based_on=REPLACE if options["replace"] else options["based_on"] or "",
        follows_last_import=True,
        recalls=not options["guess"],
        usual_answer=options["on_conflict"] or ("file" if options["replace"] else None),
    )


def _list_notices(one: ListPlan, plan: Plan) -> list[str]:
    notices = [
        f"“{r.after}” was taken as “{r.before}” {'moved' if r.is_move else 'renamed'}."
        if r.accepted
        else f"“{r.after}” is much like “{r.before}”, but was taken as another card."
        for r in one.renames
    ]
    kept = {card.key for after in plan.after for card in after.cards}
    before = [card for old in plan.before if old.key == one.result.key for card in old.cards]
    if gone := sum(card.key not in kept for card in before):
        notices.append(
            f"{gone} of the {len(before)} cards in “{one.result.name}” are not in the file, and "
            "were removed. To import beside a list, name another with --list."
        )
    if one.sheet.passed_over:
        earlier = one.sheet.passed_over[0]
        notices.append(
            f"The file was compared with the last import of “{one.result.name}”. If it was made "
            f"from {earlier.record} instead, undo this import on the Cards tab and give "
            f"--based-on {earlier.ref}."
        )
    for copy in one.copy_back:
        advice = f"{copy.advice} “{copy.text}”" if copy.text else copy.advice
        where = f" for {copy.card}" if copy.card else ""
        notices.append(f"To copy back to the spreadsheet{where}: {advice}.")
    return notices


def _report(plan: Plan, outcome: str) -> Report:
    notices = plan.reading.notices + [n for one in plan.lists for n in _list_notices(one, plan)]
    if plan.recalled:
        notices.insert(0, RECALLED)
    totals = [
        f"{one.result.name}: {len(one.result.cards):,} cards, {one.result.copies:,} copies."
        for one in plan.lists
    ]
    cards = [
        {"name": card.name, "quantity": card.quantity, "cells": card.cells, "list": one.result.name}
        for one in plan.lists
        for card in one.result.cards
    ]
    report = Report("\n".join([*totals, *notices, outcome]), {"cards": cards, "notices": notices})
    return with_questions(report, plan.reading.questions, ANSWERING_OPTIONS)
