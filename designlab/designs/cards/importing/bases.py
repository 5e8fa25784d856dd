"""What an imported file was made from: a download, or a file that was imported before."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import msgspec
from django.db import transaction
from msgspec import Struct

from designlab.designs.cards.fields import NAME, QUANTITY, field, folded, headers, stamp
from designlab.designs.content import CardList
from designlab.designs.models import CardBase, Version
from designlab.designs.versions.drafts import lock_history
from designlab.formats.cards import ReadList, SheetChoices

MARK = re.compile(r"dl-[0-9a-f]{8}")
# Of each kind, for one list of one version.
BASES_KEPT = 30
# Copies of downloads go to several people and come back under one name, so this many all count.
NAMESAKES = 5


class Snapshot(Struct, frozen=True):
    # As the file had it, under the keys that the cards have here.
    cards: CardList
    sheet: str
    skipped_sheets: tuple[str, ...] = ()
    choices: SheetChoices = SheetChoices()
    headers: tuple[str, ...] = ()


class Base(Struct, frozen=True):
    record: CardBase
    snapshot: Snapshot
    # True for a download from another branch, which left this one at `fork`.
    is_foreign: bool = False
    fork: int | None = None

    @property
    def ref(self) -> str:
        """What the preview and the command call its file, for all of the lists in it."""
        record = self.record
        return record.mark if record.is_download else f"im-{stamp(record.created_at)[:8]}"


def mark_of(version: Version, lists: Sequence[CardList]) -> str:
    """The code for a download's name. The same cards of the same version get the same one."""
    return f"dl-{stamp([version.uuid, lists])[:8]}"


def mark_in(*texts: str) -> str:
    return next((found[-1] for text in texts if (found := MARK.findall(text))), "")


@transaction.atomic
def remember_download(version: Version, lists: Sequence[CardList]) -> None:
    lock_history(version.game)
    mark = mark_of(version, lists)
    known = version.card_bases.filter(is_download=True, mark=mark)
    for one in lists:
        if not known.filter(list_key=one.key).exists():
            record = CardBase(version=version, is_download=True, mark=mark, naming=[NAME, QUANTITY])
            remember(record, Snapshot(one, one.name, headers=headers(one)))


def remember(record: CardBase, snapshot: Snapshot) -> None:
    record.list_key, record.document = snapshot.cards.key, msgspec.json.encode(snapshot).decode()
    record.save()
    alike = record.version.card_bases.filter(
        list_key=record.list_key, is_download=record.is_download
    )
    alike.filter(
        pk__in=list(alike.order_by("-pk").values_list("pk", flat=True)[BASES_KEPT:])
    ).delete()


def known_bases(version: Version) -> list[Base]:
    """Newest first: the game's downloads, and each file as this branch last imported it."""
    parents = dict(Version.with_binned.filter(game=version.game).values_list("pk", "parent_id"))
    line = set(_line(version.pk, parents))
    records = (
        CardBase.objects.filter(version__game=version.game)
        .exclude(card_import__is_undone=True)
        .select_related("version")
        .defer("document")
        .order_by("-pk")
    )
    ours = list(_not_replaced([r for r in records if r.is_download or r.version_id in line]))
    wanted = CardBase.objects.only("document").in_bulk([record.pk for record in ours])
    return [
        Base(
            record,
            msgspec.json.decode(wanted[record.pk].document, type=Snapshot),
            is_foreign=record.version_id not in line,
            fork=next((pk for pk in _line(record.version_id, parents) if pk in line), None),
        )
        for record in ours
        if record.pk in wanted
    ]


def _line(version: int | None, parents: Mapping[int, int | None]) -> Iterable[int]:
    while version is not None:
        yield version
        version = parents.get(version)


