"""The log form's seats. Its `rows` field lists a key for each, from the top.

A stored seat's key is "s" and its id; a new one's is "n" and a number.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import chain, count, repeat

from designlab import limits

_KEY = re.compile(r"[sn][0-9]{1,18}")


def row_keys(typed: Mapping[str, str]) -> list[str]:
    keys = dict.fromkeys(filter(_KEY.fullmatch, typed.get("rows", "").split()))
    return list(keys)[: limits.PLAYTEST_SEATS]


def seat_id_of(key: str) -> int | None:
    return int(key[1:]) if key.startswith("s") else None


def with_names(typed: Mapping[str, str], names: Sequence[str], at_least: int = 0) -> dict[str, str]:
    """The names from the first seat down, adding seats as needed."""
    keys = row_keys(typed)
    unused = (f"n{number}" for number in count(1) if f"n{number}" not in keys)
    while len(keys) < max(len(names), at_least):
        keys.append(next(unused))
    named = {f"name_{key}": name for key, name in zip(keys, names, strict=False)}
    return {**typed, **named, "rows": " ".join(keys)}


def with_teams(typed: Mapping[str, str], teams: Sequence[str]) -> dict[str, str]:
    """The teams from the first seat down, and none below them."""
    pairs = zip(row_keys(typed), chain(teams, repeat("")), strict=False)
    return {**typed, **{f"team_{key}": team for key, team in pairs}}


def rearranged(typed: Mapping[str, str], change: str, last_group: Sequence[str]) -> dict[str, str]:
    """The form after one of its buttons: "add", "same", "up KEY", "down KEY" or "remove KEY"."""
    keys = row_keys(typed)
    match change.split():
        case ["add"]:
            return with_names(typed, (), at_least=len(keys) + 1)
        case ["same"]:
            return with_names(typed, [*last_group, *[""] * (len(keys) - len(last_group))])
        case ["up", key] if key in keys[1:]:
            place = keys.index(key)
            keys.insert(place - 1, keys.pop(place))
        case ["down", key] if key in keys[:-1]:
            place = keys.index(key)
            keys.insert(place + 1, keys.pop(place))
        case ["remove", key] if key in keys:
            keys.remove(key)
    return {**typed, "rows": " ".join(keys)}
