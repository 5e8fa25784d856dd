"""A cover as SVG, for pages and the pitch's PDF alike. Its title decides its colours and tiles."""

import hashlib
import re
import textwrap
import unicodedata
from collections.abc import Callable, Iterator
from html import escape
from itertools import product
from typing import NamedTuple

from designlab.formats.card_text import runs_of
from designlab.formats.colours import is_pale

_COLUMNS, _ROWS, _TILE = 5, 3, 80
_PAPER = "#fffdf8"
_FONT = "system-ui, 'Source Sans Pro', sans-serif"
_SMALL_WORDS = {"a", "an", "and", "in", "of", "or", "the", "to"}


class CoverCard(NamedTuple):
    name: str
    colour: str
    # The key of its picture, if it has one.
    art: str


class Cover(NamedTuple):
    title: str
    # The key of the uploaded picture, which then is all that shows.
    photo: str = ""
    cards: tuple[CoverCard, ...] = ()

    @property
    def pictures(self) -> set[str]:
        return {self.photo, *(card.art for card in self.cards)} - {""}


class Inks(NamedTuple):
    dark: str
    mid: str
    bright: str
    light: str


_INKS = [
    Inks(*(f"#{colour}" for colour in colours.split()))
    for colours in (
        "14304f 2a6f97 f2a541 f6ecd9",
        "4a1220 a8283a f08a5d fbe9dc",
        "173b2c 3d7d54 e3c04b f1f0d8",
        "2e1f52 6a4fb3 f48fb1 f5ebfa",
        "0f3d44 17868c ff8a65 e6f4ef",
        "4b2410 c4601d f7c548 fdf1d6",
        "1d2233 47557a 7fd8be eef2f6",
        "451436 a23573 ffb26b fdeaea",
        "10275e 2f5fd0 8fd3fe eef5ff",
        "33361a 7a8430 ee9b4a f7f3dc",
        "26211f 6e5748 e4572e f3e7d3",
        "0d3b3a 2aa07c c7e86b f0f8e4",
        "3b1c4a d1495b edae49 fcefe0",
        "12343b d9a013 4fb3a9 fbf4df",
        "1b1b3a e0603a 9aa5f0 f7eee6",
        "2b2d42 d6336c 5bc0eb f4f1f4",
        "22333b 5e8c9e eab8a4 f4efe9",
    )
]
# Each fills a tile of 80 by 80 about its centre.
_SHAPES = (
    "M-40-40h80a80 80 0 0 1-80 80z",
    "M-40 0a40 40 0 0 1 80 0zM-40 40a40 40 0 0 1 80 0z",
    "M-40-40h80l-80 80z",
    "M0-32a32 32 0 1 0 .1 0zM0-14a14 14 0 1 1-.1 0z",
    "M-40 40a80 80 0 0 1 80-80a80 80 0 0 1-80 80z",
    "M0-40a40 40 0 0 0 40 40a40 40 0 0 0-40 40a40 40 0 0 0-40-40a40 40 0 0 0 40-40z",
    "M-40-40h80v16h-80zM-40-8h80v16h-80zM-40 24h80v16h-80z",
    "M-21-30a9 9 0 1 0 .1 0zM0-9a9 9 0 1 0 .1 0zM21 12a9 9 0 1 0 .1 0z",
    "M-40 0l40-40 40 40v40l-40-40-40 40z",
    "M0-34l29 17v34l-29 17-29-17v-34z",
    "M-40-40h80l-80 80h80z",
    "M40-40a80 80 0 0 1-80 80v-20a60 60 0 0 0 60-60zM0-40a40 40 0 0 1-40 40v-20a20 20 0 0 0 20-20z",
)
# Ways to lay out a hand: the size of its cards, each one's x, y and turn, with the top one first,
# and where that leaves room for the monogram.
_SPREADS = (
    (1.0, ((200, 116, 0), (92, 129, -14), (308, 129, 14)), None),
    (0.84, ((252, 128, 3), (168, 134, -10), (334, 138, 15)), (60, 60)),
    (0.84, ((148, 116, -3), (66, 126, -15), (232, 122, 10)), (340, 180)),
    (0.86, ((200, 138, -5), (84, 96, -5), (316, 104, 7)), None),
    (0.8, ((300, 160, 9), (224, 118, -2), (146, 84, -12)), (58, 182)),
)


def draw_cover(cover: Cover, address_of: Callable[[str], str]) -> str:
    """`address_of` says where this reader gets the picture with a given key."""
    if cover.photo:
        parts = [_image(address_of(cover.photo), 0, 0, _COLUMNS * _TILE, _ROWS * _TILE)]
    elif cover.cards:
        parts = [*_tiles(cover.title, is_ground=True), *_hand(cover, address_of)]
    else:
        parts = [*_tiles(cover.title, is_ground=False), _monogram(cover.title, 200, 120, 1)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_COLUMNS * _TILE} {_ROWS * _TILE}" '
        f'class="cover" aria-hidden="true" font-family="{_FONT}" font-weight="700" '
        f'text-anchor="middle">{"".join(parts)}</svg>'
    )


