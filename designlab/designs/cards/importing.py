"""Working out what an import would do to a draft, and then doing it."""

import datetime
import re
from collections.abc import Container, Sequence
from pathlib import PurePath

from django.db import transaction
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from designlab.designs.cards import memory
from designlab.designs.cards.editing import LIST_NAME_CHARACTERS, checked, free_list_name
from designlab.designs.cards.fields import field, folded, headers, stamp
from designlab.designs.cards.matching import Rename, inherit_keys
from designlab.designs.cards.memory import LastImport
from designlab.designs.cards.merging import Conflict, CopyBack, Merge, Side, to_copy_back
from designlab.designs.content import Card, CardList, Content, new_key
from designlab.designs.drafts import edit_draft
from designlab.designs.models import CardUpload, Version
from designlab.errors import Refusal
from designlab.formats.cards import Choices, Reading, ReadList, read_cards
from designlab.formats.spreadsheets import Workbook

UPLOADS_LAST = datetime.timedelta(days=2)
UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuil|feuille|hoja|foglio|blad|лист)\s?\d*|", re.I)


class Target(Struct, frozen=True):
    """Where a sheet's cards go: into the list with this key or, without one, a new list."""

    list_key: str = ""
    # Add the cards to those there, instead of making the list match the sheet.
    only_add: bool = False
    new_name: str = ""


class Decisions(Struct, frozen=True):
    choices: Choices = Choices()
    # By sheet name.
    targets: dict[str, Target] = {}
    # Where the only sheet goes if it resembles no list.
    last_resort: Target = Target()
    declined_renames: Container[str] = frozenset()
    answers: dict[str, Side] = {}
    usual_answer: Side | None = None


class ListPlan(Struct, frozen=True):
    read: ReadList
    target: Target
    result: CardList
    # None when cards are only added: they then count as added here.
    file: CardList | None = None
    renames: Sequence[Rename] = ()
    conflicts: Sequence[Conflict] = ()
    copy_back: Sequence[CopyBack] = ()


class Plan(Struct, frozen=True):
    reading: Reading
    choices: Choices
    lists: tuple[ListPlan, ...]
    before: tuple[CardList, ...]

    @property
    def after(self) -> tuple[CardList, ...]:
        lists = (*self.before, *(one.result for one in self.lists))
        return tuple({one.key: one for one in lists}.values())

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


def plan_import(
    version: Version | None, workbook: Workbook, file_name: str, decisions: Decisions
) -> Plan:
    before = version.content.card_lists if version else ()
    imports = memory.last_imports(version) if version else {}
    choices = memory.recall(workbook, decisions.choices, imports.values())
    reading = read_cards(workbook, choices)
    targets = _targets(reading, before, imports, decisions)
    by_key = {one.key: one for one in before}
    plans: list[ListPlan] = []
    for read, target in zip(reading.lists, targets, strict=True):
        if here := by_key.get(target.list_key):
            last = imports[here.key].cards if here.key in imports else here
            plans.append(_into(here, last, read, target, decisions))
        else:
            taken = [*before, *(plan.result for plan in plans)]
            name = target.new_name or _list_name(read, file_name, is_first=not taken)
            new = _as_list(read, new_key(), free_list_name(name, taken))
            plans.append(ListPlan(read, Target(new_name=new.name), new, file=new))
    return Plan(reading, choices, tuple(plans), before)


@transaction.atomic
def apply_import(draft: Version, plan: Plan) -> None:
    if plan.reading.questions:
        raise Refusal(plan.reading.questions[0].text)
    require_cards(plan)
    if plan.open_conflicts:
        raise Refusal("Some cards changed both here and in the file. Choose which to keep.")

    def change(content: Content) -> Content:
        if content.card_lists != plan.before:
            raise Refusal("The draft’s cards changed just now. Check the import and save again.")
        return replace(content, card_lists=tuple(map(checked, plan.after)))

    edit_draft(draft, change)
    read = {one.read.sheet.name for one in plan.lists}
    skipped = tuple(s.name for s in plan.reading.workbook.sheets if s.name not in read)
    imports = {}
    for one in plan.lists:
        if one.file:
            chosen = memory.worth_remembering(one.read, plan.choices.of(one.read.sheet.name))
            imports[one.result.key] = LastImport(one.file, one.read.sheet.name, skipped, chosen)
    memory.remember(draft, imports)


def require_cards(plan: Plan) -> None:
    if not plan.reading.cards:
        raise Refusal("No cards were found: there are no rows of cards under the header.")


def _as_list(read: ReadList, key: str, name: str) -> CardList:
    cards = (Card(new_key(), card.name, card.quantity, card.cells) for card in read.cards)
    return CardList(key, name, read.columns, tuple(cards))


def _into(
    here: CardList, last: CardList, read: ReadList, target: Target, decisions: Decisions
) -> ListPlan:
    file = _spelled_like(here, _as_list(read, here.key, here.name))
    if target.only_add:
        columns = tuple(dict.fromkeys(here.columns + file.columns))
        return ListPlan(read, target, replace(here, columns=columns, cards=here.cards + file.cards))
    file, renames = inherit_keys(file, last, here, decisions.declined_renames)
    merge = Merge(last, here, file, lambda id_: decisions.answers.get(id_, decisions.usual_answer))
    copy_back = to_copy_back(merge.merged, file)
    return ListPlan(read, target, merge.merged, file, renames, merge.conflicts, copy_back)


def _spelled_like(here: CardList, file: CardList) -> CardList:
    """A file's "text" is the list's "Text"."""
    spellings = {folded(column): column for column in here.columns if column not in file.columns}
    names = {c: c if c in here.columns else spellings.pop(folded(c), c) for c in file.columns}
    cards = (replace(c, cells={names[k]: text for k, text in c.cells.items()}) for c in file.cards)
    return replace(file, columns=tuple(names.values()), cards=tuple(cards))


def _list_name(read: ReadList, file_name: str, *, is_first: bool) -> str:
    if not UNNAMED_SHEET.fullmatch(read.sheet.name):
        return read.sheet.name
    stem = PurePath(file_name).stem.replace("_", " ")[:LIST_NAME_CHARACTERS].strip()
    return "Cards" if is_first or not stem else stem


def _targets(
    reading: Reading, lists: Sequence[CardList], imports: dict[str, LastImport], told: Decisions
) -> list[Target]:
    names = [read.sheet.name for read in reading.lists]
    targets = {name: told.targets[name] for name in names if name in told.targets}
    taken = [target.list_key for target in targets.values() if target.list_key]
    if len(taken) > len(set(taken)):
        raise Refusal("Two sheets cannot go into the same list at once.")
    fits = [
        (_fit(read, one, imports.get(one.key)), read.sheet.name, one.key)
        for read in reading.lists
        for one in lists
    ]
    for fit, name, key in sorted(fits, key=lambda found: -found[0]):
        if fit >= memory.SAME_DECK and name not in targets and key not in taken:
            targets[name] = Target(key)
            taken.append(key)
    return [targets.get(name, told.last_resort if len(names) == 1 else Target()) for name in names]


def _fit(read: ReadList, card_list: CardList, last: LastImport | None) -> float:
    names = [card.name for card in read.cards]
    fit = max(memory.overlap(names, card_list), memory.overlap(names, last.cards) if last else 0)
    same_name = folded(read.sheet.name) in (folded(card_list.name), last and folded(last.sheet))
    is_named = same_name and not UNNAMED_SHEET.fullmatch(read.sheet.name)
    return fit + is_named + (memory.SAME_DECK if not card_list.cards else 0)
