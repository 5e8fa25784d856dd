"""Telling which card each imported row used to be: by id, then name, then likeness."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from itertools import product

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz import fuzz

from designlab.designs.cards.fields import folded, stamp
from designlab.designs.content import Card, CardList
from designlab.designs.matching import Pairs, pair_equal
from designlab.formats.cards import vocabulary
from designlab.formats.mapping.header_words import plain

LIKELY_RENAME = 0.62
# With more pairs than this left over, it is another deck and not a round of renaming.
MOST_COMPARISONS = 20_000


class Rename(Struct, frozen=True):
    """A near match: the suggestion that a row is a card under a new name, or in a new list."""

    id: str
    before: str
    after: str
    accepted: bool
    is_move: bool = False


def inherit_keys(
    incoming: CardList, bases: Sequence[CardList], here: CardList, accepts: Callable[[str], bool]
) -> tuple[CardList, list[Rename]]:
    """`incoming` with the keys that its cards have in a base, the likeliest first, or here."""
    here_by_key = {card.key: card for card in here.cards}
    known = list((here_by_key | {c.key: c for one in reversed(bases) for c in one.cards}).values())
    new = incoming.cards
    pairs = _pair_surely(known, new, _id_column(incoming))
    # A card may have had another name there, and the spreadsheet may be using that one.
    for other in (here, *bases[1:]):
        if len(pairs) < len(new):
            names = {card.key: folded(card.name) for card in other.cards}
            pair_equal([names.get(card.key) for card in known], _names(new), pairs)
    renames = []
    for new_index, old_index in _likely_renames(known, new, pairs, here_by_key).items():
        old, name = here_by_key[known[old_index].key], new[new_index].name
        rename_id = stamp([old.key, name])
        renames.append(Rename(rename_id, old.name, name, accepts(rename_id)))
        if renames[-1].accepted:
            pairs[new_index] = old_index
    cards = (replace(c, key=known[pairs[n]].key) if n in pairs else c for n, c in enumerate(new))
    return replace(incoming, cards=tuple(cards)), renames


def inherit_from_other_lists(
    incoming: CardList,
    matched: Container[str],
    others: Sequence[tuple[CardList, Card]],
    accepts: Callable[[str], bool],
) -> tuple[CardList, list[Rename]]:
    """Rows whose keys are not among `matched` may be namesakes from `others`, moved."""
    pairs: Pairs = {}
    names = [None if card.key in matched else folded(card.name) for card in incoming.cards]
    pair_equal(_names([card for _, card in others]), names, pairs)
    cards, moves = list(incoming.cards), []
    for place, other in pairs.items():
        (home, old), row = others[other], cards[place]
        move_id = stamp([old.key, row.name])
        before, after = f"{old.name} in {home.name}", f"{row.name} in {incoming.name}"
        moves.append(Rename(move_id, before, after, accepts(move_id), is_move=True))
        if moves[-1].accepted:
            cards[place] = replace(row, key=old.key)
    return replace(incoming, cards=tuple(cards)), moves


def _id_column(card_list: CardList) -> str | None:
    return next((c for c in card_list.columns if plain(c) in vocabulary.IDS), None)


def _names(cards: Sequence[Card]) -> list[str]:
    return [folded(card.name) for card in cards]


def _pair_surely(old: Sequence[Card], new: Sequence[Card], id_column: str | None) -> Pairs:
    pairs: Pairs = {}
    pair_equal(_wholes(old, id_column), _wholes(new, id_column), pairs)
    ids = _unique_ids(old, id_column), _unique_ids(new, id_column)
    names = _names(old), _names(new)
    # An untouched card with a new id shows that the ids are row numbers, which shift.
    renumbered = any(ids[0][was] != ids[1][now] for now, was in pairs.items())
    if renumbered:
        pair_equal(*names, pairs)
    else:
        pair_equal(*ids, pairs)
        pair_equal(*names, pairs)
    return pairs


def _wholes(cards: Sequence[Card], id_column: str | None) -> list[object]:
    """Everything but the id and the quantity; None for a card that has only a name."""
    filled = (
        frozenset(cell for cell in card.cells.items() if cell[1] and cell[0] != id_column)
        for card in cards
    )
    return [(c.name, cells) if cells else None for c, cells in zip(cards, filled, strict=True)]


def _unique_ids(cards: Sequence[Card], column: str | None) -> list[str | None]:
    ids = [card.cells.get(column or "", "") for card in cards]
    counts = Counter(ids)
    return [one if one and counts[one] == 1 else None for one in ids]


def _likely_renames(
    old: Sequence[Card], new: Sequence[Card], pairs: Pairs, still_here: Container[str]
) -> Pairs:
    taken = set(pairs.values())
    gone = [n for n, card in enumerate(old) if n not in taken and card.key in still_here]
    come = [n for n in range(len(new)) if n not in pairs]
    if not 0 < len(gone) * len(come) <= MOST_COMPARISONS:
        return {}
    holders = Counter(cell for card in old for cell in card.cells.items())
    scored = (
        (_likeness(old[was], new[now], holders), now, was) for now, was in product(come, gone)
    )
    renames: Pairs = {}
    for score, now, was in sorted(scored, key=lambda found: -found[0]):
        if score >= LIKELY_RENAME and now not in renames and was not in taken:
            renames[now] = was
            taken.add(was)
    return dict(sorted(renames.items()))


def _likeness(old: Card, new: Card, holders: Counter[tuple[str, str]]) -> float:
    name = fuzz.token_set_ratio(folded(old.name), folded(new.name)) / 100
    agreed = total = 0.0
    for column, before in old.cells.items():
        after = new.cells.get(column)
        if after is None or not (before or after):
            continue
        # Sharing a sentence that no other card has says more than sharing a cost.
        weight = min(len(before or after), 12) ** 0.5 / holders[column, before] ** 0.5
        alike = fuzz.ratio(before, after) / 100
        agreed += weight * (alike if alike > 0.75 else 0)
        total += weight
    if total < 2:
        spelling = fuzz.ratio(folded(old.name), folded(new.name)) / 100
        return max(spelling, name * 0.9) - 0.15 if agreed == total else 0
    return 0.7 * agreed / total + 0.3 * name
