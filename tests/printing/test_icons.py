from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pypdfium2
import pytest
from django.apps import apps
from django.db import connection
from msgspec.structs import replace

from designlab.designs.content import Art
from designlab.printing.decks import printed_lists
from designlab.printing.orders import Order, plan
from tests.factories import make_version
from tests.printed import content_of, page_texts

FIRE, COIN, SHIELD = (0xE2, 0x60, 0x0F), (0xC9, 0x8F, 0x00), (0x2A, 0x6F, 0xD6)
CARDS = "Name|Qty|Text\nPlain|2|Rest.\nImp|3|Pay {fire}.\nBold|1|**Win.**"


def fonts_by_letter(page):
    text = page.get_textpage()
    return [
        (text.get_text_range(n, 1), text.get_textobj(n).get_font().get_base_name())
        for n in range(text.count_chars())
        if text.get_text_range(n, 1).strip()
    ]


def kit_of(version, since, **order):
    planned = plan(version, Order(**order), since)
    return {card.name: card.copies for deck in planned.decks for card in deck.wanted}


def test_an_imported_file_prints_its_icons_and_emphasis(game, run_json, tmp_path):
    cards = Path(__file__).with_name("cards-icon-codes.csv").read_text() + "\nOdd,1,1,{glorp}\n"
    (tmp_path / "cards.csv").write_text(cards)
    run_json("import_cards", tmp_path / "cards.csv", "--game", game.slug)
    done = run_json("print_cards", game.slug, "draft", "--output", tmp_path / "cards.pdf")

    [notice] = done["notices"]
    assert notice.endswith("these name no icon and are printed as typed: {glorp}.")
    pdf = (tmp_path / "cards.pdf").read_bytes()
    [text] = page_texts(pdf)
    assert "Attack: deal 2. Once a turn." in text
    assert [mark for mark in ("fire", "coin", "shield", "*", "<") if mark in text] == []
    page = pypdfium2.PdfDocument(pdf)[0]
    letters = fonts_by_letter(page)
    assert "Attack:turn" in "".join(letter for letter, font in letters if font.endswith("Bold"))
    assert "".join(letter for letter, font in letters if font.endswith("It")) == "Once"
    colours = page.render(scale=2).to_pil().convert("RGB").getcolors(1 << 24)
    assert {FIRE, COIN, SHIELD} <= {colour for _, colour in colours}


@pytest.mark.parametrize(
    ("table", "number", "facts"),
    [
        ("Name|Qty|Power\nA|1|4", ("Power", "4"), ()),
        ("Name|Qty|Power|Value\nA|1|4|7", ("", "7"), (("Power", "4"),)),
        ("Name|Qty|Attack|Health\nA|1|4|7", ("", ""), (("Attack", "4"), ("Health", "7"))),
        ("Name|Qty|VP\nA|1|1 a farm\nB|1|2\nC|1|3", ("", ""), (("VP", "1 a farm"),)),
    ],
)
def test_only_a_main_number_gets_the_corner(game, table, number, facts):
    face = (
        printed_lists(make_version(game, "1", content=content_of(table)), {})[0].deck.cards[0].face
    )
    assert (face.number, face.facts) == (number, facts)


def test_a_new_icon_reprints_its_cards_and_a_retyped_code_does_not(game):
    first = make_version(game, "1", content=content_of(CARDS))
    retyped = content_of(CARDS.replace("{fire}", "[flame]").replace("**Win.**", "<b>Win.</b>"))
    second = make_version(game, "2", content=retyped)
    third = make_version(game, "3", content=replace(retyped, art=(Art("fire.png", "f.png"),)))
    assert kit_of(second, first) == {}
    assert kit_of(third, first) == {"Imp": 3}
    assert [card.stamp for card in printed_lists(third, {})[0].deck.cards] == ["1", "3", "1"]


def test_a_box_from_before_the_upgrade_has_the_old_faces(game, run_json, tmp_path):
    rows = "Name|Qty|Text|VP\nPlain|2|Rest.|\nImp|3|Pay {fire}.|\nBold|1|**Win.**|\nRich|1|Rest.|4"
    old = make_version(game, "1", content=content_of(rows))
    migration = import_module("designlab.printing.migrations.0005_note_old_boxes")
    migration.note_old_boxes(apps, SimpleNamespace(connection=connection))
    new, newer = (make_version(game, label, content=content_of(rows)) for label in "23")

    assert kit_of(new, old) == kit_of(old, old) == {"Imp": 3, "Bold": 1, "Rich": 1}
    assert plan(new, Order(), old).notices[-1].endswith("only for that reason: 5.")
    assert kit_of(new, old, box_is_old=False) == kit_of(newer, new) == {}
    assert kit_of(newer, new, box_is_old=True) == {"Imp": 3, "Bold": 1, "Rich": 1}
    run_json("print_cards", game.slug, "1", "--output", tmp_path / "again.pdf")
    assert kit_of(new, old) == {}
