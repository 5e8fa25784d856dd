"""Bringing a spreadsheet's changes in without losing those made here since it was made.

A file may have several possible bases. Each gives its verdict on a difference, and unless they
all agree the designer is asked.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from designlab.designs.cards.fields import NAME, QUANTITY, card_from, field, stamp
from designlab.designs.cards.importing.common_columns import common_names, with_columns_renamed
from designlab.designs.content import Card, CardList, new_key
from designlab.formats.spreadsheets.retyping import may_be_retyped

Side = Literal["here", "file"]
# A card in one base: itself, None if the base lacks it, or "unknown" if the base is.
Past = Card | Literal["unknown"] | None


class Conflict(Struct, frozen=True):
    id: str
    card: str
    # Empty when it is about the whole card: whether it stays, or in which list.
    column: str
    here: str
    file: str
    answer: Side | None
    # False if it is not known which side changed.
    both_changed: bool


class ArrivingList(Struct, frozen=True):
    """A list as it is here and as a file has it. Their cards share keys with the bases'."""

    here: CardList
    file: CardList
    # None stands for a base that is not known.
    bases: Sequence[CardList | None]
    # A spreadsheet may have turned its "007" into 7 unasked.
    may_be_retyped: bool = False

    def with_common_columns(self) -> "ArrivingList":
        names = common_names(self.here, self.file, self.bases)
        return replace(
            self,
            here=with_columns_renamed(self.here, names),
            file=with_columns_renamed(self.file, names),
            bases=[base and with_columns_renamed(base, names) for base in self.bases],
        )


