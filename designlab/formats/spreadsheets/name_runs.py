"""Several cards to a line: "Fog, Sun, Rain" under a heading, or "3 Fog, 2 Sun"."""

import re

from msgspec.structs import replace

from designlab.formats.spreadsheets.list_counts import BRACKETED, COPIES, LEADING_COUNT
from designlab.formats.spreadsheets.lists import read_list
from designlab.formats.spreadsheets.sheets import Worksheet

_NOTICE = "Names with commas between them were read as separate cards."
_HEADING = re.compile(r"[#* ]*([^\W\d_][^,;:|\t.?!—]{0,40}?)[*: ]*")
_LED = re.compile(r"([^,:\t]{1,44}):\** (.+)")
_NAME = re.compile(r"(?=.*[^\W\d])[^,;:|\t.?!—=\"]{1,40}")


def read_name_runs(text: str) -> Worksheet | None:
    """None unless there is nothing but such lines, and a heading above each that has no counts."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    names: list[str] = []
    marked, heading = [], ""
    for line in lines:
        if found := _HEADING.fullmatch(line):
            heading = found[1]
            marked.append(f"# {heading}")
            continue
        if (led := _LED.fullmatch(line)) and (found := _HEADING.fullmatch(led[1])):
            heading, line = found[1], led[2]
            marked.append(f"# {heading}")
        run = re.split(r", (?:and )?|、", line)
        if len(run) < 2 or not all(map(_NAME.fullmatch, run)):
            return None
        # "Flying, Haste" and "draw one, then discard" under a name are that card's text.
        are_names = (len(run) > 2 or bool(names)) and not any(name[0].islower() for name in run)
        if not (all(map(_is_counted, run)) or (are_names and (heading or len(lines) == 1))):
            return None
        marked += [f"- {name}" for name in run]
        names += [re.sub(r"[\d\W]", "", name) for name in run]
        heading = ""
    # What comes again under another heading is a keyword or a cost.
    if not names or heading or len(set(names)) < len(names):
        return None
    sheet = read_list("\n".join(marked))
    return replace(sheet, notices=(_NOTICE, *sheet.notices))


def _is_counted(name: str) -> bool:
    uncounted, counts = re.subn(
        f"{COPIES.pattern}|^{LEADING_COUNT.pattern}|{BRACKETED.pattern}", "", name
    )
    return bool(counts) and not uncounted[:1].islower()
