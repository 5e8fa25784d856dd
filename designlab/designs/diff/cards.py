"""Differences between card lists. The order of the rows is ignored, except on a board."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from designlab.designs.content import Card, CardList
from designlab.designs.diff.alignment import in_order, walk
from designlab.designs.diff.sheet import diff_indented
from designlab.designs.diff.words import Run, diff_words
from designlab.designs.matching import Pairs, pair_equal
from games.sheet.language.formulas import Name
from games.sheet.language.parser import parse_sheet
from games.sheet.language.tree import Grid, Track

_NO_LIST = CardList(key="", name="")
_INDENTED_LINE = re.compile(r"\n[^\S\n]+\S")


class CellChange(Struct, frozen=True):
    column: str
    before: str
    after: str

    @property
    def runs(self) -> tuple[Run, ...]:
        is_nested = _INDENTED_LINE.search(self.before) or _INDENTED_LINE.search(self.after)
        return (diff_indented if is_nested else diff_words)(self.before, self.after)


class CardChange(Struct, frozen=True):
    before: Card
    after: Card
    cells: tuple[CellChange, ...]

    @property
    def renamed(self) -> bool:
        return self.before.name != self.after.name

    @property
    def recounted(self) -> bool:
        return self.before.quantity != self.after.quantity


class CardListDiff(Struct, frozen=True):
    state: Literal["added", "removed", "changed"]
    # An added list has an empty `before`, and a removed one an empty `after`.
    before: CardList
    after: CardList
    added: tuple[Card, ...]
    removed: tuple[Card, ...]
    changed: tuple[CardChange, ...]
    added_columns: tuple[str, ...]
    removed_columns: tuple[str, ...]
    # (old name, new name) of columns whose every cell stayed the same.
    renamed_columns: tuple[tuple[str, str], ...]
    # Its rows are a board's spaces, and some have changed places.
    reordered: bool = False

    @property
    def name(self) -> str:
        return self.before.name if self.state == "removed" else self.after.name

    @property
    def renamed(self) -> bool:
        return self.state == "changed" and self.before.name != self.after.name

    @property
    def columns_changed(self) -> bool:
        columns = self.added_columns or self.removed_columns or self.renamed_columns
        return self.state == "changed" and bool(columns)


def diff_card_lists(
    before: Sequence[CardList], after: Sequence[CardList], sheet: str = ""
) -> tuple[CardListDiff, ...]:
    """The lists that differ. Lists and cards are matched by key, then by name."""
    pairs: Pairs = {}
    pair_equal([one.key for one in before], [one.key for one in after], pairs)
    pair_equal([_folded(one.name) for one in before], [_folded(one.name) for one in after], pairs)
    if len(before) == len(after) == 1:
        pairs = {0: 0}
    diffs = (
        _diff_list(_NO_LIST if i is None else before[i], _NO_LIST if j is None else after[j], sheet)
        for i, j in walk(len(before), len(after), pairs)
    )
    return tuple(diff for diff in diffs if _differs(diff))


def _differs(diff: CardListDiff) -> bool:
    cards = diff.added or diff.removed or diff.changed or diff.reordered
    return diff.state != "changed" or diff.renamed or diff.columns_changed or bool(cards)


def _diff_list(old: CardList, new: CardList, sheet: str) -> CardListDiff:
    pairs = _pair_cards(old.cards, new.cards)
    kept = [(old.cards[pairs[index]], new.cards[index]) for index in sorted(pairs)]
    taken = set(pairs.values())
    gone = [column for column in old.columns if column not in new.columns]
    come = [column for column in new.columns if column not in old.columns]
    old_names = _renamed_columns(gone, come, kept)
    gone = [column for column in gone if column not in old_names.values()]
    columns = [column for column in (*new.columns, *gone) if column not in old_names]
    changes = (CardChange(a, b, _changed_cells(a, b, columns)) for a, b in kept)
    return CardListDiff(
        state="added" if old is _NO_LIST else "removed" if new is _NO_LIST else "changed",
        before=old,
        after=new,
        added=tuple(card for index, card in enumerate(new.cards) if index not in pairs),
        removed=tuple(card for index, card in enumerate(old.cards) if index not in taken),
        changed=tuple(c for c in changes if c.cells or c.renamed or c.recounted),
        added_columns=tuple(column for column in come if column not in old_names),
        removed_columns=tuple(gone),
        renamed_columns=tuple((was, now) for now, was in old_names.items()),
        reordered=bool(sheet) and in_order(pairs) != pairs and _is_a_board(new.name, sheet),
    )


def _is_a_board(list_name: str, sheet: str) -> bool:
    sentences = (line.sentence for line in parse_sheet(sheet).lines)
    sources = (each.source for each in sentences if isinstance(each, Track | Grid))
    return any(source and source.key == Name(list_name).key for source in sources)


def _pair_cards(old: Sequence[Card], new: Sequence[Card]) -> Pairs:
    pairs: Pairs = {}
    pair_equal([card.key for card in old], [card.key for card in new], pairs)
    if len(pairs) < min(len(old), len(new)):
        # Among cards that share a name, those with the same cells belong together.
        whole = ([(c.name, frozenset(c.cells.items())) for c in side] for side in (old, new))
        pair_equal(next(whole), next(whole), pairs)
        pair_equal([_folded(c.name) for c in old], [_folded(c.name) for c in new], pairs)
    return pairs


def _renamed_columns(
    gone: list[str], come: list[str], kept: list[tuple[Card, Card]]
) -> dict[str, str]:
    old = [tuple(card.cells.get(column, "") for card, _ in kept) for column in gone]
    new = [tuple(card.cells.get(column, "") for _, card in kept) for column in come]
    pairs: Pairs = {}
    pair_equal([cells if any(cells) else None for cells in old], new, pairs)
    return {come[j]: gone[i] for j, i in pairs.items()}


def _changed_cells(old: Card, new: Card, columns: list[str]) -> tuple[CellChange, ...]:
    if old.cells == new.cells:
        return ()
    cells = (CellChange(c, old.cells.get(c, ""), new.cells.get(c, "")) for c in columns)
    return tuple(cell for cell in cells if cell.before != cell.after)


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
