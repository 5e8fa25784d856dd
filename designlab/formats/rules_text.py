"""Plain text as Markdown, and Markdown written for other tools as ours."""

import re
from itertools import groupby, pairwise

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.markdown_parser import markdown_parser
from designlab.formats.rules_html import escape, html_to_markdown
from designlab.formats.rules_size import RULES_TOO_LONG

_MARKDOWN_SIGNS = re.compile(
    r"^#{1,6} \S|^\S.*\n(===+|---+) *$|^\|? *:?--+:? *\||\*\*\w[^*\n]*\*\*", re.MULTILINE
)
_FRONT_MATTER = re.compile(r"---\n((?:[\w-]+:.*\n|[ \t]+\S.*\n)+)---\n")
_STRUCTURE_TAG = re.compile(r"<(table|h[1-6]|ul|ol|img|a|hr|style|script)[\s>/]", re.IGNORECASE)
_INLINE_HTML = re.compile(r"(?<!`)(`+)[^`]+\1|(<img\s[^<>]*>|<a\s[^<>]*>[^<]*</a>)", re.IGNORECASE)
_PICTURE = re.compile(r"!\[[^\[\]\n]*+\]\((?![0-9a-f]{32}\.)")
_ITEM = re.compile(r"([ \t]*)(?:[•◦▪▫‣●○■·\uf0b7][ \t]*|[-*+–][ \t]+|(\d{1,4})[.)][ \t]+)(\S.*)")
_MARK_AND_NO_BREAK_SPACE = re.compile(r"^( *(?:#+|[-*+]|\d+[.)]))\xa0", re.MULTILINE)
_FRAMED = re.compile(r"([=~-])\1+ ?(\w.{0,50}?) ?\1{2,}")
_LONGEST_HEADING = 50
# Text wrapped by hand or by a mail program has no line much longer than this.
_WRAPPED = range(55, 101)

Reading = tuple[str, tuple[str, ...]]


def looks_like_markdown(text: str) -> bool:
    return bool(_MARKDOWN_SIGNS.search(text))


def tidy_markdown(text: str) -> Reading:
    """Markdown stays as it was written, except for what the reading view could not show."""
    notices = []
    text = _MARK_AND_NO_BREAK_SPACE.sub(r"\1 ", text)
    if front := _FRONT_MATTER.match(text):
        title = re.search(r"^title: *(.+)", front[1], re.MULTILINE)
        heading = "# " + title[1].strip("\"' ") + "\n" if title else ""
        text = heading + text[front.end() :]
        notices.append("The settings between --- lines at the top were left out, but for a title.")
    if _STRUCTURE_TAG.search(text):
        text, more = _without_raw_html(text)
        notices += more
    if _PICTURE.search(text):
        notices.append(
            "Pictures kept in other files or sites are not shown. "
            "Add them with the editor's Picture button."
        )
    return text, tuple(notices)


def _without_raw_html(text: str) -> Reading:
    lines = text.split("\n")
    notices: list[str] = []

    def converted(html: str) -> str:
        markdown, more = html_to_markdown(html, set(), guess_headings=False)
        notices.extend(["Raw HTML was turned into Markdown.", *more])
        return markdown

    for token in reversed(markdown_parser("commonmark").disable("inline").parse(text)):
        if not token.map or not _STRUCTURE_TAG.search(token.content):
            continue
        where = slice(*token.map)
        if token.type == "html_block" and token.level == 0:
            lines[where] = [converted(token.content)]
        elif token.type in ("inline", "html_block"):
            lines[where] = [
                _INLINE_HTML.sub(lambda m: converted(m[2]) if m[2] else m[0], line)
                for line in lines[where]
            ]
    return "\n".join(lines), tuple(dict.fromkeys(notices))


def text_to_markdown(text: str) -> Reading:
    text = text.replace("\f", "\n").replace("\xa0", " ")
    lines = [line.rstrip() for line in text.strip("\n").split("\n")]
    wrapped = max(map(len, lines)) in _WRAPPED
    groups = [list(group) for filled, group in groupby(_spaced(lines), key=bool) if filled]
    blocks, headings = [], 0
    labels = _labels_of_sections(groups) | _numbered_sections(groups)
    for number, group in enumerate(groups, 1):
        if framed := _FRAMED.fullmatch(group[0].strip()):
            group[0] = framed[2]
        if framed or number in labels or _is_heading(group, is_last=number == len(groups)):
            blocks.append(f"## {escape(group.pop(0).strip().rstrip(':：'))}")
            headings += 1
        blocks += _blocks(group, wrapped)
    notices = ("Plain text has no headings, so short lines that look like them were made so.",)
    return "\n\n".join(blocks), notices if headings else ()


