"""Reviews written as questions, each followed by its answer. A repeated question starts another."""

import datetime
import re
from typing import NamedTuple

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.answers import BULLET
from designlab.formats.dates import read_dates
from designlab.formats.feedback.ratings import stated_scale
from designlab.formats.feedback.reviews import (
    TOO_MANY_RESPONSES,
    AsSent,
    Feedback,
    Review,
    Said,
    name_in,
    own_key,
)
from designlab.formats.feedback.wordings import NUMBERING, RATINGS, key_asked_by

PREAMBLE = "Introduction"
_DECORATION = re.compile(r"^[\s#>*•]+|\*\*")
_NUMBERED = re.compile(NUMBERING, re.IGNORECASE)
_WRAPPED = re.compile(
    rf"(?m)^[ #*]*(?i:{NUMBERING})(?i:what|which|how|was|were|is|did|would|if|do)\b"
    r"[^?.:\n]{32,200}(?:\n ?[a-z][^?.\n]{0,200}){1,2}\?"
)
_DETAIL = re.compile(r"(?i)(?:(name|reviewer|(?:play)?tester)|(date)|(version)) ?: *(.{0,100})")
_DIVIDER = re.compile(r"(?i)[-=_*~ ]{3,}|(?:review|response) #?\d+:?")
_BLANK = r"_++ ?[x✓✔]? ?_*+|[x✓✔]_++|\[ ?[x✓✔]? ?\]|[☐☑☒]"
_BLANKS = (
    re.compile(rf"(?i)\s*yes ?(?P<yes>{_BLANK})\s*no ?(?P<no>{_BLANK})"),
    re.compile(rf"(?i)\s*(?P<yes>{_BLANK}) ?yes\s*(?P<no>{_BLANK}) ?no\b"),
)
_FOLLOW_UP = re.compile(
    r"(?i)\s*(?:(?:(?:and |if so,? )?why(?: or why not| not|/why not)?|(?:for )?what|which"
    r"|what did you do)\?|(?:please )?explain[.:]|\((?:\d+ ?- ?\d+|yes/no|y/n)\)|yes ?/ ?no\b"
    r"|(?:a|answer):)"
)
# Without its question mark, it is the form's only at the end of the question's own line.
_BARE_FOLLOW_UP = re.compile(
    r"(?i)[ /]*(?:(?:and |if so,? )?why(?: or why not| not|/why not)?|(?:please )?explain)"
    r"[ :._*]*\n"
)


class _Asked(NamedTuple):
    heading: str
    key: str | None
    number: int | None
    lines: list[str]


class _Written(NamedTuple):
    # Name, date and version.
    details: list[str]
    preamble: list[str]
    asked: list[_Asked]


def read_written(text: str, dates: str = "") -> Feedback:
    if text.count("\n") > limits.WRITTEN_LINES:
        raise Refusal(f"Written reviews can have at most {limits.WRITTEN_LINES:,} lines in all.")
    # Markdown exports write each underscore of a blank as "\_".
    lines = _unwrapped(text).replace("\\_", "_").split("\n")
    written = [each for each in _split(lines) if each.asked]
    days = read_dates([each.details[1] for each in written], dates)
    headings: dict[str, str] = {}
    reviews = [_review(each, day, headings) for each, day in zip(written, days, strict=True)]
    return Feedback(tuple(review for review in reviews if review.answers), headings)


def _review(written: _Written, day: datetime.date | None, headings: dict[str, str]) -> Review:
    name, sent = name_in(written.details[0]), _answers(written, headings)
    tidied = {key: _only_the_answer(said) for key, said in sent.items()}
    answers = {key: said for key, said in tidied.items() if said.text or said.ticked}
    as_sent = AsSent(name, tuple(sent.values()))
    return Review(answers, name, day, written.details[2], as_sent=as_sent)


def _only_the_answer(said: Said) -> Said:
    """A list keeps its bullets. One bullet only sets the answer off from its question."""
    printed = _BARE_FOLLOW_UP.match(f"{said.text}\n")
    text = said.text[printed.end() :] if printed else said.text
    bullets = [found for line in text.split("\n") if (found := BULLET.match(line))]
    if len(bullets) == 1 and (first := BULLET.match(text)):
        text = text[first.end() :]
    return Said(text.strip(), said.ticked)


def _unwrapped(text: str) -> str:
    """Text copied from a PDF breaks a long question over lines."""
    return _WRAPPED.sub(lambda found: " ".join(found[0].split()), text)


