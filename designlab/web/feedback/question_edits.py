"""Two people's edits of one list of questions, put together by the questions' keys."""

from collections.abc import Sequence

from designlab.web.edits import FieldClash
from designlab.web.row_order import merged_order, orders_clash

Row = dict[str, str]
PARTS = ("wording", "kind", "low", "high", "options", "title")


def merged_questions(
    opened: Sequence[Row], typed: Sequence[Row], stored: Sequence[Row]
) -> tuple[list[Row], list[FieldClash]]:
    """A reworded question has a new key, so two rewordings of one are both left on the form."""
    was, theirs = ({row["key"]: row for row in rows} for rows in (opened, stored))
    mine: dict[str, Row] = {}
    for place, row in enumerate(typed):
        key = row.get("key", "")
        mine[key if key and key not in mine else f"new {place}"] = row
    rows, clashes, back = {**theirs, **mine}, [], set()
    for key, old in was.items():
        my, their = (_changes(old, side.get(key, {})) for side in (mine, theirs))
        if key in mine and key in theirs:
            rows[key] = mine[key] | their | my
            both = [part for part in my if my[part] != their.get(part, my[part])]
            clashes += [FieldClash(old["wording"], my[part], their[part]) for part in both]
        elif my or their:
            back.add(key)
            mine_now = _in_words(mine[key]) if my else "Removed"
            theirs_now = _in_words(theirs[key]) if their else _replacement(key, opened, stored)
            clashes.append(FieldClash(old["wording"], mine_now, theirs_now))
    if orders_clash([*was], [*mine], [*theirs]):
        orders = ("\n".join(row.get("wording", "") for row in side) for side in (typed, stored))
        clashes.append(FieldClash("The order of the questions", *orders))
    order = merged_order([key for key in was if key not in back], [*mine], [*theirs])
    return [rows[key] for key in order], clashes


def _changes(old: Row, new: Row) -> Row:
    sent = {part: new[part].replace("\r\n", "\n").strip() for part in PARTS if part in new}
    return {part: text for part, text in sent.items() if text != old.get(part)}


def _in_words(row: Row) -> str:
    return "\n".join(row[part] for part in PARTS if part != "kind" and row.get(part))


def _replacement(key: str, opened: Sequence[Row], stored: Sequence[Row]) -> str:
    keys = [row["key"] for row in opened]
    there = stored[keys.index(key) :][:1]
    return _in_words(there[0]) if there and there[0]["key"] not in keys else "Removed"
