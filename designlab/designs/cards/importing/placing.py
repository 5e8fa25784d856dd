"""Lining a sheet up with its list: what it was made from, and which card each row is."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from designlab.designs.cards.fields import NAME, QUANTITY, folded
from designlab.designs.cards.importing.bases import (
    Base,
    is_from_download,
    last_own_import,
    likely_bases,
    lists_to_compare,
    naming_of,
    possible_bases,
)
from designlab.designs.cards.importing.common_columns import with_columns_renamed
from designlab.designs.cards.importing.matching import (
    Rename,
    inherit_from_other_lists,
    inherit_keys,
)
from designlab.designs.cards.importing.memory import SAME_DECK
from designlab.designs.cards.importing.merging import ArrivingList
from designlab.designs.cards.importing.targets import REPLACE, Destination
from designlab.designs.content import Card, CardList, new_key
from designlab.errors import Refusal
from designlab.formats.cards import ReadList

# Whether a suggested match stands, given its id and what holds if nobody has said.
Accepts = Callable[[str, bool], bool]


class Placed(Struct, frozen=True):
    read: ReadList
    target: Destination
    here: CardList
    file: CardList
    # What the file may have been made from, and the lists to compare it with.
    bases: Sequence[Base]
    past: Sequence[CardList | None]
    renames: Sequence[Rename] = ()
    # So few of the list's cards are on the sheet that it may be only a part of it.
    looks_partial: bool = False
    # Earlier imports that fit too, where the last one was taken without asking.
    passed_over: Sequence[Base] = ()

    @property
    def is_whole(self) -> bool:
        return not (self.target.is_part or self.target.only_add)


def place_as_new(read: ReadList, target: Destination, here: CardList) -> Placed:
    """Every row is a new card: the list is new, or the cards are only being added to it."""
    return Placed(read, target, here, _as_list(read, here), (), [CardList(here.key, here.name)])


def place(
    read: ReadList,
    target: Destination,
    here: CardList,
    known: Sequence[Base],
    accepts: Accepts,
    *,
    mark: str,
    file_name: str,
    follows_last_import: bool,
) -> Placed:
    rows = _as_list(read, here)

    def keyed(accepted: Callable[[str], bool]) -> tuple[CardList, list[Rename]]:
        return inherit_keys(rows, [base.snapshot.cards for base in bases], here, accepted)

    # Turning a suggestion down does not change what kind of file this is.
    bases = _chosen_bases(read, target, known, mark)
    file, renames = keyed(lambda _: True)
    if (likely := likely_bases(bases, file)) != bases:
        bases = likely
        file, renames = keyed(lambda _: True)
    last = last_own_import(known) if follows_last_import and not (mark or target.based_on) else None
    if last and _may_be_a_download(read, here, last, bases, known):
        last = None
    passed_over = [base for base in bases if last and base is not last]
    if last and bases != [last]:
        bases = [last]
        file, renames = keyed(lambda _: True)
    past = [here] if target.based_on == REPLACE else lists_to_compare(bases)
    looks_partial = not any(_covers(file, one or here, is_paste=not file_name) for one in past)
    if last and _is_a_revision(file, file_name, last):
        looks_partial = False
    if target.is_part is None:
        target = replace(target, is_part=looks_partial and target.based_on != REPLACE)
    if renames:
        # A part lacks most of the list's cards anyway, so likeness to one of them says little.
        file, renames = keyed(lambda id_: accepts(id_, not target.is_part))
    return Placed(read, target, here, file, bases, past, renames, looks_partial, passed_over)


def _as_list(read: ReadList, here: CardList) -> CardList:
    """A file's "text" is the list's "Text"."""
    cards = tuple(Card(new_key(), card.name, card.quantity, card.cells) for card in read.cards)
    spellings = {folded(column): column for column in here.columns if column not in read.columns}
    names = {c: spellings.pop(folded(c), c) for c in read.columns if c not in here.columns}
    return with_columns_renamed(CardList(here.key, here.name, read.columns, cards), names)


def _chosen_bases(
    read: ReadList, target: Destination, known: Sequence[Base], mark: str
) -> list[Base]:
    if target.based_on == REPLACE:
        return []
    if not target.based_on:
        return possible_bases(known, read, mark)
    if chosen := [base for base in known if base.ref == target.based_on]:
        return chosen[:1]
    raise Refusal(f"This list has no download or earlier import called {target.based_on}.")


def _may_be_a_download(
    read: ReadList, here: CardList, last: Base, likely: Sequence[Base], known: Sequence[Base]
) -> bool:
    if likely:
        return any(is_from_download(base, known) for base in likely)
    # Not every download is recorded, but one of an unedited list holds what was last imported.
    is_possible = naming_of(read) == [NAME, QUANTITY] or any(b.record.is_download for b in known)
    return is_possible and here.cards != last.snapshot.cards.cards


def _is_a_revision(file: CardList, file_name: str, last: Base) -> bool:
    """However many cards it drops: it has the last file's name, or some of its cards and size."""
    earlier = {card.key for card in last.snapshot.cards.cards}
    shared = sum(card.key in earlier for card in file.cards)
    is_alike = shared >= SAME_DECK * len(earlier) and 2 * len(file.cards) >= len(earlier)
    return is_alike or file_name == last.record.file_name