def _spaced(lines: list[str]) -> list[str]:
    """With an empty line before "== Setup ==" and, in a text that has none, before "Setup:"."""
    spaced, is_dense = [], all(lines)
    for line in lines:
        opens = _FRAMED.fullmatch(line.strip()) or (is_dense and _is_label([line]))
        spaced += ["", line] if opens else [line]
    return spaced


def _numbered_sections(groups: list[list[str]]) -> set[int]:
    """ "1. Setup" and "2. Turns", each alone above its paragraphs, are no list."""
    found = {
        number
        for number, (group, below) in enumerate(pairwise(groups), 1)
        if len(group) == 1 and re.fullmatch(r"\d\d?[.)] +[^\W\d][^.,;:!]{1,40}", group[0])
        if len(group[0].split()) <= 6 and _kind(below[0]) == "text"
    }
    return found if len(found) > 1 else set()


def _is_heading(group: list[str], is_last: bool) -> bool:
    line = group[0].strip()
    if len(line) > _LONGEST_HEADING or "\t" in line or not any(map(str.isalpha, line)):
        return False
    if line.endswith(tuple(".,;!。、！")) or (is_last and len(group) == 1):
        return False
    if _ITEM.fullmatch(line):
        return line[0].isdigit() and line.isupper() and not _ITEM.fullmatch(group[-1])
    if line.isupper():
        return True
    short = len(line.split()) <= 5 and ":" not in line and not line[0].islower()
    return short and (len(group) == 1 or len(group[1]) > len(line) * 2 or _kind(group[1]) != "text")


def _labels_of_sections(groups: list[list[str]]) -> set[int]:
    """A line such as "You need:" leads into a list, unless such lines mark the sections."""
    labels = {number for number, group in enumerate(groups, 1) if _is_label(group)}
    others = sum(_is_heading(group, is_last=False) for group in groups[1:-1])
    return labels if len(labels) > max(1, 2 * others) else set()


def _is_label(group: list[str]) -> bool:
    line = group[0].strip()
    is_short = len(line) <= _LONGEST_HEADING and len(line.split()) <= 5
    return (
        is_short and line.endswith((":", "：")) and not line[0].islower() and _kind(line) == "text"
    )


def _kind(line: str) -> str:
    return "item" if _ITEM.fullmatch(line) else "row" if "\t" in line.strip() else "text"


def _blocks(lines: list[str], wrapped: bool) -> list[str]:
    if wrapped:
        lines = _unwrapped(lines)
    blocks = []
    for kind, group in groupby(lines, key=_kind):
        alike = list(group)
        if kind == "item":
            blocks.append(_list(alike))
        elif kind == "row" and len(alike) > 1:
            blocks.append(_table(alike))
        else:
            blocks += (re.sub(r"^(?=[#>])", r"\\", escape(line.strip())) for line in alike)
    return blocks


def _unwrapped(lines: list[str]) -> list[str]:
    joined: list[str] = []
    for previous, line in zip(["", *lines], lines, strict=False):
        runs_on = len(previous) >= _WRAPPED.start - 10 and _kind(previous) != "row"
        if runs_on and _kind(line) == "text":
            joined[-1] += f" {line.strip()}"
        else:
            joined.append(line)
    return joined


def _list(lines: list[str]) -> str:
    items = [item for line in lines if (item := _ITEM.fullmatch(line))]
    indents: list[int] = []
    written = []
    for item in items:
        indent = len(item[1].expandtabs(4))
        indents = [*(outer for outer in indents if outer < indent), indent]
        marker = f"{item[2]}." if item[2] else "-"
        written.append(f"{'    ' * (len(indents) - 1)}{marker} {escape(item[3])}")
    return "\n".join(written)


def _table(lines: list[str]) -> str:
    rows = [[escape(cell).replace("|", r"\|") for cell in line.split("\t")] for line in lines]
    width = max(map(len, rows))
    if width * len(rows) > limits.RULES_BYTES:
        raise Refusal(RULES_TOO_LONG)
    rows.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows)
