"""Following a column through its renames, so that how it is printed follows it too."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from designlab.designs.cards import faces
from designlab.designs.content import CardList
from designlab.designs.models import ColumnRename, Game, Version
from designlab.formats.mapping.header_words import plain

# A column's earlier names, the oldest first, by its name.
FormerNames = dict[str, list[str]]
# By the version's id, which is None for one that was deleted, and the list's key.
Renames = defaultdict[tuple[int | None, str], FormerNames]
_KNOWN_HEADERS = {*faces.COST, *faces.KIND, *faces.TEXT, *faces.FLAVOUR}
# A sample of this many cards tells columns apart as well as all of them would.
_COMPARED_CARDS = 200


def renamed_columns(before: CardList, after: CardList) -> dict[str, str]:
    """The old name by the new: judged by the cells or, where those changed too, by the place."""
    if before.columns == after.columns and before.cards == after.cards:
        return {}
    renames = _renamed_with_their_cells(before, after)
    gone = [c for c in before.columns if c not in after.columns and c not in renames.values()]
    come = [c for c in after.columns if c not in before.columns and c not in renames]
    for old, new in product(gone, come):
        in_place = before.columns.index(old) == after.columns.index(new)
        if (in_place or len(gone) == len(come) == 1) and _may_be(before, old, after, new):
            renames[new] = old
    return renames


def surely_renamed(before: CardList, after: CardList) -> dict[str, str]:
    """The new name by the old, where one name went, another came, and the cells stayed."""
    if set(before.columns) <= set(after.columns):
        return {}
    return {
        old: new
        for new, old in _renamed_with_their_cells(before, after).items()
        if old not in after.columns and new not in before.columns
    }


def _renamed_with_their_cells(before: CardList, after: CardList) -> dict[str, str]:
    renames: dict[str, str] = {}
    for _, new, old in sorted(_alike(before, after)):
        if new not in renames and old not in renames.values():
            renames[new] = old
    return renames


def note_renames(draft: Version, before: CardList, after: CardList) -> None:
    renames = renamed_columns(before, after)
    added = [c for c in after.columns if c not in before.columns and c not in renames]
    if not renames and not added:
        return
    known = former_names(draft.game)[draft.pk, after.key]
    formers = {new: _until(new, [*known.get(old, ()), old]) for new, old in renames.items()}
    # A file with only some of the cards leaves the old column beside the one that it renamed.
    # The copy is a column of its own, so its own name comes first.
    for new, old in _copies(before, after, added):
        formers.setdefault(new, [new]).extend([*known.get(old, ()), old])
    rows = ColumnRename.objects.filter(version=draft, list_key=after.key)
    rows.filter(name__in=[*formers, *renames.values()]).delete()
    rows.bulk_create(
        ColumnRename(game=draft.game, version=draft, list_key=after.key, name=new, former=former)
        for new, names in formers.items()
        for former in names
    )


def former_names(game: Game) -> Renames:
    found: Renames = defaultdict(dict)
    for row in game.column_renames.order_by("pk"):
        found[row.version_id, row.list_key].setdefault(row.name, []).append(row.former)
    return found


def _until(name: str, formers: list[str]) -> list[str]:
    """Going back to an earlier name takes back the renames since."""
    places = [place for place, former in enumerate(formers) if former == name]
    return formers[: places[-1]] if places else formers


def _copies(before: CardList, after: CardList, added: list[str]) -> Iterator[tuple[str, str]]:
    old, new = _cells_of_kept_cards(before, after)
    for now, was in product(added, old):
        same = [cell for cell, other in zip(new[now], old[was], strict=True) if cell == other != ""]
        if _has_words(same) and 2 * len(same) >= sum(map(bool, new[now])):
            yield now, was


def _alike(before: CardList, after: CardList) -> Iterator[tuple[tuple[float, int], str, str]]:
    """Columns whose cells have gone under another name, each with a rank that sorts best first."""
    old, new = _cells_of_kept_cards(before, after)
    stayed = {c for c in new if c in old and _share(old[c], new[c]) > 0.5}
    for (i, was), (j, now) in product(enumerate(old), enumerate(new)):
        if was == now or was in stayed or now in stayed:
            continue
        share = _share(old[was], new[now])
        if now in old:
            # Two columns of numbers that trade values are still the columns that they were.
            is_alike = share == 1 and (was not in new or _has_words(new[now]))
        else:
            is_alike = share >= 0.5 and (was not in new or share >= _share(old[was], new[was]))
        if is_alike:
            yield (-share, abs(i - j)), now, was


def _cells_of_kept_cards(before: CardList, after: CardList) -> list[dict[str, list[str]]]:
    by_key, by_name = {c.key: c for c in before.cards}, {c.name: c for c in before.cards}
    pairs = [(old, c) for c in after.cards if (old := by_key.get(c.key) or by_name.get(c.name))]
    # The fullest first, so that a column which few cards use is in the sample.
    pairs.sort(key=lambda pair: -sum(map(bool, pair[0].cells.values())))
    return [
        {c: [pair[side].cells.get(c, "") for pair in pairs[:_COMPARED_CARDS]] for c in one.columns}
        for side, one in enumerate((before, after))
    ]


def _share(old: list[str], new: list[str]) -> float:
    """Of the cards that have a cell on either side, those that have the same on both."""
    same = [was == now for was, now in zip(old, new, strict=True) if was or now]
    return sum(same) / len(same) if same else 0


def _may_be(before: CardList, old: str, after: CardList, new: str) -> bool:
    was = [cell for card in before.cards if (cell := card.cells.get(old))]
    now = [cell for card in after.cards if (cell := card.cells.get(new))]
    if not was and not now:
        return True
    return plain(new) not in _KNOWN_HEADERS and _has_words(was) == _has_words(now)


def _has_words(cells: list[str]) -> bool:
    return any(character.isalpha() for cell in cells for character in cell)
