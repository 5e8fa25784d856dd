"""Headers of more than one row: groups above, and what each is made of below."""

from collections import Counter
from collections.abc import Sequence

from designlab.formats.mapping.header_words import MeaningOf, plain
from designlab.formats.spreadsheets.fillers import holds_only_units
from designlab.formats.spreadsheets.headers import NUMBER
from designlab.formats.spreadsheets.sheets import Row

HeaderParts = tuple[tuple[str, ...], ...]
# What survey tools write under a question that has no parts.
_SAYS_NOTHING = ("response", "openendedresponse")


def header_around(rows: Sequence[Row], at: int, meaning_of: MeaningOf) -> tuple[Row, ...]:
    """The header row at this index, with the one above or below it if that belongs to it."""
    header = rows[at]
    if header.is_header:
        return (header,)
    if at + 2 < len(rows) and _has_parts_below(header, rows[at + 1], meaning_of):
        return header, rows[at + 1]
    if at and _has_groups_above(rows[at - 1], header, meaning_of):
        return rows[at - 1], header
    return (header,)


def _has_parts_below(header: Row, below: Row, meaning_of: MeaningOf) -> bool:
    if below.number != header.number + 1 or holds_only_units(below):
        return False
    pairs = list(zip(header.cells, below.cells, strict=True))
    spanned = [
        n
        for n, (above, part) in enumerate(pairs)
        if n and part and pairs[n - 1][1] not in ("", part) and above in ("", pairs[n - 1][0])
    ]
    first = header.cells.index(header.filled[0])
    if not (spanned := [n for n in spanned if n > first]):
        return False
    # A header that stands for itself is merged down both rows, or has nothing under it.
    if below.cells[first] in ("", header.cells[first]):
        return all(below.cells[n] for n in spanned) and not _holds_values(below, numbers=False)
    familiar = sum(bool(meaning_of(cell)) for cell in below.filled)
    return not _holds_values(below) and familiar > 1 and bool(meaning_of(below.cells[first]))


def _holds_values(row: Row, *, numbers: bool = True) -> bool:
    """Parts may be numbered 1, 2, 3, as seats or rounds are, but by no other numbers."""
    found = [cell for cell in row.filled if NUMBER.fullmatch(cell)]
    steps = zip(found, ["0", *found], strict=False)
    count_up = len(found) > 1 and all(
        a.isdecimal() and b.isdecimal() and len(a) < 3 and int(a) in (1, int(b) + 1)
        for a, b in steps
    )
    return bool(found) and (numbers or not count_up)


def _has_groups_above(above: Row, header: Row, meaning_of: MeaningOf) -> bool:
    if above.number != header.number - 1 or _holds_values(above):
        return False
    pairs = list(zip(above.cells, header.cells, strict=True))
    if not any(part for group, part in pairs if group):
        return False
    first = header.cells.index(header.filled[0])
    # Tables side by side have a title each.
    again = [n for n, cell in enumerate(header.cells) if cell == header.filled[0] and n > first]
    if again and not header.cells[again[0] - 1]:
        return False
    under = [
        (g, part) for g, part in zip(_spread(above, header), header.cells, strict=True) if part
    ]
    if len(set(under)) > len(set(header.filled)):
        # It tells repeated headers apart.
        return True
    groups = Counter(group for group, part in under if group not in ("", part))
    # One cell is a title, unless it is short and starts above the middle of the table.
    if len(above.filled) == 1:
        (text,) = above.filled
        is_short = bool(meaning_of(text)) or (text.replace(" ", "").isalpha() and len(text) < 16)
        return is_short and above.cells.index(text) > first and groups[text] > 1
    stands_alone = any(group and group == part for group, part in pairs)
    is_remark = any(cell.endswith((":", ".")) for cell in above.filled)
    return bool(groups) and not is_remark and (stands_alone or min(groups.values()) > 1)


def _spread(above: Row, below: Row) -> list[str]:
    """A group's name holds as far as it is merged, or else until the next one or a gap."""
    groups, group, end = [], "", 0
    for place, (text, part) in enumerate(zip(above.cells, below.cells, strict=True)):
        if text:
            alone = part in ("", text)
            unmerged = 1 if alone or above.spans else len(above.cells)
            group, end = text, place + above.spans.get(place, unmerged)
        elif place >= end or not part:
            group = ""
        groups.append(group)
    return groups


def joined_headers(
    rows: Sequence[Row], meaning_of: MeaningOf
) -> tuple[tuple[str, ...], HeaderParts]:
    """Each column's header, such as "Cost Wood", and what it was made of."""
    # Qualtrics ends its header with a row of JSON.
    *upper, last = [row for row in rows if not "".join(row.cells).startswith('{"')] or rows
    names = [" ".join(cell.split()) for cell in last.cells]
    parts: list[tuple[str, ...]] = [(name,) if name else () for name in names]
    for above in reversed(upper):
        spread = [" ".join(g.split()) for g in _spread(above, Row(0, tuple(names)))]
        repeats = Counter(names)
        for place, (group, part) in enumerate(zip(spread, names, strict=True)):
            if part in ("", group) or plain(part) in _SAYS_NOTHING:
                names[place] = group or part
                parts[place] = (group,) if group else parts[place]
                continue
            both = f"{group} {part}".strip()
            parts[place] = (group, *parts[place]) if group else parts[place]
            # "Name" under "Card details" still heads the names.
            if repeats[part] > 1 or not meaning_of(part) or meaning_of(both) == meaning_of(part):
                names[place] = both
    return tuple(names), tuple(parts)
