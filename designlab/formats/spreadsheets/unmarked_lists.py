"""Lists without numbers or bullets: "3 Fog", "Fog — Hide a card", or a paragraph for each card."""

import re
from collections.abc import Sequence
from itertools import groupby

from designlab.formats.spreadsheets.list_counts import BRACKETED, COPIES, LEADING_COUNT, TRAILING
from designlab.formats.spreadsheets.lists import (
    DIVIDER,
    ITEM,
    PROMISED_COUNT,
    SEPARATOR,
    UNSURE,
    read_list,
)
from designlab.formats.spreadsheets.sheets import Worksheet

_COLON = re.compile(r":\s+\S")
_BOLD_NAME = re.compile(r"\*\*[^*]+\*\* \S")
_HEADING = re.compile(r"(?:#+ |//|==).*|\[.*\]|\*\*[^*]+\*\*|.*:")
# "Act 1 — Early Game:" is a heading, where the last word of a card's text has no capital.
_LEADS_TO_OPTIONS = re.compile(rf"[^#\t].{{0,60}}?(?:{SEPARATOR.pattern}|:\** ).* [a-z\d]\w*:")
# A comma with no space after it parts cells, unless it is in a number.
CELL_BREAK = re.compile(r'\t|[;|](?! )|,(?![ \d])|(?<!\d),\d|,\d(?!\d\d)|, "')


def read_unmarked_list(text: str, as_table: Worksheet) -> Worksheet | None:
    """None if the text is better read as `as_table`."""
    lines = [line.strip() for line in text.split("\n")]
    filled = [line for line in lines if line and not DIVIDER.fullmatch(line)]
    if not filled or _is_a_table(filled, as_table):
        return None
    items = [line for line in filled if is_item(line)]
    others = [line for line in filled if not is_item(line) and not _is_heading(line)]
    if _are_paragraphs(paragraphs := _paragraphs(lines)):
        starts = {paragraph[0] for paragraph in paragraphs if len(paragraph) > 1}
        return read_list("\n".join(f"- {x}" if n in starts else x for n, x in enumerate(lines)))
    if not others and len(items) == 1 and not _has_a_count(items[0]) and not items[0].endswith("."):
        return None
    if items and len(items) >= len(others) and (len(items) > 1 or not others or _leads(filled)):
        return read_list("\n".join(_marked(lines)))
    if sum(bool(re.match(r"#{1,6} ", line)) for line in filled) > 1:
        return read_list("\n".join(_marked(lines)))
    if len(filled) > 1 and all(map(TRAILING.fullmatch, filled)):
        return read_list("\n".join(line and f"- {line}" for line in lines))
    return None


def read_cards_with_options(text: str) -> Worksheet | None:
    """Where the only bullets are the options under cards such as "Fog — Choose one:"."""
    lines = [line.strip() for line in text.split("\n")]
    options: set[int] = set()
    above = ""
    for place, line in enumerate(lines):
        if not ITEM.match(line):
            above = line or above
        elif _LEADS_TO_OPTIONS.fullmatch(above) and not _has_a_count(line[2:]):
            options.add(place)
        else:
            return None
    if not options:
        return None
    # Without its colon, a card is not taken for a heading.
    cards = [x.rstrip(":") if _LEADS_TO_OPTIONS.fullmatch(x) else x for x in lines]
    marked = [
        ITEM.sub(r"    - \g<rest>", line) if n in options else mark + line[len(cards[n]) :]
        for n, (line, mark) in enumerate(zip(lines, _marked(cards), strict=True))
    ]
    return read_list("\n".join(marked))


def _is_a_table(lines: Sequence[str], as_table: Worksheet) -> bool:
    if lines[0].casefold() in ("name", "title"):
        return True
    if sum(bool(CELL_BREAK.search(line)) for line in lines) > len(lines) * 0.4:
        return True
    split = [row for row in as_table.rows if len(row.filled) > 1]
    # Sentences have commas too, but in a list they come after the name's dash or colon.
    return len(split) > len(lines) * 0.4 and not all(is_item(row.filled[0]) for row in split[:1])


