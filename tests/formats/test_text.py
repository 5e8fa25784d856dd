import pytest

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.text import clean_text, decode_text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_is_read_without_a_notice(encoding):
    assert decode_text("Café 灯 cards\r\nnext\rlast".encode(encoding)) == (
        "Café 灯 cards\nnext\nlast",
        (),
    )


def test_windows_1252_is_read_with_a_notice_even_beside_utf_8():
    text, notices = decode_text("Cœur d’or ".encode("cp1252") + "灯".encode())
    assert text == "Cœur d’or 灯"
    assert "Windows-1252" in notices[0]


@pytest.mark.parametrize(
    ("garbled", "meant"),
    [
        ("Bakerโ€™s โ€” 1โ€“2 🟠 — it’s", "Baker’s — 1–2 🟠 — it’s"),
        ("โ€œmindโ€ and", "“mind” and"),
        ("a\nโธป\nbย\xa0c", "a\n⸻\nb\xa0c"),
        ("Cafรฉ", "Café"),
        ("โคมลอย โ€” จั่ว", "โคมลอย — จั่ว"),
        ("CafÃ© â€” â€œhiâ€\x9d", "Café — “hi”"),
        ("🔥 Привет 灯籠".encode().decode("latin-1"), "🔥 Привет 灯籠"),
    ],
)
def test_garbled_runs_are_repaired_with_a_notice(garbled, meant):
    text, notices = clean_text(garbled)
    assert text == meant
    assert notices[0].startswith("Garbled characters were repaired")


@pytest.mark.parametrize(
    "text", ["โคมลอย จั่วการ์ด 1 ใบ", "โคก ยก รถ “อาหาร”", "«\xa0café\xa0» „Fuß“ “PÅ” IRMÃ… É”"]
)
def test_real_text_that_spells_utf_8_by_chance_is_left_alone(text):
    assert clean_text(text) == (text, ())


def test_a_picture_is_refused():
    with pytest.raises(Refusal, match="does not hold text"):
        decode_text(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")


def test_an_oversized_file_is_refused():
    with pytest.raises(Refusal, match="25 MB"):
        decode_text(b"a" * (limits.UPLOAD_BYTES + 1))
