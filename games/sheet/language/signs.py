"""Explains signs that a sheet does not have, and quotes and brackets that are left open."""

import re
import unicodedata

from games.sheet.language.attempts import Attempt
from games.sheet.language.formula_printer import quoted
from games.sheet.language.mistakes import Mistake
from games.sheet.language.tokens import APOSTROPHES, QUOTES, Token

# Each sign with what to write for it, and what that means.
_REPLACED = {
    "==": ("=", "is equal to"),
    "!=": ("<>", "is not equal to"),
    "/=": ("<>", "is not equal to"),
    "=>": (">=", "is at least"),
    "=<": ("<=", "is at most"),
    "—": ("-", "minus"),
}
_WORDS = {"&&": "and", "&": "and", "||": "or", "|": "or", "!": "not", "->": "to", "→": "to"}
_ADVICE = {
    "%": "For a remainder write “mod”, as in “round mod 2”. For 50%, write 0.5.",
    "^": "To square a number, multiply it by itself: “n * n”.",
    "{": "Braces fill in a value only inside the quotes of an option or of “say”.",
    "]": "This square bracket closes nothing. A name in brackets looks like [draw pile].",
    ":": "A sheet has no colons. Put what follows on a line of its own, indented under this one.",
    ";": "Give each sentence a line of its own. Only a card's cell can join them with “;”.",
}
_ADVICE["}"] = _ADVICE["{"]
_OTHER_QUOTES = re.compile(rf"[{APOSTROPHES}`«「]([^{APOSTROPHES}`»」]*)[{APOSTROPHES}`»」]")


def unfinished(attempt: Attempt) -> Mistake | None:
    """Whatever else is wrong with the line, these come first."""
    for token in attempt.tokens:
        if (token.kind, token.text) == ("stray", "?"):
            return Mistake("Fill in this gap.", token.span)
    last = attempt.tokens[-1]
    if last.kind == "open_gap":
        message = "A { in this text has no } to close it. To show the brace itself, write {{."
        return Mistake(message, last.span)
    if last.kind == "open_text":
        message = 'This text has no closing quote. End it with ", or write "" for a quote in it.'
        return Mistake(message, last.span)
    return None


def wrong_sign(attempt: Attempt) -> Mistake | None:
    sign, index = attempt.stuck, attempt.index
    if sign is None or sign.kind not in ("stray", "semicolon"):
        return None
    is_last = index == len(attempt.tokens) - 1
    if sign.text in _REPLACED:
        new, meaning = _REPLACED[sign.text]
        return Mistake(f"For “{meaning}”, write {new} in place of {sign.text}.", sign.span, fix=new)
    if is_last and index and sign.text in (":", ".", ";", "!", "{", "。", "："):
        return Mistake(f"Leave out the “{sign.text}” at the end of the line.", sign.span, fix="")
    if sign.text in _WORDS:
        word = _WORDS[sign.text]
        message = f"Write the word “{word}” in place of {sign.text}."
        return attempt.corrected(message, attempt.spliced(index, index + 1, word))
    if text := _OTHER_QUOTES.match(attempt.typed, sign.span.start, attempt.span.end):
        message = f"Text goes in double quotes: {quoted(text[1])}."
        return Mistake(message, sign.span._replace(end=text.end()), fix=quoted(text[1]))
    if sign.text == "[":
        return Mistake("This square bracket is never closed. End the name with ].", sign.span)
    if sign.text == "." and attempt.word(index + 1) and attempt.reads(owned := _owned(attempt)):
        return attempt.corrected("Write 's in place of the dot, as in “card's Cost”.", owned)
    return Mistake(_ADVICE.get(sign.text) or _unknown(sign), sign.span)


def _owned(attempt: Attempt) -> str:
    after = attempt.as_typed(attempt.index + 1, len(attempt.tokens))
    return f"{attempt.as_typed(0, attempt.index)}'s {after}"


def _unknown(sign: Token) -> str:
    if unicodedata.category(sign.text[0]).startswith("C"):
        return "There is an invisible character here. Delete it, or type the line again."
    return (
        f"A sheet does not use “{sign.text}” here. Text goes in {QUOTES[0]}quotes{QUOTES[0]}, "
        "and a name with signs in it goes in [square brackets]."
    )


def unmatched_bracket(attempt: Attempt) -> Mistake | None:
    opened: list[Token] = []
    for token in attempt.tokens:
        if token.kind == "T_OPEN":
            opened.append(token)
        elif token.kind == "T_CLOSE" and opened:
            opened.pop()
        elif token.kind == "T_CLOSE":
            message = "This bracket closes nothing. Remove it, or add a ( before it."
            return Mistake(message, token.span, fix="")
    if not opened:
        return None
    message = "A bracket is opened here and never closed. Add a ) where it ends."
    closed = attempt.spliced(attempt.index, attempt.index, ")" * len(opened))
    if attempt.reads(closed):
        return attempt.corrected(f"A ( is never closed. Write “{closed}”.", closed)
    return Mistake(message, opened[-1].span)
