"""Values read from a tester's words, by fixed rules that give no value when in doubt."""

import re
from collections.abc import Sequence
from typing import NamedTuple

SCALE = range(1, 6)
MOST_POINTS = 100
MOST_MINUTES = 1440
MOST_COUNT = 1_000_000

_OPENINGS = {
    "yes": ("yes", "yep", "yeah", "yup", "sure", "definitely", "absolutely"),
    "no": ("no", "nope", "nah", "never", "not really", "definitely not", "absolutely not"),
    "maybe": ("maybe", "perhaps", "not sure"),
}
_MEANING = {phrase: value for value, phrases in _OPENINGS.items() for phrase in phrases}
_OPENING = re.compile(rf"({'|'.join(sorted(_MEANING, key=len, reverse=True))})\b")
# A hyphen that joins two words ("no-one") is not a dash.
_AFTER_OPENING = re.compile(r" ?(?:$|[\n.,!;:]|(?:i|we|it|but|because)\b)| -|-(?!\w)")

# "4", "4/5, a bit long", or a point of a form's scale with its label: "4 - Quite fun".
_RATING = re.compile(
    r"(\d{1,3})(?:[.!]?$|(?: ?/ ?| out of )(?P<top>\d{1,3})(?!\w|[.,/]\d)"
    r"|(?: - | ?= ?|: | ?\()[^\W\d]\D*$| stars?$)"
)
BULLET = re.compile(r"\s*(?:[•◦▪▫●○■‣·\uf0b7\uf0a7]\s*|[-*+>\u2013\u2014]\s+(?=\S)|o\t\s*)")

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_NUMBER_WORDS = {
    **{word: number for number, word in enumerate(_SMALL)},
    **_TENS,
    **{
        f"{word}{joint}{_SMALL[unit]}": tens + unit
        for word, tens in _TENS.items()
        for unit in range(1, 10)
        for joint in " -"
    },
    "sixty": 60,
}
_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(sorted(_NUMBER_WORDS, key=len, reverse=True))})\b")
_IDIOMS = {
    r"\b(?:an|1) hour and a half\b": "90 min",
    r"\b(\d{1,4}) and a half\b": r"\1.5",
    r"\b(?:half an|(?:a )?half)[ -]hour\b": "30 min",
    r"\b(?:a |1 )?(?<!\d )quarter of an hour\b": "15 min",
    r"(?<!\bof )\ban hour\b": "1 h",
    r"\bbetween ([\d.,]+) and (?=\d)": r"\1-",
}

_NUMBER = r"\d{1,6}(?:\.\d{1,6}|,\d{1,2})?"
_AMOUNT = rf"(?P<low>{_NUMBER})(?: ?(?:-|to|or) ?(?P<high>{_NUMBER}))?"
_UNIT = r"(?P<unit>h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?)(?![a-z])"
_DURATION = re.compile(rf"(?<![\d/:])(?<!\d[.,]){_AMOUNT}[ -]?{_UNIT}")
_MINUTES_IN = {"h": 60, "m": 1, "s": 1 / 60}
_ABOUT = r"(?:(?:about|around|roughly|approx\.?|approximately|maybe|like|~) ?)?"
_BARE = re.compile(rf"{_ABOUT}{_AMOUNT}(?:-?ish| or so)?[.!]?")
_BOUND = re.compile(
    rf"(?:\b(?:under|over|less than|more than|at least|at most|up to)|[<>≤≥]) ?{_ABOUT}$"
)
_NEGATION = re.compile(r"\b(?:not|never|cannot)\b|n't\b")
# The duration is only part of a larger number: "2 hundred 5 min", "-5 min", "1h 30", "1h or 2".
_NUMBER_BEFORE = re.compile(
    r"(?:\d |(?:seventy|eighty|ninety)[ -]|(?:hundred|thousand) (?:and )?|(?:^| )-)$"
)
_NUMBER_AFTER = re.compile(r" ?(?:and |or |to |- ?)?(?:\d|a half|a quarter)")


class _Duration(NamedTuple):
    start: int
    end: int
    minutes: float
    unit: float


def read_yes_no(text: str) -> str | None:
    text = _plain(text)
    opening = _OPENING.match(text)
    if opening and _AFTER_OPENING.match(text, opening.end()):
        return _MEANING[opening[1]]
    return None


def read_scale(text: str, points: range = SCALE) -> int | None:
    found = _RATING.match(_plain(text))
    is_on_scale = found and found["top"] in (None, str(points[-1])) and int(found[1]) in points
    return int(found[1]) if found and is_on_scale else None


def read_count(text: str) -> int | None:
    text = _plain(text)
    if re.fullmatch(r"(?:none|never)[.!]?", text):
        return 0
    found = re.match(r"(\d{1,6})(?:[.!]?$| times?\b)", text)
    return int(found[1]) if found else None


def read_choice(text: str, options: Sequence[str]) -> str | None:
    said = _plain(text).rstrip(" .,!?;:")
    return next((option for option in options if _plain(option).rstrip(" .,!?;:") == said), None)


def read_minutes(text: str) -> float | None:
    text = _in_digits(_plain(text))
    bare = _BARE.fullmatch(text)
    minutes = _amount(bare) if bare else _only_duration(text)
    return round(minutes, 2) if minutes is not None and minutes <= MOST_MINUTES else None


def read_length(text: str) -> float | None:
    """A play's minutes. A plain number may pass a day, since some games are left overnight."""
    is_plain = re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", text.strip())
    return float(text) if is_plain else read_minutes(text)


def _only_duration(text: str) -> float | None:
    durations = _durations(text)
    if len(durations) != 1:
        return None
    (duration,) = durations
    sentence = re.split(r"[.!?](?: |$)|\n", text[: duration.start].replace("approx.", "about"))[-1]
    in_doubt = (
        _BOUND.search(sentence)
        or _NEGATION.search(sentence)
        or _NUMBER_BEFORE.search(sentence)
        or _NUMBER_AFTER.match(text, duration.end)
    )
    return None if in_doubt else duration.minutes


def _durations(text: str) -> list[_Duration]:
    """Neighbours in falling units, as in "1h 30m", are one duration."""
    durations: list[_Duration] = []
    for found in _DURATION.finditer(text):
        unit = _MINUTES_IN[found["unit"][0]]
        start, minutes = found.start(), _amount(found) * unit
        last = durations[-1] if durations else None
        if last and last.unit > unit and text[last.end : start] in ("", " ", " and "):
            start, minutes = last.start, durations.pop().minutes + minutes
        durations.append(_Duration(start, found.end(), minutes, unit))
    return durations


def _amount(found: re.Match[str]) -> float:
    ends = [float(end.replace(",", ".")) for end in (found["low"], found["high"]) if end]
    return sum(ends) / len(ends)


def _in_digits(text: str) -> str:
    text = _NUMBER_WORD.sub(lambda word: str(_NUMBER_WORDS[word[0]]), text)
    for idiom, meaning in _IDIOMS.items():
        text = re.sub(idiom, meaning, text)
    return text


def _plain(text: str) -> str:
    """Lower case, single spaces, and a phone keyboard's punctuation as the rules spell it."""
    text = text[bullet.end() :] if (bullet := BULLET.match(text)) else text
    text = re.sub("[\u2013\u2014\u2212]", "-", text.casefold().replace("\u2019", "'"))
    return re.sub(r"[^\S\n]+", " ", text.replace("\u2026", "...")).strip()
