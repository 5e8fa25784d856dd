"""JSON, YAML, .xls, ODT, PDF and HEIC are read, and what is not read is named."""

import io
import zipfile
from pathlib import Path

import pytest
import typst
from PIL import Image

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.cards import read_cards
from designlab.formats.pictures import clean_picture, is_picture
from designlab.formats.rules import read_rules
from designlab.formats.spreadsheets import read_workbook

FILES = Path(__file__).parent / "files"
GOLEM_AND_TOLL = [("Moss Golem", 3), ("River Toll", 2)]


def file(name):
    return (FILES / name).read_bytes()


def cells(data):
    data = data.encode() if isinstance(data, str) else data
    return [[row.cells for row in sheet.rows] for sheet in read_workbook(data).sheets]


def zipped(**parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cards-list.json", GOLEM_AND_TOLL),
        ("cards-list.yaml", GOLEM_AND_TOLL),
        ("cards-old-excel.xls", [("Rope", 3), ("Lamp", 2)]),
    ],
)
def test_a_list_of_cards_is_read(name, expected):
    reading = read_cards(read_workbook(file(name)))
    assert [(card.name, card.quantity) for card in reading.cards] == expected
    assert not reading.questions


@pytest.mark.parametrize(
    "text",
    [
        '[{"name": "Fog", "qty": 3}, {"name": "Toll", "qty": 2}]',
        '{"deck": {"cards": [{"name": "Fog", "qty": 3}, {"name": "Toll", "qty": 2}]}}',
        '{"Fog": {"qty": 3}, "Toll": {"qty": 2}}',
        '[["name", "qty"], ["Fog", 3], ["Toll", 2]]',
        "- name: Fog\n  qty: 3\n- name: Toll\n  qty: 2",
        "# Tides\ncards:\n-   name: Fog\n    qty: 3\n\n-   name: Toll\n    qty: 2 # for now\n",
        "cards:\n  -\n    name: Fog\n    qty: 3\n  -\n    name: Toll\n    qty: 2",
        "Fog:\n  qty: 3\nToll:\n  qty: 2",
        "- Fog:\n    qty: 3\n- Toll:\n    qty: 2",
        "- {name: Fog, qty: 3}\n- {name: Toll, qty: 2}",
        "---\nname: Fog\nqty: 3\n---\nname: Toll\nqty: 2",
        "- &fog\n  name: Fog\n  qty: 3\n- name: Toll\n  qty: 2\n  <<: *fog",
    ],
)
def test_every_usual_layout_of_records_gives_the_same_table(text):
    assert cells(text) == [[("name", "qty"), ("Fog", "3"), ("Toll", "2")]]


def test_values_stay_as_written_and_inner_ones_get_columns():
    text = (
        "- name: No\n  id: 007\n  v: 3.10\n  cost: {wood: 1, ore: 2}\n  tags: [a, b]\n- name: 1:30"
    )
    assert cells(text) == [
        [
            ("name", "id", "v", "cost wood", "cost ore", "tags"),
            ("No", "007", "3.10", "1", "2", "a, b"),
            ("1:30", "", "", "", "", ""),
        ]
    ]
    assert cells('[{"v": 3.10, "on": true, "x": null, "t": "a"}]')[0][1] == (
        "3.10",
        "TRUE",
        "",
        "a",
    )


def test_a_repeated_name_is_not_lost():
    assert cells('{"Fog": 3, "Fog": 1}')[0][1:] == [("Fog", "3"), ("Fog", "1")]


def test_each_list_is_a_sheet_and_the_rest_is_named():
    text = '{"title": "T", "spells": [{"name": "Fog", "a": 1}], "items": [{"name": "Oar", "b": 2}]}'
    spells, items = read_workbook(text.encode()).sheets
    assert (spells.name, items.name) == ("spells", "items")
    assert spells.notices == ("What is in no list was left out: “title”.",)


