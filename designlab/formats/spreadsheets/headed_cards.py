"""Markdown with a heading or a bold line for each card, and its text or bullets under that."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from designlab.formats.spreadsheets.lists import DIVIDER, ITEM, read_headings, read_list
from designlab.formats.spreadsheets.sheets import Worksheet
from designlab.formats.spreadsheets.unmarked_lists import CELL_BREAK, is_item

HEADINGS_AS_CARDS = (
    "Each heading was read as a card, with the lines under it as its text. If each bullet is a "
    "card, take the marks off the headings."
)
LINES_AS_CARDS = (
    "Each bullet was read as a card, and the heading above it as its category. If a heading is a "
    "card, put its text under it without bullets."
)
_BOLD = re.compile(r"(\*\*|__)[^*_]+\1")
# A cost or a keyword, as in "$2" or "(Unit)", starts with a sign.
_TEXT = re.compile(r"[$^@(+].*|.*[.。!?][\"”]?|\S+(?: \S+)+ [^\WA-Z]+")
_MOST_BULLETS = 5


def read_headed_cards(text: str) -> Worksheet | None:
    lines = [line.strip() for line in text.split("\n")]
    filled = [line for line in lines if line and not DIVIDER.fullmatch(line)]
    titles = _titles(filled)
    sections = _sections(filled, titles)
    under = [line for section in sections for line in section]
    if len(sections) < 2 or 2 * sum(bool(CELL_BREAK.search(x)) for x in under) > len(under):
        return None
    if not any(map(ITEM.match, under)):
        firsts = [section[0] for section in sections]
        is_text = _are_text(firsts) and (_are_text(under) or any(x[-1] in ".。" for x in firsts))
        return read_headings(lines, titles) if is_text else None
    if not _are_text(under):
        return None
    # Prompts and events are sentences too, but they come in long runs, or under plurals.
    are_groups = len(under) > _MOST_BULLETS * len(sections) or all(
        title.rstrip("*_:").endswith("s") for title in titles
    )
    sheet = read_list(text) if are_groups else read_headings(lines, titles)
    notice = LINES_AS_CARDS if are_groups else HEADINGS_AS_CARDS
    return replace(sheet, notices=(notice, *sheet.notices))


def _titles(lines: Sequence[str]) -> set[str]:
    """The deepest headings or, without several of those, the bold lines."""
    level = max((found[0] for line in lines if (found := re.match(r"#{1,6} ", line))), default="")
    deepest = [line for line in lines if level and line.startswith(level)]
    return set(deepest if len(deepest) > 1 else filter(_BOLD.fullmatch, lines))


def _sections(lines: Sequence[str], titles: set[str]) -> list[list[str]]:
    sections: list[list[str]] = []
    section: list[str] = []
    for line in lines:
        if line in titles:
            sections.append(section := [])
        elif line.startswith("#"):
            section = []
        else:
            section.append(line)
    return list(filter(None, sections))


def _are_text(lines: Sequence[str]) -> bool:
    """And not names, or cards with names of their own."""
    bare = [found["rest"] if (found := ITEM.match(line)) else line for line in lines]
    return 2 * sum(bool(_TEXT.fullmatch(x[-200:])) and not is_item(x) for x in bare) > len(bare)
