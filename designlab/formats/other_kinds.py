"""Files that a reader does not read, known by name so that none is taken for plain text."""

import re
from collections.abc import Collection
from pathlib import PurePath

OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"
PDF_START = b"%PDF"

_STARTS = {
    PDF_START: "a PDF",
    OLD_OFFICE_START: "an old Office file, or one locked with a password",
    b"{\\rtf": "a Rich Text file",
    b"%!PS": "a PostScript file",
    b"\x1f\x8b": "a compressed file",
    b"Rar!\x1a": "a RAR archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"SQLite format 3": "an SQLite database",
    b"\x06\x06\xed\xf5": "an InDesign document",
}
_PARTS = {
    "Index/Document.iwa": "a Pages, Numbers or Keynote document",
    "META-INF/container.xml": "an EPUB book",
    "designmap.xml": "an InDesign document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "word/document.xml": "a Word document",
    "xl/workbook.bin": "a binary Excel workbook (.xlsb)",
    "xl/workbook.xml": "an Excel workbook",
}
_SIGNS = {
    "LaTeX": r"^[ \t]*\\(documentclass\b|begin\{(document|tabularx?|longtable)\}"
    r"|((sub)*section|chapter)\*?\{|(usepackage|input|include|title)\{|begin\{(itemize|enumerate))",
    "Typst markup": r'^#(set \w+\(|import "|let [\w-]+ ?[=(]|show[: ])',
    "a nanDECK script": r"^LINK ?= ?\S+\.(csv|xlsx?|txt)\b|^CARDSIZE ?= ?\d",
    "a shortcut to a Google document, without its text": r'\A\s*\{[^{}]*"doc_id"',
    "a Scribus document": r"<SCRIBUSUTF8",
    "an SVG drawing": r"\A\s*(<[?!][^<>]*>\s*)*<svg\b",
    "a flat OpenDocument file": r"\A\s*(<[?!][^<>]*>\s*)*<office:document\b",
    "TOML or INI": r"^\[\[?[\w. -]+\]\]?\n[a-z_]+ ?= ?\S+.*\n[a-z_]+ ?=",
    "a program’s source code": r"^(export (const|default) |module\.exports\b|return \{$"
    r"|(const |var |let |local )?[\w.]+ ?= ?[\[{]$|require ['\"]\w|<\?php)",
    "XML": r"\A\s*<\?xml\b(?![\s\S]*<html\b)",
}
_SUFFIXES = {
    ".tex": "LaTeX",
    ".typ": "Typst markup",
    ".rst": "reStructuredText",
    ".adoc": "AsciiDoc",
    ".asciidoc": "AsciiDoc",
    ".org": "an Org file",
    ".textile": "Textile markup",
    ".wiki": "wiki markup",
    ".json": "JSON",
    ".yaml": "YAML",
    ".yml": "YAML",
    ".toml": "TOML",
    ".csv": "a table",
    ".tsv": "a table",
}
_FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_SEARCHED_CHARACTERS = 20_000


def kind_by_start(data: bytes) -> str:
    """As it follows "This is", or else empty."""
    if data[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1"):
        return "a picture"
    return next((kind for start, kind in _STARTS.items() if data.startswith(start)), "")


def kind_of_archive(names: Collection[str]) -> str:
    return next((kind for part, kind in _PARTS.items() if part in names), "a zip of other files")


def kind_of_text(text: str, filename: str = "") -> str:
    """Markdown can quote any other markup, so what is fenced does not count."""
    suffix = PurePath(filename).suffix.lower()
    if suffix in (".md", ".markdown"):
        return ""
    top = _FENCED.sub("", text[:_SEARCHED_CHARACTERS])
    shown = (kind for kind, sign in _SIGNS.items() if re.search(sign, top, re.MULTILINE))
    return next(shown, _SUFFIXES.get(suffix, ""))
