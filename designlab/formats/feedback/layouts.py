"""How survey tools lay their responses out: where the header is, and what it asks."""

import re

from designlab.formats.dates import is_date, time_of_day
from designlab.formats.feedback.roles import detail_in, meaning_of
from designlab.formats.mapping import TableShape
from designlab.formats.mapping.header_words import plain
from designlab.formats.spreadsheets import Row, Worksheet
from designlab.formats.spreadsheets.fillers import holds_only_units

_CODE = re.compile(r"Q(?:ID)?\d[\w.#]*")


def is_timestamp(row: Row, place: int) -> bool:
    text = row.dates.get(place, row.cells[place])
    return is_date(text) and bool(time_of_day(text))


def has_timestamps(sheet: Worksheet) -> bool:
    """Their header is translated, so they are told by their values."""
    places = range(min(sheet.width, 3) if sheet.width > 1 else 0)
    return any(is_timestamp(row, place) for row in sheet.rows[1:12] for place in places)


def runs_sideways(sheet: Worksheet) -> bool:
    """Whether its corner says that the questions are down its side."""
    top = next((row for row in sheet.rows[:10] if len(row.filled) > 1), None)
    if not top or any(map(meaning_of, top.cells[1:])):
        return False
    return detail_in(top.cells[0]) == "questions"


def header_rows_of(sheet: Worksheet) -> tuple[int, ...] | None:
    rows = sheet.rows[:12]
    for first, second, third in zip(rows[:3], rows[1:], (*rows[2:], rows[0]), strict=False):
        if third.cells[0].startswith('{"'):
            return second.number, third.number
        if _words_the_codes(first, second):
            return (second.number,)
        if _names_parts(first, second):
            return first.number, second.number
    stamped = next((n for n, row in enumerate(rows) if is_timestamp(row, 0)), None)
    if stamped == 0:
        return ()
    above = [row for row in rows[: stamped or 0] if not holds_only_units(row)]
    return (above[-1].number,) if above and all(above[-1].cells[:2]) else None


def headings_of(shape: TableShape) -> list[str]:
    """One row of a grid is written as Google Forms does: "Rate each part [Drafting]"."""
    headings = []
    for name, parts in zip(shape.table.columns, shape.header_parts, strict=True):
        question, _, row = name.partition("? - ")
        if len(parts) > 1 and detail_in(parts[-1]) and _is_a_group(parts[0]):
            headings.append(parts[-1])
        elif len(parts) > 1:
            headings.append(f"{parts[0]} [{' '.join(parts[1:])}]")
        elif row:
            headings.append(f"{question}?" + f" [{row}]" * (row != "Selected Choice"))
        else:
            headings.append(name)
    return headings


def _is_a_group(header: str) -> bool:
    """ "Name" under "Details" is the tester's, but not under "Which card did you like best?"."""
    return len(header.split()) < 3 and not meaning_of(header)


def _words_the_codes(codes: Row, below: Row) -> bool:
    """Qualtrics heads each column with a code, and words it in the next row."""
    pairs = list(zip(codes.cells, below.cells, strict=True))
    respelt = sum(code != text and plain(code) == plain(text) != "" for code, text in pairs)
    worded = [text for code, text in pairs if _CODE.fullmatch(code)]
    return respelt > 1 or (bool(worded) and 2 * sum("?" in text for text in worded) > len(worded))


def _names_parts(questions: Row, below: Row) -> bool:
    """SurveyMonkey gives each question a second header, even one that has no parts."""
    says_response = {"response", "openendedresponse"} & set(map(plain, below.filled))
    is_numbered = plain(questions.cells[0]) == "respondentid" and not any(below.cells[:2])
    return len(questions.filled) > 1 and (is_numbered or bool(says_response and not below.cells[0]))
