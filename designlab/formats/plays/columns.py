"""What each column of a spreadsheet log holds, told from its header."""

import re
from typing import NamedTuple

from designlab.formats.spreadsheets import Row, Worksheet, guess_header_row, split_header
from designlab.formats.spreadsheets.fillers import is_blank

_UNIT = r"(?: (?:in )?(?:m|mins?|minutes|h|hrs?|hours|h mm|hh mm))?"
_MEANINGS = {
    "uuid": r"uuid",
    "fingerprint": r"row fingerprint",
    "order known": r"seat order known",
    "number": r"#|no|id|(?:play|playtest|test|session|game|match) (?:#|no|number|id)"
    r"|play|playtest|test|session|match",
    "date": r"(?:(?:play|playtest|test|session|game) )?date(?: played| time| of .*)?"
    r"|day|when|played(?: on)?|timestamp|datum|fecha",
    "game": r"game(?: name| title)?|title|prototype",
    "version": r"(?:(?:game|rules?|prototype) )?(?:version|ver|revision|rev|build|iteration)"
    r"(?: #| no| number)?|v",
    "count": r"(?:#|no|num|number|n)(?: of)? (?:p|players)|players? (?:count|#)|seats",
    "players": r"players|player names|names|(?:play)?testers|who(?: played)?|participants",
    "player": r"player(?: name)?|name|(?:play)?tester",
    "scores": r"(?:final )?(?:scores?|points|pts|vps?)",
    "winner": r"winners?(?: s)?|who won|won by|winning player",
    "won": r"won|win|win loss|w l",
    "role": r"roles?|factions?|characters?",
    "team": r"teams?|sides?",
    "cooperative": r"co ?op(?:erative)?",
    "kind": r"(?:kind|type) of (?:play)?test|(?:play)?test (?:kind|type)",
    "minutes": rf"(?:(?:game|play|playing|total) ?)?(?:length|duration|time){_UNIT}"
    r"|mins?|minutes(?: played)?|hours",
    "ending": r"outcome|result|ending|end condition",
    "abandoned": r"abandoned|incomplete",
    "notes": r"notes?|comments?|remarks|observations",
}
_SEAT = r"(?:player|seat|p) (\d\d?)"
_BY_SEAT = {
    "seat name": rf"{_SEAT}(?: name)?|name (\d\d?)",
    "seat score": rf"{_SEAT}(?: s)? (?:score|points|vp)|(?:score|points|vp) (?:player |p )?(\d\d?)",
    "seat role": rf"{_SEAT} (?:role|faction|character)|(?:role|faction) (\d\d?)",
    "seat team": rf"{_SEAT} (?:team|side)",
    "seat won": rf"{_SEAT} won",
}


class LogColumn(NamedTuple):
    place: int
    name: str
    # Empty for a column of the designer's own.
    meaning: str = ""
    seat: int = 0


class LogLayout(NamedTuple):
    columns: list[LogColumn]
    rows: tuple[Row, ...]
    notices: tuple[str, ...]

    def find(self, meaning: str, seat: int = 0) -> LogColumn | None:
        return next((c for c in self.columns if (c.meaning, c.seat) == (meaning, seat)), None)

    def cell(self, row: Row, meaning: str, seat: int = 0) -> str:
        column = self.find(meaning, seat)
        text = row.cells[column.place] if column else ""
        return "" if is_blank(text) else text

    @property
    def meanings(self) -> set[str]:
        return {column.meaning for column in self.columns} - {""}

    @property
    def is_a_log(self) -> bool:
        return len(self.meanings) > 1


def layout_of(sheet: Worksheet) -> LogLayout | None:
    header = guess_header_row(sheet, lambda cell: bool(_meaning(cell)[0]))
    if header is None:
        return None
    table = split_header(sheet, header)
    names, rows, groups = list(table.columns), table.rows, [""] * sheet.width
    notices = table.notices
    if rows and _is_second_header(table.headers, rows[0]):
        names, groups = _joined_headers(table.headers, rows[0].cells)
        rows, notices = rows[1:], ()
    columns: list[LogColumn] = []
    for place, name in enumerate(names):
        meaning, seat = _meaning(name)
        if name.casefold() == "total" and re.search(r"(?i)\btim|\bmin", groups[place]):
            meaning = "minutes"
        meaning = _given_its_cells(meaning, [row.cells[place] for row in rows])
        is_taken = any((meaning, seat) == (other.meaning, other.seat) for other in columns)
        columns.append(
            LogColumn(place, name) if is_taken else LogColumn(place, name, meaning, seat)
        )
    # A header can be repeated further down, as on each printed page.
    rows = tuple(row for row in rows if row.cells != table.headers)
    return LogLayout(columns, rows, notices)


def words_of(header: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header).casefold()
    return " ".join(re.findall(r"[^\W\d_]+|\d+|#", spaced))


def _meaning(header: str) -> tuple[str, int]:
    words = words_of(header)
    for meaning, pattern in _BY_SEAT.items():
        if found := re.fullmatch(pattern, words):
            return meaning, int(next(filter(None, found.groups())))
    return next((m for m, pattern in _MEANINGS.items() if re.fullmatch(pattern, words)), ""), 0


def _given_its_cells(meaning: str, cells: list[str]) -> str:
    cells = [cell for cell in cells if not is_blank(cell)]
    numbers = sum(bool(re.fullmatch(r"(?i)\d+(?:[.,]\d+)? ?(?:p|players?)?", c)) for c in cells)
    if numbers > len(cells) / 2:
        return {"players": "count", "game": "number", "seat name": "seat score"}.get(
            meaning, meaning
        )
    time_of_day = r"(?i)(?:1[3-9]|2[0-3]):\d\d(?::\d\d)?|.*\d ?[ap]\.?m\.?"
    if meaning == "minutes" and any(re.fullmatch(time_of_day, cell) for cell in cells):
        return ""
    return meaning


def _is_second_header(headers: tuple[str, ...], row: Row) -> bool:
    """Headers merged down two rows come twice from a workbook, and once from its CSV."""
    if any(re.match(r"[\d-]", cell) for cell in row.cells) or row.cells == headers:
        return False
    pairs = zip(headers, row.cells, strict=True)
    known = [below in ("", above) for above, below in pairs if _meaning(above)[0] == "date"]
    return any(known) and any(c and not h for h, c in zip(headers, row.cells, strict=True))


def _joined_headers(upper: tuple[str, ...], lower: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Each column's name, and the latest heading that spanned several columns."""
    names, groups, group = [], [], ""
    for above, below in zip(upper, (" ".join(cell.split()) for cell in lower), strict=True):
        if below in ("", above):
            names.append(above)
        else:
            group = above or group
            names.append(below if _meaning(below)[0] else f"{group} {below}".strip())
        groups.append(group)
    return names, groups
