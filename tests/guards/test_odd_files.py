"""Small files that describe a vast amount, or that a careless reader would labour over."""

import io
import re
import struct
import zipfile
from contextlib import suppress

import pytest
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from designlab.designs.content import Content
from designlab.designs.diff import diff_content
from designlab.designs.rules.markdown import render_markdown
from designlab.designs.rules.rulebook import prepare_reading
from designlab.designs.rules.sections import with_rules
from designlab.errors import Refusal
from designlab.formats.cards import read_cards
from designlab.formats.feedback import read_feedback
from designlab.formats.plays import read_plays
from designlab.formats.rules import read_pasted_html, read_rules
from designlab.formats.spreadsheets import read_workbook
from tests.formats.docx import PICTURE, document, paragraph
from tests.formats.workbooks import archive, ods, xlsx
from tests.guards.caps import capped

REPEATED = [
    *("[", "![", "[a](", "[]", "[a][", "[[a]", "*a ", "**a", "`a``", "<", "<a ", "<!--", "{{"),
    *("> ", "- ", " ", "\n", "a", "1", "|", '"', "_", "?", "(", "1.", "\t", "Ã", "-", "a-", "1 "),
]
RAGGED_TABLE = "|a" * 200 + "\n" + "|-" * 200 + "\n" + "x\n" * 300 + "\n"


def diff_and_show(rules):
    before = with_rules(Content(), "# Play\n\nDraw one.")
    after = with_rules(before, rules)
    assert diff_content(before, after).rules
    return "".join(section.html for section in prepare_reading(after).sections)


def test_rules_of_60_000_brackets_are_diffed_and_shown_whole():
    with capped(seconds=3):
        assert diff_and_show("[" * 60_000).count("[") == 60_000


def test_links_may_still_hold_brackets_and_pictures():
    html = render_markdown("[[a] ![b [c]](/b.png)](http://a.test/x_(y)) [d][e]\n\n[e]: /e")
    assert re.findall('(?:href|src)="(.*?)"', html) == ["http://a.test/x_(y)", "/b.png", "/e"]


def test_text_nested_too_deeply_to_format_is_still_shown():
    html = render_markdown("> " * 200 + "Deep\n\nAfter")
    assert "Deep" in html
    assert "<p>After</p>" in html


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [RAGGED_TABLE * 600, "|a" * 200_000 + "\n" + "|-" * 200_000, "- a\n" * 240_000],
    ids=len,
)
def test_a_megabyte_of_tiny_pieces_is_shown_to_its_end(rules):
    with capped(seconds=30):
        assert "Last words" in diff_and_show(rules + "\n\nLast words")


