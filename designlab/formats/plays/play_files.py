import re

from msgspec.structs import replace

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.archives import ZIP_START
from designlab.formats.mapping import TableMapping
from designlab.formats.plays.bg_stats import read_bg_stats
from designlab.formats.plays.board_game_geek import NEEDS_TOKEN, UNAUTHORIZED, read_board_game_geek
from designlab.formats.plays.log import TOO_MANY_PLAYS, PlayLog
from designlab.formats.plays.spreadsheet import read_spreadsheet
from designlab.formats.plays.text_lines import table_of_lines
from designlab.formats.spreadsheets import Workbook, read_workbook
from designlab.formats.spreadsheets.records import read_records
from designlab.formats.text import decode_text

GUESSED = TableMapping()
_BG_STATS_KEY = re.compile(r'"(?:playerScores|gameRefId|userInfo|locations)"|"plays":\s*\[\s*\]')


def read_plays(
    data: bytes,
    mapping: TableMapping = GUESSED,
    *,
    dates: str = "",
    sheet: str = "",
    encoding: str = "",
) -> PlayLog:
    """Read a log by what it holds, whatever it is called. `dates` is one of `dates.ORDERS`.

    A table may give no plays, since another mapping might.
    """
    text, notices = _as_text(data, encoding)
    if UNAUTHORIZED.fullmatch(text):
        raise Refusal(f"This file holds a refusal in place of plays. {NEEDS_TOKEN}")
    if text.startswith("{") and not _holds_own_records(text):
        log = replace(read_bg_stats(text, dates), notices=notices)
    elif re.match(r"<[?!\w]", text):
        log = read_board_game_geek(text, dates)
        log = replace(log, notices=notices + log.notices)
    else:
        lines = table_of_lines(text)
        workbook = Workbook((lines,), notices) if lines else read_workbook(data, encoding)
        log = read_spreadsheet(workbook, mapping, dates, sheet)
    if not (log.plays or log.mapped):
        raise Refusal("There are no plays in this file.")
    if len(log.plays) > limits.IMPORTED_PLAYS:
        raise Refusal(TOO_MANY_PLAYS)
    return log


def _holds_own_records(text: str) -> bool:
    """Other JSON is left to the reader of BG Stats, which says what it lacks."""
    try:
        return not _BG_STATS_KEY.search(text) and bool(read_records(text))
    except Refusal:
        return False


def _as_text(data: bytes, encoding: str) -> tuple[str, tuple[str, ...]]:
    """Empty for what is not text: the table reader knows what to make of that."""
    try:
        text, notices = decode_text(b"" if data.startswith(ZIP_START) else data, encoding)
    except Refusal:
        return "", ()
    return text.lstrip(), notices
