"""Cards written one under another, each with the same fields: "Cost: 2", "Effect: Hide"."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.spreadsheets.list_counts import COPIES
from designlab.formats.spreadsheets.lists import DIVIDER, ITEM, PROMISED_COUNT, SEPARATOR
from designlab.formats.spreadsheets.sheets import (
    TOO_MANY_COLUMNS,
    Allowance,
    Row,
    Worksheet,
    quoted,
    some_of,
)

_FIELD = re.compile(
    r"(?:[-*•] +)?[*_]{0,2}([^\W\d_][^:*,\t—.]{0,30})[*_]{0,2}:[*_]{0,2}(?: +([^\t]*))?"
)
_NUMBERED_TITLE = re.compile(r"(?i)[#* ]*card #?\d+\**:\** (.+)")
_NAME, _QUANTITY, _TEXT, _CATEGORY = "name", "quantity", "text", "category"


@dataclass
class _Entry:
    line: int
    cells: dict[str, str] = field(default_factory=dict)


def read_field_list(text: str) -> Worksheet | None:
    """None unless many lines are fields that come again and again."""
    numbered = enumerate((line.strip() for line in text.split("\n")), 1)
    filled = ((n, line) for n, line in numbered if line and not DIVIDER.fullmatch(line))
    lines = [(n, part) for n, line in filled for part in _parts(line)]
    keys = Counter(found[1].strip() for _, line in lines if (found := _FIELD.fullmatch(line)))
    repeated = {key for key, count in keys.items() if count > 1}
    unheaded = sum(not line.startswith("#") for _, line in lines)
    is_titled = len(keys) == len(repeated) == 1 and all(
        above.startswith("#") for (_, above), (_, line) in pairwise(lines) if _FIELD.fullmatch(line)
    )
    if not (len(repeated) > 1 or is_titled) or 2.5 * sum(keys[key] for key in repeated) < unheaded:
        return None
    if len(keys) > limits.CARD_COLUMNS:
        raise Refusal(TOO_MANY_COLUMNS)
    first = next(key for key in keys if key in repeated)
    entries, left_out = _entries(
        lines, first, has_titles=not {"name", "title"} & set(map(str.casefold, keys))
    )
    columns = tuple(dict.fromkeys(key for entry in entries for key in entry.cells))
    rows = (Row(e.line, tuple(e.cells.get(key, "") for key in columns)) for e in entries)
    notices = (
        [f"Lines that are not in the list were left out: {some_of(left_out)}."] if left_out else []
    )
    header = Row(0, columns, is_header=True)
    return Worksheet("", Allowance().tidied([header, *rows]), notices=tuple(notices))


def _parts(line: str) -> list[str]:
    """ "Cost: 1 | Type: Spell" is two fields, and "Card 7: Fog" is a title."""
    if title := _NUMBERED_TITLE.fullmatch(line):
        return [f"# {title[1]}"]
    parts = re.split(r" [|·•] ", line)
    return parts if all(map(_FIELD.fullmatch, parts)) else [line]


def _entries(
    lines: list[tuple[int, str]], first: str, *, has_titles: bool
) -> tuple[list[_Entry], list[str]]:
    entries: list[_Entry] = []
    left_out, category, last_key, previous = [], "", "", 0
    for place, (number, line) in enumerate(lines):
        found = _FIELD.fullmatch(line)
        after = lines[place + 1][1] if place + 1 < len(lines) else ""
        next_field = _FIELD.fullmatch(after)
        cells = entries[-1].cells if entries else {}
        stands_off = number > previous + 1 or line.startswith("#") or not entries
        opens = next_field and (stands_off or next_field[1].strip() == first)
        if found and not (has_titles and opens and stands_off and not found[2]):
            last_key = found[1].strip()
            starts_one = last_key == first and not has_titles and bool(cells)
            if not entries or starts_one or last_key in cells:
                entries.append(_Entry(number, {_CATEGORY: category} if category else {}))
            entries[-1].cells[last_key] = found[2] or ""
        elif has_titles and opens and (SEPARATOR.search(line) or not line.endswith(".")):
            entries.append(
                _Entry(number, _titled(line) | ({_CATEGORY: category} if category else {}))
            )
            last_key = _TEXT
        elif line.startswith("#"):
            category, last_key = PROMISED_COUNT.sub("", line.strip("#*: ")), ""
        elif last_key:
            # A sentence under "Cost: 1 | Type: Spell" is no more of the type.
            follows_several = place > 1 and lines[place - 2][0] == previous
            key = last_key = _TEXT if stands_off or follows_several else last_key
            cells[key] = f"{cells.get(key, '')}\n{line}".strip()
        else:
            left_out.append(quoted(line))
        previous = number
    return entries, left_out


def _titled(line: str) -> dict[str, str]:
    title = line.lstrip("# ")
    name = (item["rest"] if (item := ITEM.match(title)) else title).replace("**", "").strip(" :")
    name, *text = SEPARATOR.split(name, maxsplit=1)
    cells = {_NAME: COPIES.sub("", name.strip(), count=1).strip()}
    if copies := COPIES.search(name.strip()):
        cells[_QUANTITY] = next(filter(None, copies.groups()))
    return cells | ({_TEXT: text[0].strip()} if text else {})
