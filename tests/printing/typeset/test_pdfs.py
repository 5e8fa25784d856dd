import pytest

from designlab.designs.rules.markdown import PARSER
from designlab.errors import Refusal
from designlab.printing.typeset.cards import LAYOUTS, Paper, PrintedFace
from designlab.printing.typeset.pdfs import make_pdf
from designlab.printing.typeset.prose import from_markdown
from tests.pictures import picture_bytes
from tests.printed import deck_of, page_image, page_texts

MARKUP = '#panic("x") a*b $b$ <c> @d // e ] "f" \\'
SENTENCE = "Draw two cards, then discard one unless you hold a Lantern. "


def cards_pdf(*faces, paper=None, pictures=None, copies=1):
    return make_pdf(
        "Moths", paper or Paper(), pictures or {}, decks=[deck_of(*faces, copies=copies)]
    )


def rules_pdf(markdown, pictures=None):
    return make_pdf("Moths", Paper(), pictures or {}, text=from_markdown(PARSER.parse(markdown)))


def test_every_copy_is_printed_with_its_version():
    printed = cards_pdf(PrintedFace("Lantern", text="Glows"), copies=10)
    assert printed.pages == 2
    assert [(t.count("Glows"), t.count("1.0")) for t in page_texts(printed.data)] == [
        (9, 9),
        (1, 1),
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_shows_every_part_as_typed(layout):
    face = PrintedFace(
        "Moth", (("", "77"),), "Insect", MARKUP, "Dusty", (("Speed", "42"),), layout=layout
    )
    [text] = page_texts(cards_pdf(face).data)
    for part in ("Moth", "77", "Insect", *MARKUP.split(), "Dusty", "Speed", "42", "1.0"):
        assert part in text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_long_text_shrinks_and_only_what_cannot_fit_is_named(layout):
    printed = cards_pdf(
        PrintedFace("Wordy", text=SENTENCE * 12 + "Fin", layout=layout),
        PrintedFace("Endless", text=SENTENCE * 80, layout=layout),
        PrintedFace("Unbroken", text="W" * 150, layout=layout),
    )
    [notice] = printed.notices
    assert "on: Endless." in notice
    assert "Fin" in page_texts(printed.data)[0]


def test_a_card_with_a_character_that_no_font_has_is_named():
    printed = cards_pdf(
        PrintedFace("Işık", text="Взять ♠ ½ →"), PrintedFace("Rune", text="\U0010fffd")
    )
    [notice] = printed.notices
    assert "printed on: Rune." in notice


def test_low_ink_leaves_the_coloured_band_white():
    face = PrintedFace("", colour="#ff0000")
    assert page_image(cards_pdf(face).data).getpixel((40, 20)) == (255, 0, 0)
    low = cards_pdf(face, paper=Paper(low_ink=True))
    assert page_image(low.data).getpixel((40, 20)) == (255, 255, 255)


def test_art_is_drawn_and_a_lost_file_does_not_stop_the_print(tmp_path):
    (tmp_path / "a").write_bytes(picture_bytes(colour="blue"))
    pictures = {"a": tmp_path / "a", "b": tmp_path / "lost"}
    printed = cards_pdf(PrintedFace("A", art="a"), PrintedFace("B", art="b"), pictures=pictures)
    assert page_image(printed.data).getpixel((40, 55)) == (0, 0, 255)
    assert printed.notices == ["The picture’s file is missing for: B. Upload it again."]


def test_duplex_cards_after_text_begin_on_a_new_sheet():
    text = from_markdown(PARSER.parse("Pull nothing."))
    printed = make_pdf("T", Paper(backs="duplex"), {}, text=text, decks=[deck_of("Moth")])
    pages = page_texts(printed.data)
    assert (printed.pages, "Moth" in pages[2], "Reverse" in pages[3]) == (4, True, True)


def test_too_many_copies_are_refused():
    with pytest.raises(Refusal, match="5,001 copies, over the limit of 5,000"):
        cards_pdf("Moth", copies=5001)


def test_a_rulebook_keeps_headings_lists_tables_and_pictures(tmp_path):
    (tmp_path / "a").write_bytes(picture_bytes((900, 900), "blue"))
    printed = rules_pdf(
        "![Board](a)\n\n# Play\n\n3. Draw <b>one</b>\n4. Pass\n   - quickly\n\n"
        "| Seats | Cards |\n|--|--:|\n| 2 | 7 |\n\n`#panic()` $x$ ![Map](http://example.org/m.png)",
        {"a": tmp_path / "a"},
    )
    text = " ".join(page_texts(printed.data))
    for words in (
        "Play",
        "3. Draw one",
        "quickly",
        "Seats Cards 2 7",
        "#panic() $x$ [Picture: Map]",
    ):
        assert words in text
    assert page_image(printed.data).getpixel((100, 100)) == (0, 0, 255)


@pytest.mark.parametrize(
    "markdown",
    [
        "> " * 60 + "End",
        "".join("  " * depth + "- in\n" for depth in range(40)) + "\nEnd",
        "*a **b " * 40 + "End" + " b** a*" * 40,
        "#\n\n-\n\n```\n```\n\n[]()\n\n| |\n|-|\n\n---\n\n0. End",
        "<b><i><u><s><b>End</i> <sup></sup>",
    ],
    ids=["quotes", "lists", "emphasis", "empty", "tags"],
)
def test_odd_markdown_still_prints(markdown):
    assert "End" in " ".join(page_texts(rules_pdf(markdown).data))
