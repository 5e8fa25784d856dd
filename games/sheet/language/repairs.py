"""Looks for one small change that makes a line right: a word spelt, added, swapped or dropped."""

from collections.abc import Iterator

from rapidfuzz.distance import OSA

from games.sheet.language.attempts import Attempt
from games.sheet.language.formula_printer import bracketed
from games.sheet.language.grammar import fit, keywords
from games.sheet.language.mistakes import Mistake

# What is wrong, and the text with that put right.
_Repairs = Iterator[tuple[str, str]]

_FILLERS = ("the", "a", "an", "my", "your", "their", "all", "of", "current")
_UNITS = ("point", "points", "card", "cards", "space", "spaces", "again")
# The keywords worth adding or swapping in, the likeliest first.
_LINKS = (
    "to", "from", "for", "each", "be", "as", "by", "in", "with", "on", "has", "out", "back", "that",
    "times", "rounds", "wins", "until", "the", "at", "time", "up",
)  # fmt: skip
_FILTERS = ("with", "whose", "which", "that", "who")
# More likely part of the sentence than of a name.
_JOINERS = ("to", "from", "into", "onto", "if", "then", "and", "as", "by", "in", "with", "is")
_NAMING = ("to", "do", "define", "counter", "flag", "note")


def repaired(attempt: Attempt) -> Mistake | None:
    for search in (
        _formula_signs, _detached_bracket, _dropped_fillers, _added_comma, _respelt,
        _bracketed_name, _added_link, _swapped_link, _dropped_word,
    ):  # fmt: skip
        for message, text in search(attempt):
            if attempt.reads(text):
                return attempt.corrected(message, text)
    return None


def likely_keyword(word: str, candidates: frozenset[str]) -> list[str]:
    """The keywords that it could be a slip for, the nearest first."""
    slips = 1 if len(word) <= 4 else 2
    near = sorted((OSA.distance(word, each), each[0] != word[0], each) for each in candidates)
    return [each for distance, _, each in near if 0 < distance <= slips and len(each) > 1]


def _formula_signs(attempt: Attempt) -> _Repairs:
    stuck, index = attempt.stuck, attempt.index
    if stuck is None:
        return
    if stuck.kind == "T_EQUALS" and (index == 0 or attempt.word(index - 1)):
        yield "A formula here needs no = in front.", attempt.spliced(index, index + 1, "")
    number = attempt.as_typed(max(index - 1, 0), min(index + 2, len(attempt.tokens)))
    whole, comma, part = number.partition(",")
    if stuck.kind == "T_COMMA" and comma and whole.isdecimal() and part.isdecimal():
        plain = f"{whole}{'' if len(part) == 3 else '.'}{part}"
        yield (
            f"Numbers have no commas. Write {plain}.",
            attempt.spliced(index - 1, index + 2, plain),
        )


def _detached_bracket(attempt: Attempt) -> _Repairs:
    index = attempt.index
    if attempt.stuck and attempt.stuck.kind == "T_OPEN" and attempt.word(index - 1):
        joined = f"{attempt.as_typed(index - 1, index)}("
        text = attempt.as_typed(0, index) + attempt.as_typed(index, len(attempt.tokens))
        yield f"A function's bracket touches its name. Write “{joined}” with no space.", text


def _dropped_fillers(attempt: Attempt) -> _Repairs:
    """As in `move the card to the discards`, where `the` is first taken for a name."""
    dropped: list[str] = []
    while len(dropped) < 4 and not attempt.fitted.is_whole:
        index = attempt.index
        if attempt.word(index - 1) in _FILLERS and attempt.stuck and index > 1:
            index -= 1
        elif attempt.word(index) not in ("the", "of") and not (
            attempt.word(index) in _UNITS and attempt.tokens[index - 1].kind == "T_NUMBER"
        ):
            return
        dropped.append(f"“{attempt.word(index)}”")
        text = attempt.spliced(index, index + 1, "")
        yield f"Leave out {' and '.join(dict.fromkeys(dropped))}. Write “{text}”.", text
        attempt = attempt.retyped(text)


