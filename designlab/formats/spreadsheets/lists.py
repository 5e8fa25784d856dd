"""Numbered or bulleted lists under headings, as pasted from notes."""

import re
from collections.abc import Collection
from itertools import takewhile

from designlab.formats.spreadsheets.list_counts import COPIES, ListItem, take_counts
from designlab.formats.spreadsheets.sheets import Row, Worksheet, quoted, some_of, tidy_rows

ITEM = re.compile(
    r"(?:\*\*)?(?:\d{1,5}[.)](?:\s+|(?=[^\W\d]))|[-*•◦▪]\s+|(?=\d{1,4} ?[x×] ))(?P<rest>\S.*)"
)
DIVIDER = re.compile(r"[\W_]+")
SEPARATOR = re.compile(r"\s(?:[–—=-]|--|->|=>|→)\s|—|：")
# A card that its designer is unsure of, as in "? Fog", or of whose copies, as in "?x Fog".
UNSURE = re.compile(r"(?:\?+ ?[x×.)] +|(?=\?+ *[^\s?]))(?P<rest>\S.*)")
_TOTAL = re.compile(r"(?i)total(?: cards)? ?[:=] ?\d+(?: cards)?")
PROMISED_COUNT = re.compile(
    r" ?\((\d{1,5})(?: (?:cards?|karten|cartes|cartas|carte|total))?\)$", re.IGNORECASE
)


def is_list(sheet: Worksheet) -> bool:
    """Whether text that was split into this sheet is really a list."""
    worded = (row for row in sheet.rows if not DIVIDER.fullmatch("".join(row.cells)))
    items = [row for row in worded if ITEM.match(_unsplit(row))]
    if not items or len(items) < len(sheet.rows) / 5:
        return False
    first = sheet.rows[0]
    has_header = first not in items and len(first.filled) == sheet.width > 1
    return not has_header or sum(len(row.filled) == sheet.width for row in items) < len(items) / 2


def _unsplit(row: Row) -> str:
    # A word processor puts a tab after the number.
    return " ".join(row.filled) if len(row.filled) == 2 and len(row.cells[0]) < 5 else row.cells[0]


def read_list(text: str) -> Worksheet:
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    items: list[ListItem] = []
    promised: dict[str, int] = {}
    left_out = []
    category, open_item, previous = "", None, 0
    for place, (number, indented) in enumerate(lines):
        line = indented.strip()
        below = [text for _, text in lines[place + 1 : place + 12]]
        before_item = any(ITEM.match(text.strip()) for text in below[:1])
        item = ITEM.match(line)
        if not (open_item and _indent(indented) > _indent(open_item.source)):
            item = item or UNSURE.match(line)
        if DIVIDER.fullmatch(line):
            open_item = None
        elif not item and _TOTAL.fullmatch(_plain(line)):
            open_item = None
            left_out.append(quoted(line))
        elif item and _heads_cards(indented, item["rest"], below):
            category, open_item = _category(item["rest"], promised), None
        elif open_item and before_item and _leads_in(line, below[0], open_item):
            category, open_item = _category(line, promised), None
        elif item and not (open_item and _is_sub_point(indented, open_item.source)):
            open_item = _item(number, indented, item["rest"], category)
            items.append(open_item)
        elif open_item and not _is_heading(line, open_item, number == previous + 1, before_item):
            open_item.text = f"{open_item.text}\n{line}".strip()
        elif (
            line.startswith("#")
            or (before_item and _could_be_heading(line))
            or PROMISED_COUNT.search(_plain(line))
        ):
            if category and not any(each.category == category for each in items[-1:]):
                left_out.append(quoted(category))
            category, open_item = _category(line, promised), None
        else:
            open_item = None
            left_out.append(quoted(line))
        previous = number
    return _as_sheet(items, left_out, promised)


def read_headings(lines: list[str], titles: Collection[str]) -> Worksheet:
    """Markdown in which each of these headings is a card, with its text under it."""
    items: list[ListItem] = []
    left_out, category, open_item = [], "", None
    for number, line in enumerate(lines, 1):
        if line in titles:
            title = line.lstrip("# ").strip("_")
            rest = found["rest"] if (found := ITEM.match(title)) else title
            open_item = _item(number, line, rest, category)
            items.append(open_item)
        elif line.startswith("#"):
            category, open_item = _category(line, {}), None
        elif open_item and line:
            open_item.text = f"{open_item.text}\n{line}".strip()
        elif line:
            left_out.append(quoted(line))
    return _as_sheet(items, left_out, {})


def _as_sheet(items: list[ListItem], left_out: list[str], promised: dict[str, int]) -> Worksheet:
    _name_the_numbered(items)
    notices = take_counts(items) + _count_notices(items, promised)
    if unsure := [quoted(one.source.strip()) for one in items if UNSURE.match(one.source.strip())]:
        notices.append(f"Each line that starts with “?” was read as a card: {some_of(unsure)}.")
    if not any(item.quantity or item.number for item in items):
        for item in items:
            item.number, item.value = item.value, ""
    if left_out:
        notices.insert(0, f"Lines that are not in the list were left out: {some_of(left_out)}.")
    return Worksheet("", _rows(items), notices=tuple(notices), is_a_list=True)


