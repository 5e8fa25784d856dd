"""A designer's own log: one row for each play, or one for each player of each play."""

import datetime
import re
from collections.abc import Iterable, Sequence

from designlab.errors import Refusal
from designlab.formats.answers import MOST_MINUTES, read_minutes
from designlab.formats.contact_details import private_columns
from designlab.formats.dates import read_dates
from designlab.formats.marks import time_in
from designlab.formats.plays.columns import LogColumn, LogLayout, layout_of
from designlab.formats.plays.log import Play, Player, PlayLog, labelled, measure_key
from designlab.formats.plays.numbers import with_plain_numbers
from designlab.formats.plays.seating import is_cooperative, names_in, players_of, yes_or_no
from designlab.formats.plays.turn_order import seating_of
from designlab.formats.spreadsheets import Row, Workbook, Worksheet
from designlab.formats.spreadsheets.fillers import holds_only_units, is_blank, names_a_total
from designlab.formats.spreadsheets.sheets import quoted, rows_named, some_of

NOT_A_LOG = (
    "No header row of a play log was found. Head at least two columns with words such as Date, "
    "Version, Players, Scores, Winner, Minutes or Notes."
)
_KINDS = {
    kind: rf"(?:{words})(?:[ -]?(?:play)?test)?"
    for kind, words in {
        "self": "self|solo",
        "taught": "taught(?: by the designer)?|guided",
        "blind": "blind|unguided",
        "stress": "stress",
        "event": "(?:public )?event|public|convention",
    }.items()
}


def read_spreadsheet(workbook: Workbook, dates: str, sheet_name: str) -> PlayLog:
    logs = [(s, found) for s in workbook.sheets if (found := layout_of(s)) and found.is_a_log]
    sheet, layout = _chosen(logs, sheet_name)
    notices = [*workbook.notices, *layout.notices]
    # Merged headers are usual here, and are no cause for a notice.
    notices += [notice for notice in sheet.notices if not notice.startswith("Merged")]
    if len(workbook.sheets) > 1 and not sheet_name:
        notices.append(f"Of {len(workbook.sheets)} sheets, only {quoted(sheet.name)} was read.")
    if left_out := [row.number for row in layout.rows if not _is_play(layout, row)]:
        notices.append(f"Left out, as totals or remarks: {rows_named(left_out)}.")
    layout = layout._replace(rows=tuple(row for row in layout.rows if _is_play(layout, row)))
    layout, doubts = with_plain_numbers(layout)
    notices += doubts
    layout = layout._replace(columns=_with_own_columns(layout))
    for meaning, fate in _FATES.items():
        if names := [quoted(c.name) for c in layout.columns if c.meaning == meaning]:
            notices.append(f"{fate}: {some_of(names)}.")
    groups = _rows_by_play(layout)
    days = read_dates([_date_text(layout, rows[0]) for rows in groups], dates)
    plays = tuple(_play(layout, rows, day) for rows, day in zip(groups, days, strict=True))
    return PlayLog(plays, tuple(notices), tuple(each.name for each, _ in logs), sheet.name)


_FATES = {
    "person": "Read as players' scores",
    "measure": "Kept as measures",
    "remark": "Kept in the notes",
    "private": "Left out, as contact or tracking details",
}


def _chosen(logs: list[tuple[Worksheet, LogLayout]], name: str) -> tuple[Worksheet, LogLayout]:
    """The sheet that was named, or else the one with the most columns of a log."""
    if not logs:
        raise Refusal(NOT_A_LOG)
    named = [log for log in logs if not name or log[0].name.casefold() == name.casefold()]
    if not named:
        names = some_of([quoted(sheet.name) for sheet, _ in logs])
        raise Refusal(f"No sheet called {quoted(name)} holds a play log. These do: {names}.")
    return max(named, key=lambda log: (not log[0].hidden, len(log[1].meanings)))


def _is_play(layout: LogLayout, row: Row) -> bool:
    first = row.filled[0]
    if holds_only_units(row) or (names_a_total(first) and first != layout.cell(row, "game")):
        return False
    is_lone_remark = len(row.filled) == 1 and not read_dates([first], "day-first")[0]
    return not is_lone_remark or first == layout.cell(row, "player")


def _with_own_columns(layout: LogLayout) -> list[LogColumn]:
    """A column that the designer thought up holds a person's scores, a measure or words."""
    lists = (layout.cell(row, meaning) for row in layout.rows for meaning in ("players", "winner"))
    people = {name.casefold() for text in lists for name in names_in(text)}
    columns = []
    for column in layout.columns:
        cells = [cell for row in layout.rows if not is_blank(cell := row.cells[column.place])]
        if column.meaning or not cells:
            columns.append(column)
        elif column.name.casefold() in people:
            columns.append(column._replace(meaning="person"))
        elif private_columns([(column.name, cells)]):
            columns.append(column._replace(meaning="private"))
        elif measure_key(column.name) and all(_number(cell) is not None for cell in cells):
            columns.append(column._replace(meaning="measure"))
        else:
            columns.append(column._replace(meaning="remark"))
    return columns