def _added_comma(attempt: Attempt) -> _Repairs:
    index = attempt.index
    clauses = ("face", "refills", "secret", "from", "optional", "ties", "a")
    if "words" in (attempt.word(index), attempt.word(index + 1)):
        index -= attempt.word(index) == "words"
    elif attempt.word(index) not in clauses and not (attempt.word(0) == "finish" and index <= 2):
        return
    if 0 < index < len(attempt.tokens):
        text = attempt.spliced(index, index, ", ")
        yield f"Put a comma before “{attempt.as_typed(index, index + 1)}”.", text


def _respelt(attempt: Attempt) -> _Repairs:
    # A misspelt keyword may have passed for a name, so the words before count too.
    for index in range(attempt.index, max(attempt.index - 3, -1), -1):
        if word := attempt.word(index):
            fitting = fit(attempt.tokens[:index], attempt.start).expected()
            for keyword in likely_keyword(word, keywords() & set(map(str.lower, fitting))):
                typed = attempt.as_typed(index, index + 1)
                # `discard mode` is more likely a name than a slip for `mod`.
                if keyword not in ("mod", "or", "in", "if", "is") or sorted(word) == sorted(
                    keyword
                ):
                    text = attempt.spliced(index, index + 1, keyword)
                    yield f"“{typed}” does not fit here. Did you mean “{keyword}”?", text


def _bracketed_name(attempt: Attempt) -> _Repairs:
    index, tokens = attempt.index, attempt.tokens
    if not index or attempt.fitted.terminals[-1] != "T_NAME" or not attempt.word(index - 1):
        return
    for stop in range(index + 1, min(index + 6, len(tokens)) + 1):
        last = tokens[stop - 1]
        if last.word in _JOINERS and attempt.word(0) not in _NAMING[:2]:
            return
        if last.kind == "T_NUMBER" and attempt.word(0) not in _NAMING[:3]:
            return
        if last.kind in ("word", "T_NUMBER"):
            name = bracketed(attempt.as_typed(index - 1, stop))
            message = f"A name of several words goes in square brackets: {name}."
            yield message, attempt.spliced(index - 1, stop, name)
        elif last.kind not in ("T_MINUS", "T_OWNS") or not tokens[stop - 2].touches(last):
            return


def _added_link(attempt: Attempt) -> _Repairs:
    for index in (attempt.index, attempt.index - 1):
        if index <= 0:
            continue
        for link in _LINKS:
            text = attempt.spliced(index, index, link)
            if attempt.retyped(text).fitted.terminals[index : index + 1] == (link.upper(),):
                yield f"The word “{link}” is missing. Write “{text}”.", text
    if attempt.word(0) in _NAMING[3:] and attempt.index == 2 and attempt.stuck:
        yield "A starting value comes after =.", attempt.spliced(2, 2, " = ")


def _swapped_link(attempt: Attempt) -> _Repairs:
    index = attempt.index
    if index and attempt.word(index):
        fitting = attempt.fitted.expected()
        filters = ("where",) if attempt.word(index) in _FILTERS else ()
        for link in (link for link in (*filters, *_LINKS) if link.upper() in fitting):
            message = f"Write “{link}” in place of “{attempt.as_typed(index, index + 1)}”."
            yield message, attempt.spliced(index, index + 1, link)


def _dropped_word(attempt: Attempt) -> _Repairs:
    """Only what is doubled or trails: dropping any other word could change what was meant."""
    index, last = attempt.index, len(attempt.tokens) - 1
    if attempt.tokens[last].kind == "T_COMMA":
        yield "Leave out the comma at the end.", attempt.spliced(last, last + 1, "")
    for each in (index, index - 1):
        if 0 < each <= last and attempt.tokens[each].text == attempt.tokens[each - 1].text:
            message = f"“{attempt.as_typed(each, each + 1)}” is there twice."
            yield message, attempt.spliced(each, each + 1, "")
