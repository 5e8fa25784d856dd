"""Rulebooks from outside, as Markdown: documents, PDFs, web pages, Markdown and plain text."""

import re
import unicodedata
from pathlib import PurePath
from typing import NamedTuple

from designlab.errors import Refusal
from designlab.formats.archives import DAMAGE, ZIP_START, open_archive
from designlab.formats.other_kinds import PDF_START, kind_by_start, kind_of_archive, kind_of_text
from designlab.formats.rules_size import check_document_markup, check_rules_size
from designlab.formats.text import check_upload_size, clean_text, decode_text

_DAMAGED = "This document is damaged. Open it in a word processor and save it again."
_WEB_PAGE = re.compile(r"\s*<(!doctype html|html|\?xml)\b", re.IGNORECASE)


class ReadRules(NamedTuple):
    markdown: str
    notices: tuple[str, ...]
    # A document's pictures, by the stand-in address that the Markdown gives each.
    pictures: dict[str, bytes]


def read_rules(data: bytes, filename: str = "", encoding: str = "") -> ReadRules:
    """The content decides how a file is read; its name only tells the kinds of text apart."""
    # The libraries for documents are slow to import, so they are kept off start-up.
    from designlab.formats.rules_bbcode import bbcode_to_html, looks_like_bbcode
    from designlab.formats.rules_text import looks_like_markdown, text_to_markdown, tidy_markdown

    check_upload_size(data)
    if data.startswith((ZIP_START, PDF_START)):
        html, notices, pictures = _read_document(data)
        return _checked(*_from_html(html, notices, set(pictures)), pictures)
    if kind := kind_by_start(data):
        raise _not_read(kind)
    text, notices = decode_text(data, encoding)
    if kind := kind_of_text(text, filename):
        raise _not_read(kind)
    suffix = PurePath(filename).suffix.lower()
    if suffix in (".html", ".htm") or _WEB_PAGE.match(text):
        return _checked(*_from_html(text, notices, set()), {})
    check_rules_size(text)
    is_named_markdown = suffix in (".md", ".markdown")
    if not is_named_markdown and looks_like_bbcode(text):
        notices += ("The forum markup (BBCode) was turned into Markdown.",)
        return _checked(*_from_html(bbcode_to_html(text), notices, set()), {})
    is_markdown = is_named_markdown or looks_like_markdown(text)
    markdown, more = tidy_markdown(text) if is_markdown else text_to_markdown(text)
    return _checked(markdown, notices + more, {})


def _read_document(data: bytes) -> tuple[str, tuple[str, ...], dict[str, bytes]]:
    if data.startswith(PDF_START):
        from designlab.formats.rules_pdf import read_pdf

        return *read_pdf(data), {}
    try:
        archive = open_archive(data, "A document")
        check_document_markup(archive)
        names = archive.namelist()
        media_type = archive.read("mimetype") if "mimetype" in names else b""
    except DAMAGE as error:
        raise Refusal(_DAMAGED) from error
    if body := next((name for name in names if name.startswith("word/document")), None):
        from designlab.formats.rules_docx import read_docx

        return read_docx(data, archive.read(body))
    if b"opendocument.text" in media_type:
        from designlab.formats.rules_odt import read_odt

        return read_odt(data)
    is_other_office = b"opendocument" in media_type
    raise _not_read("a spreadsheet or slides" if is_other_office else kind_of_archive(names))


def _not_read(kind: str) -> Refusal:
    return Refusal(
        f"This is {kind}, which Designlab cannot read as rules. Save or export it as Word (.docx), "
        "ODT, PDF, HTML, Markdown or plain text, and import that."
    )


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
