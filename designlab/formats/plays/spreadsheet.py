"""A designer's own log: finding its table, mapping its columns, and saying how it was read."""

from collections.abc import Sequence

from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.formats.dates import is_date
from designlab.formats.mapping import (
    LEAVE_OUT,
    MappedTable,
    MappingQuestion,
    TableMapping,
    TableShape,
    chosen_roles,
    shape,
)
from designlab.formats.plays.cells import names_in
from designlab.formats.plays.columns import LogColumn, LogLayout, layout_of
from designlab.formats.plays.from_zero import FROM_ZERO, headers_from_one, rows_from_one
from designlab.formats.plays.grouping import group_rows, may_be_by_player
from designlab.formats.plays.guessing import guess_roles, own_role
from designlab.formats.plays.headings import meaning_of, names_a_play, read_heading
from designlab.formats.plays.log import Play, PlayLog
from designlab.formats.plays.numbers import with_plain_numbers
from designlab.formats.plays.result_columns import ask_about_places
from designlab.formats.plays.roles import NAMING, ROLES
from designlab.formats.plays.rows import plays_in
from designlab.formats.plays.sideways import with_its_orientation
from designlab.formats.plays.tidying import SCORES_BELOW, with_plain_lists, with_scores_beside_names
from designlab.formats.plays.time_columns import doubts_about_hours, with_whole_dates
from designlab.formats.spreadsheets import HeadedRows, Row, Workbook, Worksheet
from designlab.formats.spreadsheets.fillers import holds_only_units, names_a_total
from designlab.formats.spreadsheets.sheets import quoted, rows_named, some_of

NOT_A_LOG = (
    "No header row of a play log was found. Say what each column holds, or head at least two with "
    "words such as Date, Version, Players, Scores, Winner, Minutes or Notes."
)


def read_spreadsheet(
    workbook: Workbook, mapping: TableMapping, dates: str, sheet_name: str
) -> PlayLog:
    sheet = _chosen(workbook, sheet_name)
    mapping = with_its_orientation(sheet, mapping)
    shaped = shape(sheet, mapping, meaning_of)
    log = _read_table(shaped, mapping, dates)
    # Merged headers are usual here, and are no cause for a notice.
    notices = [*workbook.notices, *shaped.notices]
    if log.mapped and sum(role in NAMING for role in log.mapped.roles) > 1:
        # So is the same header for each player.
        notices = [notice for notice in notices if " is repeated; " not in notice]
    notices += [notice for notice in sheet.notices if not notice.startswith("Merged")]
    if len(workbook.sheets) > 1 and not sheet_name:
        notices.append(f"Of {len(workbook.sheets)} sheets, only {quoted(sheet.name)} was read.")
    names = tuple(each.name for each in workbook.sheets)
    return replace(log, notices=(*notices, *log.notices), sheets=names, sheet=sheet.name)


def _chosen(workbook: Workbook, name: str) -> Worksheet:
    """The sheet that was named, or else the one with the most columns of a log."""
    named = [s for s in workbook.sheets if not name or s.name.casefold() == name.casefold()]
    if not named:
        names = some_of([quoted(sheet.name) for sheet in workbook.sheets])
        raise Refusal(f"No sheet is called {quoted(name)}. These are: {names}.")

    def rank(sheet: Worksheet) -> tuple[bool, bool, int]:
        most = max(len(set(map(meaning_of, row.filled)) - {""}) for row in sheet.rows[:30])
        return most > 1, not sheet.hidden, most

    return max(named, key=rank) if len(named) > 1 else named[0]