def _has_a_count(line: str) -> bool:
    return bool(LEADING_COUNT.match(line) or COPIES.search(line) or BRACKETED.search(line))


def _leads(lines: Sequence[str]) -> bool:
    return bool(LEADING_COUNT.match(lines[-1]))


def is_item(line: str) -> bool:
    name = re.split(r"\*\* |[,;] ", line, maxsplit=1)[0]
    has_text = (
        _BOLD_NAME.match(line) or SEPARATOR.search(line) or _COLON.search(line.replace("**", ""))
    )
    return not line.startswith(("#", "//")) and bool(
        has_text or _has_a_count(line) or _has_a_count(name)
    )


def _is_heading(line: str) -> bool:
    return bool(_HEADING.fullmatch(line)) or (line.isupper() and not is_item(line))


def _paragraphs(lines: Sequence[str]) -> list[list[int]]:
    """The places of each run of lines, without the headings."""
    runs = groupby(range(len(lines)), lambda n: bool(lines[n]) and not DIVIDER.fullmatch(lines[n]))
    found = [[n for n in run if not lines[n].startswith("#")] for is_text, run in runs if is_text]
    cards = [run for run in found if len(run) > 1]
    are_named = all(
        _is_a_name(lines[run[0]]) and _is_text([lines[n] for n in run[1:]]) for run in cards
    )
    return found if are_named else []


def _is_a_name(line: str) -> bool:
    return len(line) <= 60 and not line.endswith(".") and not SEPARATOR.search(line)


def _is_text(lines: Sequence[str]) -> bool:
    """Sentences, and not a list of their own."""
    has_names = any(SEPARATOR.search(line) or _COLON.search(line) for line in lines)
    return any(line.endswith((".", "。")) for line in lines) and not (
        has_names and all(map(is_item, lines))
    )


def _are_paragraphs(paragraphs: Sequence[Sequence[int]]) -> bool:
    return sum(len(one) > 1 for one in paragraphs) >= max(2, len(paragraphs) / 2)


def _marked(lines: Sequence[str]) -> list[str]:
    """With a bullet before each card, and a # before each heading."""
    first = next(n for n, line in enumerate(lines) if line)
    has_headings = not is_item(lines[first])
    have_text = sum(line.endswith(".") for line in lines) > sum(map(bool, lines)) / 2
    marked = []
    for place, line in enumerate(lines):
        opens = place == first or not lines[place - 1]
        after = next(
            (lines[n] for n in range(place + 1, min(place + 4, len(lines))) if lines[n]), ""
        )
        is_short = len(line.split()) <= 4 and not line.endswith((".", "!"))
        if not line or DIVIDER.fullmatch(line) or UNSURE.match(line):
            marked.append(line)
        elif _is_heading(line) or _sums_up(lines, place, opens=opens):
            marked.append(f"# {line}")
        elif is_item(line):
            marked.append(f"- {line}")
        elif is_short and (opens or has_headings) and is_item(after):
            marked.append(f"# {line}")
        elif place == first or (have_text and not opens and not is_short):
            marked.append(line)
        else:
            marked.append(f"- {line}")
    return marked


def _sums_up(lines: Sequence[str], place: int, *, opens: bool) -> bool:
    """Whether "Spells (7)" heads the lines under it, and is not itself a card with 7 copies."""
    promised = PROMISED_COUNT.search(lines[place])
    if not promised or SEPARATOR.search(lines[place]) or _COLON.search(lines[place]):
        return False
    after = next(filter(None, lines[place + 1 : place + 4]), "")
    if not PROMISED_COUNT.search(after):
        return bool(after) and (opens or is_item(after))
    under: list[str] = []
    for line in lines[place + 1 : place + 200] if opens else ():
        if not line and under:
            break
        under += [line] if line else []
    counts = [int(found[1]) for line in under if (found := PROMISED_COUNT.search(line))]
    return len(counts) > 1 and sum(counts) == int(promised[1])
