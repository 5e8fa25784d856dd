"""Telling a rating's scale from its heading and its cells, and reading answers on it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from designlab.formats.answers import MOST_POINTS, read_scale
from designlab.formats.feedback.reviews import RatingScale, Said
from designlab.formats.mapping import ScaleEnds

_TO = r"(?:-|\u2013|~|〜|\.\.\.?|to|bis|à|a|al|tot|till?|do|до|到|至|から)"
_RANGE = re.compile(rf"(?<![\d.])(\d{{1,3}}) ?(?:\([^()]*\) ?)?{_TO} ?(\d{{1,3}})(?![\d.]\d)")
_TOP = re.compile(r"(?:out of |/ ?)(\d{1,3})\b")
_LABEL = r"[^\W\d_][^\d,;()\[\]=?]{0,40}"
_LABELLED = re.compile(
    rf"(?<![\d.-])(\d{{1,3}}) ?(?:=|:|\(|[-\u2013] |is |being |means |meaning |for ) ?({_LABEL})"
)
_LABEL_FIRST = re.compile(rf"({_LABEL}) ?(?:= ?|\()(\d{{1,3}})(?=\)|[,;]|$)")
_GOOD = re.compile(
    r"\b(?:best|most|highest|high|great|excellent|good|amazing|awesome|perfect|love|loved|loads"
    r"|fun|enjoyable|clear|agree|satisfied|likely|definitely|very much|a lot|gut|super|beste"
    r"|très bien|excelente|ottimo|muy bien|mucho|beaucoup|goed|bra|hyvä)\b|отлично|最高|非常好|최고"
)
_BAD = re.compile(
    r"\b(?:worst|least|lowest|low|awful|terrible|poor|bad|hated?|boring|dull|none|confusing"
    r"|unclear|baffling|disagree|dissatisfied|unlikely|schlecht|ungenügend|mangelhaft|langweilig"
    r"|mauvais|nul|malo?|pésimo|ruim|pessimo|slecht|dårlig|dålig|huono)\b|плохо|最低|差|최악"
)
_NOT = re.compile(r"\b(?:not|no|nicht|kein|gar|pas|nada|niet|ikke|inte|ei)\b")
_ASKS_FOR_A_NUMBER = re.compile(
    r"\bhow (?:many|long|old|often)\b|\bnumber of\b|\b(?:which|rank|age|minutes|hours|pay|cost"
    r"|gender|sex|ethnicity|nationality|(?:level of|highest) education|employment status"
    r"|grade level|year group"
    r"|price|your (?:\w+ )?(?:score|seat|table|group|team|place|position)|did you (?:score|finish)"
    r"|wie ?viele|wie (?:alt|lange?)|alter|combien|âge|cuánt[oa]s|edad|quant[oaie]s?|hoeveel"
    r"|hur många|hvor mange|montako|ile)\b|#|сколько|[几幾몇]|多少|何[人回分]|年[齢龄齡]|나이"
    r"|^(?:\w+ ){0,2}(?:players?|seat|table|group|team|rounds?|turns?|score|points|place|position"
    r"|year|grade|session|count|number|no|id|plays|games?)\W*$"
)
_ASKS_FOR_A_RATING = re.compile(r"\b(?:rate|rating|scale|stars)\b")
# A point with its label, other than as a tester would type it: "4. Quite fun", "Quite fun (4)".
_POINT_AND_LABEL = re.compile(
    r"(\d\d?)[.)]? (?!(?i:players?|people|times?|min|hours?|years?|games?|rounds?|points?)\b)"
    r"[A-Z][^\d.,]{1,30}|[^\W\d][^\d.,()]{1,30}(?: \(| - | = )(\d\d?)\)?"
)
_STARS = re.compile(r"((?:[★⭐]\ufe0f? ?){1,10})☆*")
# The five or seven points that survey tools offer in words.
_LIKERT = re.compile(
    r"(?P<middle>neutral|neither \w+ (?:nor|or) \w+)|"
    r"(?:(?P<far>strongly|very|extremely)|(?P<near>somewhat|slightly))?"
    r" ?(?P<against>dis|un)?(?:agree|satisfied|likely)"
)


class StatedScale(NamedTuple):
    """What a column says of itself, other than by the size of its numbers."""

    span: tuple[int, int] | None
    # By point.
    labels: dict[int, str]

    @property
    def leaning(self) -> int:
        """Above 0 if its labels say that high is good, and below 0 if they say that low is."""
        middle = sum(self.span or (1, 5)) / 2
        return round(sum(_praise(text) * (n - middle) * 2 for n, text in self.labels.items()))

    @property
    def is_unusual(self) -> bool:
        return self.leaning < 0 or self.span not in (None, (1, 5))


def stated_scale(heading: str, cells: Sequence[str] = ()) -> StatedScale:
    text = " ".join(heading[:600].casefold().split())
    labels = {int(n): label for n, label in _LABELLED.findall(text)}
    labels = labels or {int(n): label for label, n in _LABEL_FIRST.findall(text)}
    ends = [tuple(sorted(map(int, found))) for found in _RANGE.findall(text)]
    ends += [(min(labels), max(labels))] if len(labels) > 1 else []
    # "10 is the highest" gives the top alone.
    ends += [(int(0 not in map(point_in, cells)), n) for n in labels if n in (7, 10, 100)]
    ends += [(1, int(top)) for top in _TOP.findall(text)]
    spans = [(low, high) for low, high in ends if low < 2 and low + 1 < high <= MOST_POINTS]
    for cell in set(cells):
        if (point := point_in(cell)) is not None and (found := _LABELLED.match(cell)):
            labels.setdefault(point, found[2].casefold())
        elif not spans and (found := re.match(r"\d{1,3} ?/ ?(5|10)\b", cell)):
            spans.append((1, int(found[1])))
    steps = {_step(found) for cell in set(cells) if (found := _LIKERT.fullmatch(cell.casefold()))}
    # With both "Agree" and "Somewhat agree", there are seven points.
    spans = spans or [(1, 7)] * (steps >= {1, 2})
    tidy = {n: re.sub(r"(?:\W+(?:and|to|und|bis))?\W*$", "", label) for n, label in labels.items()}
    return StatedScale(spans[0] if spans else None, tidy)


@lru_cache(maxsize=256)
def point_in(cell: str) -> int | None:
    """On whatever scale."""
    if found := re.match(r"\d{1,3} ?/ ?(\d{1,3})", cell):
        return read_scale(cell, range(min(int(found[1]), MOST_POINTS) + 1))
    if found := _POINT_AND_LABEL.fullmatch(cell):
        return int(found[1] or found[2])
    if stars := _STARS.fullmatch(cell):
        return len(re.findall("[★⭐]", stars[1]))
    if likert := _LIKERT.fullmatch(cell.casefold()):
        return _likert_point(likert, 5)
    return read_scale(cell, range(MOST_POINTS + 1))


def _step(likert: re.Match[str]) -> int:
    """From the middle of seven points."""
    return 0 if likert["middle"] else 3 if likert["far"] else 1 if likert["near"] else 2


def _likert_point(likert: re.Match[str], top: int) -> int:
    step = _step(likert) if top == 7 else (_step(likert) + 1) // 2
    return (top + 1) // 2 + (-step if likert["against"] else step)


def looks_like_a_rating(heading: str, cells: Sequence[str]) -> bool:
    """For a question that is not built in. Counts, ages and scores are small numbers too."""
    points = [point for cell in cells if (point := point_in(cell)) is not None]
    stated, text = stated_scale(heading, cells), heading.casefold()
    halves = sum(bool(re.fullmatch(r"\d[.,]5", cell)) for cell in cells)
    if not points or len(points) + halves <= len(cells) * (0.5 if stated.span else 0.7):
        return False
    # A scale here starts at 0 or 1. To count only the answers above that would flatter.
    if any(re.fullmatch(r"[-\u2212]\d", cell) for cell in cells):
        return False
    asked = re.sub(r"\([^()]*\)", "", text).strip()
    if _ASKS_FOR_A_NUMBER.search(asked) and not _ASKS_FOR_A_RATING.search(text):
        return False
    return bool(stated.span or stated.labels) or 1 < max(points) <= 10


def rated(text: str, ends: ScaleEnds, scale: RatingScale) -> Said:
    point = point_in(text)
    top = re.match(r"\d+(?: ?/ ?| out of )(\d+)", text)
    if scale.high == 7 and (likert := _LIKERT.fullmatch(text.casefold())):
        point = _likert_point(likert, 7)
    if top:
        point = read_scale(text, range(scale.low, scale.high + 1))
    if point is None or not scale.low <= point <= scale.high:
        return Said(text, scale=scale)
    return Said(text, "", scale, point if ends.worst < ends.best else sum(_span(ends)) - point)


def scale_with(ends: ScaleEnds, stated: StatedScale) -> RatingScale:
    worst, best = stated.labels.get(ends.worst), stated.labels.get(ends.best)
    labels = (worst, best) if worst and best else None
    return RatingScale(*_span(ends), labels, is_turned=ends.worst > ends.best)


def _span(ends: ScaleEnds) -> tuple[int, int]:
    return min(ends.worst, ends.best), max(ends.worst, ends.best)


def _praise(label: str) -> int:
    said = -1 if _BAD.search(label) else 1 if _GOOD.search(label) else 0
    return (-said or -1) if _NOT.search(label) else said