class Merge:
    """All of a draft's lists at once, because a card can move between them on either side."""

    def __init__(
        self,
        lists: Sequence[CardList],
        incoming: Sequence[ArrivingList],
        answer: Callable[[str], Side | None],
    ) -> None:
        self._answer = answer
        self._incoming = {one.here.key: one for one in incoming}
        self._lists = {one.key: one for one in (*lists, *(one.here for one in incoming))}
        self._mine = {key: _by_key(one) for key, one in self._lists.items()}
        self._rows = {key: _by_key(one.file) for key, one in self._incoming.items()}
        self._bases = {
            key: [_by_key(base) if base else None for base in one.bases]
            for key, one in self._incoming.items()
        }
        self._homes = {card: key for key, cards in self._mine.items() for card in cards}
        self._merged = {key: dict(cards) for key, cards in self._mine.items()}
        self._strayed: set[str] = set()
        # By the key of the list that the sheet is for.
        self.conflicts: dict[str, list[Conflict]] = {key: [] for key in self._incoming}
        for key in self._incoming:
            self._take_rows(key)
        for key in self._incoming:
            self._drop_missing(key)
        self.lists = tuple(map(self._finished, self._lists.values()))

    def _take_rows(self, sheet: str) -> None:
        for key, row in self._rows[sheet].items():
            past, home = self._past(sheet, key), self._homes.get(key)
            if here := self._mine[sheet].get(key):
                self._merged[sheet][key] = self._card(sheet, past, here, row)
            elif home and key not in self._rows.get(home, ()) and key not in self._strayed:
                self._take_stray(sheet, home, row)
            elif self._stays(sheet, past, row, "file"):
                # No key is ever in two lists.
                row = replace(row, key=new_key()) if home else row
                self._merged[sheet][key] = row

    def _take_stray(self, sheet: str, home: str, row: Card) -> None:
        """The row is on one list's sheet, and its card is in another list here."""
        self._strayed.add(row.key)
        here, past = self._mine[home][row.key], self._past(sheet, row.key)
        past_at_home = self._past(home, row.key)
        was_at_home = all(isinstance(was, Card) for was in past_at_home)
        verdicts: list[Side | None] = [
            "here" if isinstance(was, Card) else "file" if was is None and was_at_home else None
            for was in past
        ]
        places = (f"In {self._lists[home].name}", f"In {self._lists[sheet].name}")
        side = self._settle(sheet, verdicts, here, "", *places, is_known=False)
        past = [one for was in past for one in ([was] if was else past_at_home)]
        if side == "file":
            del self._merged[home][row.key]
        self._merged[sheet if side == "file" else home][row.key] = self._card(
            sheet, past, here, row
        )

    def _drop_missing(self, sheet: str) -> None:
        for key, card in self._mine[sheet].items():
            is_missing = key not in self._rows[sheet] and key not in self._strayed
            if is_missing and not self._stays(sheet, self._past(sheet, key), card, "here"):
                del self._merged[sheet][key]

    def _past(self, sheet: str, key: str) -> list[Past]:
        bases = self._bases.get(sheet, [None])
        return ["unknown" if base is None else base.get(key) for base in bases]

    def _stays(self, sheet: str, past: list[Past], card: Card, holder: Side) -> bool:
        """Whether a card that only one side has is new there, or was removed from the other."""
        other: Side = "file" if holder == "here" else "here"
        verdicts: list[Side | None] = []
        changed: list[str] = []
        for was in past:
            if isinstance(was, Card):
                changed = _changed(was, card, with_new_columns=holder == "here")
                verdicts.append(None if changed else other)
            else:
                # Adding a card loses nothing, so that needs no question.
                verdicts.append(None if was and holder == "here" else holder)
        is_known = not any(verdicts) and "unknown" not in past
        if is_known:
            words = {holder: f"Changed: {', '.join(changed)}", other: "Removed"}
        else:
            words = {holder: "In the list", other: "Not in the list"}
        side = self._settle(sheet, verdicts, card, "", words["here"], words["file"], is_known)
        return (side or "here") == holder

    def _card(self, sheet: str, past: list[Past], here: Card, file: Card) -> Card:
        if here == file:
            return here
        is_fragile = self._incoming[sheet].may_be_retyped
        fields = {}
        for header in dict.fromkeys((NAME, QUANTITY, *file.cells, *here.cells)):
            mine, theirs = field(here, header), field(file, header)
            fields[header] = mine
            if mine != theirs:
                verdicts = [_verdict(was, here, file, header) for was in past]
                is_known = not any(verdicts) and "unknown" not in past
                if is_fragile and "file" in verdicts and may_be_retyped(mine, theirs):
                    verdicts = [None]
                if self._settle(sheet, verdicts, here, header, mine, theirs, is_known) == "file":
                    fields[header] = theirs
        return card_from(here.key, fields)

    def _settle(
        self,
        sheet: str,
        verdicts: Collection[Side | None],
        card: Card,
        column: str,
        here: str,
        file: str,
        is_known: bool,
    ) -> Side | None:
        if len(set(verdicts)) == 1 and (agreed := next(iter(verdicts))):
            return agreed
        # The values are part of the id, so that an answer never outlives what it was about.
        conflict_id = stamp([card.key, column, here, file])
        answer = self._answer(conflict_id)
        conflict = Conflict(conflict_id, card.name, column, here, file, answer, is_known)
        self.conflicts[sheet].append(conflict)
        return answer

    def _finished(self, here: CardList) -> CardList:
        merged, incoming = self._merged[here.key], self._incoming.get(here.key)
        if not incoming and merged == self._mine[here.key]:
            return here
        order = dict.fromkeys((*self._rows.get(here.key, ()), *merged))
        cards = [merged[key] for key in order if key in merged]
        used = dict.fromkeys(c for card in cards for c, text in card.cells.items() if text)
        offered = (*(incoming.file.columns if incoming else ()), *here.columns, *used)
        dropped = set(_dropped_columns(incoming)) - used.keys() if incoming else set()
        columns = tuple(column for column in dict.fromkeys(offered) if column not in dropped)
        cards = [replace(card, cells={c: field(card, c) for c in columns}) for card in cards]
        return replace(here, columns=columns, cards=tuple(cards))


def _by_key(card_list: CardList) -> dict[str, Card]:
    return {card.key: card for card in card_list.cards}


def _changed(was: Card, card: Card, *, with_new_columns: bool) -> list[str]:
    # A column that is new in the file changes every card, and is no reason to bring one back.
    columns = (column for column in card.cells if with_new_columns or column in was.cells)
    return [h for h in (NAME, QUANTITY, *columns) if field(card, h) != field(was, h)]


def _verdict(was: Past, here: Card, file: Card, header: str) -> Side | None:
    if isinstance(was, str):
        # Only a column that one side lacks altogether is safe to settle.
        if header in (NAME, QUANTITY) or (header in here.cells and header in file.cells):
            return None
        return "here" if header in here.cells else "file"
    text = field(was, header) if was else ""
    if text == field(here, header):
        return "file"
    return "here" if text == field(file, header) else None


def _dropped_columns(incoming: ArrivingList) -> Iterable[str]:
    on_both_sides = set(incoming.here.columns) & set(incoming.file.columns)
    return (c for base in incoming.bases if base for c in base.columns if c not in on_both_sides)
