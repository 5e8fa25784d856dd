import datetime

import pytest

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.spreadsheets import read_pasted, read_workbook
from tests.formats.workbooks import archive, ods, xlsx


def cells(workbook):
    return [list(row.cells) for row in workbook.sheets[0].rows]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a;b\n1,5;2,5\n3,5;x", [["a", "b"], ["1,5", "2,5"], ["3,5", "x"]]),
        ("sep=;\na;b,c\n1;2,3", [["a", "b,c"], ["1", "2,3"]]),
        ("My deck\n\na,b\n1,2\n3,4", [["My deck", ""], ["a", "b"], ["1", "2"], ["3", "4"]]),
        ('a, "b, c"\n1, 2', [["a", "b, c"], ["1", "2"]]),
        ("Name\nFog - Dark\nSun x2", [["Name"], ["Fog - Dark"], ["Sun x2"]]),
        ("a|b\n1|2", [["a", "b"], ["1", "2"]]),
        ("Name\nOdile, Keeper\nFog", [["Name"], ["Odile, Keeper"], ["Fog"]]),
        ('Name\n"Odile, Keeper"\nFog', [["Name"], ["Odile, Keeper"], ["Fog"]]),
        ('a,b\n"Run!" she said,2', [["a", "b"], ['"Run!" she said', "2"]]),
        ('a\tb\n"Serfs up!"\t"x\ny"', [["a", "b"], ['"Serfs up!"', "x\ny"]]),
        ('"a"\t"b"\n"Fog"\t2', [["a", "b"], ["Fog", "2"]]),
        ('a\tb\n"x, y"\t"""Hi"""', [["a", "b"], ["x, y", '"Hi"']]),
        ('a,b\nFog,"Pick:\n1. Go\n2. Stay"', [["a", "b"], ["Fog", "Pick:\n1. Go\n2. Stay"]]),
        ("Name,Qty\n- Fog,2\n- Sun,1", [["Name", "Qty"], ["- Fog", "2"], ["- Sun", "1"]]),
    ],
)
def test_text_is_split_where_its_author_meant(text, expected):
    assert cells(read_pasted(text)) == expected


def test_an_unclosed_quotation_mark_swallows_nothing():
    workbook = read_pasted('a,b\nFog,"open\nSun,2\n')
    assert cells(workbook)[2] == ["Sun", "2"]
    assert "never closed in row 2" in workbook.sheets[0].notices[0]


def test_a_list_keeps_continued_lines_and_reads_copies():
    workbook = read_pasted(
        "## Spells (9 cards)\n1. **Zap** (x2): Deal 1 - or 2.\nThen draw.\n   - or not\n"
        "2.\tFog, thick — Hide.\n\nItems\n3x Rope"
    )
    assert cells(workbook)[1:] == [
        ["Zap", "2", "Deal 1 - or 2.\nThen draw.\n- or not", "Spells"],
        ["Fog, thick", "1", "Hide.", "Spells"],
        ["Rope", "3", "", "Items"],
    ]
    assert workbook.sheets[0].notices == ("The heading “Spells” says 9 cards but has 3.",)


def test_excel_cells_that_are_merged_hidden_or_uncalculated_are_pointed_out():
    def adjust(workbook):
        workbook["Cards"].merge_cells("A2:A3")
        workbook["Cards"].row_dimensions[3].hidden = True

    workbook = read_workbook(xlsx(adjust, Cards=[["a", "b"], ["Spell", "=1+1"], [None, "Fog"]]))
    assert cells(workbook) == [["a", "b"], ["Spell", ""], ["Spell", "Fog"]]
    hidden, formula, merged = workbook.sheets[0].notices
    assert ("row 3" in hidden, "B2" in formula, "A2" in merged) == (True, True, True)


def test_a_date_shown_without_its_year_still_gives_it():
    def adjust(workbook):
        workbook["Log"]["A1"].number_format = "d-mmm"

    (row,) = read_workbook(xlsx(adjust, Log=[[datetime.date(2020, 8, 3)]])).sheets[0].rows
    assert (row.cells, row.dates) == (("3-Aug",), {0: "2020-08-03"})


def test_garbling_is_repaired_in_workbooks_too():
    workbook = read_workbook(xlsx(Cards=[["CafÃ©"]]))
    assert cells(workbook) == [["Café"]]
    assert "Garbled" in workbook.notices[0]


def test_ods_repeats_are_expanded_only_where_they_hold_something():
    workbook = read_workbook(
        ods(
            '<t:table-row t:number-rows-repeated="2"><t:table-cell/>'
            '<t:table-cell t:number-columns-repeated="2" o:value="0.25"><x:p>25%</x:p>'
            '</t:table-cell><t:table-cell><x:p>a<x:s x:c="2"/><x:span>b</x:span></x:p><x:p>c</x:p>'
            "<o:annotation><x:p>comment</x:p></o:annotation></t:table-cell>"
            '<t:table-cell t:number-columns-repeated="16000"/></t:table-row>'
            '<t:table-row t:number-rows-repeated="1048000"><t:table-cell/></t:table-row>'
        )
    )
    assert cells(workbook) == [["", "25%", "25%", "a  b\nc"]] * 2


def test_ods_sheets_are_read_in_turn_and_hidden_ones_marked():
    row = "<t:table-row><t:table-cell><x:p>{}</x:p></t:table-cell></t:table-row>"
    hidden = (
        '<s:style s:name="h"><s:table-properties t:display="false"/></s:style>'
        f'<t:table t:name="Old" t:style-name="h">{row.format("a")}</t:table>'
    )
    sheets = read_workbook(ods(row.format("b"), before=hidden)).sheets
    assert [(s.name, s.hidden, s.rows[0].cells) for s in sheets] == [
        ("Old", True, ("a",)),
        ("Cards", False, ("b",)),
    ]


ENDLESS_ROW = (
    '<t:table-row t:number-rows-repeated="999999999"><t:table-cell o:value="1"/></t:table-row>'
)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b" \n,,\n", "every cell is empty"),
        (lambda: b"%PDF-1.7", "PDF"),
        (lambda: b"\xd0\xcf\x11\xe0", "old Word file, a damaged"),
        (lambda: b"<!DOCTYPE html><p>Sign in", "web page"),
        (lambda: xlsx(Cards=[["a"]])[:900], "damaged"),
        (lambda: archive({"xl/workbook.xml": "<"}), "damaged"),
        (lambda: archive({"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "damaged"),
        (lambda: archive({"word/document.xml": ""}), "a Word document"),
        (lambda: b"a," * 201, "200 columns"),
        (lambda: b"a" + b"\n" * 300_000 + b"b", "20,000 rows"),
        (lambda: ods(ENDLESS_ROW), "20,000 rows"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_reason(make, message):
    with pytest.raises(Refusal, match=message):
        read_workbook(make())


def test_a_workbook_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(Refusal, match="1 MB once unpacked"):
        read_workbook(archive({"content.xml": " " * (limits.MEGABYTE + 1)}))