@pytest.mark.slow
@pytest.mark.parametrize("piece", REPEATED)
@pytest.mark.parametrize("start", ["x\n\n", "Name,Date,Players,Scores,Was it fun?\nx,", "1. Why? "])
def test_no_reader_labours_over_one_thing_repeated(start, piece):
    text = start + piece * (19_000 // len(piece)) + "y"
    for read in (
        diff_and_show,
        read_pasted_html,
        lambda text: read_rules(text.encode(), "a.md"),
        lambda text: read_rules(text.encode(), "a.txt"),
        lambda text: read_cards(read_workbook(text.encode())),
        lambda text: read_plays(text.encode()),
        lambda text: read_feedback(text.encode()),
    ):
        with capped(seconds=1.5), suppress(Refusal):
            read(text)


def sheet_of(rows, after="", shared=""):
    """An Excel workbook with this XML for its rows."""
    packed = zipfile.ZipFile(io.BytesIO(xlsx(Cards=[[1]])))
    members = {name: packed.read(name).decode() for name in packed.namelist()}
    name = "xl/worksheets/sheet1.xml"
    start = members[name].partition("<sheetData>")[0]
    members[name] = f"{start}<sheetData>{rows}</sheetData>{after}</worksheet>"
    members["xl/sharedStrings.xml"] = f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>{shared}</t></si></sst>'
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    return archive({name: text.replace("</Types>", listed) for name, text in members.items()})


def numbered(cells, count):
    return "".join(f'<row r="{n}">{cells.format(n)}</row>' for n in range(1, count + 1))


def repeated_cell(text, columns, rows):
    cell = f'<t:table-cell t:number-columns-repeated="{columns}"><x:p>{text}</x:p></t:table-cell>'
    return f'<t:table-row t:number-rows-repeated="{rows}">{cell}</t:table-row>'


def zeros(name, megabytes, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as packed, packed.open(name, "w") as member:
        for _ in range(megabytes):
            member.write(bytes(1_000_000))
    return file.getvalue()


def understated(data):
    place = data.rindex(b"PK\x01\x02") + 24
    return data[:place] + struct.pack("<I", 100) + data[place + 4 :]


ENTITIES = (
    '<!DOCTYPE a [<!ENTITY a0 "ha">'
    + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10))
    + "]><plays>&a10;</plays>"
)
ONE = '<c r="A{}"><v>1</v></c>'
MERGE = '<mergeCell ref="A1:A20000"/>'
BOMBS = {
    "understated document": (
        read_rules,
        lambda: understated(zeros("word/document.xml", 500)),
        "damaged",
    ),
    "bzip2": (read_feedback, lambda: zeros("a.csv", 30, zipfile.ZIP_BZIP2), "ordinary zip"),
    "zipped answers": (read_feedback, lambda: zeros("a.csv", 150), "25 MB"),
    "document of tags": (read_rules, lambda: document("<w:p/>" * 4_000_000), "500,000 tags"),
    "document of words": (read_rules, lambda: document(paragraph("a " * 9_000_000)), "1 MB"),
    "one picture often": (
        read_rules,
        lambda: document(PICTURE * 400, picture=bytes(20_000_000)),
        "200 MB",
    ),
    "Word entities": (
        read_rules,
        lambda: archive({"word/document.xml": ENTITIES}),
        "damaged",
    ),
    "page of tags": (read_rules, lambda: b"<html>" + b"<p>" * 8_000_000, "100,000 tags"),
    "page of words": (read_rules, lambda: b"<html>" + b"a " * 12_000_000, "1 MB"),
    "deep page": (read_rules, lambda: b"<html>" + b"<div>" * 90_000, "nested"),
    "unclosed emphasis": (
        read_rules,
        lambda: b"<html>" + b"".join(b"<p><b id=%d>x" % n for n in range(20_000)),
        "nested|intricate",
    ),
    "spanning cells": (
        read_rules,
        lambda: b"<html><table><tr>" + b"<td colspan=99>x" * 900 + b"<tr><td>" * 20_000,
        "table cells",
    ),
    "ragged text table": (
        read_rules,
        lambda: b"a\t" * 100_000 + b"\n" + b"a\tb\n" * 100_000,
        "1 MB",
    ),
    "far row": (read_workbook, lambda: sheet_of('<row r="2000000000"/>'), "cells"),
    "far column": (read_workbook, lambda: sheet_of(numbered('<c r="XFD{}"/>', 50_000)), "cells"),
    "shared text": (
        read_workbook,
        lambda: sheet_of(numbered('<c t="s"><v>0</v></c>' * 20, 5_000), shared="é " * 500_000),
        "characters",
    ),
    "merges": (
        read_workbook,
        lambda: sheet_of(numbered(ONE, 20_000), f"<mergeCells>{MERGE * 9_000}</mergeCells>"),
        "cells",
    ),
    "repeated text": (read_workbook, lambda: ods(repeated_cell("é" * 9_999, 200, 9_999)), "charac"),
    "repeated rows": (read_workbook, lambda: ods(repeated_cell("a", 1, 10**12)), "20,000 rows"),
    "workbook's entities": (read_workbook, lambda: archive({"content.xml": ENTITIES}), "damaged"),
    "play log's entities": (read_plays, ENTITIES.encode, "BoardGameGeek|XML"),
    "deep JSON": (read_plays, lambda: b'{"a":' * 100_000, "BG Stats|JSON"),
    "play log of tags": (read_plays, lambda: b"<plays>" + b"<play/>" * 3_000_000, "500,000 tags"),
    "empty plays": (
        read_plays,
        lambda: b'{"plays":[' + b"{}," * 8_000_000 + b"{}]}",
        "20,000 plays",
    ),
    "many lines": (read_feedback, lambda: b"1. Why?" + b"\na" * 12_000_000, "lines"),
    "empty records": (read_workbook, lambda: b"[" + b"{}," * 8_000_000, "objects and lists"),
    "short lines": (read_workbook, lambda: b"a\n" * 12_000_000, "20,000 rows"),
    "commas": (read_workbook, lambda: b"a," * 12_000_000, "200 columns"),
    "empty cells": (
        read_workbook,
        lambda: b"a,b\n" + (b"," * 1_000 + b"\n") * 24_000 + b"a",
        "cells",
    ),
    "many reviews": (read_feedback, lambda: b"1. Was it fun?\nYes\n" * 200_000, "10,000 resp"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", BOMBS)
def test_a_file_that_stands_for_too_much_is_refused_by_name(name):
    read, make, limit = BOMBS[name]
    data = make()
    with capped(), pytest.raises(Refusal, match=limit):
        read(data)
