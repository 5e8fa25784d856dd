"""Telling what would reach or trace a tester from what they said about a game."""

import ipaddress
import re
from collections.abc import Sequence

from designlab.formats.spreadsheets.fillers import is_blank

ADDRESS_LEFT_OUT = "[address left out]"

_EMAIL = re.compile(r"(?<![\w.+%-])[\w.+%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.[^\W\d_]{2,}")
_PHONE = re.compile(r"(?:\+\d|0\d|\(\d{2,4}\)|\d{3}[ .-]\d{3}[ .-]\d{4}$)[\d ().-]*")
_PHONE_IN_WORDS = re.compile(r"(?<![\w+])[+(]?\d(?:[ ().-]{0,2}\d){8,14}(?!\d)")
_COORDINATES = re.compile(r"\(?-?\d{1,2}\.\d{3,}, ?-?\d{1,3}\.\d{3,}\)?")
_MEANS = (
    r"e ?mail|(?:tele|cell ?|mobile )?phone|mobile|whats ?app|discord|instagram|twitter|telegram"
    r"|contact|(?:home|postal|mailing|street) address|address(?: line)?|post(?:al)? ?code|zip"
    r"|password|wallet address"
)
_CONTACT = re.compile(
    r"(?:(?:what s|what is|please|enter|leave|give|us|your|tester|player|respondent|recipient"
    rf"|contact|optional) )*(?:(?:{_MEANS}|user ?name)"
    r"(?: (?:address|number|no|code|details|info|information|handle|name|user ?name|id|tag|\d))*"
    r"(?: or | and | |$))+(?:optional|(?:if|so|for) .*)?"
)
_MENTIONS_CONTACT = re.compile(
    r"\b(?:e ?mail|phone|contact|reach you|in touch|mailing list|newsletter)\b"
)
_TRACKING = re.compile(
    r"(?:user |respondent )?ip(?: address| addr)?|(?:location |geo |gps )?(?:latitude|longitude)"
    r"|lat|lng|lon|gps(?: coordinates)?|geo ?location|location accuracy|user agent|referr?er"
    r"(?: url)?|(?:response|respondent|collector|network|device|browser|submission) id|utm \w+"
    r"|recipient (?:first|last) name|external (?:data )?reference|distribution channel"
    r"|user language|.*meta info.*|q recaptcha score"
    r"|(?:timing|q\d+) (?:first click|last click|page submit|click count)"
    r"|(?:your )?(?:roll|student|matriculation) (?:number|no|id)"
)
# Ordinary words, which are a survey tool's own only beside its other columns.
_BOOKKEEPING = re.compile(r"status|response type|progress|finished|duration in seconds")


def private_columns(columns: Sequence[tuple[str, Sequence[str]]]) -> set[int]:
    """The places of those, each a heading and its cells, that hold contact or tracking details."""
    headings = [_words(heading) for heading, _ in columns]
    is_from_a_tool = sum(bool(_TRACKING.fullmatch(words)) for words in headings) > 2
    is_from_a_tool |= {"start date", "end date"} <= set(headings)
    return {
        place
        for place, (heading, cells) in enumerate(columns)
        if _is_private(heading, cells)
        or (is_from_a_tool and _BOOKKEEPING.fullmatch(headings[place]))
    }


def without_addresses(text: str) -> str:
    return _EMAIL.sub(ADDRESS_LEFT_OUT, text) if "@" in text else text


def without_contact_details(text: str) -> str:
    """Phone numbers go too. A row of scores can look like one, so this is not for what is kept."""
    return _PHONE_IN_WORDS.sub(
        lambda found: "[number left out]" if _is_a_detail(found[0]) else found[0],
        without_addresses(text),
    )


def _is_private(heading: str, cells: Sequence[str]) -> bool:
    words = _words(re.sub(r"\([^()]*\)", "", heading))
    if _CONTACT.fullmatch(words) or _TRACKING.fullmatch(words):
        return True
    said = [cell for cell in cells if not is_blank(cell)]
    details = sum(map(_is_a_detail, said))
    return details > 0 and (2 * details >= len(said) or bool(_MENTIONS_CONTACT.search(words)))


def _is_a_detail(cell: str) -> bool:
    if len(cell) > 320:
        return False
    if _EMAIL.fullmatch(cell) or _COORDINATES.fullmatch(cell):
        return True
    if _PHONE.fullmatch(cell) and 9 <= sum(map(str.isdigit, cell)) <= 15:
        # A date and an hour, as in "01.03.2025 18", start the same way.
        return not re.match(r"\d\d[.-]\d\d[.-]\d{4}\b", cell)
    try:
        return len(cell) > 6 and bool(ipaddress.ip_address(cell))
    except ValueError:
        return False


def _words(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", heading[:200])
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))
