"""Filling in the roles and scales that nobody has chosen for a table of responses."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from designlab.formats.contact_details import private_columns
from designlab.formats.feedback.layouts import is_timestamp
from designlab.formats.feedback.ratings import looks_like_a_rating, point_in, stated_scale
from designlab.formats.feedback.roles import DETAILS, detail_in, meaning_of
from designlab.formats.feedback.wordings import RATINGS, key_asked_by
from designlab.formats.mapping import (
    LEAVE_OUT,
    MappingAnswer,
    MappingQuestion,
    ScaleEnds,
    TableMapping,
    TableShape,
)
from designlab.formats.spreadsheets import HeadedRows
from designlab.formats.spreadsheets.fillers import is_blank
from designlab.formats.spreadsheets.sheets import quoted

# What our own export says about a response, besides its answers.
OUR_COLUMNS = (
    "Seat",
    "First time",
    "Playtest UUID",
    "Points at",
    "Tags",
    "Review for",
    "Review for",
)
# Among this many ratings, the top of the scale is likely to have been given.
ENOUGH_RATINGS = 20


class AnswerColumn(NamedTuple):
    place: int
    # As choices name it.
    name: str
    # As its question is worded.
    heading: str
    cells: list[str]

    @property
    def said(self) -> list[str]:
        return [cell for cell in self.cells if not is_blank(cell)]

    @property
    def points(self) -> list[int]:
        return [point for point in map(point_in, self.cells) if point is not None]


def is_our_export(table: HeadedRows) -> bool:
    return "Playtest UUID" in table.columns


def private_places(columns: Sequence[AnswerColumn]) -> list[int]:
    """A column of names stays one, even if some people signed with their address."""
    found = private_columns([(column.heading, column.cells) for column in columns])
    return [
        place
        for place in sorted(found)
        if columns[place].cells and detail_in(columns[place].heading) not in ("name", "version")
    ]


def guess_roles(
    shape: TableShape,
    table: HeadedRows,
    columns: Sequence[AnswerColumn],
    chosen: Mapping[int, str],
    withheld: Collection[int],
) -> list[str]:
    roles = [chosen.get(column.place, "") for column in columns]
    has_names = any(detail_in(column.heading) == "name" and column.cells for column in columns)
    for column in columns:
        place, detail = column.place, _detail(table, column)
        if roles[place]:
            continue
        is_ours = is_our_export(table) and column.name in OUR_COLUMNS
        if place in withheld or is_ours or not column.cells:
            role = LEAVE_OUT
        elif detail == "name" or (detail in (*DETAILS, "stamp") and _as_role(detail) not in roles):
            role = _as_role(detail)
        elif detail in ("stamp", "bookkeeping") or (detail == "surname" and has_names):
            role = LEAVE_OUT
        elif shape.transposed and not any(roles) and _heads_the_testers(shape, column):
            are_numbered = all(re.fullmatch(r"\D* ?\d+", cell) for cell in column.cells)
            role = LEAVE_OUT if has_names or are_numbered else "name"
        elif _is_an_option(shape, columns, place) and _is_an_option(shape, columns, place - 1):
            is_same = shape.header_parts[place][0] == shape.header_parts[place - 1][0]
            role = "more" if is_same else ""
        else:
            role = ""
        roles[place] = role
    return roles


def guess_question(column: AnswerColumn, taken: Collection[str], *, is_exported: bool) -> str:
    key = key_asked_by(column.heading)
    if key and key not in taken:
        return key
    return (
        "rating"
        if not is_exported and looks_like_a_rating(column.heading, column.said)
        else "question"
    )


def guess_scale(
    column: AnswerColumn, role: str, others: Sequence[AnswerColumn]
) -> tuple[ScaleEnds, MappingQuestion | None]:
    """`others` are the survey's other ratings."""
    stated, points = stated_scale(column.heading, column.cells), column.points
    usual = [point for point in points if point <= 10]
    if not stated.span and 2 * len(usual) > len(points):
        points = usual
    top, doubt = max(points, default=1), ""
    spans = [(0 if 0 in points else 1, high) for high in (5, 7, 10, 100) if high >= top]
    if stated.span:
        low, high = stated.span
        # A few testers always rate 11 out of 10.
        strays = [point for point in points if not low <= point <= high]
        if 4 * len(strays) > len(points):
            doubt = f"is headed {low} to {high}, but has {strays[0]} among its answers"
        spans = [*spans[:2], stated.span] if doubt else [stated.span]
    elif top > 10:
        doubt = f"does not say how high its scale goes, and has {top} among its answers"
    elif spans[0][1] == 7 and len(points) < ENOUGH_RATINGS:
        doubt = f"does not say how high its scale goes, and its highest answer is {top}"
        spans = [spans[1], spans[0]]
    elif spans[0][1] == 5 and 0 < len(points) < ENOUGH_RATINGS and not stated.labels:
        tops = [max(o.points, default=0) for o in others[:20] if not stated_scale(o.heading).span]
        if 2 * sum(other > 5 for other in tops) > len(tops):
            doubt = "does not say how high its scale goes, and other questions go beyond 5"
            spans = [spans[2], spans[1], spans[0]] if max(tops) > 7 else [*spans[1:3], spans[0]]
    likely = [ScaleEnds(*span[:: -1 if stated.leaning < 0 else 1]) for span in spans]
    has_own_ends = len(stated_scale(column.heading).labels) > 1 and not stated.leaning
    if role in RATINGS and has_own_ends and points and not doubt:
        doubt = "names the ends of its scale, but not plainly which is the better one"
        likely = [likely[0], ScaleEnds(likely[0].best, likely[0].worst)]
    return likely[0], _which_scale(column, doubt, likely) if doubt else None


