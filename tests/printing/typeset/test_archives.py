import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from designlab.printing.typeset import archives
from designlab.printing.typeset.cards import PrintedFace
from designlab.printing.typeset.images import Camera
from tests.printed import deck_of


def written(write, decks, *more):
    archive = ZipFile(BytesIO(), "w")
    write(archive, decks, Camera({}), *more)
    return archive


def image(archive, name):
    return Image.open(BytesIO(archive.read(name)))


def shaded(count):
    """Cards that can be told apart by how red they are."""
    return [PrintedFace(f"C{n}", colour=f"#{3 * n:02x}0000", size="micro") for n in range(count)]


def redness(sheet, columns, rows, cell):
    width, height = sheet.width // columns, sheet.height // rows
    return sheet.getpixel((cell % columns * width + 12, cell // columns * height + 12))[0]


@pytest.mark.parametrize(
    ("size", "pixels"), [("poker", (825, 1125)), ("us-game", (750, 1125)), ("micro", (450, 600))]
)
def test_card_images_have_the_print_shops_size_and_colour_to_the_edge(size, pixels):
    deck = deck_of(PrintedFace("../A/B", colour="#ff0000", size=size), copies=3)
    archive = written(archives.write_card_images, [deck])
    assert archive.namelist() == ["1 Cards/001 A B x3.png", "1 Cards/back.png"]
    front = image(archive, archive.namelist()[0])
    assert (front.size, front.mode) == (pixels, "RGB")
    assert front.getpixel((0, 0)) == front.getpixel((pixels[0] - 1, 0)) == (255, 0, 0)


def test_each_tabletop_simulator_id_points_at_its_cards_cell():
    decks = [deck_of(*shaded(71), copies=2), deck_of("Lone", name="Token")]
    archive = written(archives.write_tabletop_simulator, decks, "Moths", "http://site/")
    deck, lone = json.loads(archive.read("Moths.json"))["ObjectStates"]
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert deck["DeckIDs"][::2] == [*range(100, 169), 200, 201]
    assert (deck["Name"], lone["Name"], lone["CardID"]) == ("DeckCustom", "Card", 300)
    for number, described in deck["CustomDeck"].items():
        sheet = image(archive, described["FaceURL"].removeprefix("http://site/"))
        grid = described["NumWidth"], described["NumHeight"]
        assert (sheet.mode, max(sheet.size) <= 4096) == ("RGB", True)
        assert grid == {"1": (10, 7), "2": (3, 2)}[number]
        for card in deck["ContainedObjects"]:
            if card["CardID"] // 100 == int(number):
                seen = redness(sheet, *grid, card["CardID"] % 100)
                assert seen == pytest.approx(3 * int(card["Nickname"][1:]), abs=1)


def test_screentop_sheets_come_with_their_grid_and_cells():
    archive = written(archives.write_screentop, [deck_of(*shaded(5), copies=2)])
    cells = archive.read("cells.txt").decode()
    assert "1 Cards-1.jpg: 3 columns, 2 rows" in cells
    assert "5  2 x C4" in cells
    assert redness(image(archive, "1 Cards-1.jpg"), 3, 2, 4) == pytest.approx(12, abs=1)


def test_names_beside_the_images_are_plain_words():
    face = PrintedFace("Lamp <b>Oil</b>{fire}", size="micro", icons=(("{fire}", "fire"),))
    decks = [deck_of(face)]
    assert b"1 x Lamp Oil fire\n" in written(archives.write_screentop, decks).read("cells.txt")
    assert (
        "1 Cards/001 Lamp Oil fire x1.png" in written(archives.write_card_images, decks).namelist()
    )
    saved = written(archives.write_tabletop_simulator, decks, "Game", "").read("Game.json")
    assert b'"Nickname": "Lamp Oil fire"' in saved