def _read_table(shaped: TableShape, mapping: TableMapping, dates: str) -> PlayLog:
    chosen = chosen_roles(shaped.table, mapping, ROLES)
    table, notices = _only_plays(with_plain_lists(shaped.table), chosen)
    headers = tuple(map(_telling_part, table.headers, shaped.header_parts))
    table = replace(table, headers=headers_from_one(headers))
    guessed = guess_roles(shaped, table, chosen)
    roles, questions = guessed.roles, guessed.questions
    is_a_log = (
        chosen or questions or len([role for role in roles if role not in ("", LEAVE_OUT)]) > 1
    )
    if not (is_a_log and table.rows):
        asked = () if is_a_log else (MappingQuestion("roles", NOT_A_LOG),)
        shown = tuple(role or "remark" for role in roles)
        return PlayLog((), tuple(notices), mapped=MappedTable(shaped, shown, ROLES, asked=asked))
    layout, doubts = with_plain_numbers(with_whole_dates(layout_of(table, roles)))
    doubts += doubts_about_hours(layout)
    if not may_be_by_player(layout):
        rows = rows_from_one(layout, headers_moved=table.headers != headers)
        notices += [FROM_ZERO] * (table.headers != headers or rows != layout.rows)
        layout = LogLayout(layout.columns, rows)
        layout = LogLayout(layout.columns, with_scores_beside_names(layout))
        notices += [SCORES_BELOW] * (len(layout.rows) < len(rows))
    grouping = group_rows(layout, mapping.play_mark)
    columns = [
        c._replace(role=c.role or own_role(c, layout, grouping.plays)) for c in layout.columns
    ]
    layout = LogLayout(columns, layout.rows)
    plays = plays_in(layout, grouping.plays, dates)
    if not grouping.questions:
        ask_about_places(guessed, plays)
    mapped = MappedTable(
        shaped,
        tuple(column.role for column in columns),
        ROLES,
        play_mark=grouping.mark,
        play_marks=grouping.offered,
        # Where a play ends may depend on what a column holds.
        asked=tuple(questions) or grouping.questions,
        unread_rows=frozenset(row.number for row in shaped.table.rows)
        - {row.number for row in table.rows},
    )
    private = [c for c in columns if c.role == LEAVE_OUT and not roles[c.place]]
    notices += [*doubts, *grouping.notices, *_fates(layout, plays, private)]
    return PlayLog(plays, tuple(notices), mapped=mapped)


def _telling_part(header: str, parts: Sequence[str]) -> str:
    """ "Ines score" says whose it is, whatever group it stands under."""
    last = read_heading(parts[-1]) if len(parts) > 1 else None
    return parts[-1] if last and last.meaning and last.rest and not last.seat else header


def _only_plays(table: HeadedRows, chosen: dict[int, str]) -> tuple[HeadedRows, list[str]]:
    meanings = [chosen.get(n) or read_heading(h).meaning for n, h in enumerate(table.headers)]

    def is_play(row: Row) -> bool:
        first = row.filled[0]
        meaning = meanings[row.cells.index(first)]
        if holds_only_units(row) or (names_a_total(first) and meaning != "game"):
            return False
        # "Game 2, 14 March" above its players is no player.
        if meaning == "player" and len(row.filled) < 3 and _heads_a_play(first):
            return False
        is_lone_remark = len(row.filled) == 1 and not is_date(first)
        if is_lone_remark and meaning == "players":
            names = names_in(first)
            are_names = len(names) > 1 and all(name.count(" ") < 2 for name in names)
            return are_names or first[0].isdecimal()
        return not is_lone_remark or meaning in ("player", "people") or len(row.cells) == 1

    # A header can be repeated further down, as on each printed page.
    rows = [row for row in table.rows if row.cells != table.headers]
    kept = {row.number for row in rows if is_play(row)}
    left_out = [row.number for row in rows if row.number not in kept]
    notices = [f"Left out, as totals or remarks: {rows_named(left_out)}."] if left_out else []
    return replace(table, rows=tuple(row for row in rows if row.number in kept)), notices


def _heads_a_play(text: str) -> bool:
    return is_date(text) or (names_a_play(text) and len(text) > 4)


def _fates(layout: LogLayout, plays: Sequence[Play], private: Sequence[LogColumn]) -> list[str]:
    used = [column for column in layout.columns if any(map(column.text, layout.rows))]
    kept = {key for play in plays for key in play.measures}
    fates = {
        "Read as players' scores": [c for c in used if c.person and c.role == "score"],
        "Read as who played": [c for c in used if c.person and c.role == "present"],
        "Read as places, with 1 the winner": [c for c in used if c.role == "place"],
        "Kept for each player": [c for c in used if c.role == "number" and c.measure in kept],
        "Kept as measures": [c for c in used if c.role == "measure" and c.measure in kept],
        "Kept in the notes": [c for c in used if c.role == "remark"],
        "Left out, as contact or tracking details": list(private),
        "Left out": [c for c in used if c.role == LEAVE_OUT and c not in private],
    }
    notices = [
        f"{fate}: {some_of([quoted(column.name) for column in columns])}."
        for fate, columns in fates.items()
        if columns
    ]
    if not any(play.players for play in plays) and not any(c.role in NAMING for c in used):
        notices.append("No column was read as the players, so these plays have none.")
    return notices
