"""Cuts a typed line into words, numbers, texts and signs. Any line can be cut."""

import re
from dataclasses import dataclass

from games.sheet.language.formulas import Span

QUOTES = '"“”„'
APOSTROPHES = "'‘’"
# Word processors and right-to-left keyboards leave these in text, where nobody can see them.
INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"

# Each sign as typed, with its kind and its usual spelling.
_SIGNS = {
    typed: (kind, spellings[0])
    for kind, *spellings in [
        ("T_COMPARES", "<>", "≠"),
        ("T_COMPARES", "<=", "≤"),
        ("T_COMPARES", ">=", "≥"),
        ("T_COMPARES", "<", "＜"),
        ("T_COMPARES", ">", "＞"),
        ("T_EQUALS", "=", "＝"),
        ("T_PLUS", "+", "＋"),
        ("T_MINUS", "-", "−", "–", "－"),
        ("T_SCALES", "*", "×", "＊"),
        ("T_SCALES", "/", "÷", "／"),
        ("T_OPEN", "(", "（"),
        ("T_CLOSE", ")", "）"),
        ("T_COMMA", ",", "，", "、", "،"),
        ("semicolon", ";", "；"),
    ]
    for typed in spellings
}
# `\w` leaves out the vowel signs of Hindi and Thai, so this lists what is not part of a word.
_LETTER = (
    r"[^\s\x00-/:-@\[-^`{-\xa9«»×÷،\u2000-\u200b\u200e-\u206f\u2190-\u22ff"
    r"\u3001\u3002\u300c-\u300f\ufeff\uff01-\uff0f\uff1a-\uff20]"
)
_TOKEN = re.compile(
    rf"""
    (?P<space>[\s{INVISIBLE}]+)
    | (?P<comment>\#.*)
    | (?P<T_NUMBER>\d*\.\d+ | \d+(?=[dD]\d+(?!{_LETTER})) | \d+(?!{_LETTER}))
    | (?P<word>{_LETTER}+)
    | (?P<T_NAME>\[(?:[^\]]|\]\])*+\])
    | (?P<T_OWNS>(?<=\S)[{APOSTROPHES}][sS](?!{_LETTER})
        | (?<=[sS\])])[{APOSTROPHES}](?!{_LETTER}))
    | (?P<sign>[=!<>+*/-]= | =[<>] | <> | && | \|\| | .)
    """,
    re.VERBOSE | re.DOTALL,
)
_LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True, slots=True)
class Token:
    # A terminal of the grammar, or word, comment, semicolon, stray, open_text or open_gap.
    kind: str
    # A word as typed, a sign's usual spelling, or what stands in quotes or square brackets.
    text: str
    span: Span
    # A label's text, and the tokens of its gaps with their braces.
    parts: "tuple[str | tuple[Token, ...], ...]" = ()

    @property
    def word(self) -> str:
        return self.text.casefold() if self.kind == "word" else ""

    def touches(self, following: "Token") -> bool:
        return (self.span.line, self.span.end) == (following.span.line, following.span.start)


Tokens = tuple[Token, ...]


def typed_lines(text: str) -> list[str]:
    """The lines that spans count in."""
    return _LINE_END.split(text)


def span_of(first: Token, last: Token) -> Span:
    """A formula in a cell may run over several lines, and then only its start is marked."""
    end = last if last.span.line == first.span.line else first
    return Span(first.span.line, first.span.start, end.span.end)


def is_one_word(text: str) -> bool:
    found = _TOKEN.match(text)
    return found is not None and found.lastgroup == "word" and found.end() == len(text)


def tokens_of(line: str, number: int = 1, *, has_labels: bool = True) -> Tokens:
    tokens: list[Token] = []
    position = sentence_start = 0
    while position < len(line):
        is_label = (
            has_labels
            and len(tokens) - sentence_start <= 2
            and [token.word for token in tokens[sentence_start:]] in ([], ["say"], ["any", "time"])
        )
        token = _token_at(line, number, position, is_label)
        position = token.span.end
        if token.kind != "space":
            tokens.append(token)
        if token.kind == "semicolon":
            sentence_start = len(tokens)
    return tuple(tokens)


def _token_at(line: str, number: int, start: int, is_label: bool = False) -> Token:
    if line[start] in QUOTES:
        return _text_at(line, number, start, is_label)
    found = _TOKEN.match(line, start)
    assert found is not None
    kind, text = str(found.lastgroup), found.group()
    if kind == "sign":
        kind, text = _SIGNS.get(text, ("stray", text))
    elif kind == "T_NAME":
        text = text[1:-1].replace("]]", "]").strip()
    return Token(kind, text, Span(number, start, found.end()))


def _text_at(line: str, number: int, start: int, is_label: bool) -> Token:
    """As in a spreadsheet, a quote is written twice to mean itself. So is a label's brace."""
    parts: list[str | Tokens] = []
    letters = ""
    position = start + 1
    while position < len(line):
        letter, following = line[position], line[position + 1 : position + 2]
        if letter in QUOTES and not (following and following in QUOTES):
            whole = tuple(part for part in (*parts, letters) if part)
            return Token("T_TEXT", letters, Span(number, start, position + 1), whole)
        if letter in QUOTES or (is_label and letter in "{}" and following == letter):
            position += 1
        elif is_label and letter == "{":
            gap = _gap_at(line, number, position)
            if gap is None:
                return Token("open_gap", line[position:], Span(number, start, len(line)))
            parts += [letters, gap]
            letters, position = "", gap[-1].span.end
            continue
        letters += letter
        position += 1
    return Token("open_text", line[start + 1 :], Span(number, start, len(line)))


def _gap_at(line: str, number: int, position: int) -> Tokens | None:
    tokens = []
    while position < len(line):
        token = _token_at(line, number, position)
        position = token.span.end
        if token.kind != "space":
            tokens.append(token)
        if (token.kind, token.text) == ("stray", "}"):
            return tuple(tokens)
    return None
