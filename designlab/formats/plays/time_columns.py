"""Dates that are spread over three columns, and lengths whose unit nobody wrote down."""

import re

from msgspec.structs import replace

from designlab.formats.plays.cells import number_in
from designlab.formats.plays.columns import LogLayout
from designlab.formats.plays.role_guess import RoleGuess
from designlab.formats.spreadsheets import Row
from designlab.formats.spreadsheets.sheets import quoted

IN_HOURS = re.compile(r"(?i)(?<![a-z])(?:h|hrs?|hours|std|stunden|heures|horas)\b(?!:)")
IN_SECONDS = re.compile(r"(?i)(?<![a-z'’])(?:s|secs?|seconds)\b")
_IN_MINUTES = re.compile(r"(?i)min|\bm\b|мин|[分분]|perc|dakika")
_DAY = re.compile(r"\d\d?(?:st|nd|rd|th|\.)?")
_MOST_HOURS = 6


def find_date_parts(guess: RoleGuess) -> None:
    years, months = guess.unsettled("year"), guess.unsettled("month")
    days = [n for n in guess.having("date") or guess.unsettled("day") if guess.cells[n]]
    has_both = (years or guess.having("year")) and (months or guess.having("month"))
    if has_both and days and guess.mostly(days[0], _DAY.fullmatch):
        for role, places in (("year", years), ("month", months), ("date", days)):
            for place in places:
                guess.give(place, role)


def with_whole_dates(layout: LogLayout) -> LogLayout:
    """A year or a month that is written once holds for the days below it."""
    column = layout.find("date")
    if not (column and (layout.find("year") or layout.find("month"))):
        return layout
    rows: list[Row] = []
    year = month = ""
    for row in layout.rows:
        said, day = (layout.cell(row, "year"), layout.cell(row, "month")), column.text(row)
        year, month = said[0] or year, said[1] or month
        if not _DAY.fullmatch(day):
            date = " ".join(filter(None, (day, *reversed(said))))
        elif month.isdecimal():
            century = "20" * (len(year) == len("26"))
            date = f"{century}{year}-{month}-{day}"
        else:
            date = f"{day} {month} {year}"
        cells = (*row.cells[: column.place], date, *row.cells[column.place + 1 :])
        rows.append(replace(row, cells=cells))
    return LogLayout(layout.columns, tuple(rows))


def ask_about_hours(guess: RoleGuess) -> None:
    for place in guess.having("minutes"):
        numbers = _unitless(guess.table.columns[place], guess.cells[place])
        if numbers and max(numbers) <= _MOST_HOURS and place not in guess.chosen:
            text = f"Is {numbers[0]:g} under {{}} in hours or in minutes?"
            guess.ask(text, [place], {"hours": "Hours", "minutes": "Minutes"})
            guess.give(place, "hours")


def doubts_about_hours(layout: LogLayout) -> list[str]:
    """For a 1.5 among lengths such as 45."""
    column = layout.find("minutes")
    if not column:
        return []
    numbers = _unitless(column.name, [column.text(row) for row in layout.rows])
    small = [number for number in numbers if number <= _MOST_HOURS]
    return [
        f"{number:g} under {quoted(column.name)} was read as minutes. "
        f"If it is hours, write {number:g}h and import again."
        for number in small[:1]
        if len(small) < len(numbers)
    ]


def _unitless(header: str, cells: list[str]) -> list[float]:
    if any(unit.search(header) for unit in (_IN_MINUTES, IN_HOURS, IN_SECONDS)):
        return []
    return [number for cell in cells if (number := number_in(cell)) and number > 0]
