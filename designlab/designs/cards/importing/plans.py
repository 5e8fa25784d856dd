"""Working out what an import would do to a draft, and then doing it."""

import datetime
from collections.abc import Container, Sequence
from pathlib import PurePath

from django.db import transaction
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from designlab.designs.cards.editing import Lists, edit_lists, free_list_name
from designlab.designs.cards.fields import field, headers, stamp
from designlab.designs.cards.importing import memory, placing
from designlab.designs.cards.importing.bases import (
    Base,
    Snapshot,
    known_bases,
    mark_in,
    naming_of,
    remember,
)
from designlab.designs.cards.importing.copying_back import CopyBack, to_copy_back
from designlab.designs.cards.importing.matching import Rename
from designlab.designs.cards.importing.merging import Conflict, Merge, Side
from designlab.designs.cards.importing.placing import Placed
from designlab.designs.cards.importing.targets import (
    REPLACE,
    Destination,
    choose_targets,
    list_name,
)
from designlab.designs.cards.importing.undoing import record_import
from designlab.designs.content import CardList, new_key
from designlab.designs.mappings import memories_for, remember_mapping
from designlab.designs.models import CardBase, CardUpload, RememberedMapping, Version
from designlab.errors import Refusal
from designlab.formats.cards import Choices, Reading, ReadList, read_cards
from designlab.formats.mapping.questions import UNANSWERED
from designlab.formats.spreadsheets import Workbook

CARDS = RememberedMapping.Subject.CARDS
UPLOADS_LAST = datetime.timedelta(days=2)


class Decisions(Struct, frozen=True):
    choices: Choices = Choices()
    # By sheet name.
    targets: dict[str, Destination] = {}
    # Where the only sheet goes if it resembles no list.
    last_resort: Destination = Destination()
    # For targets that do not say.
    is_part: bool | None = None
    based_on: str = ""
    # With nobody to ask, a designer's own file is the next revision of the last one imported.
    follows_last_import: bool = False
    declined_renames: Container[str] = frozenset()
    accepted_renames: Container[str] = frozenset()
    answers: dict[str, Side] = {}
    usual_answer: Side | None = None
    # Whether to go by how a file with these headers was last read.
    recalls: bool = True

    def accepts(self, rename: str, usually: bool) -> bool:
        return rename not in self.declined_renames and (usually or rename in self.accepted_renames)


class ListPlan(Struct, frozen=True):
    sheet: Placed
    result: CardList
    # Every download and earlier import of the list, for the designer to choose from.
    known_bases: Sequence[Base]
    conflicts: Sequence[Conflict]
    copy_back: Sequence[CopyBack]

    @property
    def read(self) -> ReadList:
        return self.sheet.read

    @property
    def target(self) -> Destination:
        return self.sheet.target

    @property
    def renames(self) -> Sequence[Rename]:
        return self.sheet.renames

    @property
    def missing(self) -> int:
        """How many of the list's cards the sheet lacks."""
        return len({c.key for c in self.sheet.here.cards} - {c.key for c in self.sheet.file.cards})


class Plan(Struct, frozen=True):
    reading: Reading
    given: Choices
    choices: Choices
    lists: tuple[ListPlan, ...]
    before: Lists
    after: Lists
    file_name: str
    mark: str

    @property
    def recalled(self) -> list[str]:
        """The sheets that were read by earlier choices, which nobody has made again."""
        names = (one.read.sheet.name for one in self.lists)
        return [
            name
            for name in names
            if self.choices.of(name).whole_mapping != self.given.of(name).whole_mapping
        ]

    @property
    def open_conflicts(self) -> list[Conflict]:
        return [c for one in self.lists for c in one.conflicts if c.answer is None]

    @property
    def stamp(self) -> str:
        """Of all that a preview shows. New keys differ from plan to plan, and are left out."""
        rows = [
            [headers(one), [[field(c, h) for h in headers(one)] for c in one.cards]]
            for one in self.after
        ]
        return stamp([self.before, rows])


def keep_upload(draft: Version, data: bytes, file_name: str = "") -> CardUpload:
    CardUpload.objects.filter(created_at__lt=timezone.now() - UPLOADS_LAST).delete()
    return CardUpload.objects.create(version=draft, data=data, file_name=file_name[-255:])


def discard_upload(upload: CardUpload) -> None:
    upload.delete()


