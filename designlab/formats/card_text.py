"""The icons and emphasis in a card's text. Screens and print both draw the runs made here."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import NamedTuple

from designlab.formats.mapping.header_words import plain
from designlab.formats.symbols import SYMBOLS, symbol_address, symbol_named

# For each code as it was typed, the name of a symbol or the key of an uploaded picture.
IconsByCode = tuple[tuple[str, str], ...]

# Code, links, addresses and parameters stay as typed, whatever is in them.
_LITERAL = (
    r"`[^`\n]++`|\[[^\[\]\n]*+\]\([^\s()./#]*+[./#][^\s()]*+\)"
    r"|https?://\S+|\{\{[^{}\n]*+\}\}|\\[*_{\[]"
)
_NAME = r"(?=[\d _-]{0,29}[^\W\d_])\w(?:[\w -]{0,28}\w)?"
_CODE = rf"\{{{_NAME}\}}|\[{_NAME}\]|(?<![A-Za-z]):[^\W\d_][\w-]{{0,29}}:"
_CODES = re.compile(rf"{_LITERAL}|(?P<code>{_CODE})")
_PIECES = re.compile(
    rf"{_LITERAL}|(?P<code>{_CODE})|(?P<tag></?(?i:b|strong|i|em|u|s)>)|(?P<marks>\*+|_+)|\n"
)
MAY_BE_MARKED = re.compile(r"[*_<{\[:]")
_STYLE_OF_TAG = {"b": "b", "strong": "b", "i": "i", "em": "i", "u": "u", "s": "s"}
_TAG_OF_STYLE = {"b": "strong", "i": "em", "u": "u", "s": "s"}
_ICON_IN_FILE_NAME = re.compile(r"^(icon|symbol)|(icon|symbol)$")
# In square brackets these more often label an ability or a step than stand for a picture.
_KEYWORDS = re.compile(
    r"attack|battle|block|build|combat|day|death|defen[cs]e|discard|draw|fight|hit|magic|move"
    r"|movement|night|player|ranged?|refresh|reroll|roll|spell|swap|target|trade|trash|victory"
)


class TextRun(NamedTuple):
    # For an icon, its name.
    text: str
    # Any of b, i, s and u, in that order.
    styles: str = ""
    icon: str = ""


class IconSet:
    """What the codes of one version stand for."""

    def __init__(self, uploads: Mapping[str, str], card_names: frozenset[str]) -> None:
        """`uploads` has the key of each picture, by its `plain` name."""
        shortened = {_ICON_IN_FILE_NAME.sub("", name): key for name, key in uploads.items()}
        # `fire-icon.png` is the icon even if `fire.png` is the art of a card.
        self._uploads = {**uploads, **{n: k for n, k in shortened.items() if uploads.get(n) != k}}
        self._card_names = card_names

    def found_in(self, text: str) -> IconsByCode:
        icons = ((code, self._icon(code)) for code in dict.fromkeys(_codes_in(text)))
        return tuple((code, icon) for code, icon in icons if icon)

    def unknown_in(self, text: str) -> list[str]:
        codes = dict.fromkeys(_codes_in(text))
        return [code for code in codes if not (self._icon(code) or self._is_prose(code))]

    def _icon(self, code: str) -> str:
        if code[0] == "[" and code[1:-1] in self._card_names:
            return ""
        name = plain(code)
        if own := name and (self._uploads.get(name) or self._uploads.get(name.removesuffix("s"))):
            return own
        symbol = "" if self._is_prose(code) else symbol_named(name)
        return self._uploads.get(symbol, symbol) if symbol else ""

    def _is_prose(self, code: str) -> bool:
        """Square brackets also hold asides, tick boxes, keywords and the names of cards."""
        name = code[1:-1]
        if code[0] != "[":
            return False
        is_aside = " " in name and not symbol_named(plain(name))
        is_named = name in self._card_names or _KEYWORDS.fullmatch(name.lower())
        return bool(is_aside or is_named or len(name) == 1)


@dataclass
class _Piece:
    text: str
    icon: str = ""
    opens: str = ""
    closes: str = ""


@lru_cache(maxsize=4096)
def runs_of(text: str, icons: IconsByCode = ()) -> tuple[TextRun, ...]:
    """Marks that have no partner, and codes that are not among the `icons`, stay as typed."""
    if not MAY_BE_MARKED.search(text):
        return (TextRun(text),) if text else ()
    runs: list[tuple[list[str], str, str]] = []
    depth = dict.fromkeys("bisu", 0)
    for piece in _pieces(text, dict(icons)):
        for style in piece.closes:
            depth[style] -= 1
        styles = "" if piece.icon else "".join(style for style in depth if depth[style])
        if runs and not piece.icon and runs[-1][1:] == (styles, ""):
            runs[-1][0].append(piece.text)
        elif piece.text:
            runs.append(([piece.text], styles, piece.icon))
        for style in piece.opens:
            depth[style] += 1
    return tuple(TextRun("".join(parts), styles, icon) for parts, styles, icon in runs)


def is_marked(text: str, icons: IconSet) -> bool:
    """Whether it is drawn in any other way than it was typed."""
    return any(run.icon or run.styles for run in runs_of(text, icons.found_in(text)))


def words_of(runs: Iterable[TextRun]) -> str:
    """For where nothing can be drawn. An icon gives its name, set apart from its neighbours."""
    words, follows_icon = "", False
    for run in runs:
        if (run.icon or follows_icon) and words[-1:].isalnum() and run.text[:1].isalnum():
            words += " "
        words += run.text
        follows_icon = bool(run.icon)
    return words


def icon_runs(text: str, icons: IconSet) -> Iterator[TextRun]:
    """For the words of a rulebook, whose emphasis Markdown has read already."""
    known, done = dict(icons.found_in(text)), 0
    for found in _CODES.finditer(text) if known else ():
        if icon := known.get(found["code"]):
            yield TextRun(text[done : found.start()])
            yield TextRun(found[0][1:-1], icon=icon)
            done = found.end()
    yield TextRun(text[done:])


def run_html(run: TextRun, picture_address: Callable[[str], str]) -> str:
    html = escape(run.text)
    if run.icon:
        source = symbol_address(run.icon) if run.icon in SYMBOLS else picture_address(run.icon)
        return f'<img class="symbol" src="{escape(source)}" alt="{html}" title="{html}">'
    for style in run.styles:
        html = f"<{_TAG_OF_STYLE[style]}>{html}</{_TAG_OF_STYLE[style]}>"
    return html


def _codes_in(text: str) -> Iterator[str]:
    return (found["code"] for found in _CODES.finditer(text) if found["code"])


def _pieces(text: str, icons: Mapping[str, str]) -> list[_Piece]:
    pieces, done = [], 0
    # What is still open, by its tag or mark.
    waiting: dict[str, list[_Piece]] = {}
    for found in _PIECES.finditer(text):
        piece = _Piece(found[0])
        pieces += [_Piece(text[done : found.start()]), piece]
        done = found.end()
        if icon := icons.get(found["code"]):
            piece.text, piece.icon = found[0][1:-1], icon
        elif found["tag"]:
            _pair_tag(piece, waiting.setdefault(found[0].strip("</>").lower(), []))
        elif found["marks"]:
            before, after = text[found.start() - 1 : found.start()], text[done : done + 1]
            _pair_marks(piece, waiting.setdefault(found[0][0], []), before or " ", after or " ")
        elif found[0] == "\n":
            waiting["*"], waiting["_"] = [], []
    return [*pieces, _Piece(text[done:])]


def _pair_tag(tag: _Piece, waiting: list[_Piece]) -> None:
    if tag.text[1] != "/":
        waiting.append(tag)
    elif waiting:
        first = waiting.pop()
        first.opens = tag.closes = _STYLE_OF_TAG[tag.text.strip("</>").lower()]
        first.text = tag.text = ""


def _pair_marks(marks: _Piece, waiting: list[_Piece], before: str, after: str) -> None:
    """Stricter than Markdown, since cards hold sums, blanks to fill in and starred values."""
    count = len(marks.text)
    if count > (3 if marks.text[0] == "*" else 1):
        return
    if count == 1:
        may_open = not (_is_in_word(before) or before in ")]}/" or after in "/,.)")
        may_close = not (_is_in_word(after) or before in "/(")
    else:
        may_open = not (_is_in_word(before) and _is_in_word(after))
        may_close = not (before.isdigit() and after.isdigit())
    while may_close and not before.isspace() and marks.text and waiting:
        first = waiting[-1]
        used = min(2, len(first.text), len(marks.text))
        first.text, marks.text = first.text[used:], marks.text[used:]
        first.opens += "ib"[used - 1]
        marks.closes += "ib"[used - 1]
        if not first.text:
            waiting.pop()
    if may_open and not after.isspace() and marks.text:
        waiting.append(marks)


def _is_in_word(character: str) -> bool:
    """Scripts that are written without spaces have no gaps for a mark to stand in."""
    return character.isalnum() and character < "\u2e80"
