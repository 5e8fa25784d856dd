"""Plays from the rows of a log, given each column's role and which rows belong together."""

import datetime
import re
from collections.abc import Sequence

from designlab.formats.answers import MOST_MINUTES, read_minutes
from designlab.formats.dates import read_dates
from designlab.formats.mapping import LEAVE_OUT
from designlab.formats.marks import time_in
from designlab.formats.plays.cells import number_in, yes_or_no
from designlab.formats.plays.columns import LogColumn, LogLayout
from designlab.formats.plays.log import Play, Player, labelled
from designlab.formats.plays.seating import is_cooperative, players_of
from designlab.formats.plays.time_columns import IN_HOURS, IN_SECONDS
from designlab.formats.plays.turn_order import seating_of
from designlab.formats.spreadsheets import Row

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
# How the notes introduce a cell that could not be read.
_LABELS = {"date": "Date", "minutes": "Length", "score": "Scores", "winner": "Winner"}
_LABELS |= {"finisher": "Winner", "role": "Role", "team": "Team", "hours": "Length"}

_Measures = dict[str, float | list[float | None]]


def plays_in(layout: LogLayout, groups: Sequence[Sequence[Row]], dates: str) -> tuple[Play, ...]:
    stamps = [_date_text(layout, rows) for rows in groups]
    for at in range(1, len(groups)):
        # A date that is written once holds for that day's other tables.
        if not stamps[at] and layout.said(groups[at], "table"):
            stamps[at] = stamps[at - 1]
    days = read_dates(stamps, dates)
    return tuple(_play(layout, *each) for each in zip(groups, stamps, days, strict=True))


def _date_text(layout: LogLayout, rows: Sequence[Row]) -> str:
    column = layout.find("date")
    texts = (row.dates.get(column.place, column.text(row)) for row in rows if column)
    return next(filter(None, texts), "")


def _play(layout: LogLayout, rows: Sequence[Row], stamp: str, date: datetime.date | None) -> Play:
    players, unplaced = players_of(layout, rows)
    length = "hours" if layout.find("hours") else "minutes"
    minutes = _minutes(layout.said(rows, length), layout.find(length))
    kind = _kind(layout.said(rows, "kind"))
    seating, unseated = seating_of(layout, rows, players)
    measures, remarks, uncounted = _own_cells(layout, rows, seating.players)
    unread = [
        labelled("Kind of test", "" if kind else layout.said(rows, "kind")),
        labelled("Date", "" if date else layout.said(rows, "date")),
        labelled("Length", "" if minutes is not None else layout.said(rows, length)),
        *unplaced,
        *unseated,
        *uncounted,
    ]
    # A spreadsheet shows version 18 as 18.00 in a column formatted for sums.
    version = re.sub(r"^(\d+)[.,]00+$", r"\1", layout.said(rows, "version"))
    game, ending, uuid = layout.said(rows, "game"), _ending(layout, rows), layout.said(rows, "uuid")
    facts = (game, str(date), version, minutes, [(p.name.casefold(), p.score) for p in players])
    notes = dict.fromkeys(column.text(row) for column in layout.all("notes") for row in rows)
    doubts = dict.fromkeys(
        f"the {text.partition(':')[0].lower()} could not be read: see the notes"
        for text in unread
        if text
    )
    return Play(
        key=uuid.lower() or repr(facts),
        game=game,
        date=date,
        minutes=minutes,
        players=seating.players,
        version=version,
        ending=ending,
        is_abandoned=ending.casefold() == "abandoned"
        or bool(yes_or_no(layout.said(rows, "abandoned"))),
        is_cooperative=is_cooperative(layout, rows, players),
        kind=kind,
        measures=measures,
        remarks=(*(notes or [""]), *unread, *remarks),
        cautions=(*doubts, *seating.cautions),
        seat_order_known=seating.is_known,
        has_id=bool(uuid),
        mark=layout.said(rows, "play") or time_in(stamp),
        fingerprint=layout.said(rows, "fingerprint"),
        cells=_understood_cells(layout, rows),
    )


def _kind(text: str) -> str:
    said = [kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, text.casefold())]
    return said[0] if said else ""


def _ending(layout: LogLayout, rows: Sequence[Row]) -> str:
    """On a player's own row, "Won" and "Lost" are theirs and not the play's."""
    texts = dict.fromkeys(layout.cell(row, "outcome") for row in rows)
    return ", ".join(text for text in texts if text and (len(rows) == 1 or yes_or_no(text) is None))


def _own_cells(
    layout: LogLayout, rows: Sequence[Row], players: Sequence[Player]
) -> tuple[_Measures, list[str], list[str]]:
    """The measures, the notes, and the notes that should have been measures."""
    measures: _Measures = {}
    for key in dict.fromkeys(key for player in players for key, _ in player.counts):
        measures[key] = [dict(player.counts).get(key) for player in players]
    remarks, uncounted = [], []
    for column in layout.columns:
        if column.role not in ("measure", "remark", "table"):
            continue
        numbers = {number_in(text) for row in rows if (text := column.text(row))}
        if column.role != "measure":
            remarks.append(_as_a_note(layout, column, rows))
        elif len(numbers) > 1 or column.measure in measures or None in numbers:
            uncounted.append(_as_a_note(layout, column, rows))
        elif numbers and (number := numbers.pop()) is not None:
            measures[column.measure] = number
    return measures, remarks, uncounted


def _as_a_note(layout: LogLayout, column: LogColumn, rows: Sequence[Row]) -> str:
    """Where the players' rows differ, each one's words keep their name."""
    said = [(layout.cell(row, "player"), text) for row in rows if (text := column.text(row))]
    if len({text for _, text in said}) > 1:
        return labelled(column.name, ", ".join(f"{name} {text}".strip() for name, text in said))
    return labelled(column.name, said[0][1] if said else "")


def _understood_cells(
    layout: LogLayout, rows: Sequence[Row]
) -> tuple[tuple[str, tuple[str, ...]], ...]:
    found = []
    for column in layout.columns:
        is_words = column.role == "remark" and len(rows) == 1
        if is_words or column.role in (LEAVE_OUT, "uuid", "fingerprint"):
            continue
        if cells := tuple(filter(None, map(column.text, rows))):
            labels = {column.name, _LABELS.get(column.role, column.name)}
            found += [(label, cells) for label in sorted(labels)]
    return tuple(found)


def _minutes(text: str, column: LogColumn | None) -> float | None:
    if not (text and column):
        return None
    if clock := re.fullmatch(r"(\d\d?):([0-5]\d)(?::([0-5]\d))?", text):
        hours, whole, seconds = (int(part or 0) for part in clock.groups())
        # 12:30 is likelier minutes and seconds than hours and minutes, so it is left unread.
        is_sure = hours < (13 if clock[3] else 7)
        return round(60 * hours + whole + seconds / 60, 2) if is_sure else None
    minutes = number_in(text)
    if minutes is None:
        minutes = read_minutes(
            re.sub(r"(?i)(?<=\d) ?(?:minut\w+|мин\w*|分[钟鐘]?|분)$", " min", text)
        )
    elif column.role == "hours" or IN_HOURS.search(column.name):
        minutes *= 60
    elif IN_SECONDS.search(column.name):
        minutes = round(minutes / 60, 2)
    return minutes if minutes and 0 < minutes <= MOST_MINUTES else None
