"""HTML as Markdown that is pleasant to edit."""

import re
from typing import Any, cast

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.rules_office import tidy_office_html
from designlab.formats.rules_size import check_rules_size

_LONGEST_HEADING = 60
_DEEPEST = 200
_SCRIPT = re.compile(r"<script\b.*?(?:</script\s*>|\Z)", re.DOTALL | re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*+>")
# Only what Markdown would misread is escaped, so "2 * 3" and "{{hand_size}}" stay as typed.
_MISREAD = re.compile(
    r"[`]|\\(?=[^\w\s]|_|$)|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|~(?=~)|\](?=[(:])"
    r"|<(?=[A-Za-z/!])|&(?=#?\w+;)"
)
_MISREAD_AT_START = re.compile(
    r"^(\s*)(?:(\d{1,9})(?=[.)](?:\s|$))|(?=#+(?:\s|$)|[-+](?:\s|$)|>|[-=]+\s*$))", re.MULTILINE
)


def escape(text: str) -> str:
    return _MISREAD.sub(r"\\\g<0>", text)


def html_to_markdown(
    html: str, pictures: set[str], *, guess_headings: bool
) -> tuple[str, tuple[str, ...]]:
    """The Markdown and its notices. Only pictures whose address is in `pictures` are kept."""
    html = _SCRIPT.sub("", html)
    _check_tags(html.count("<"))
    # Spaces and styles are most of some pages, so only far too many words are refused unread.
    check_rules_size(_TAG.sub("", html)[::3])
    try:
        soup = _Page(f"<div>{html}</div>", "html5lib")
        tidy_office_html(soup)
        notices = [*_drop_pictures(soup, pictures), *_square_tables(soup)]
        if guess_headings:
            notices += _guess_headings(soup)
        markdown = _Converter(heading_style="atx", bullets="-").convert_soup(soup)
    except RecursionError:
        raise Refusal("This text is nested too deeply to read. Use plain text instead.") from None
    return markdown.replace("\xa0", " "), tuple(notices)


def _check_tags(count: int) -> None:
    if count > limits.HTML_TAGS:
        raise Refusal(
            f"This text is too intricate: the limit is {limits.HTML_TAGS:,} tags and table cells. "
            "Use plain text instead."
        )


class _Page(BeautifulSoup):
    """The parser reopens unclosed tags, so a few can become millions, and it slows with depth."""

    _tags_made = 0

    def new_tag(self, *arguments: Any, **options: Any) -> Tag:
        self._tags_made += 1
        _check_tags(self._tags_made)
        if len(cast(Any, self.builder).underlying_builder.openElements) > _DEEPEST:
            raise RecursionError
        return super().new_tag(*arguments, **options)


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        return escape(text).replace("|", r"\|") if "table" in parent_tags else escape(text)

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        text = text.strip()
        if "_inline" in parent_tags:
            return f"{text}<br>" if text and el.find_next_sibling() else text
        return f"\n\n{_MISREAD_AT_START.sub(_escaped_start, text)}\n\n" if text else ""

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "<br>" if "table" in parent_tags else " " if "_inline" in parent_tags else "  \n"

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        words = " ".join(re.sub(r"[][|\\]", " ", str(el.get("alt", ""))).split())
        return f"![{words}]({el['src']})"

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        lines = text.strip().split("\n")
        lines.insert(1, "|" + " --- |" * len(el.select("tr:first-child > td")))
        return "\n\n" + "\n".join(lines) + "\n\n"

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"|{text}\n"

    def convert_strong(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return _emphasised(el, text, parent_tags, "**", "b")

    def convert_em(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return _emphasised(el, text, parent_tags, "*", "i")

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"<{el.name}>{text}</{el.name}>" if text.strip() else text

    convert_sub = convert_sup


def _escaped_start(found: re.Match[str]) -> str:
    # A number typed by hand at the start of a paragraph is meant as a list, and may become one.
    return found[0] if found[2] else f"{found[1]}\\"


def _emphasised(el: Tag, text: str, parent_tags: set[str], mark: str, tag: str) -> str:
    words = text.strip()
    if not words or parent_tags & {"_noformat", el.name, "h1", "h2", "h3", "h4", "h5", "h6"}:
        return text
    before, after = text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]
    # Markdown does not see the marks in "**Note:**text", which is how all CJK text is written.
    stuck = (not words[0].isalnum() and not before and _letter(el.previous_sibling, -1)) or (
        not words[-1].isalnum() and not after and _letter(el.next_sibling, 0)
    )
    marked = f"<{tag}>{words}</{tag}>" if stuck else f"{mark}{words}{mark}"
    return f"{before}{marked}{after}"


def _letter(node: Any, index: int) -> bool:
    text = node.get_text() if node else ""
    return bool(text) and text[index].isalnum()


def _drop_pictures(soup: BeautifulSoup, kept: set[str]) -> list[str]:
    dropped = [image for image in soup.select("img") if image.get("src") not in kept]
    for image in dropped:
        image.replace_with(f"[Picture: {image['alt']}]" if image.get("alt") else "[Picture]")
    if not dropped:
        return []
    return ["Pictures could not come along. Add them with the editor's Picture button."]


def _square_tables(soup: BeautifulSoup) -> list[str]:
    """Markdown tables are plain grids, so merged cells are split and inner tables flattened."""
    for part in soup.select("td :is(table, tr, td, th, li), th :is(table, tr, td, th, li)"):
        part.name = "p"
    for part in soup.select("table :is(ul, ol, p > thead, p > tbody)"):
        part.unwrap()
    merged = False
    for table in soup.select("table"):
        for caption in table.select("caption"):
            caption.name = "p"
            table.insert_before(caption)
        rows = [row.select("td, th") for row in table.select("tr")]
        grid = _grid([row for row in rows if row])
        merged |= any(cell is None for row in grid for cell in row)
        width = max(map(len, grid), default=0)
        _check_tags(len(grid) * width)
        table.clear()
        for cells in grid:
            line = soup.new_tag("tr")
            table.append(line)
            for cell in [*cells, *[None] * (width - len(cells))]:
                cell = cell or soup.new_tag("td")
                cell.name, cell.attrs = "td", {}
                line.append(cell)
        # A box drawn round some text is not a table.
        if len(grid) * width <= 1:
            for part in (*table.select("tr, td"), table):
                part.name = "div"
    return ["Merged table cells were split; their text is in the first."] if merged else []


def _grid(rows: list[list[Tag]]) -> list[list[Tag | None]]:
    grid: list[list[Tag | None]] = []
    covered_until: dict[int, int] = {}
    for number, cells in enumerate(rows):
        row: list[Tag | None] = []
        for cell in cells:
            while covered_until.get(len(row), 0) > number:
                row.append(None)
            for column in range(_span(cell, "colspan")):
                covered_until[len(row)] = number + _span(cell, "rowspan")
                row.append(None if column else cell)
        grid.append(row)
        _check_tags(len(grid) * len(row))
    return grid


def _span(cell: Tag, name: str) -> int:
    value = str(cell.get(name, ""))
    return max(int(value), 1) if re.fullmatch("[0-9]{1,2}", value) else 1


def _guess_headings(soup: BeautifulSoup) -> list[str]:
    if soup.select_one("h1, h2, h3, h4, h5, h6"):
        return []
    headings = [
        paragraph
        for paragraph in soup.select("p:not(li p, td p)")
        if (words := paragraph.get_text().strip())
        and len(words) <= _LONGEST_HEADING
        and not words.endswith((".", "!"))
        and words == "".join(bold.get_text() for bold in paragraph.select("strong")).strip()
    ]
    for paragraph in headings:
        paragraph.name = "h2"
    if not headings:
        return []
    return ["The document has no heading styles, so short lines in bold were taken as headings."]
