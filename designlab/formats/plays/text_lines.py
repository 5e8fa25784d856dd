"""A log kept as lines of text, such as "2026-03-01: Ines 12, Tomas 9", made into a table."""

import re
from collections.abc import Callable

from designlab.formats.answers import BULLET
from designlab.formats.dates import is_date
from designlab.formats.plays.cells import names_in
from designlab.formats.plays.headings import meaning_of, names_a_play
from designlab.formats.spreadsheets import Row, Worksheet
from designlab.formats.spreadsheets.sheets import MOST_ROWS, quoted, some_of, tidy_rows

_HEADERS = ("Date", "Play", "Version", "Players", "Winner", "Length", "Notes")
_LONGEST = 1000
_NAME = r"[^\W\d_]+\.?(?:[ '’-][^\W\d_]+\.?){0,2}"
_POINTS = r"(?P<score>-?\d{1,6}(?:\.\d{1,2})?)(?: ?(?:pts?|points|vps?))?"
_WON = r"(?: ?(?P<won>\*|🏆|\((?:w|won|wins?|winner)\)|(?:won|wins)\b))?"
_SCORED = re.compile(rf"(?i)(?P<name>{_NAME})(?: ?[:=(] ?| - | ){_POINTS}\)?{_WON}")
_BEAT = re.compile(
    rf"(?i)(?P<winner>{_NAME}) (?:beats?|def\.?|defeated) (?P<losers>\D+?)"
    r",?(?: \(?(?P<scores>\d{1,6}(?: ?[-\u2013:] ?\d{1,6})+)\)?)?\.?"
)
_DETAILS = {
    "Version": re.compile(r"(?i)\(?\b(?:v|version )(\d[\w.]*\w|\d)\)?"),
    "Length": re.compile(r"(?i)\(?\b((?:\d{1,2} ?h(?:ours?)? ?)?\d{1,3} ?m(?:ins?|inutes)?)\b\)?"),
    "Winner": re.compile(rf"(?i)\(?\b(?:winner:?|won by) ({_NAME}(?: & {_NAME})*)\)?"),
}
_EDGES = " \t:,;|-\u2013\u2014"


def table_of_lines(text: str) -> Worksheet | None:
    """None unless most lines are plays."""
    lines = [(n, line) for n, line in enumerate(text.split("\n", MOST_ROWS), 1) if line.strip()]
    if not any(_cells(line) for _, line in lines[:10]) or any(
        _is_a_header(line) for _, line in lines[:10]
    ):
        return None
    rows, left_out, day = [], [], ""
    for number, line in lines:
        if cells := _cells(line):
            cells = {"Date": day} | cells
            rows.append(Row(number, tuple(cells.get(header, "") for header in _HEADERS)))
        elif is_date(heading := line.strip(f"#*{_EDGES}")):
            day = heading
        else:
            left_out.append(quoted(line))
    if len(rows) < len(left_out):
        return None
    notice = f"Lines that name no players with scores were left out: {some_of(left_out or [''])}."
    return Worksheet("", tidy_rows([Row(0, _HEADERS), *rows]), notices=(notice,) * bool(left_out))


def _is_a_header(line: str) -> bool:
    cells = re.split(r"[,;|\t]| {2,}", line[:_LONGEST])
    return sum(bool(meaning_of(cell.strip(' "'))) for cell in cells) > 1


def _cells(line: str) -> dict[str, str] | None:
    if len(line) > _LONGEST:
        return None
    line = line[bullet.end() :] if (bullet := BULLET.match(line)) else line
    line, cells = " ".join(line.replace("**", "").split()), {}
    for header, pattern in _DETAILS.items():
        if found := pattern.search(line):
            cells[header], line = found[1], f"{line[: found.start()]} {line[found.end() :]}"
    for header, test in (("Play", _is_numbering), ("Date", is_date), ("Play", names_a_play)):
        line = line.strip(_EDGES)
        ends = [found.start() for found in re.finditer(r"[,;:]? ", line[:45])]
        if end := next((n for n in reversed(ends) if _is_all(line[:n], test)), 0):
            cells[header], line = line[:end].strip(f"().{_EDGES}"), line[end:]
    result = _result(line.strip(_EDGES))
    return result and result | cells


def _is_all(text: str, test: Callable[[str], bool]) -> bool:
    """A date takes whatever follows its time of day, which here would be the players."""
    return test(text.strip("()")) and not re.search(r"(?i)\d:\d\d(?!(?::\d\d)? ?(?:[ap]m)?$)", text)


def _is_numbering(text: str) -> bool:
    return names_a_play(text) or bool(re.fullmatch(r"#\d+|\d{1,4}\)", text))


def _result(text: str) -> dict[str, str] | None:
    if found := _BEAT.fullmatch(text):
        names = [found["winner"], *names_in(found["losers"])]
        scores = re.findall(r"\d+", found["scores"] or "")
        if len(scores) == len(names):
            names = [f"{name} ({score})" for name, score in zip(names, scores, strict=True)]
        elif scores:
            return None
        return {"Players": "; ".join(names), "Winner": found["winner"]}
    players, winners, at = [], [], 0
    while found := _SCORED.match(text, at):
        players.append(f"{found['name']} ({found['score']})")
        winners += [found["name"]] * bool(found["won"])
        at = found.end()
        if not (gap := re.compile(r" ?[,;/|\u2013-] ?| (?:vs\.?|and) | ").match(text, at)):
            break
        at = gap.end()
    notes = text[at:].strip(f".{_EDGES}")
    if len(players) < 2 or notes[:1].isdigit():
        return None
    if (said := re.match(rf"({_NAME}) (?:won|wins)\b", notes)) and f"{said[1]} (" in "".join(
        players
    ):
        winners.append(said[1])
    return {"Players": "; ".join(players), "Winner": " & ".join(winners), "Notes": notes}
