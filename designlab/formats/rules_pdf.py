"""A PDF's text as HTML. It records only where letters stand, so its structure is inferred."""

import html
import io
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple, TypeVar

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTContainer, LTItem, LTPage, LTTextBox, LTTextLine
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from designlab import limits
from designlab.errors import Refusal

NOTICE = (
    "A PDF keeps no headings or paragraphs, so they were worked out from its type sizes and "
    "spacing. Pictures are left out, and tables arrive as lines of text. Read it through, or "
    "import the document that it was made from."
)
_BULLET = re.compile(r"[•◦▪▫‣●○■·\uf0b7\uf0a7]\s*|[-–*]\s+")
_NUMBERED = re.compile(r"\d{1,3}[.)]\s")
_BOLD_FONT = re.compile(r"bold|black|heavy", re.IGNORECASE)
# How pdfminer writes a letter whose font does not say which it is.
_UNKNOWN_LETTER = re.compile(r"\(cid:\d+\)")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\0": ""})
_UNSPACED = re.compile(r"[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]")
_LONGEST_HEADING = 80
# The share of a page's height, at its top and bottom, where running heads and numbers stand.
_MARGIN = 0.09

Part = TypeVar("Part")

# It warns of every oddity that it reads past.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


class _PrintedLine(NamedTuple):
    text: str
    size: float
    is_bold: bool
    page: int
    is_in_margin: bool
    # The first of a block that stands apart from the others.
    is_first: bool
    # The room to its right, in its block, in units of its own letters.
    room: float


def read_pdf(data: bytes) -> tuple[str, tuple[str, ...]]:
    try:
        pages = list(islice(PDFPage.get_pages(io.BytesIO(data)), limits.PDF_PAGES + 1))
        if len(pages) > limits.PDF_PAGES:
            raise Refusal(f"A PDF can have at most {limits.PDF_PAGES} pages.")
        device = PDFPageAggregator(PDFResourceManager())
        lines: list[_PrintedLine] = []
        for page in pages:
            PDFPageInterpreter(device.rsrcmgr, device).process_page(page)
            lines += _lines(device.get_result())
    except Refusal:
        raise
    except PDFEncryptionError as error:
        raise Refusal("This PDF is locked with a password. Save it without one.") from error
    except Exception as error:  # A broken PDF fails wherever the broken part is used.
        raise Refusal("This PDF is damaged or incomplete. Save it again.") from error
    letters = "".join(line.text for line in lines)
    if letters.count("\ufffd") >= len(letters) / 3:
        raise Refusal(
            "This PDF has no text that can be read: it is a scan, or its letters are drawings. "
            "Import the document that it was made from."
        )
    lost = ("Some characters could not be read, and are shown as \ufffd.",) * ("\ufffd" in letters)
    return _html(_without_running_heads(lines)), (NOTICE, *lost)


def _all(kind: type[Part], item: LTItem) -> Iterator[Part]:
    if isinstance(item, kind):
        yield item
    elif isinstance(item, LTContainer):
        for inner in item:
            yield from _all(kind, inner)


def _lines(page: LTPage) -> Iterator[_PrintedLine]:
    """In the order of drawing, which follows the text better than positions do across columns."""
    drawn = {letter: place for place, letter in enumerate(_all(LTChar, page))}
    page.analyze(LAParams(all_texts=True, boxes_flow=None))
    for box in sorted(_all(LTTextBox, page), key=lambda box: drawn[next(_all(LTChar, box))]):
        for place, line in enumerate(one for one in box if isinstance(one, LTTextLine)):
            letters = [one for one in line if isinstance(one, LTChar) and one.get_text().strip()]
            if not letters:
                continue
            text = _UNKNOWN_LETTER.sub("\ufffd", line.get_text().translate(_LIGATURES))
            # One drawn hyphen can stand for both kinds. Within a line, it is no soft one.
            text = re.sub(r"\xad(?=\S)", "-", text)
            size = Counter(round(letter.size * 2) / 2 for letter in letters).most_common(1)[0][0]
            yield _PrintedLine(
                " ".join(text.split()),
                size,
                is_bold=all(_BOLD_FONT.search(letter.fontname) for letter in letters),
                page=page.pageid,
                is_in_margin=not _MARGIN < (line.y0 + line.y1) / 2 / page.height < 1 - _MARGIN,
                is_first=place == 0,
                room=(box.x1 - line.x1) * len(text) / (line.width or 1),
            )


def _without_running_heads(lines: list[_PrintedLine]) -> list[_PrintedLine]:
    def wording(line: _PrintedLine) -> str:
        return re.sub(r"\d+", "", line.text)

    in_margins = {(wording(line), line.size, line.page) for line in lines if line.is_in_margin}
    pages_with = Counter((words, size) for words, size, _ in in_margins)
    least = max(2, lines[-1].page / 3)
    return [
        line
        for line in lines
        if not line.is_in_margin or (wording(line) and pages_with[wording(line), line.size] < least)
    ]


def _html(lines: list[_PrintedLine]) -> str:
    sizes = Counter[float]()
    for line in lines:
        sizes[line.size] += len(line.text)
    usual = max(sizes, key=sizes.__getitem__, default=0)
    larger = sorted((size for size in sizes if size > usual * 1.1), reverse=True)

    def tagged(first: _PrintedLine, text: str) -> tuple[str, str]:
        if len(text) <= _LONGEST_HEADING and any(map(str.isalpha, text)):
            if first.size in larger:
                return f"h{min(larger.index(first.size) + 1, 6)}", text
            if first.is_bold and not text.endswith((".", "!")):
                return f"h{min(len(larger) + 1, 6)}", text
        bullet = _BULLET.match(text)
        return ("li", text[bullet.end() :]) if bullet else ("p", text)

    blocks = (tagged(*paragraph) for paragraph in _paragraphs(lines))
    parts = []
    for tag, alike in groupby(blocks, key=lambda block: block[0]):
        inner = "".join(f"<{tag}>{html.escape(text)}</{tag}>" for _, text in alike)
        parts.append(f"<ul>{inner}</ul>" if tag == "li" else inner)
    return "".join(parts)


def _paragraphs(lines: Iterable[_PrintedLine]) -> list[tuple[_PrintedLine, str]]:
    found: list[tuple[_PrintedLine, str]] = []
    above = None
    for line in lines:
        if above and _runs_on(above, line):
            first, text = found[-1]
            found[-1] = first, _joined(text, line.text)
        else:
            found.append((line, line.text))
        above = line
    return found


def _runs_on(above: _PrintedLine, line: _PrintedLine) -> bool:
    if _BULLET.fullmatch(above.text):
        return True
    if above.size != line.size or _BULLET.match(line.text) or _NUMBERED.match(line.text):
        return False
    # A sentence may carry on in the next column, or on the next page.
    if line.text[0].islower() and not above.text.endswith((".", "!", "?", ":")):
        return True
    next_word_fitted = above.room > len(line.text.split()[0][:20]) + 3
    return not (line.is_first or next_word_fitted or above.is_bold != line.is_bold)


def _joined(text: str, more: str) -> str:
    if text.endswith("\xad"):
        return text[:-1] + more
    # A hyphen stays, since nothing tells "face-up" from a word that was broken to fit.
    is_stuck = re.search(r"\w-$", text) or (_UNSPACED.match(text[-1]) and _UNSPACED.match(more))
    return text + more if is_stuck else f"{text} {more}"
