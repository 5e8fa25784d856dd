"""A column of dates as people and programs write them. Day and month are never guessed."""

import calendar
import datetime
import re
import unicodedata
from collections.abc import Sequence

from designlab.errors import Refusal

DAY_FIRST, MONTH_FIRST = ORDERS = ("day-first", "month-first")

# A short word may lead in to the time: "at", Finnish "klo", or "afternoon" in Korean or Chinese.
_TIME = re.compile(
    r"(?:(?:,? |(?<=[日일]))(?:- |[^\W\d]{1,4}\.? ?)?|(?<=\d)t)"
    r"(?:\d{1,2}[:.h]\d\d(?![./-]\d{4})|\d{1,2} ?[ap]m).*"
    r"|(?<=\d)_\d\d[-:]?\d\d.*"
    r"|^\d{1,2}:\d\d(?::\d\d)? \D{0,5}(?=\d)"
)
# No country that puts the month first writes a time as 19.05.11.
_NORDIC_STAMP = re.compile(r"\d\d?[./-]\d\d?[./-]\d{4},? (?:klo |kl\. )?\d\d?\.\d\d\.\d\d")
_WEEKDAY = re.compile(r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?,?")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年년] ?|(?=\d{4}$))(\d{1,2})[-/.月월]? ?(\d{1,2})[.日일]?")
_YEAR_LAST = re.compile(r"(\d{1,2})[-/. ] ?(\d{1,2})[-/. ] ?(\d{4}|\d\d)\.?")
_NAMED = re.compile(r"(?:(\d{1,2})\W*)?([a-z]{3,9})\W*(?(1)|(\d{1,2})\W+)(\d{4}|(?<![a-z])\d\d)")
_MONTHS = [name.lower() for name in calendar.month_name]
# In German, French, Spanish, Portuguese, Italian and Dutch, where English does not start alike.
_OTHER_MONTHS = {
    name: _MONTHS[number]
    for number, names in enumerate(
        (
            "jänner janvier janv enero ene janeiro gennaio januari",
            "février févr febrero fevereiro febbraio februari",
            "märz mär mars marzo março maart",
            "avril avr abril abr aprile",
            "mai mayo maio maggio mei",
            "juni juin junio junho giugno",
            "juli juillet juil julio julho luglio",
            "août agosto ago augustus",
            "septembre septiembre setembro settembre",
            "oktober okt octobre octubre outubro ottobre",
            "novembre noviembre novembro",
            "dezember dez décembre déc diciembre dic dezembro dicembre",
        ),
        1,
    )
    for name in names.split()
}
_WORD = re.compile(r"(?:de )?([^\W\d]+)(?: de\b)?")
# Spreadsheets count days from here, and a cell that has lost its format shows the count.
_DAY_ZERO = datetime.date(1899, 12, 30)
_SERIAL = re.compile(r"([345]\d{4})(?:[.,]\d+)?")


class UnclearDates(Refusal):
    """Answered by reading again with one of `ORDERS`."""


class MixedDates(UnclearDates):
    """Either order misreads some, so no earlier answer holds for them."""


def read_dates(texts: Sequence[str], order: str = "") -> list[datetime.date | None]:
    """None for a blank, and for what is no whole date. One clear date settles the column."""
    plain = [day_in(text) for text in texts]
    is_nordic = any(map(_NORDIC_STAMP.fullmatch, texts))
    order = order or (DAY_FIRST if is_nordic else _order_of(plain))
    return [_date(text, order) for text in plain]


def is_date(text: str) -> bool:
    """Whichever way round it is read. A bare number is none, though a date column may hold one."""
    if len(text) > 80 or re.fullmatch(r"[\d,]*\.?\d*|\d\d?\W\d\d?\W\d\d", text):
        return bool(re.fullmatch(r"\d\d?/\d\d?/\d\d", text))
    return any(_date(day_in(text), order) for order in ORDERS)


def time_of_day(text: str) -> str:
    """What a time stamp says beside its date."""
    found = _TIME.search(_tidy(text))
    return found[0] if found else ""


def day_in(text: str) -> str:
    """A time stamp without its time, in plain letters and digits."""
    return _TIME.sub("", _tidy(text)).strip()


def _tidy(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).lstrip("'")
    return re.sub(r"(?<=\d)(?:st|nd|rd|th)\b(?: of)?", "", _WEEKDAY.sub("", text)).strip()


def _order_of(texts: Sequence[str]) -> str:
    both = [(text, _date(text, DAY_FIRST), _date(text, MONTH_FIRST)) for text in texts]
    day_first = next((text for text, day, month in both if day and not month), "")
    month_first = next((text for text, day, month in both if month and not day), "")
    if day_first and month_first:
        raise MixedDates(
            f"The dates are written both ways round: {day_first} and {month_first}. "
            "Correct them, or say which way to read."
        )
    for text, day, month in both:
        if day and month and day != month and not (day_first or month_first):
            raise UnclearDates(f"Is {text} {day.day} {day:%B} or {month.day} {month:%B}?")
    return MONTH_FIRST if month_first else DAY_FIRST


def _date(text: str, order: str) -> datetime.date | None:
    if found := _SERIAL.fullmatch(text):
        return _DAY_ZERO + datetime.timedelta(int(found[1]))
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, found.groups())
    elif found := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, found.groups())
        day, month = (first, second) if order == DAY_FIRST else (second, first)
    elif found := _NAMED.fullmatch(_WORD.sub(lambda w: _OTHER_MONTHS.get(w[1], w[0]), text)):
        month = next((n for n, name in enumerate(_MONTHS) if name.startswith(found[2])), 0)
        day, year = int(found[1] or found[3]), int(found[4])
    else:
        return None
    if year < 100:
        year += 2000 if year < 69 else 1900
    elif 2500 < year < 2700:
        # Thailand counts years by the Buddhist era.
        year -= 543
    try:
        return datetime.date(year, month, day) if year >= 1900 else None
    except ValueError:
        return None