def _not_replaced(newest_first: Sequence[CardBase]) -> Iterable[CardBase]:
    """A designer's own spreadsheet replaces the earlier imports of that name."""
    downloads = {record.pk for record in newest_first if record.is_download}
    newer: Counter[tuple[str, ...]] = Counter()
    for record in newest_first:
        if record.is_download:
            yield record
            continue
        any_file = (record.list_key,)
        same_file = (record.list_key, record.file_name, record.mark, *record.naming)
        room = NAMESAKES if downloads.intersection(record.follows) else 1
        if newer[same_file if record.naming else any_file] < room:
            yield record
        newer.update([any_file, same_file])


def naming_of(read: ReadList) -> list[str]:
    return [read.name_column, read.quantity_column]


def possible_bases(bases: Sequence[Base], read: ReadList, mark: str) -> list[Base]:
    """By the file's mark or, if it has none, by how it heads its names and quantities."""
    if mark:
        marked = {base.record.pk for base in bases if base.record.mark == mark}
        return [b for b in bases if marked.intersection([b.record.pk, *b.record.follows])]
    alike = [
        base
        for base in bases
        if base.record.naming in ([], naming_of(read))
        or base.snapshot.headers == read.table.headers
    ]
    # A pasted list has its header made up for it, as row 0, and is no copy of a download.
    if alike or read.sheet.is_made_up:
        return alike
    loosely = [folded(header) for header in naming_of(read)]
    return [base for base in bases if list(map(folded, base.record.naming)) == loosely]


def last_own_import(bases: Sequence[Base]) -> Base | None:
    """The newest import, unless it was of a download that came back."""
    last = next((base for base in bases if not base.record.is_download), None)
    return last if last and not is_from_download(last, bases) else None


def is_from_download(base: Base, bases: Sequence[Base]) -> bool:
    downloads = {one.record.pk for one in bases if one.record.is_download}
    return bool(base.record.mark or downloads.intersection([base.record.pk, *base.record.follows]))


def likely_bases(bases: Sequence[Base], file: CardList) -> list[Base]:
    """Nearest first, without those that the file has plainly moved on from.

    A newer one is never ruled out: a file that lacks its changes may have had them put back.
    """
    if len(bases) < 2:
        return list(bases)
    differences = {base.record.pk: _differences(base.snapshot.cards, file) for base in bases}

    def rules_out(later: CardBase, earlier: CardBase) -> bool:
        for_earlier = len(differences[later.pk] - differences[earlier.pk])
        for_later = len(differences[earlier.pk] - differences[later.pk])
        if earlier.pk in later.follows:
            return not for_earlier or for_later > for_earlier
        # Changes made here get copied into older files by hand, so having most proves nothing.
        return later.pk > earlier.pk and not for_earlier and for_later > 0

    likely: list[Base] = []
    for base in sorted(bases, key=lambda one: (len(differences[one.record.pk]), -one.record.pk)):
        if not any(rules_out(kept.record, base.record) for kept in likely):
            likely.append(base)
    return likely


def _differences(base: CardList, file: CardList) -> set[tuple[str, str]]:
    was, now = ({card.key: card for card in one.cards} for one in (base, file))
    columns = [h for h in headers(file) if h in headers(base)]
    return {
        *((key, "") for key in was.keys() ^ now.keys()),
        *(("", column) for column in set(base.columns) ^ set(file.columns)),
        *(
            (key, column)
            for key in was.keys() & now.keys()
            if was[key] != now[key]
            for column in columns
            if field(was[key], column) != field(now[key], column)
        ),
    }


def lists_to_compare(bases: Sequence[Base]) -> list[CardList | None]:
    """What the list may have been when the file parted from it. None stands for unknown."""
    lists: list[CardList | None] = [base.snapshot.cards for base in bases]
    # What another branch changed may be wanted here, or may only have come along with the file.
    for fork, key in {(base.fork, base.record.list_key) for base in bases if base.is_foreign}:
        shared = Version.with_binned.get(pk=fork).content.card_lists if fork else ()
        lists.append(next((one for one in shared if one.key == key), None))
    return lists or [None]
