"""A row for each response and a column for each question, as Google Forms writes them."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.formats.contact_details import private_columns
from designlab.formats.dates import DAY_FIRST, MONTH_FIRST, read_dates
from designlab.formats.feedback.reviews import AsSent, Feedback, Review, Said, name_in, own_key
from designlab.formats.feedback.wordings import RATINGS, key_asked_by, names_another_scale
from designlab.formats.marks import FINGERPRINT, time_in
from designlab.formats.spreadsheets import (
    HeadedRows,
    Row,
    Worksheet,
    guess_header_row,
    split_header,
)
from designlab.formats.spreadsheets.fillers import holds_only_units, is_blank, names_a_total
from designlab.formats.spreadsheets.sheets import quoted, rows_named, some_of

_DETAILS = {
    "date": r"timestamp|date|submitted(?: at)?|(?:completion|start) time",
    "name": r"(?:what(?: i|['\u2019])s )?(?:your |(?:play)?tester |player )?(?:first |full )?name"
    r"|(?:play)?tester|reviewer",
    "version": r"(?:game |rules )?version|(?:which|what) version(?: did you (?:play|test))?",
    "e-mail": r"username|(?:your )?e-?mail(?: address)?",
    "uuid": r"uuid",
    "fingerprint": FINGERPRINT.casefold(),
}
# What our own export says about a response, besides its answers.
_OUR_COLUMNS = ("Seat", "First time", "Playtest UUID", "Points at", "Tags")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")


def has_timestamps(sheet: Worksheet) -> bool:
    """Their header is translated, so they are told by their values."""
    return sheet.width > 1 and any(_is_timestamp(row, 0) for row in sheet.rows[1:12])


def read_table(sheet: Worksheet, dates: str, keep: Collection[str] = ()) -> Feedback:
    table, left_out = _only_responses(split_header(sheet, _header_row(sheet)))
    rows = table.rows
    details: dict[str, int] = {}
    questions, notices = [], [*sheet.notices, *table.notices]
    if left_out:
        notices.append(f"Left out, as totals or units: {rows_named(left_out)}.")
    ours = _OUR_COLUMNS if "Playtest UUID" in table.columns else ()
    private = _private_places(table)
    withheld = [place for place in private if table.columns[place] not in keep]
    if withheld:
        names = some_of([quoted(table.columns[place]) for place in withheld], 20)
        notices.append(f"Left out, as contact or tracking details: {names}.")
    for place, name in enumerate(table.columns):
        detail = "" if place in private else _detail(table, place)
        if name in ours:
            if table.values(place):
                notices.append(f"{quoted(name)} is no question, and was left out.")
        elif detail and detail not in details:
            details[detail] = place
        elif table.values(place) and place not in withheld:
            questions.append(place)
    keys = _keys(table, questions, notices)
    sent = [*questions, *(place for place in withheld if not _is_all_addresses(table, place))]

    def cell(row: Row, detail: str) -> str:
        place = details.get(detail)
        return "" if place is None else row.dates.get(place, row.cells[place])

    days = read_dates([cell(row, "date") for row in rows], dates)
    reviews = [
        Review(
            answers,
            name_in(cell(row, "name")),
            day,
            cell(row, "version"),
            cell(row, "uuid").lower(),
            cell(row, "fingerprint"),
            is_our_export=bool(ours),
            mark=time_in(cell(row, "date")),
            as_sent=AsSent(name_in(cell(row, "name")), _cells(row, sent)),
        )
        for row, day in zip(rows, days, strict=True)
        if (answers := {key: _said(row.cells[n]) for key, n in keys.items() if row.cells[n]})
    ]
    if blank := len(rows) - len(reviews):
        notices.append(f"Rows with no answers were left out: {blank:,}.")
    headings = {key: table.columns[place] for key, place in keys.items()}
    private_names = tuple(table.columns[place] for place in private)
    return Feedback(tuple(reviews), headings, tuple(notices), private_names)


def _private_places(table: HeadedRows) -> list[int]:
    """A column of names stays one, even if some people signed with their address."""
    columns = [(name, table.values(place)) for place, name in enumerate(table.columns)]
    return [
        place
        for place in sorted(private_columns(columns))
        if table.values(place) and _named_detail(table.columns[place]) not in ("name", "version")
    ]


def _is_all_addresses(table: HeadedRows, place: int) -> bool:
    are_addresses = (re.fullmatch(r"[^\s@]+@[^\s@]+", value) for value in table.values(place))
    return _named_detail(table.columns[place]) == "e-mail" or all(are_addresses)


def _cells(row: Row, places: list[int]) -> tuple[Said, ...]:
    return tuple(_said(row.cells[place]) for place in sorted(places) if row.cells[place])


def _only_responses(table: HeadedRows) -> tuple[HeadedRows, list[int]]:
    """With the numbers of the rows that are none. An average must not pass for someone's rating."""
    rows = [row for row in table.rows if row.cells != table.headers]
    is_labelled = bool(_named_detail(table.columns[0])) or any(
        _is_timestamp(r, 0) for r in rows[:12]
    )
    are_stamped = len(rows) > 2 and all(_is_timestamp(row, 0) for row in rows[:2])

    def is_summary(row: Row) -> bool:
        label, *figures = row.filled
        if names_a_total(label) and (are_stamped or (is_labelled and " " not in label)):
            return all(_NUMBER.fullmatch(cell) or is_blank(cell) for cell in figures)
        # A formula under a column of a form's responses has no timestamp, and often no label.
        is_figures = all(_NUMBER.fullmatch(cell) for cell in row.filled)
        return are_stamped and row is rows[-1] and not row.cells[0] and is_figures

    left_out = {row.number for row in rows if holds_only_units(row) or is_summary(row)}
    return replace(table, rows=tuple(r for r in rows if r.number not in left_out)), sorted(left_out)