def inks_of(title: str) -> Inks:
    return _INKS[_rolls(title)[0] % len(_INKS)]


def _rolls(words: str) -> bytes:
    return hashlib.sha512(words.casefold().encode(errors="replace")).digest()


def _tiles(title: str, *, is_ground: bool) -> Iterator[str]:
    """Behind cards they keep to the darker inks or the brighter, so that the cards stand out."""
    rolls, (dark, mid, bright, light) = _rolls(title), inks_of(title)
    first = rolls[1] % len(_SHAPES)
    shapes = (_SHAPES[first], _SHAPES[first - 1 - rolls[2] % (len(_SHAPES) - 1)])
    pairs = [(dark, mid), (mid, dark), (dark, bright), (mid, dark), (dark, mid)]
    if is_ground and rolls[-2] % 2:
        pairs = [(bright, mid), (bright, light), (mid, bright), (bright, dark)]
    elif not is_ground:
        pairs[3:] = [(bright, dark), (light, mid), (mid, light), (bright, light), (mid, bright)]
    yield f'<rect width="100%" height="100%" fill="{dark}"/>'
    for place, (column, row) in enumerate(product(range(_COLUMNS), range(_ROWS))):
        colours, shape, turn = rolls[3 + 3 * place : 6 + 3 * place]
        ground, ink = pairs[colours % len(pairs)]
        x, y = column * _TILE + _TILE // 2, row * _TILE + _TILE // 2
        # A little too large, or a hairline would show between neighbours.
        square = "" if ground == dark else f'<path d="M-40.5-40.5h81v81h-81z" fill="{ground}"/>'
        yield (
            f'<g transform="translate({x} {y})rotate({turn % 4 * 90})">{square}'
            f'<path d="{shapes[shape % 3 == 0]}" fill="{ink}"/></g>'
        )


def _hand(cover: Cover, address_of: Callable[[str], str]) -> Iterator[str]:
    size, places, corner = _SPREADS[_rolls(cover.title)[-1] % len(_SPREADS)]
    if corner:
        yield _monogram(cover.title, *corner, 0.6)
    for card, (x, y, turn) in reversed(list(zip(cover.cards, places, strict=False))):
        drawn = _card(card, address_of)
        yield f'<g transform="translate({x} {y})rotate({turn})scale({size})">{drawn}</g>'


def _monogram(title: str, x: int, y: int, scale: float) -> str:
    words = re.findall(r"\w[\w'’.]*", title) or _drawable(title).split() or [""]
    chief = [word for word in words if word.casefold() not in _SMALL_WORDS] or words
    letters = "".join(word[:1].upper() for word in chief[:2])
    inks, size = inks_of(title), min(76, 116 // max(1, _width(letters)))
    return (
        f'<g transform="translate({x} {y})scale({scale})">'
        f'<circle r="72" fill="{inks.light}" stroke="{inks.dark}" stroke-width="8"/>'
        f'<text y="{round(size * 0.35)}" font-size="{size}" fill="{inks.dark}">'
        f"{escape(letters)}</text></g>"
    )


def _card(card: CoverCard, address_of: Callable[[str], str]) -> str:
    if card.art:
        window = _image(address_of(card.art), -49, -34, 98, 106)
    else:
        shape = _SHAPES[_rolls(card.name)[0] % len(_SHAPES)]
        window = (
            f'<path d="M-49-34h98v106h-98z" fill="{_PAPER}"/>'
            f'<path transform="translate(0 19)scale(.8)" d="{shape}" fill="{card.colour}"/>'
        )
    name = _drawable("".join(run.text for run in runs_of(card.name)))
    is_wide = _width(name) > len(name)
    lines = textwrap.wrap(name, 6 if is_wide else 11, max_lines=2, placeholder="…")
    size = min(18, 150 // max([1, *map(_width, lines)]))
    ink = "#000" if is_pale(card.colour) else "#fff"
    top = -50 - (len(lines) - 1) * size // 2
    words = "".join(
        f'<text y="{top + number * size}" font-size="{size}" fill="{ink}">{escape(line)}</text>'
        for number, line in enumerate(lines)
    )
    return (
        '<rect x="-61" y="-80" width="122" height="168" rx="12" opacity=".3"/>'
        f'<rect x="-57" y="-80" width="114" height="160" rx="9" fill="{card.colour}" '
        f'stroke="{_PAPER}" stroke-width="4"/>{window}{words}'
    )


def _image(address: str, x: int, y: int, width: int, height: int) -> str:
    return (
        f'<image href="{escape(address)}" x="{x}" y="{y}" width="{width}" height="{height}" '
        'preserveAspectRatio="xMidYMid slice"/>'
    )


def _drawable(text: str) -> str:
    """XML has no place for control characters."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
