"""The tables of a Markdown file, each with the heading above it.

They are read line by line because a Markdown parser drops the cells that a row has too many of.
"""

import re

from designlab.formats.spreadsheets.sheets import Allowance, Row, Worksheet, quoted, some_of

_RULE_CELL = re.compile(r"\s*:?-+:?\s*")
_BAR = re.compile(r"(?<!\\)\|")
_WRAPPED = re.compile(r"(\*\*|__|`)([^*_`]+)\1|\[([^\[\]]+)\]\([^()]*\)")
_HEADING = re.compile(r"#{1,6} .*|\*\*[^*]+\*\*:?|[^.|]{1,60}:")


def read_markdown_tables(text: str) -> Worksheet | None:
    lines = text.split("\n")
    rules = {n for n, line in enumerate(lines) if n and "|" in lines[n - 1] and _is_rule(line)}
    # Single dashes make a rule only under a table's first line.
    rules = {n for n in rules if "--" in lines[n] or n < 2 or "|" not in lines[n - 2]}
    if not rules:
        return None
    rows: list[Row] = []
    others: list[Row] = []
    heading, in_table = None, False
    for place, line in enumerate(lines):
        line, is_header = line.strip(), place + 1 in rules and place not in rules
        # A line of dashes further down is a row that says nothing.
        is_header = is_header and not (in_table and re.search(r"\d", line))
        in_table = is_header or (in_table and "|" in line)
        if is_header and heading:
            others.remove(heading)
            rows.append(Row(heading.number, (f"# {heading.cells[0].strip('#*: ')}",)))
            heading = None
        if in_table and place not in rules:
            rows.append(Row(place + 1, _cells(line), is_header=is_header))
        elif line and not in_table:
            others.append(Row(place + 1, (line,)))
            heading = others[-1] if _HEADING.fullmatch(line) else heading
    left_out = [quoted(row.cells[0]) for row in others if re.search(r"\w", row.cells[0])]
    notices = [f"Lines outside the tables were left out: {some_of(left_out)}."] if left_out else []
    return Worksheet("", Allowance().tidied(rows), notices=tuple(notices))


def _is_rule(line: str) -> bool:
    cells = line.strip().strip("|").split("|")
    return "|" in line and all(map(_RULE_CELL.fullmatch, cells))


def _cells(line: str) -> tuple[str, ...]:
    cells = _BAR.split(line.removeprefix("|"))
    return tuple(_plain(cell.strip().replace("\\|", "|")) for cell in cells)


def _plain(cell: str) -> str:
    """Marks around a whole cell only set it off. Those within it are the card's own."""
    found = _WRAPPED.fullmatch(cell)
    return re.sub(r"(?i)<br ?/?>", "\n", (found[2] or found[3]) if found else cell)