def test_pasted_notes_that_happen_to_be_yaml_stay_a_list():
    text = "Spells:\n  - Fog: Hide a card\n  - Spark: Draw 1\nItems:\n  - Rope: Climb"
    assert [card.name for card in read_cards(read_workbook(text.encode())).cards] == [
        "Fog",
        "Spark",
        "Rope",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'[{"name": "Fog"},\n{"name": }]', "JSON has a mistake in line 2"),
        (b'{"name": "Fog", "text": "Hide"}', "no list of records"),
        (b"- name: Fog\n  text: a: b\n", "YAML has a mistake in line 2"),
        (b"[" * 50_000, "nested too deeply"),
        (b"\\begin{tabular}{ll}\nFog & 3 \\\\\n\\end{tabular}", "This is LaTeX"),
        (b'<?xml version="1.0"?>\n<cards/>', "This is XML"),
        (zipped(**{"Index/Document.iwa": ""}), "Numbers"),
        (zipped(**{"xl/workbook.bin": ""}), r"\.xlsb"),
        (file("cards-old-excel.xls")[:700], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_table_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_workbook(data)


def test_yaml_that_repeats_itself_without_end_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_CELLS", 10_000)
    levels = [f"  f{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    with pytest.raises(Refusal, match="at most"):
        read_workbook("\n".join(["- name: Fog", "  f0: &a0 x", *levels]).encode())


def test_an_old_workbook_reads_as_it_is_displayed():
    cards, sums = read_workbook(file("displayed.xls")).sheets
    assert [row.cells for row in cards.rows[1:]] == [
        ("Tool", "Żuraw", "007", "3.10", "25%", "2024-02-03", "1:30", "TRUE"),
        ("Tool", "Lamp", "12", "", "", "", "", ""),
    ]
    assert (sums.hidden, cards.notices[0]) == (
        True,
        "Hidden or filtered rows were read too: row 3.",
    )


@pytest.mark.parametrize("name", ["rules-writer.odt", "rules-exported.pdf"])
def test_a_document_keeps_its_sections(name):
    assert read_rules(file(name), name).markdown == (
        "# Setup\n\nDeal five cards to each player.\n\n# Turns\n\nDraw a card, then play one.\n"
    )


def test_an_odt_keeps_lists_tables_emphasis_and_pictures():
    from odfdo import Document, Frame, Header, List, Paragraph, Style, Table

    document = Document("text")
    document.body.clear()
    document.insert_style(Style("text", name="strong", bold=True), automatic=True)
    words = Paragraph("Deal {{hand_size}} face-up cards <b>now</b>.")
    words.set_span("strong", regex="face-up")
    words.insert_annotation(after="Deal", body="A private remark", creator="Ann")
    Image.new("RGB", (4, 4)).save(picture := io.BytesIO(), "PNG")
    framed = Paragraph("")
    framed.append(Frame.image_frame(document.add_file(io.BytesIO(picture.getvalue()))))
    table = Table("Costs")
    table.set_values([["Card", "Cost"], ["Fog", "2"]])
    document.body.extend([Header(2, "Setup"), words, List(["Oar", "Rope"]), table, framed])
    document.save(data := io.BytesIO())
    read = read_rules(data.getvalue())
    ((address, kept),) = read.pictures.items()
    assert read.markdown == (
        "## Setup\n\nDeal {{hand_size}} **face-up** cards \\<b>now\\</b>.\n\n- Oar\n- Rope\n\n"
        f"| Card | Cost |\n| --- | --- |\n| Fog | 2 |\n\n![image]({address})\n"
    )
    assert (kept, read.notices) == (picture.getvalue(), ("Comments were left out.",))


def test_a_pdf_is_read_across_columns_and_pages_without_its_running_heads():
    words = " ".join(f"word{number}" for number in range(260))
    source = (
        '#set page("a6", columns: 2, header: [Tides rulebook], numbering: "1")\n'
        f"= Setup\n{words}.\n\nShort one.\n"
        "== Pieces\n- A ferry with a name too long for a line\n- Oars"
    )
    assert read_rules(typst.compile(source.encode())).markdown == (
        f"# Setup\n\n{words}.\n\nShort one.\n\n## Pieces\n\n"
        "- A ferry with a name too long for a line\n- Oars\n"
    )


def test_lines_ending_in_a_colon_head_sections_only_where_nothing_else_does():
    markdown = read_rules(file("rules-colon-headings.txt")).markdown
    headings = [line for line in markdown.splitlines() if line.startswith("#")]
    assert headings == ["## Setup", "## Turns", "## End of the game"]
    text = b"SETUP\n\nYou need:\n- Oars\n\nTURNS\n\nChoose one:\n- Row\n- Rest\n"
    assert read_rules(text).markdown.count("## ") == 2


def blank_pdf():
    Image.new("RGB", (9, 9)).save(data := io.BytesIO(), "PDF")
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (file("rules-latex.tex"), "rules.txt", "This is LaTeX"),
        (b"Deal \\emph{five}.", "setup.tex", "This is LaTeX"),
        (b'#set page("a5")\n= Setup', "", "Typst"),
        (b"Setup\n=====\n\n.. note:: Deal.", "rules.rst", "reStructuredText"),
        (b'{"doc_id": "1a", "email": ""}', "Rules.gdoc", "shortcut to a Google document"),
        (b"{\\rtf1 Deal}", "", "Rich Text"),
        (zipped(**{"META-INF/container.xml": ""}), "", "EPUB"),
        (zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet"), "", "spreadsheet"),
        (zipped(mimetype="application/vnd.oasis.opendocument.text"), "", "damaged"),
        (blank_pdf(), "", "it is a scan"),
        (b"%PDF-1.7\n", "", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_as_rules_is_refused_by_name(data, name, cause):
    with pytest.raises(Refusal, match=cause):
        read_rules(data, name)


def test_markdown_may_quote_latex():
    text = "# Odds\n\n```\n\\begin{tabular}{l}\n```\n"
    assert read_rules(text.encode()).markdown == text


def test_a_heic_photo_is_stood_upright_without_its_place():
    data = file("on-its-side.heic")
    picture = clean_picture(data, "IMG_1.HEIC")
    image = Image.open(io.BytesIO(picture.data))
    assert (picture.extension, image.size, dict(image.getexif())) == ("jpg", (64, 96), {})
    red, _, blue = image.getpixel((32, 10))
    assert red > 200 > 50 > blue
    assert is_picture(data, "no suffix")
    with pytest.raises(Refusal, match="not a picture"):
        clean_picture(data[:-40], "cut.heic")
