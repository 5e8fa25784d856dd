import pytest

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.spreadsheets import read_workbook
from designlab.formats.text import ENCODINGS, clean_text, decode_text, pasted_as_file

AS_EXCEL_SAVES = [
    ("cp1251", "Название;Количество", "Дракон;2", "Зелье лечения;3", "Ёж №1;1"),
    ("cp1250", "Nazwa;Ilość", "Łucznik;2", "Miecz świetlny;3", "Żółw;1"),
    ("cp932", "名前,枚数", "ドラゴン,2", "回復の薬①,3", "ソード～表,1"),
    ("gb18030", "名称,数量", "火球,2", "治疗药水,3", "骑士,1"),
    ("cp950", "名稱,數量", "火球術,2", "治療藥水,3", "許願2～4人,1"),
    ("cp949", "이름,수량", "드래곤,2", "회복 물약,3", "기사,1"),
    ("cp1252", "Nom;Quantité", "Cœur d’or;2", "Épée à 5 €;3", "Señor;1"),
]


@pytest.mark.parametrize("count", [2, 4, 400])
@pytest.mark.parametrize("saved", AS_EXCEL_SAVES, ids=lambda saved: saved[0])
def test_a_csv_is_read_as_excel_saves_it_and_its_encoding_named(saved, count):
    encoding, header, *rows = saved
    lines = [header, *rows * count][:count]
    workbook = read_workbook("".join(f"{line}\r\n" for line in lines).encode(encoding))
    assert [list(row.cells) for row in workbook.sheets[0].rows] == [
        line.replace(";", ",").split(",") for line in lines
    ]
    (notice,) = workbook.notices
    assert ENCODINGS[encoding] in notice


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("text", ["", "a", "é", "Café 灯", "1+AGE- ~{<:Ky~}"])
def test_utf_8_is_read_without_a_notice(encoding, text):
    assert decode_text(f"{text}\r\nnext\rlast".encode(encoding)) == (f"{text}\nnext\nlast", ())


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_wide_unicode_is_read_and_named(encoding):
    assert decode_text("Café 灯 cards\r\nnext\rlast".encode(encoding)) == (
        "Café 灯 cards\nnext\nlast",
        (f"The file was read as {encoding.upper()}.",),
    )


def test_an_accent_at_the_end_of_a_long_file_counts():
    assert decode_text(b"Draw a card.\n" * 20_000 + "Café".encode()).text.endswith("Café")


def test_a_web_page_that_says_latin_1_is_read_as_browsers_do():
    page = '<html><meta charset="iso-8859-1">Señor’s'
    assert decode_text(page.encode("cp1252")).text == page


def test_a_paste_is_text_whatever_it_holds():
    assert decode_text(pasted_as_file("é\x01\x02")) == ("é\x01\x02", ())


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_bytes_can_be_read_in_a_chosen_encoding(encoding):
    assert decode_text(b"Name " + bytes(range(128, 256)), encoding).text.startswith("Name ")


def test_windows_1252_beside_utf_8_is_read_once_it_is_chosen():
    data = "Señor ".encode("cp1252") + "Cœur d’or".encode()
    assert decode_text(data, "cp1252").text == "Señor Cœur d’or"
    assert decode_text(data, "utf-8") == (
        "Se\ufffdor Cœur d’or",
        ("Some characters could not be read, and are shown as \ufffd.",),
    )


@pytest.mark.parametrize(
    ("garbled", "meant"),
    [
        ("Bakerโ€™s โ€” 1โ€“2 🟠 — it’s", "Baker’s — 1–2 🟠 — it’s"),
        ("โ€œmindโ€ and", "“mind” and"),
        ("a\nโธป\nbย\xa0c", "a\n⸻\nb\xa0c"),
        ("Cafรฉ", "Café"),
        ("โคมลอย โ€” จั่ว", "โคมลอย — จั่ว"),
        ("â€œWaitâ€¦â€ 灯 CafÃ©", "“Wait…” 灯 Café"),
        ("‚ÄúHi‚Äù РџСЂРёРІРµС‚ CafÃƒÂ©", "“Hi” Привет Café"),
        ("CafÃ©: le Â ou le Ê", "Café: le Â ou le Ê"),
        ("CafÃ© À€", "Café À€"),
        ("CafÃ© â€” â€œhiâ€\x9d", "Café — “hi”"),
        ("🔥 Привет 灯籠".encode().decode("latin-1"), "🔥 Привет 灯籠"),
    ],
)
def test_garbled_runs_are_repaired_with_a_notice(garbled, meant):
    text, notices = clean_text(garbled)
    assert text == meant
    assert notices[0].startswith("Garbled characters were repaired")


@pytest.mark.parametrize(
    "text",
    [
        *("โคมลอย จั่วการ์ด 1 ใบ", "โคก ยก รถ “อาหาร”", "«\xa0café\xa0» „Fuß“ “PÅ” IRMÃ… É”"),
        *("Ã 2", "le Â ou le Ê", "2×½ 3×£5 Ø\xa05 √π ≈∞", "CZĘŚĆ MŮŽE Ні…"),
    ],
)
def test_real_text_that_spells_utf_8_by_chance_is_left_alone(text):
    assert clean_text(text) == (text, ())


def test_a_picture_is_refused():
    with pytest.raises(Refusal, match="does not hold text"):
        decode_text(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")


def test_an_oversized_file_is_refused():
    with pytest.raises(Refusal, match="25 MB"):
        decode_text(b"a" * (limits.UPLOAD_BYTES + 1))
