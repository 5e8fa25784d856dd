"""Two people's changes to one list of rows: those added, removed and moved."""

from collections.abc import Sequence


def merged_order(was: Sequence[str], mine: Sequence[str], theirs: Sequence[str]) -> list[str]:
    """Rows are named by keys. Where both moved some, the order is mine."""
    kept = [key for key in was if key in mine and key in theirs]
    leading, other = (theirs, mine) if _among(mine, kept) == kept else (mine, theirs)
    order = [key for key in leading if key in kept or key not in was]
    for place, key in enumerate(other):
        if key not in was and key not in order:
            after = _among(other[place:], order)
            order.insert(order.index(after[0]) if after else len(order), key)
    return order


def orders_clash(was: Sequence[str], mine: Sequence[str], theirs: Sequence[str]) -> bool:
    kept = [key for key in was if key in mine and key in theirs]
    return len({tuple(_among(order, kept)) for order in (was, mine, theirs)}) == 3


def _among(keys: Sequence[str], wanted: Sequence[str]) -> list[str]:
    return [key for key in keys if key in wanted]