def plan_import(
    version: Version | None, workbook: Workbook, file_name: str, decisions: Decisions
) -> Plan:
    file_name = PurePath(file_name).name[-255:]
    before = version.content.card_lists if version else ()
    bases = known_bases(version) if version else []
    mark = mark_in(file_name, workbook.keywords)
    memories = memories_for(version.game, CARDS) if version and decisions.recalls else []
    choices = memory.recall(workbook, decisions.choices, bases, before, mark, memories)
    reading = read_cards(workbook, choices)
    sheets = _place_sheets(reading, before, bases, decisions, file_name, mark)
    cards = {card.key: card for one in before for card in one.cards}
    incoming = [placing.as_incoming(sheet, cards) for sheet in sheets]
    merge = Merge(before, incoming, lambda id_: decisions.answers.get(id_, decisions.usual_answer))
    results = {one.key: one for one in merge.lists}
    homes = {card.key: one.name for one in merge.lists for card in one.cards}
    plans = []
    for sheet, one in zip(sheets, incoming, strict=True):
        key = sheet.here.key
        written = sheet.file if sheet.is_whole else one.file
        copy_back = to_copy_back(results[key], one.file, written, homes)
        plans.append(
            ListPlan(sheet, results[key], _of(key, bases), merge.conflicts[key], copy_back)
        )
    return Plan(
        reading, decisions.choices, choices, tuple(plans), before, merge.lists, file_name, mark
    )


def _of(list_key: str, bases: Sequence[Base]) -> list[Base]:
    return [base for base in bases if base.record.list_key == list_key]


def _place_sheets(
    reading: Reading, lists: Lists, bases: list[Base], told: Decisions, file_name: str, mark: str
) -> list[Placed]:
    targets = choose_targets(reading, lists, bases, mark, told.targets)
    otherwise = told.last_resort if len(reading.lists) == 1 else Destination()
    by_key = {one.key: one for one in lists}
    sheets: list[Placed] = []
    for read in reading.lists:
        target = targets.get(read.sheet.name, otherwise)
        if not (here := by_key.get(target.list_key)):
            taken = [*lists, *(sheet.here for sheet in sheets)]
            name = target.new_name or list_name(read, file_name, is_first=not taken)
            new = CardList(new_key(), free_list_name(name, taken))
            sheets.append(placing.place_as_new(read, Destination(new_name=new.name), new))
        elif target.only_add:
            sheets.append(placing.place_as_new(read, target, here))
        else:
            is_part = told.is_part if target.is_part is None else target.is_part
            target = replace(target, is_part=is_part, based_on=target.based_on or told.based_on)
            sheets.append(
                placing.place(
                    read,
                    target,
                    here,
                    _of(here.key, bases),
                    told.accepts,
                    mark=mark,
                    file_name=file_name,
                    follows_last_import=told.follows_last_import,
                )
            )
    return placing.with_moves(sheets, lists, told.accepts)


@transaction.atomic
def apply_import(draft: Version, plan: Plan, encoding: str = "") -> None:
    """`encoding` is remembered with the mapping, if the designer had to choose it."""
    if plan.reading.questions:
        raise Refusal(UNANSWERED)
    require_cards(plan)
    if plan.open_conflicts:
        raise Refusal("The draft and the file disagree about some cards. Choose which to keep.")

    def change(lists: Lists) -> Lists:
        if lists != plan.before:
            raise Refusal("The draft’s cards changed just now. Check the import and save again.")
        return plan.after

    after = edit_lists(draft, change)
    imported = record_import(draft, plan.file_name, plan.before, after)
    now = timezone.now()
    for one in plan.lists:
        mapping = memory.mapping_of(one.read, plan.choices.of(one.read.sheet.name))
        remember_mapping(draft.game, CARDS, one.read.mapped, mapping, encoding)
        # A part of a list is no base for the next file: its changes count as made here.
        if one.sheet.is_whole:
            _remember(CardBase(version=draft, card_import=imported, created_at=now), plan, one)


def require_cards(plan: Plan) -> None:
    if not plan.reading.cards:
        raise Refusal("No cards were found: there are no rows of cards under the header.")


def _remember(record: CardBase, plan: Plan, one: ListPlan) -> None:
    sources = one.known_bases if one.target.based_on == REPLACE else one.sheet.bases
    record.follows = sorted({pk for b in sources for pk in (b.record.pk, *b.record.follows)})
    record.file_name, record.mark, record.naming = plan.file_name, plan.mark, naming_of(one.read)
    name, read = one.read.sheet.name, {other.read.sheet.name for other in plan.lists}
    skipped = tuple(sheet.name for sheet in plan.reading.workbook.sheets if sheet.name not in read)
    chosen = memory.worth_remembering(one.read, plan.choices.of(name))
    remember(record, Snapshot(one.sheet.file, name, skipped, chosen, one.read.table.headers))
