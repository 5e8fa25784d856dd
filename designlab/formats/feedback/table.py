"""Responses from a table with a row for each, given what each column holds."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.formats.answers import MOST_POINTS
from designlab.formats.dates import read_dates
from designlab.formats.feedback import guessing
from designlab.formats.feedback.guessing import AnswerColumn, described
from designlab.formats.feedback.layouts import (
    header_rows_of,
    headings_of,
    is_timestamp,
    runs_sideways,
)
from designlab.formats.feedback.ratings import rated, scale_with, stated_scale
from designlab.formats.feedback.reviews import (
    AsSent,
    Feedback,
    RatingScale,
    Review,
    Said,
    name_in,
    own_key,
)
from designlab.formats.feedback.roles import DETAILS, ROLES, detail_in, meaning_of
from designlab.formats.feedback.wordings import RATINGS, TITLES
from designlab.formats.mapping import (
    LEAVE_OUT,
    MappedTable,
    MappingQuestion,
    ScaleEnds,
    TableMapping,
    chosen_roles,
    chosen_scales,
    shape,
)
from designlab.formats.mapping.header_words import plain
from designlab.formats.marks import time_in
from designlab.formats.spreadsheets import HeadedRows, Row, Worksheet
from designlab.formats.spreadsheets.fillers import holds_only_units, is_blank, names_a_total
from designlab.formats.spreadsheets.sheets import quoted, rows_named, some_of

NO_HEADER = (
    "No header row was found. Say which row holds the questions, or put each above its answers."
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")


class _TableQuestion(NamedTuple):
    column: AnswerColumn
    # With those of the columns that hold more of its answer.
    places: list[int]
    ends: ScaleEnds | None = None
    scale: RatingScale | None = None

    def answer_in(self, row: Row) -> Said | None:
        text = "; ".join(_shown(row.cells[place]) for place in self.places if row.cells[place])
        if not text:
            return None
        return rated(text, self.ends, self.scale) if self.ends and self.scale else Said(text)


def read_table(
    sheet: Worksheet, mapping: TableMapping, dates: str, keep: Collection[str] = ()
) -> Feedback:
    if mapping.transposed is None and not mapping.header_rows and runs_sideways(sheet):
        mapping = replace(mapping, transposed=True)
    shaped = shape(sheet, mapping, meaning_of, find_header=header_rows_of)
    table, left_out = _only_responses(shaped.table)
    columns = [
        AnswerColumn(place, name, heading, [_shown(cell) for cell in table.values(place)])
        for place, (name, heading) in enumerate(
            zip(table.columns, headings_of(shaped), strict=True)
        )
    ]
    scales = chosen_scales(table, mapping)
    chosen = chosen_roles(table, mapping, ROLES)
    private = guessing.private_places(columns)
    withheld = [n for n in private if n not in chosen and columns[n].heading not in keep]
    roles = guessing.guess_roles(shaped, table, columns, chosen, withheld)
    columns = _with_their_options(columns, roles, table, shaped.header_parts)
    is_exported = guessing.is_our_export(table)
    for column in columns:
        if not roles[column.place]:
            role = guessing.guess_question(column, roles, is_exported=is_exported)
            is_rated = column.place in scales and role not in RATINGS
            roles[column.place] = "rating" if is_rated else role
    ends, asked = ({}, []) if is_exported else _scales(columns, roles, scales)
    asked = (
        guessing.about_listed_questions(columns, chosen)
        or guessing.about_tallies(shaped, columns, chosen)
        or asked
    )
    if not shaped.header_rows and mapping.header_rows is None:
        asked = [MappingQuestion("header_rows", NO_HEADER)]
    questions = _questions(columns, roles, ends, is_exported=is_exported)
    unsaid = [n for n, role in enumerate(roles) if role == LEAVE_OUT and columns[n].cells]
    books = [n for n in unsaid if n not in private and n not in chosen]
    reviews = _reviews(table, columns, roles, questions, books, dates)
    notices = [*sheet.notices, *shaped.notices]
    if left_out:
        notices.append(f"Left out, as totals, units or previews: {rows_named(left_out)}.")
    for fate, places in {
        "Left out, as contact or tracking details": withheld,
        "Left out, as no question": books,
        "Left out": [n for n in unsaid if n in chosen],
    }.items():
        if places:
            notices.append(f"{fate}: {some_of([quoted(columns[n].heading) for n in places], 20)}.")
    notices += _about_names([c for c in columns if roles[c.place] == "name"], table)
    notices += _about_ratings(questions, roles, reviews)
    if blank := len(table.rows) - len(reviews):
        notices.append(f"Rows with no answers were left out: {blank:,}.")
    return Feedback(
        tuple(reviews),
        {key: question.column.heading for key, question in questions.items()},
        tuple(notices),
        tuple(columns[place].heading for place in private),
        MappedTable(
            shaped,
            tuple(roles),
            ROLES,
            dict(ends),
            asked=tuple(asked),
            unread_rows=frozenset(left_out),
        ),
    )


def _with_their_options(
    columns: list[AnswerColumn],
    roles: Sequence[str],
    table: HeadedRows,
    header_parts: Sequence[Sequence[str]],
) -> list[AnswerColumn]:
    """A question whose answers run on into the next columns is headed by what they share."""
    for place in range(1, len(columns)):
        if roles[place] == "more":
            first = _start_of(roles, place)
            parts = header_parts[first]
            heading = parts[0] if len(parts) > 1 else columns[first].heading
            cells = [*columns[first].cells, *table.values(place)]
            columns[first] = columns[first]._replace(heading=heading, cells=cells)
    return columns


def _start_of(roles: Sequence[str], place: int) -> int:
    while place and roles[place] == "more":
        place -= 1
    return place


def _scales(
    columns: Sequence[AnswerColumn], roles: Sequence[str], chosen: Mapping[int, ScaleEnds]
) -> tuple[dict[int, ScaleEnds], list[MappingQuestion]]:
    ratings = [column for column in columns if roles[column.place] in ("rating", *RATINGS)]
    scales, asked = {}, []
    for column in ratings:
        ends = chosen.get(column.place)
        if not ends:
            others = [other for other in ratings if other is not column]
            ends, question = guessing.guess_scale(column, roles[column.place], others)
            asked += [question] if question else []
        if ends.worst == ends.best or not all(
            0 <= n <= MOST_POINTS for n in (ends.worst, ends.best)
        ):
            raise Refusal(f"A scale runs between two whole numbers from 0 to {MOST_POINTS}.")
        scales[column.place] = ends
    return scales, asked


def _questions(
    columns: Sequence[AnswerColumn],
    roles: Sequence[str],
    scales: Mapping[int, ScaleEnds],
    *,
    is_exported: bool,
) -> dict[str, _TableQuestion]:
    """By key."""
    questions: dict[str, _TableQuestion] = {}
    for column in columns:
        role, ends = roles[column.place], scales.get(column.place)
        if role in (*DETAILS, LEAVE_OUT) or not column.cells:
            continue
        if role == "more" and questions:
            [*questions.values()][-1].places.append(column.place)
            continue
        scale = scale_with(ends, stated_scale(column.heading, column.cells)) if ends else None
        is_off_our_scale = (scale and (scale.low, scale.high) != (1, 5)) or (
            is_exported and role in RATINGS and stated_scale(column.heading).is_unusual
        )
        key = role
        if role not in TITLES or is_off_our_scale:
            # A bare key as a heading would be taken for the built-in question.
            key = own_key(column.heading, {*questions, *TITLES})
        questions[key] = _TableQuestion(column, [column.place], ends, scale)
    return questions


def _reviews(
    table: HeadedRows,
    columns: Sequence[AnswerColumn],
    roles: Sequence[str],
    questions: Mapping[str, _TableQuestion],
    bookkeeping: Sequence[int],
    dates: str,
) -> list[Review]:
    having = {detail: [n for n, role in enumerate(roles) if role == detail] for detail in DETAILS}
    firsts = {places[0] for places in having.values() if places}
    details = [*bookkeeping, *(n for detail in ("date", "name", "version") for n in having[detail])]
    sent = [c.place for c in columns if c.place not in firsts and not _is_all_addresses(c)]
    is_exported = guessing.is_our_export(table)

    def cell(row: Row, detail: str) -> str:
        texts = (row.dates.get(place, row.cells[place]) for place in having[detail])
        return next(filter(None, map(name_in, texts) if detail == "name" else texts), "")

    def as_sent(row: Row) -> AsSent:
        cells = tuple(Said(_shown(row.cells[place])) for place in sent if row.cells[place])
        said = tuple(_shown(row.cells[place]) for place in details if row.cells[place])
        stamp = "".join(row.cells[place] for place in having["date"])
        return AsSent(cell(row, "name"), cells, said, stamp)

    days = read_dates([cell(row, "date") for row in table.rows], dates)
    return [
        Review(
            answers,
            cell(row, "name"),
            day,
            cell(row, "version"),
            cell(row, "uuid").lower(),
            cell(row, "fingerprint"),
            is_our_export=is_exported,
            mark=time_in(cell(row, "date")),
            as_sent=as_sent(row),
        )
        for row, day in zip(table.rows, days, strict=True)
        if (answers := {key: said for key, q in questions.items() if (said := q.answer_in(row))})
    ]


def _about_names(columns: Sequence[AnswerColumn], table: HeadedRows) -> list[str]:
    if all(len({name_in(row.cells[c.place]) for c in columns} - {""}) < 2 for row in table.rows):
        return []
    headings = some_of([quoted(column.heading) for column in columns])
    return [f"{headings} were read as the tester’s name. Where they differ, the first is kept."]


def _about_ratings(
    questions: Mapping[str, _TableQuestion], roles: Sequence[str], reviews: Sequence[Review]
) -> list[str]:
    by_scale: dict[ScaleEnds, list[str]] = {}
    notices = []
    for key, (column, _, ends, scale) in questions.items():
        said = [review.answers[key] for review in reviews if key in review.answers]
        if not (ends and scale):
            continue
        heading = quoted(column.heading)
        if any(one.rating is not None for one in said):
            by_scale.setdefault(ends, []).append(heading)
        if roles[column.place] in RATINGS and key not in RATINGS:
            title = TITLES[roles[column.place]]
            notices.append(
                f"{heading} is not on our 1 to 5 scale, so it is kept apart from {title}."
            )
        if off := [one.text for one in said if one.rating is None and _NUMBER.fullmatch(one.text)]:
            numbers = some_of(list(dict.fromkeys(off)))
            notices.append(f"Kept with no value, as no point on the scale of {heading}: {numbers}.")
    return [_how_rated(ends, headings) for ends, headings in by_scale.items()] + notices


def _how_rated(ends: ScaleEnds, headings: Sequence[str]) -> str:
    verb = "were" if len(headings) > 1 else "was"
    if ends.worst < ends.best:
        return f"{some_of(headings)} {verb} read as {ends.worst} to {ends.best}."
    turned = f"and turned round, so {ends.best} counts as {ends.worst}"
    return f"{some_of(headings)} {verb} read as {described(ends)}, {turned}."


def _is_all_addresses(column: AnswerColumn) -> bool:
    are_addresses = (re.fullmatch(r"[^\s@]+@[^\s@]+", cell) for cell in column.cells)
    return detail_in(column.heading) == "e-mail" or all(are_addresses)


def _only_responses(table: HeadedRows) -> tuple[HeadedRows, list[int]]:
    """With the numbers of the rows that are none. An average must not pass for someone's rating."""
    rows = [row for row in table.rows if row.cells != table.headers]
    is_labelled = not table.headers[0] or bool(detail_in(table.columns[0]))
    is_labelled |= any(is_timestamp(row, 0) for row in rows[:12])
    are_stamped = len(rows) > 2 and all(is_timestamp(row, 0) for row in rows[:2])

    def is_summary(row: Row) -> bool:
        label, *figures = row.filled
        if names_a_total(label) and (are_stamped or (is_labelled and " " not in label)):
            return all(_NUMBER.fullmatch(cell) or is_blank(cell) for cell in figures)
        # A formula under a column of a form's responses has no timestamp, and often no label.
        is_figures = all(_NUMBER.fullmatch(cell) for cell in row.filled)
        return are_stamped and row is rows[-1] and not row.cells[0] and is_figures

    # An export of numbers has a code for "Survey Preview", but still words its channel.
    channels = [n for n, name in enumerate(table.columns) if plain(name) == "distributionchannel"]

    def is_a_trial(row: Row) -> bool:
        """Qualtrics lists the designer's own trials of the form among the responses."""
        is_named_so = {"Survey Preview", "Survey Test"} & set(row.cells[:4])
        return bool(is_named_so) or any(row.cells[n] in ("preview", "test") for n in channels)

    left_out = {
        row.number for row in rows if holds_only_units(row) or is_summary(row) or is_a_trial(row)
    }
    return replace(table, rows=tuple(r for r in rows if r.number not in left_out)), sorted(left_out)


def _shown(text: str) -> str:
    """A spreadsheet may show a rating of 4 as 4.0, or as 4.00E+00."""
    if re.fullmatch(r"\d(?:\.\d+)?E\+0[01]", text):
        return f"{float(text):g}"
    return re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", text)