def _covers(file: CardList, whole: CardList, *, is_paste: bool) -> bool:
    shared = len({card.key for card in file.cards} & {card.key for card in whole.cards})
    if not whole.cards:
        return True
    share = shared / len(whole.cards)
    # People paste a few rows far more often than they save a few rows as a file.
    if is_paste:
        return share > 3 / 4
    return share >= 1 / 2 if file.columns == whole.columns else share > 1 / 2


def with_moves(
    sheets: Sequence[Placed], lists: Sequence[CardList], accepts: Accepts
) -> list[Placed]:
    """Matches new rows to cards of other lists that may have moved, in the file or here."""
    whole = {one.here.key for one in sheets if one.is_whole}
    claimed = {card.key for one in sheets for card in one.file.cards}
    placed = []
    for one in sheets:
        # Without a base, nothing says that the card was not moved here after the file was made.
        is_unsure = None in one.past or one.target.based_on == REPLACE
        sources = [x for x in lists if x.key != one.here.key and (x.key in whole or is_unsure)]
        others = [(x, card) for x in sources for card in x.cards if card.key not in claimed]
        if others and not one.target.only_add:
            matched = {card.key for x in (one.here, *one.past) if x for card in x.cards}
            file, moves = inherit_from_other_lists(
                one.file, matched, others, lambda id_: accepts(id_, True)
            )
            claimed.update(card.key for card in file.cards)
            one = replace(one, file=file, renames=[*one.renames, *moves])
        placed.append(one)
    return placed


def as_incoming(sheet: Placed, cards: Mapping[str, Card]) -> ArrivingList:
    """`cards` are all of the draft's, by key. What the sheet does not speak of stays as it is."""
    from_download = any(base.record.is_download for base in sheet.bases)
    incoming = ArrivingList(sheet.here, sheet.file, sheet.past, from_download)
    if not sheet.target.only_add:
        incoming = incoming.with_common_columns()
    if not sheet.is_whole or None in sheet.past:
        incoming = replace(incoming, file=_with_quantities_kept(incoming.file, sheet.read, cards))
    return incoming if sheet.is_whole else _completed(incoming, cards)


def _with_quantities_kept(file: CardList, read: ReadList, cards: Mapping[str, Card]) -> CardList:
    rows = (
        replace(row, quantity=cards[row.key].quantity)
        if row.key in cards and not source.has_quantity
        else row
        for row, source in zip(file.cards, read.cards, strict=True)
    )
    return replace(file, cards=tuple(rows))


def _completed(part: ArrivingList, cards: Mapping[str, Card]) -> ArrivingList:
    """The part, with the rest of the list around it."""
    columns = tuple(dict.fromkeys(part.here.columns + part.file.columns))
    rows = {card.key: card for card in part.here.cards}
    for row in part.file.cards:
        here = rows.get(row.key) or cards.get(row.key)
        rows[row.key] = replace(row, cells=here.cells | row.cells) if here else row
    # A row for a card that was removed here is there to bring it back.
    bases = [
        base and replace(base, cards=tuple(card for card in base.cards if card.key in cards))
        for base in part.bases
    ]
    file = replace(part.file, columns=columns, cards=tuple(rows.values()))
    return replace(part, file=file, bases=bases)
