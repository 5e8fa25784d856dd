"""Following a column that was renamed here or in the file, so that its cells still merge."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from designlab.designs.content import CardList

# With more pairs than this, it is another table and not a round of renaming.
MOST_COMPARISONS = 100


def common_names(
    here: CardList, file: CardList, bases: Sequence[CardList | None]
) -> dict[str, str]:
    """For each renamed column, the name that gives way and the one that stays."""
    only_here = [column for column in here.columns if column not in file.columns]
    only_filed = [column for column in file.columns if column not in here.columns]
    if len(only_here) * len(only_filed) > MOST_COMPARISONS:
        return {}
    known = [base for base in bases if base]
    scored = [
        (_agreement(ours, theirs, here, file, known), ours, theirs)
        for ours, theirs in product(only_here, only_filed)
        if not any(ours in base.columns and theirs in base.columns for base in known)
    ]
    names: dict[str, str] = {}
    for score, ours, theirs in sorted(scored, key=lambda found: -found[0]):
        if score > 1 / 2 and not {ours, theirs} & {*names, *names.values()}:
            renamed_in_file = all(base and ours in base.columns for base in bases)
            names |= {ours: theirs} if renamed_in_file else {theirs: ours}
    return names


def _agreement(
    ours: str, theirs: str, here: CardList, file: CardList, bases: Sequence[CardList]
) -> float:
    """Either side may have changed the cells as well, so each is also compared with the bases."""
    sides = [(here, file), *((here, b) for b in bases), *((b, file) for b in bases)]
    return max(
        _share_alike(first, ours, second, theirs)
        for first, second in sides
        if ours in first.columns and theirs in second.columns
    )


def _share_alike(first: CardList, ours: str, second: CardList, theirs: str) -> float:
    cells = {card.key: card.cells.get(theirs, "") for card in second.cards}
    pairs = [(c.cells.get(ours, ""), cells[c.key]) for c in first.cards if c.key in cells]
    filled = [pair for pair in pairs if any(pair)]
    return sum(a == b for a, b in filled) / (len(filled) or 1)


def with_columns_renamed(card_list: CardList, names: dict[str, str]) -> CardList:
    if not names.keys() & set(card_list.columns):
        return card_list
    cards = (
        replace(card, cells={names.get(column, column): t for column, t in card.cells.items()})
        for card in card_list.cards
    )
    columns = tuple(names.get(column, column) for column in card_list.columns)
    return replace(card_list, columns=columns, cards=tuple(cards))
