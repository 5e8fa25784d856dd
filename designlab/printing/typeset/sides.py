"""Fronts and backs as the templates take them, and what to tell the designer about them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from designlab.formats.card_text import TextRun
from designlab.formats.colours import is_pale
from designlab.printing.typeset.cards import Back, Pictures, PrintedCard
from designlab.printing.typeset.fonts import missing_characters
from designlab.printing.typeset.sizes import CARD_SIZES, INCH
from designlab.printing.typeset.typesetting import Typesetter

Side = PrintedCard | Back

# More than this fits on no card, and would take long to measure.
_MOST_CHARACTERS = 6_000
_MOST_FACTS = 60
# A stretch that typst cannot break: no space, no hyphen, no script written without spaces.
_WORD = re.compile(r"[^ \t\n\u200b\-\u0e00-\u0eff\u2e80-\ud7af\uff00-\uffef\U0001f000-\U0003134f]+")
_LONGEST_WORD = 24
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_NAMED = 12
# Stands for an icon where a text's length is judged. A line can break there.
_ICON_SPACE = "  "


def describe(side: Side, setter: Typesetter, dpi: float) -> dict[str, Any]:
    look = side if isinstance(side, Back) else side.face
    size = CARD_SIZES[look.size]
    shared = {
        "width": size.width,
        "height": size.height,
        "colour": look.colour,
        "pale": is_pale(look.colour),
        "art": setter.picture(look.art, round(size.height / INCH * dpi)),
    }
    if isinstance(side, Back):
        title, kind = (_words([TextRun(text)], setter) for text in (side.title, side.subtitle))
        return shared | {"layout": "back", "title": title, "kind": kind}
    face = side.face

    def words(text: str) -> dict[str, Any]:
        return _words(face.runs(text[:_MOST_CHARACTERS]), setter)

    return shared | {
        "title": words(face.title),
        "main": [words(text) for text in face.number],
        "layout": face.layout,
        "stamp": side.stamp,
        "kind": words(face.kind),
        "text": words(face.text),
        "flavour": words(face.flavour),
        "costs": [[words(text) for text in pair] for pair in face.costs[:_MOST_FACTS]],
        "facts": [[words(text) for text in pair] for pair in face.facts[:_MOST_FACTS]],
    }


def breakable(text: str) -> str:
    """The text, with places to break a word that would run over the edge of any column."""

    def broken(found: re.Match[str]) -> str:
        word = found[0]
        if len(word) <= _LONGEST_WORD:
            return word
        return "".join(
            "\u200b" * (n > 0 and n % 8 == 0 and unicodedata.category(letter)[0] != "M") + letter
            for n, letter in enumerate(word)
        )

    return _WORD.sub(broken, _CONTROLS.sub(" ", text))


def reads_right_to_left(text: str) -> bool:
    directions = map(unicodedata.bidirectional, text)
    return next((way != "L" for way in directions if way in ("L", "R", "AL")), False)


def notices_about(
    sides: Sequence[Side], overflowing: Iterable[int], pictures: Pictures
) -> list[str]:
    notices = []
    if lost := [side for side in sides if _has_lost_its_art(side, pictures)]:
        notices.append(f"The picture’s file is missing for: {_named(lost)}. Upload it again.")
    cut = set(overflowing) | {n for n, side in enumerate(sides) if _has_too_many_facts(side)}
    if cut:
        names = _named(sides[number] for number in sorted(cut))
        notices.append(
            f"Text is cut off, even at the smallest size, on: {names}. "
            "Shorten it, print fewer columns or choose a larger card."
        )
    if missing := missing_characters("".join(map(_shown, sides))):
        names = _named(side for side in sides if missing.intersection(_shown(side)))
        notices.append(glyph_notice(missing, f"on: {names}"))
    return notices


def glyph_notice(missing: set[str], where: str) -> str:
    some = " ".join(sorted(missing)[:_NAMED]) + (" and others" if len(missing) > _NAMED else "")
    return (
        f"No font has {some}, so empty boxes are printed {where}. Install a font that has "
        "them, such as Noto, on the computer that runs Designlab, and restart it."
    )


def _words(runs: Iterable[TextRun], setter: Typesetter) -> dict[str, Any]:
    lines: list[list[dict[str, str]]] = [[]]
    for run in runs:
        if icon := run.icon and setter.icon(run.icon):
            lines[-1].append({"text": _ICON_SPACE, "icon": icon})
            continue
        parts = breakable(run.text[:_MOST_CHARACTERS]).split("\n")
        first, *rest = ({"text": part, "styles": run.styles} for part in parts)
        lines[-1].append(first)
        lines += ([part] for part in rest)
    text = "\n".join("".join(run["text"] for run in line) for line in lines)
    longest = sorted(set(_WORD.findall(text)), key=lambda word: (-len(word), word))[:3]
    return {"text": text, "lines": lines, "longest": longest, "rtl": reads_right_to_left(text)}


def _has_lost_its_art(side: Side, pictures: Pictures) -> bool:
    keys = {side.art} if isinstance(side, Back) else side.face.pictures
    return any(key and not (key in pictures and pictures[key].exists()) for key in keys)


def _has_too_many_facts(side: Side) -> bool:
    return not isinstance(side, Back) and len(side.face.facts + side.face.costs) > _MOST_FACTS


def _shown(side: Side) -> str:
    return side.title + side.subtitle if isinstance(side, Back) else side.face.words + side.stamp


def _named(sides: Iterable[Side]) -> str:
    names = ("the back" if isinstance(side, Back) else side.name[:60] for side in sides)
    return ", ".join(dict.fromkeys(" ".join(name.split()) or "a nameless card" for name in names))
