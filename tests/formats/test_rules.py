import html

import pytest

from designlab import limits
from designlab.designs.rules.markdown import render_markdown
from designlab.errors import Refusal
from designlab.formats.rules import read_pasted_html, read_rules
from tests.formats.docx import PICTURE, document, paragraph, table


def pasted(source):
    return read_pasted_html(source).markdown.strip()


def test_a_word_document_keeps_headings_lists_tables_and_pictures():
    read = read_rules(
        document(
            paragraph("Setup", "Heading2"),
            paragraph("Shuffle", level=0),
            paragraph("Twice", level=1),
            paragraph("Deal", level=0),
            table(["Players", "Cards"], ["2", "7 | 8"]),
            PICTURE,
            picture=b"png",
        )
    )
    assert read.markdown == (
        "## Setup\n\n1. Shuffle\n   - Twice\n2. Deal\n\n"
        "| Players | Cards |\n| --- | --- |\n| 2 | 7 \\| 8 |\n\n![](document-picture-1)\n"
    )
    assert (read.pictures, read.notices) == ({"document-picture-1": b"png"}, ())


def test_bold_lines_are_headings_in_a_document_without_any():
    read = read_rules(document(paragraph("Setup", bold=True), paragraph("Go on.", bold=True)))
    assert read.markdown == "## Setup\n\n**Go on.**\n"
    assert "taken as headings" in read.notices[0]


def test_tracked_changes_are_accepted_with_a_notice():
    read = read_rules(
        document(
            '<w:p><w:del w:id="1"><w:r><w:delText>Five</w:delText></w:r></w:del>'
            '<w:ins w:id="2"><w:r><w:t>Six</w:t></w:r></w:ins></w:p>'
        )
    )
    assert read.markdown == "Six\n"
    assert "Tracked changes" in read.notices[0]


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"%PDF-1.7", "PDF is damaged"),
        (b"{\\rtf1 hello}", "Rich Text"),
        (b"\xd0\xcf\x11\xe0abc", "old Office file, or one locked"),
        (document(paragraph("Hello"))[:80], "damaged"),
        (document("<w:p>"), "damaged"),
        (document(), "no text"),
        (b" \n", "no text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "a picture"),
        (b"word " * 200_001, "1 MB"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_refused_with_advice(data, advice):
    with pytest.raises(Refusal, match=advice):
        read_rules(data, "rules.docx")


def test_a_document_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1_000_000)
    with pytest.raises(Refusal, match="at most 1 MB"):
        read_rules(document(paragraph("Hello"), picture=bytes(1_000_001)))


def test_markdown_stays_as_it_was_written():
    text = '<div class="title">\nTides\n</div>\n\n# Setup\n\n* Deal  5 <Gold> cards\n'
    assert read_rules(text.replace("\n", "\r\n").encode("utf-16"), "a.md").markdown == text


def test_front_matter_and_raw_html_in_markdown_are_converted():
    text = (
        "---\ntitle: Tides\nlayout: page\n---\n\n<h2>Setup</h2>\n\n"
        'See <a href="https://a.example">the map</a>, not `<img src=x>`.\n'
    )
    read = read_rules(text.encode(), "a.md")
    assert read.markdown == (
        "# Tides\n\n## Setup\n\nSee [the map](https://a.example), not `<img src=x>`.\n"
    )
    assert len(read.notices) == 2


def test_plain_text_keeps_its_headings_lists_and_tables():
    text = (
        "SETUP\nDeal 2*3*4 cards.\n    Then wait.\n\nYour turn\n\n1) Draw\n\t• one\n2) Play\n\n"
        "Players\tCards\n2\t7\n"
    )
    assert read_rules(text.encode(), "a.txt").markdown == (
        "## SETUP\n\nDeal 2\\*3\\*4 cards.\n\nThen wait.\n\n## Your turn\n\n"
        "1. Draw\n    - one\n2. Play\n\n| Players | Cards |\n| --- | --- |\n| 2 | 7 |\n"
    )


def test_wrapped_lines_of_plain_text_are_one_paragraph():
    first = "Shuffle all of the cards together and deal them one at a time to"
    assert read_rules(f"{first}\neach player.".encode()).markdown == f"{first} each player.\n"


def test_a_paste_from_google_docs_keeps_its_structure():
    assert pasted(
        '<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1">'
        '<h2><span style="font-weight:400">Turn</span></h2><ul><li><p>'
        '<span style="font-weight:700">Dr</span><span style="font-weight:700">aw </span>'
        '<span style="font-style:italic">one</span></p></li><ul><li><p>or two</li></ul></ul></b>'
    ) == ("## Turn\n\n- **Draw** *one*\n  - or two")


def test_a_paste_from_word_keeps_its_lists():
    item = (
        "<p class=MsoListParagraph style='mso-list:l0 level{} lfo1'><![if !supportLists]>"
        "<span><span style='mso-list:Ignore'>{}<span>&nbsp; </span></span></span><![endif]>"
        "{}<o:p></o:p></p>\n"
    )
    items = item.format(1, "3.", "Draw") + item.format(2, "o", "one") + item.format(1, "4.", "Play")
    assert pasted(f"<style>p {{margin:0}}</style>{items}") == "3. Draw\n   - one\n4. Play"


def test_merged_cells_leave_the_other_cells_in_their_columns():
    read = read_pasted_html(
        "<table><tr><td colspan=2>Who<td>Cards<tr><td rowspan=2>A<td>x<td>1<tr><td>y<td>2</table>"
    )
    assert read.markdown.splitlines()[2:] == ["| A | x | 1 |", "|  | y | 2 |"]
    assert "Merged" in read.notices[0]


@pytest.mark.parametrize(
    "text",
    ["2*3*4", "# of cards", "- 3 points", "<b>x</b>", "a_b _c_", "[x](y)", "&amp; `z`", "a\\*b"],
)
def test_pasted_punctuation_reads_the_same_afterwards(text):
    markup = f"<p>{html.escape(text)}</p>"
    assert render_markdown(pasted(markup)).strip() == markup


def test_bold_that_markdown_cannot_mark_is_still_bold():
    assert "<b>注意：</b>抽牌" in render_markdown(pasted("<p><b>注意：</b>抽牌</p>"))


def test_pasted_pictures_are_named_and_reported():
    read = read_pasted_html('<p>See <img src="file:///C:/a.png" alt="map"></p>')
    assert read.markdown == "See [Picture: map]\n"
    assert "Picture button" in read.notices[0]


@pytest.mark.parametrize(("name", "mark"), [("a.md", "##\xa0"), ("a.txt", "")])
def test_split_accents_and_no_break_spaces_read_as_ordinary_text(name, mark):
    text = f"{mark}Cafe\u0301\n\n1.\xa0Draw\n2.\xa0Play\n"
    assert read_rules(text.encode(), name).markdown == "## Café\n\n1. Draw\n2. Play\n"


def test_a_forum_post_keeps_its_headings_lists_and_icons():
    read = read_rules(
        b"[size=18][b]Setup[/b][/size]\nTake [i]two[/i] [wood] if 1 < 2.\nThen:\n"
        b"[list=1]\n[*]Shuffle\n[*]Deal\n[/list]\n[url=https://example.org]More[/url]"
    )
    assert read.markdown.split("\n\n") == [
        "## Setup",
        "Take *two* [wood] if 1 < 2.",
        "Then:",
        "1. Shuffle\n2. Deal",
        "[More](https://example.org)\n",
    ]
    assert "BBCode" in read.notices[0]
    assert read_rules(b"# Icons\n\n[b]x[/b]").markdown == "# Icons\n\n[b]x[/b]\n"
