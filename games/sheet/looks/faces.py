"""What is printed on a card, guessed from its columns."""

import re
import zlib
from collections.abc import Collection

from games.engine import Card, Face, Tone
from games.sheet.language.formulas import folded
from games.sheet.looks.outline import label

STANDARD = "standard"
SUITS: dict[str, tuple[str, Tone]] = {
    "clubs": ("♣", "black"),
    "diamonds": ("♦", "red"),
    "spades": ("♠", "black"),
    "hearts": ("♥", "red"),
}
COLOURS: tuple[Tone, ...] = ("blue", "green", "orange", "purple", "red", "yellow", "black")
MOST_STATS = 6
# Longer than this, a cell is a sentence and not a keyword.
STAT_CHARACTERS = 18

_COURTS = {"11": "J", "12": "Q", "13": "K", "14": "A"}
_TEXT = re.compile(r"((card|rules?|effect|ability) )?text|rules?|ability|description|effect")
_CATEGORY = re.compile(r"(card )?(type|kind)|suit|tribe|faction|class|category|element|family")
_UNPRINTED = re.compile(
    r"name|quantity|id|key|(designer'?s? )?(notes?|comments?)|flavou?r( text)?|back|status|to ?do"
    r"|art(ist|work)?|image|picture|icon|file|sort|order"
)
_FILE = re.compile(r"https?://|\.(png|jpe?g|svg|webp|gif)$|^#[0-9a-f]{3,8}$", re.IGNORECASE)
_NUMBER = re.compile(r"[+\-−]?\d+([.,]\d+)?")


def face_of(list_name: str, card: Card, code_columns: Collection[str]) -> Face:
    cells = {column: text.strip() for column, text in card.cells.items() if text.strip()}
    by_key = {column_key(column): text for column, text in cells.items()}
    glyph, tone = SUITS.get(folded(by_key.get("suit", "")), ("", _tone(card.name, by_key)))
    if glyph and folded(list_name) == STANDARD and "rank" in by_key and not _has_text(by_key):
        return Face(_COURTS.get(by_key["rank"], by_key["rank"]) + glyph, tone=tone, glyph=glyph)
    code = {column: text for column, text in cells.items() if column_key(column) in code_columns}
    printed = {
        column: text
        for column, text in cells.items()
        if column not in code and not (_UNPRINTED.fullmatch(_words(column)) or _FILE.search(text))
    }
    sentences = [column for column, text in printed.items() if _is_sentence(column, text)]
    stats = [
        stat
        for column, text in printed.items()
        if column not in sentences and not (glyph and column_key(column) == "suit")
        if (stat := _stat(card.name, column, text))
    ]
    text = " ".join(printed[column] for column in sentences) or _code(code)
    if _NUMBER.fullmatch(card.name) and not (glyph or text or stats):
        glyph = card.name
    return Face(card.name, text, tone, glyph, tuple(stats[:MOST_STATS]))


def column_key(column: str) -> str:
    return " ".join(folded(column).split())


def named_tone(name: str) -> Tone:
    """That of a colour which the name holds, as "Red 7" does."""
    words = folded(name).split()
    return next((tone for tone in COLOURS if tone in words), "plain")


def _words(column: str) -> str:
    return folded(label(column))


def _has_text(by_key: dict[str, str]) -> bool:
    return any(_TEXT.fullmatch(key) for key in by_key)


def _is_sentence(column: str, text: str) -> bool:
    return len(text) > STAT_CHARACTERS or bool(_TEXT.fullmatch(_words(column)))


def _tone(name: str, by_key: dict[str, str]) -> Tone:
    if colour := by_key.get("colour") or by_key.get("color"):
        return named_tone(colour)
    category = next((text for key, text in by_key.items() if _CATEGORY.fullmatch(key)), "")
    if not category or named_tone(category) != "plain":
        return named_tone(category)
    if named_tone(name) != "plain":
        return "plain"
    return COLOURS[zlib.crc32(folded(category).encode()) % (len(COLOURS) - 1)]


def _stat(name: str, column: str, text: str) -> tuple[str, str] | None:
    """A keyword needs no heading, and a cell that only repeats the name is left off."""
    said = folded(text)
    if said == "no" or f" {said} " in f" {folded(name)} ":
        return None
    if said == "yes":
        return "", label(column)
    is_keyword = _CATEGORY.fullmatch(_words(column)) or _words(column) in ("colour", "color")
    return (
        ("", label(text)) if is_keyword and not _NUMBER.fullmatch(text) else (label(column), text)
    )


def _code(code: dict[str, str]) -> str:
    """For a card with no printed text, what it runs is the best account of it."""
    parts = []
    for column, text in code.items():
        lines = "; ".join(line.strip() for line in text.splitlines() if line.strip())
        is_plain = len(code) == 1 and column_key(column) in ("effect", "formula")
        parts.append(lines if is_plain else f"{label(column)}: {lines}")
    return " · ".join(parts)