def _said(text: str) -> Said:
    """A spreadsheet may show a rating of 4 as 4.0."""
    return Said(re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", text))


def _header_row(sheet: Worksheet) -> int:
    stamped = next((n for n, row in enumerate(sheet.rows[:12]) if _is_timestamp(row, 0)), None)
    if stamped:
        return max(reversed(sheet.rows[:stamped]), key=lambda row: len(row.filled)).number
    header = guess_header_row(
        sheet, lambda cell: bool(cell.endswith("?") or key_asked_by(cell) or _named_detail(cell))
    )
    if header is None or stamped == 0:
        raise Refusal("No header row was found. Put each question above its answers.")
    return header


def _is_timestamp(row: Row, place: int) -> bool:
    text = row.dates.get(place, row.cells[place])
    return ":" in text and any(read_dates([text], o)[0] for o in (DAY_FIRST, MONTH_FIRST))


def _named_detail(header: str) -> str:
    words = re.sub(r"\([^()]*\)", "", header).casefold().strip(" ?:*")
    return next((name for name, pattern in _DETAILS.items() if re.fullmatch(pattern, words)), "")


def _detail(table: HeadedRows, place: int) -> str:
    rows = [row for row in table.rows[:50] if row.cells[place]]
    if rows and all(_is_timestamp(row, place) for row in rows):
        return "date"
    return _named_detail(table.columns[place])


def _keys(table: HeadedRows, places: list[int], notices: list[str]) -> dict[str, int]:
    """Each question's key, with its column."""
    keys: dict[str, int] = {}
    for place in places:
        heading = table.columns[place]
        key = key_asked_by(heading)
        numbers = [float(v.replace(",", ".")) for v in table.values(place) if _NUMBER.fullmatch(v)]
        if key in RATINGS and key not in keys:
            if names_another_scale(key, heading) or any(not 1 <= number <= 5 for number in numbers):
                notices.append(f"{quoted(heading)} is not on our 1 to 5 scale, so it is no rating.")
                key = None
            elif numbers:
                notices.append(f"{quoted(heading)} was read as 1 to 5, with 5 the best.")
        if not key or key in keys:
            # A bare key as a heading would be taken for the built-in question.
            key = own_key(heading, {*keys, key_asked_by(heading) or ""})
        keys[key] = place
    return keys