def _name_the_numbered(items: list[ListItem]) -> None:
    """In "8 - Princess: You lose", the name comes second."""
    if not all(item.name.isdecimal() for item in items):
        return
    named = [_item(item.line, item.source, item.text, item.category) for item in items]
    # In "1 - Draw a card" the number is the name.
    if all(len(one.name) <= 40 and (one.text or one.name.istitle()) for one in named):
        for item, one in zip(items, named, strict=True):
            item.value, item.name, item.text = item.name, one.name, one.text


def _heads_cards(line: str, rest: str, below: list[str]) -> bool:
    """A bullet is a heading if those under it have copies, as "Fog x3" has."""
    indented = takewhile(lambda text: _indent(text) > _indent(line), below)
    under = [ITEM.match(text.strip()) for text in indented]
    name = _plain(rest).rstrip(":")
    if len(under) < 2 or SEPARATOR.search(name) or ": " in name or COPIES.search(name):
        return False
    return all(found and COPIES.search(_item(0, "", found["rest"], "").name) for found in under)


def _leads_in(line: str, below: str, above: ListItem) -> bool:
    """Whether "Animals:" heads the next cards, where "Choose one:" has the last one's options."""
    is_label = line.endswith(":") and len(line.split()) <= 3 and not ITEM.match(line)
    return is_label and not _is_sub_point(below, above.source)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_sub_point(line: str, above: str) -> bool:
    """A bullet under a numbered card, or indented under a bulleted one, is part of its text."""
    is_bullet, above_is_bullet = (not text.lstrip("* \t")[:1].isdigit() for text in (line, above))
    is_bullet = is_bullet and not UNSURE.match(line.strip())
    return is_bullet and (_indent(line) > _indent(above) or not above_is_bullet)


def _plain(line: str) -> str:
    return line.replace("**", "").strip("#=_ \t")


def _could_be_heading(line: str) -> bool:
    return len(line) <= 80 and not line.endswith((".", ",", ";", "”", '"'))


def _is_heading(line: str, above: ListItem, touches_it: bool, before_item: bool) -> bool:
    if line.startswith("#") or PROMISED_COUNT.search(_plain(line)):
        return True
    if not _could_be_heading(line) or ITEM.match(line):
        return False
    # The line under a bare name is its text. Under a whole card, a short one heads the next.
    heads_next = before_item and bool(above.text) and len(line.split()) <= 3 and line[0].isupper()
    return line.isupper() or heads_next or not touches_it


def _category(line: str, promised: dict[str, int]) -> str:
    heading = re.sub(r"^[^\w(“\"]+", "", _plain(line)).rstrip(":] ")
    if count := PROMISED_COUNT.search(heading):
        heading = heading[: count.start()]
        promised[heading] = int(count[1])
    return heading


def _item(line: int, source: str, rest: str, category: str) -> ListItem:
    # "**Fog** Hide a card" has only the bold to end its name.
    rest = re.sub(r"^\*\*([^*:]+)\*\* (?=[^\W\dx]|x\D)", r"\1 — ", rest).replace("**", "")
    separator = SEPARATOR.search(rest)
    colon = re.search(r":(\s|$)", rest)
    # "Name: Pay 1 - or 2" splits at the colon; "Act 1: Dawn — Draw" at the long dash.
    if colon and (not separator or ("-" in separator[0] and colon.start() < separator.start())):
        separator = colon
    name, text = (rest[: separator.start()], rest[separator.end() :]) if separator else (rest, "")
    return ListItem(line, source, name.strip(), text.strip(), category)


def _count_notices(items: list[ListItem], promised: dict[str, int]) -> list[str]:
    notices = []
    for category, count in promised.items():
        under = [item for item in items if item.category == category]
        copies = sum(int(item.quantity or 1) for item in under)
        if count not in (len(under), copies):
            notices.append(f"The heading {quoted(category)} says {count} cards but has {copies}.")
    return notices


def _rows(items: list[ListItem]) -> tuple[Row, ...]:
    """The list as a table. Its header stands above line 1, so rows keep their line numbers."""
    # With a quantity column, nobody would be asked whether the numbers are quantities.
    columns = ["name", "number" if any(item.number for item in items) else "quantity"]
    columns += [
        name for name in ("value", "text", "category") if any(getattr(i, name) for i in items)
    ]
    for item in items:
        item.quantity = item.quantity or "1"
    rows = [Row(item.line, tuple(getattr(item, name) for name in columns)) for item in items]
    return tidy_rows([Row(0, tuple(columns), is_header=True), *rows])
