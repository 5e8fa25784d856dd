"""Seats that someone else added, removed or moved while the edit form was open."""

from collections.abc import Mapping

from designlab.web.edits import FieldClash, Value
from designlab.web.row_order import merged_order, orders_clash


def with_shared_seats(
    typed: dict[str, str], mine: list[str], opened: Mapping[str, Value], now: Mapping[str, Value]
) -> dict[str, str]:
    """A new row becomes the seat that has been added for the same player meanwhile."""
    added = {_player(now, key): key for key in _rows(now) if key not in (*_rows(opened), *mine)}
    added.pop("", None)
    same = {
        key: added.pop(_player(typed, key))
        for key in mine
        if key not in _rows(opened) and _player(typed, key) in added
    }
    renamed = {}
    for name, value in typed.items():
        box, _, key = name.rpartition("_")
        renamed[f"{box}_{same[key]}" if box and key in same else name] = value
    return renamed | {"rows": " ".join(same.get(key, key) for key in mine)}


def merged_seats(
    opened: Mapping[str, Value], mine: list[str], now: Mapping[str, Value]
) -> tuple[list[str], list[FieldClash]]:
    """The keys of the rows to save. `opened` and `now` are what was and is stored, by field."""
    was, theirs = _rows(opened), _rows(now)
    removed = [key for key in theirs if key in was and key not in mine]
    changed = [key for key in removed if _boxes(opened, key) != _boxes(now, key)]
    clashes = [FieldClash(_name(now, key), "Removed", _in_words(now, key)) for key in changed]
    if orders_clash(was, mine, theirs):
        orders = (", ".join(_name(now, k) for k in keys if k in theirs) for keys in (mine, theirs))
        clashes.append(FieldClash("The order of the players", *orders))
    # A seat that they changed comes back as one that they added.
    return merged_order([key for key in was if key not in changed], mine, theirs), clashes


def _rows(values: Mapping[str, Value]) -> list[str]:
    rows = values.get("rows")
    return rows if isinstance(rows, list) else []


def _boxes(values: Mapping[str, Value], key: str) -> dict[str, Value]:
    return {name: value for name, value in values.items() if value and name.endswith(f"_{key}")}


def _player(values: Mapping[str, Value], key: str) -> str:
    return str(values.get(f"name_{key}", "")).strip().casefold()


def _name(values: Mapping[str, Value], key: str) -> str:
    return str(values.get(f"name_{key}") or f"Player {_rows(values).index(key) + 1}")


def _in_words(values: Mapping[str, Value], key: str) -> str:
    return ", ".join("won" if box is True else str(box) for box in _boxes(values, key).values())
