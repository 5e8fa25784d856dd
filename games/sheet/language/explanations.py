"""Says in plain words why some tokens are not a sentence or a formula, and what to write."""

from games.sheet.language.attempts import Attempt
from games.sheet.language.forms import FORMS
from games.sheet.language.grammar import Start, fit
from games.sheet.language.habits import habitual_phrase, habitual_sentence
from games.sheet.language.mistakes import Mistake
from games.sheet.language.repairs import likely_keyword, repaired
from games.sheet.language.signs import unfinished, unmatched_bracket, wrong_sign
from games.sheet.language.tokens import Token, Tokens, span_of

# Trying changes takes time that grows faster than the line.
_LONGEST_SEARCHED = 240
_COMPARISONS = ("T_EQUALS", "T_COMPARES")


def explained(tokens: Tokens, start: Start, typed: str, wants_fix: bool = True) -> Mistake:
    attempt = Attempt(tokens, start, typed)
    is_one_line = tokens[0].span.line == tokens[-1].span.line
    mistake = unfinished(attempt)
    if start != "line" and attempt.word(0) and fit(tokens).is_whole:
        return Mistake("This is a sentence, and a formula is needed here.", attempt.span)
    if wants_fix and is_one_line and len(attempt.text) <= _LONGEST_SEARCHED:
        for look in (
            _two_sentences, habitual_sentence, wrong_sign, unmatched_bracket, habitual_phrase,
            repaired,
        ):  # fmt: skip
            mistake = mistake or look(attempt)
    return mistake or _described(attempt)


def _two_sentences(attempt: Attempt) -> Mistake | None:
    if attempt.start != "line" or attempt.word(0) == "if":
        return None
    tokens = attempt.tokens
    for index in range(1, len(tokens) - 1):
        is_joint = tokens[index].word in ("and", "then") or tokens[index].kind == "T_COMMA"
        rest = tokens[index + 1 :]
        if is_joint and rest[0].word and fit(tokens[:index]).is_whole and fit(rest).is_whole:
            second = attempt.as_typed(index + 1, len(tokens))
            message = f"Give each sentence a line of its own. Put “{second}” on the next one."
            return Mistake(message, span_of(tokens[index], tokens[-1]))
    return None


def _described(attempt: Attempt) -> Mistake:
    stuck, index = attempt.stuck, attempt.index
    if stuck is None:
        last = attempt.tokens[-1]
        return Mistake(f"Something is missing after {_shown(last)}.{_form(attempt)}", last.span)
    if index == 0 and attempt.start == "line":
        return _unknown_opening(attempt, stuck)
    message = f"{_shown(stuck)} does not fit here.{_form(attempt)}"
    if stuck.kind in _COMPARISONS and set(attempt.fitted.terminals[-4:-1]) & set(_COMPARISONS):
        message = "Compare two things at a time, and join them with “and”: “1 < n and n < 5”."
    return Mistake(message, stuck.span)


def _unknown_opening(attempt: Attempt, first: Token) -> Mistake:
    message = f"No sentence starts with {_shown(first)}."
    if near := first.word and likely_keyword(first.word, frozenset(FORMS)):
        return Mistake(f"{message} Did you mean “{near[0]}”?", first.span, fix=near[0])
    if Attempt(attempt.tokens, "whole_formula", attempt.typed).fitted.is_whole:
        advice = (
            "A formula alone does nothing: use it in a sentence, as in “add 1 to score”. "
            "To run a “to” block, put “do” in front."
        )
    else:
        advice = (
            "Start with a word such as set, add, move, draw, ask or if, "
            "or put # in front to keep the line as a comment."
        )
    return Mistake(f"{message} {advice}", first.span)


def _shown(token: Token) -> str:
    text = token.text if len(token.text) <= 30 else f"{token.text[:29]}…"
    return f"“{text}”" if text.isprintable() else "This"


def _form(attempt: Attempt) -> str:
    if attempt.start != "line":
        return " A formula looks like “card's Cost + 1”."
    examples = FORMS.get(attempt.word(0), ('"Buy" if coins >= 3',))
    return f" Write it like {' or '.join(f'“{example}”' for example in examples)}."