def about_listed_questions(
    columns: Sequence[AnswerColumn], chosen: Mapping[int, str]
) -> list[MappingQuestion]:
    """A database's export has a row for each answer, and its question in a cell."""
    for column in columns:
        are_questions = sum(
            cell.endswith("?") or bool(key_asked_by(cell)) for cell in column.cells[:50]
        )
        is_asked_twice = len(set(column.cells)) < len(column.cells)
        is_headed_so = detail_in(column.heading) == "questions" and column.place not in chosen
        if is_headed_so and is_asked_twice and are_questions:
            text = (
                f"{quoted(column.heading)} holds questions, so each row seems to be one answer. "
                "Designlab needs a row for each tester and a column for each question, which a "
                "pivot table can make. Is each row a whole response after all?"
            )
            choice = TableMapping(roles={column.name: "question"})
            return [MappingQuestion("roles", text, (MappingAnswer("Yes, it is", choice),))]
    return []


def about_tallies(
    shape: TableShape, columns: Sequence[AnswerColumn], chosen: Mapping[int, str]
) -> list[MappingQuestion]:
    """A survey's summary has a line for each point of a scale, with how many people chose it."""
    first, *others = columns
    points = first.points
    are_points = 2 < len(set(points)) == len(first.cells) and max(points) - min(points) < len(
        points
    )
    if first.place in chosen or not (are_points and others):
        return []
    if not all(cell.isdecimal() and len(cell) < 7 for other in others for cell in other.cells):
        return []
    # Testers are numbered 1, 2, 3 too, but their ratings do not add up alike for each question.
    sums = {sum(map(int, other.cells)) for other in others}
    has_zero = any("0" in other.cells for other in others)
    if all(map(str.isdecimal, first.cells)) and not (len(sums) == 1 and has_zero):
        return []
    line = "column" if shape.transposed else "row"
    text = (
        f"Each {line} seems to count how many people gave one answer, such as "
        f"{quoted(first.cells[0])}. Designlab needs each tester’s own answers. "
        f"Is each {line} one tester after all?"
    )
    choice = TableMapping(roles={first.name: LEAVE_OUT})
    return [MappingQuestion("roles", text, (MappingAnswer("Yes, it is", choice),))]


def _which_scale(column: AnswerColumn, doubt: str, likely: Sequence[ScaleEnds]) -> MappingQuestion:
    answers = [
        MappingAnswer(described(ends), TableMapping(scales={column.name: ends}))
        for ends in dict.fromkeys(likely)
    ]
    words = MappingAnswer(
        "None: keep only the words", TableMapping(roles={column.name: "question"})
    )
    text = f"{quoted(column.heading)} {doubt}. Which scale is it on?"
    return MappingQuestion("scales", text, (*answers, words))


def described(ends: ScaleEnds) -> str:
    low, high = sorted((ends.worst, ends.best))
    return f"{low} to {high}, with {ends.best} the best"


def _as_role(detail: str) -> str:
    return "date" if detail == "stamp" else detail


def _detail(table: HeadedRows, column: AnswerColumn) -> str:
    rows = [row for row in table.rows[:50] if row.cells[column.place]]
    if rows and all(is_timestamp(row, column.place) for row in rows):
        return "stamp"
    detail = detail_in(column.heading)
    # Microsoft Forms writes this under "Email", in whatever language that is headed.
    is_withheld = set(column.cells) == {"anonymous"} and detail != "name"
    is_a_rating = detail == "name" and all(cell.isdecimal() for cell in column.cells)
    return "bookkeeping" if is_withheld else "" if is_a_rating else detail


def _heads_the_testers(shape: TableShape, column: AnswerColumn) -> bool:
    corner = shape.table.headers[column.place]
    return (
        not corner
        or detail_in(corner) == "questions"
        or (
            not meaning_of(corner)
            and not column.points
            and len(set(column.cells)) == len(column.cells)
        )
    )


def _is_an_option(shape: TableShape, columns: Sequence[AnswerColumn], place: int) -> bool:
    """SurveyMonkey gives each tick box a column, which holds the box's own label."""
    parts = shape.header_parts[place] if place >= 0 else ()
    return len(parts) > 1 and set(columns[place].cells) <= {parts[-1]}
