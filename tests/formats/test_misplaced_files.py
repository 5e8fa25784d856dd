"""A file that is given to another importer than its own, and rules that mark headings oddly."""

import re
from pathlib import Path

import pytest

from designlab.errors import Refusal
from designlab.formats.feedback import read_feedback
from designlab.formats.rules import read_rules
from designlab.formats.spreadsheets import read_workbook

FILES = Path(__file__).parent / "files"


@pytest.mark.parametrize("read", [read_workbook, read_feedback])
@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("rules-exported.pdf", "a PDF"),
        ("rules-writer.odt", "an OpenDocument text"),
        ("on-its-side.heic", "a picture"),
    ],
)
def test_what_is_no_table_is_refused_by_name(read, name, kind):
    with pytest.raises(Refusal, match=f"This is {kind}"):
        read((FILES / name).read_bytes())


def test_feedback_is_read_from_an_old_workbook():
    feedback = read_feedback((FILES / "cards-old-excel.xls").read_bytes())
    assert [review.name for review in feedback.reviews] == ["Rope", "Lamp"]


def test_a_chapter_of_latex_is_refused_without_its_preamble():
    with pytest.raises(Refusal, match="LaTeX"):
        read_rules(rb"\chapter{Setup} Deal \textbf{five}.")


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        ("Setup:\nDeal five.\nTurns:\nPlay a card.", ["Setup", "Turns"]),
        ("== Setup ==\nDeal five.\n--- Turns ---\nPlay a card.", ["Setup", "Turns"]),
        ("1. Setup\n\nDeal five.\n\n2. Turns\n\nPlay a card.", ["1. Setup", "2. Turns"]),
        ("On your turn, do this.\n\n1. Draw\n\n2. Play\n\n3. Discard\n\nThen pass.", []),
    ],
)
def test_plain_text_gets_its_headings(text, headings):
    markdown = read_rules(text.encode()).markdown.replace("\\", "")
    assert re.findall(r"(?m)^## (.*)", markdown) == headings