def _split(lines: list[str]) -> list[_Written]:
    reviews = [_Written(["", "", ""], [], [])]
    for line in lines:
        plain, last = _DECORATION.sub("", line).strip(), reviews[-1]
        asked, detail = _question(plain, last.asked), _DETAIL.fullmatch(plain)
        is_divider = _DIVIDER.fullmatch(plain or line)
        if last.asked and (detail or (asked and _starts_again(asked, last.asked))):
            title = _title_under(last.asked[-1].lines)
            reviews.append(last := _Written(["", "", ""], title, []))
        if asked:
            last.asked.append(asked)
            if len(reviews) > limits.IMPORTED_RESPONSES:
                raise Refusal(TOO_MANY_RESPONSES)
        elif detail:
            last.details[[bool(part) for part in detail.groups()].index(True)] = detail[4]
        elif not is_divider:
            (last.asked[-1].lines if last.asked else last.preamble).append(line)
    if len(reviews) > 1 and not reviews[-1].asked:
        # A name under the last answer is a signature.
        signed = reviews.pop()
        before = reviews[-1]
        before.details[:] = [a or b for a, b in zip(before.details, signed.details, strict=True)]
        before.asked[-1].lines.extend(signed.preamble)
    return reviews


def _title_under(answer: list[str]) -> list[str]:
    """Takes off a Markdown heading at its end, which belongs to the next review."""
    end = max((n for n, line in enumerate(answer) if line.strip()), default=0)
    return [answer.pop(end)] if end and re.match(r"#{1,6} ", answer[end]) else []


def _question(line: str, before: list[_Asked]) -> _Asked | None:
    """None for a line of an answer, which may be a numbered list of its own."""
    numbered = _NUMBERED.match(line)
    number = int(re.sub(r"\D", "", numbered[0])) if numbered else None
    line = line[numbered.end() :] if numbered else re.sub(r"(?i)^q: *", "", line)
    ends = [
        found.end()
        for found in re.finditer(r"[?:]|\.(?= |$)| [-\u2013\u2014] |(?= +Yes ?_)|$", line)
    ]
    # "Describe the game as three acts: opening, middle, ending." goes on after its colon.
    if listed := re.match(r"(?i)[^?:.]*acts: opening, middle, ending\.", line):
        ends = [listed.end()]
    heading = line[: ends[0]]
    key = key_asked_by(heading)
    is_question = heading.endswith("?") or re.match(r"(?i)analy[sz]e|describe", heading)
    if key and (is_question or (numbered and _fits_the_count(number, heading, before))):
        return _Asked(heading.rstrip(" :-\u2013\u2014"), key, number, [line[ends[0] :]])
    if number is None:
        return None
    end = line.find("?") + 1 or (ends[0] if is_question or heading.endswith(":") else 0)
    if end and _fits_the_count(number, line[:end], before):
        return _Asked(line[:end].rstrip(":"), None, number, [line[end:]])
    return None


def _fits_the_count(number: int | None, heading: str, before: list[_Asked]) -> bool:
    if not before or heading.rstrip(" :-\u2013\u2014") == before[0].heading:
        return True
    return (number or 0) > (before[-1].number or 0)


def _starts_again(asked: _Asked, before: list[_Asked]) -> bool:
    if asked.number is None:
        return any(asked.key == other.key for other in before)
    return asked.heading == before[0].heading or asked.number < (before[-1].number or 0)


def _answers(written: _Written, headings: dict[str, str]) -> dict[str, Said]:
    answers: dict[str, Said] = {}
    for asked in written.asked:
        bracket = re.match(r"\s*\([^()]{1,40}\)", asked.lines[0])
        question = asked.heading + (bracket[0] if bracket else "")
        is_off_our_scale = asked.key in RATINGS and stated_scale(question).is_unusual
        is_built_in = asked.key not in answers and not is_off_our_scale
        key = asked.key if asked.key and is_built_in else own_key(asked.heading, answers)
        said = _without_the_question("\n".join(asked.lines))
        if said.text or said.ticked:
            answers[key] = said
            headings.setdefault(key, asked.heading)
    if preamble := "\n".join(written.preamble).strip():
        answers[key := own_key(PREAMBLE, answers)] = Said(preamble)
        headings.setdefault(key, key)
    return answers


def _without_the_question(text: str) -> Said:
    """Printed blanks and a "Why?" belong to the question."""
    ticked = ""
    while found := _BLANKS[0].match(text) or _BLANKS[1].match(text) or _FOLLOW_UP.match(text):
        marks = [n for n, blank in found.groupdict().items() if re.search("[xX✓✔☑☒]", blank)]
        ticked = marks[0] if len(marks) == 1 else ticked
        text = text[found.end() :]
    return Said(re.sub(r"^ *[:\u2013\u2014-] ", "", text).strip(), ticked)