def _rows_by_play(layout: LogLayout) -> list[list[Row]]:
    """Rows of one player each belong together until the play's details change or a name recurs."""
    names = [layout.cell(row, "player") for row in layout.rows]
    lists = sum(len(names_in(name)) > 1 for name in names)
    # Beside a score for each row, a few cells such as "Lee, Ann" are names and not lists.
    scores = [layout.cell(row, "scores") for row in layout.rows]
    are_names = (
        any(scores)
        and 2 * lists <= len(names)
        and not any(re.search(r"[,;/] |[;/]", s) for s in scores)
    )
    if not any(names) or (lists and not are_names):
        return [[row] for row in layout.rows]
    groups: list[list[Row]] = []
    for row, name in zip(layout.rows, names, strict=True):
        group = groups[-1] if groups else []
        is_same_play = group and all(
            layout.cell(row, meaning) in ("", layout.cell(group[0], meaning))
            for meaning in ("number", "date", "game", "version", "minutes")
        )
        if is_same_play and name not in (layout.cell(other, "player") for other in group):
            group.append(row)
        else:
            groups.append([row])
    return groups


def _date_text(layout: LogLayout, row: Row) -> str:
    column = layout.find("date")
    return row.dates.get(column.place, layout.cell(row, "date")) if column else ""


def _play(layout: LogLayout, rows: Sequence[Row], date: datetime.date | None) -> Play:
    row = rows[0]
    players, unplaced = players_of(layout, rows)
    minutes = _minutes(layout, row)
    kind = _kind(layout.cell(row, "kind"))
    unread = [
        labelled("Kind of test", "" if kind else layout.cell(row, "kind")),
        labelled("Date", "" if date else layout.cell(row, "date")),
        labelled("Length", "" if minutes is not None else layout.cell(row, "minutes")),
        *unplaced,
    ]
    # A spreadsheet shows version 18 as 18.00 in a column formatted for sums.
    version = re.sub(r"^(\d+)[.,]00+$", r"\1", layout.cell(row, "version"))
    game, ending = layout.cell(row, "game"), layout.cell(row, "ending") if len(rows) == 1 else ""
    facts = (game, str(date), version, minutes, [(p.name.casefold(), p.score) for p in players])
    measures, remarks = _own_cells(layout, rows)
    seating = seating_of(layout, rows, players)
    doubts = (
        f"the {text.partition(':')[0].lower()} could not be read: see the notes"
        for text in unread
        if text
    )
    return Play(
        key=layout.cell(row, "uuid").lower() or repr(facts),
        game=game,
        date=date,
        minutes=minutes,
        players=seating.players,
        version=version,
        ending=ending,
        is_abandoned=ending.casefold() == "abandoned"
        or bool(yes_or_no(layout.cell(row, "abandoned"))),
        is_cooperative=is_cooperative(layout, rows, players),
        kind=kind,
        measures=measures,
        remarks=(*_different(layout.cell(each, "notes") for each in rows), *unread, *remarks),
        cautions=(*doubts, *seating.cautions),
        seat_order_known=seating.is_known,
        has_id=bool(layout.cell(row, "uuid")),
        mark=layout.cell(row, "number") or time_in(_date_text(layout, row)),
        fingerprint=layout.cell(row, "fingerprint"),
    )


def _kind(text: str) -> str:
    said = [kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, text.casefold())]
    return said[0] if said else ""


def _own_cells(layout: LogLayout, rows: Sequence[Row]) -> tuple[dict[str, float], list[str]]:
    measures, remarks = {}, []
    for column in layout.columns:
        cells = _different(cell for row in rows if not is_blank(cell := row.cells[column.place]))
        number = _number(cells[0]) if len(cells) == 1 else None
        key = measure_key(column.name)
        if column.meaning == "measure" and number is not None and key not in measures:
            measures[key] = number
        elif column.meaning in ("measure", "remark"):
            remarks.append(labelled(column.name, ", ".join(cells)))
    return measures, remarks


def _different(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def _number(text: str) -> float | None:
    is_plain = re.fullmatch(r"[+\u2212-]?[\d.,]+", text)
    return Player(score_text=text).score if is_plain else None


def _minutes(layout: LogLayout, row: Row) -> float | None:
    text, column = layout.cell(row, "minutes"), layout.find("minutes")
    if clock := re.fullmatch(r"(\d\d?):([0-5]\d)(?::([0-5]\d))?", text):
        hours, whole, seconds = (int(part or 0) for part in clock.groups())
        # 45:00 is likelier minutes and seconds than hours and minutes, so it is left unread.
        return round(60 * hours + whole + seconds / 60, 2) if hours < 13 else None
    minutes = _number(text)
    if minutes is None:
        minutes = read_minutes(text)
    elif column and re.search(r"(?i)(?<![a-z])(?:h|hrs?|hours)\b(?!:)", column.name):
        minutes *= 60
    return minutes if minutes and 0 < minutes <= MOST_MINUTES else None
