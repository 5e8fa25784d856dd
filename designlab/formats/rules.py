"""Rulebooks from outside, as Markdown: Word documents, web pages, Markdown and plain text."""

import re
import unicodedata
from pathlib import PurePath
from typing import NamedTuple

from designlab.errors import Refusal
from designlab.formats.archives import ZIP_START
from designlab.formats.rules_size import check_rules_size
from designlab.formats.text import check_upload_size, clean_text, decode_text

_UNREADABLE = {
    b"%PDF": "A PDF does not keep headings or paragraphs. Import the document that it was made "
    "from, or copy its text and paste it into the editor.",
    b"\xd0\xcf\x11\xe0": "This is an old or password-protected Word file. Save it as .docx, "
    "without a password, and import that.",
    b"{\\rtf": "This is a Rich Text file. Save it as .docx and import that.",
}
_WEB_PAGE = re.compile(r"\s*<(!doctype html|html|\?xml)\b", re.IGNORECASE)


class ReadRules(NamedTuple):
    markdown: str
    notices: tuple[str, ...]
    # A document's pictures, by the stand-in address that the Markdown gives each.
    pictures: dict[str, bytes]


def read_rules(data: bytes, filename: str = "", encoding: str = "") -> ReadRules:
    """The content decides how a file is read; its name only tells the kinds of text apart."""
    # The Word and HTML libraries are slow to import, so they are kept off start-up.
    from designlab.formats.rules_docx import read_docx
    from designlab.formats.rules_text import looks_like_markdown, text_to_markdown, tidy_markdown

    check_upload_size(data)
    for start, advice in _UNREADABLE.items():
        if data.startswith(start):
            raise Refusal(advice)
    if data.startswith(ZIP_START):
        html, notices, pictures = read_docx(data)
        return _checked(*_from_html(html, notices, set(pictures)), pictures)
    text, notices = decode_text(data, encoding)
    suffix = PurePath(filename).suffix.lower()
    if suffix in (".html", ".htm") or _WEB_PAGE.match(text):
        return _checked(*_from_html(text, notices, set()), {})
    is_markdown = suffix in (".md", ".markdown") or looks_like_markdown(text)
    check_rules_size(text)
    markdown, more = tidy_markdown(text) if is_markdown else text_to_markdown(text)
    return _checked(markdown, notices + more, {})


def read_pasted_html(html: str) -> ReadRules:
    """What a word processor or browser puts on the clipboard."""
    from designlab.formats.rules_html import html_to_markdown

    text, notices = clean_text(html)
    check_upload_size(text.encode())
    markdown, more = html_to_markdown(text, set(), guess_headings=False)
    return _checked(markdown, notices + more, {})


def _from_html(html: str, notices: tuple[str, ...], pictures: set[str]) -> tuple[str, tuple]:
    from designlab.formats.rules_html import html_to_markdown

    markdown, more = html_to_markdown(html, pictures, guess_headings=True)
    return markdown, notices + more


def _checked(markdown: str, notices: tuple[str, ...], pictures: dict[str, bytes]) -> ReadRules:
    if not markdown.strip():
        raise Refusal("There is no text in it to use as rules.")
    check_rules_size(markdown)
    # Macs store an accent apart from its letter, which would make equal words differ.
    markdown = unicodedata.normalize("NFC", markdown)
    return ReadRules(markdown.strip("\n").rstrip() + "\n", notices, pictures)
