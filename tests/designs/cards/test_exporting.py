import csv
import io

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from designlab.designs.cards.exporting import cards_as_csv, cards_as_xlsx
from designlab.designs.content import Card, CardList
from designlab.formats.cards import read_cards
from designlab.formats.spreadsheets import read_workbook

AWKWARD = [
    *("=1+1", "+1 Boots", "-0", "@x", "'=x", "'tis", "007", "1/2", "TRUE", "#N/A", "Total", "---"),
    *('"Hi"', 'a,"b";c\td', "1. one\n\n2. two", "灯 🧙‍♀️", "# note", "Name", "_x000D_", "a\x1bb"),
]
TEXT = st.sampled_from(AWKWARD) | st.text("ab1 ,;|\t\n\"'=+-.*#", max_size=6).map(str.strip)
ROWS = st.lists(st.tuples(TEXT.filter(bool), st.integers(0, 9), TEXT), min_size=1, max_size=5)


def card_list(rows, name="Cards"):
    cards = (Card("k", title, n, {"Qty": text, "=Text": text}) for title, n, text in rows)
    return CardList("k", name, ("Qty", "=Text"), tuple(cards))


@pytest.mark.parametrize("export", [cards_as_csv, lambda one: cards_as_xlsx([one])])
@given(ROWS)
@example([(text, 2, text) for text in AWKWARD])
@example([("Fog", 2, ""), ("Total", 2, "")])
@settings(max_examples=40, deadline=None, derandomize=True)
def test_an_export_reads_back_unchanged(export, rows):
    original = card_list(rows)
    reading = read_cards(read_workbook(export(original)))
    assert not reading.questions
    assert [(c.name, c.quantity, c.cells) for c in reading.cards] == [
        (c.name, c.quantity, c.cells) for c in original.cards
    ]


def test_no_exported_cell_is_a_formula():
    awkward = card_list([(text, 1, text) for text in AWKWARD])
    rows = csv.reader(io.StringIO(cards_as_csv(awkward).decode("utf-8-sig")))
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    sheet = openpyxl.load_workbook(io.BytesIO(cards_as_xlsx([awkward]))).active
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}


def test_every_list_gets_a_sheet_whatever_it_is_called():
    names = ["Notes", "A/B?", "A B", "x" * 40 + "1", "x" * 40 + "2"]
    workbook = read_workbook(cards_as_xlsx([card_list([("Fog", 1, "")], name) for name in names]))
    assert len(read_cards(workbook).lists) == 5
    assert max(len(sheet.name) for sheet in workbook.sheets) <= 31
