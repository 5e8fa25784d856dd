"""What every kind of feedback is read into."""

import datetime
from collections.abc import Container
from dataclasses import dataclass

from msgspec import Struct

from designlab import limits
from designlab.formats.mapping import MappedTable
from designlab.formats.spreadsheets.fillers import is_blank

TOO_MANY_RESPONSES = f"A file can hold at most {limits.IMPORTED_RESPONSES:,} responses."


class RatingScale(Struct, frozen=True):
    """As it is stored, with the highest the best, whichever way round it was asked."""

    low: int
    high: int
    # What its two ends are called, if the file says.
    labels: tuple[str, str] | None = None
    # It was asked with the lowest the best.
    is_turned: bool = False


class Said(Struct, frozen=True):
    text: str
    # "yes" or "no" if one of a printed pair of blanks was marked.
    ticked: str = ""
    # If it answers a rating question: the scale, and the point on it that it names.
    scale: RatingScale | None = None
    rating: int | None = None


@dataclass(frozen=True, repr=False)
class AsSent:
    """A response before anything was left out, by which to know it again. Never stored."""

    name: str
    # With the contact details and printed words that 0.1.0 kept, and made its UUID from.
    cells: tuple[Said, ...]
    # Its name, date and a form's own bookkeeping, which another reading may have made answers.
    details: tuple[str, ...] = ()
    # The one of those that dates it.
    stamp: str = ""


class Review(Struct, frozen=True):
    # By a built-in question's key, or else by the question as it was written.
    answers: dict[str, Said]
    name: str = ""
    date: datetime.date | None = None
    version: str = ""
    # Only in Designlab's own export.
    uuid: str = ""
    fingerprint: str = ""
    is_our_export: bool = False
    # Its time of day, which tells it from another of that day.
    mark: str = ""
    as_sent: AsSent | None = None


class Feedback(Struct, frozen=True):
    reviews: tuple[Review, ...]
    # How each question was written, by its key in `answers`.
    headings: dict[str, str]
    notices: tuple[str, ...] = ()
    # The headings of columns that seem to hold contact or tracking details.
    private: tuple[str, ...] = ()
    # How a table's columns were read. None for written reviews.
    mapped: MappedTable | None = None


def name_in(text: str) -> str:
    """People who withhold their name say so in the box. They are not all one tester."""
    return "" if is_blank(text) or text.casefold().strip(".") in ("anon", "anonymous") else text


def own_key(heading: str, taken: Container[str]) -> str:
    """A question that is not built in goes by its own words."""
    stem, most = " ".join(heading.split()), limits.QUESTION_CHARACTERS - 10
    stem = key = stem if len(stem) <= most else f"{stem[:most]}…"
    copy = 1
    while key in taken:
        copy += 1
        key = f"{stem} ({copy})"
    return key
