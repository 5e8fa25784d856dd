"""Zip files of card images: for a print shop, for Screentop and for Tabletop Simulator."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zipfile import ZipFile

from PIL import Image

from designlab.printing.typeset import tabletop_simulator
from designlab.printing.typeset.cards import Deck, PrintedCard
from designlab.printing.typeset.images import Camera, encoded, opened
from designlab.printing.typeset.sizes import CARD_SIZES, INCH, PRINT_DPI, Size

SHEET_PIXELS = 4096
MOST_COLUMNS, MOST_ROWS = 10, 7


class DeckSheet(NamedTuple):
    cards: Sequence[PrintedCard]
    columns: int
    rows: int


def write_card_images(archive: ZipFile, decks: Sequence[Deck], camera: Camera) -> None:
    """Each file's name says how many copies to order."""
    for folder, deck in _named(decks):
        names = [
            f"{number:03} {file_name(card.plain_name)} x{card.copies}"
            for number, card in enumerate(deck.wanted, 1)
        ]
        images = camera.with_bleed([*deck.wanted, deck.back], CARD_SIZES[deck.back.size])
        for name, png in zip([*names, "back"], images, strict=True):
            archive.writestr(f"{folder}/{name}.png", encoded(opened(png), "PNG"))


def write_screentop(archive: ZipFile, decks: Sequence[Deck], camera: Camera) -> None:
    lines = []
    for stem, deck in _named(decks):
        archive.writestr(f"{stem}-back.jpg", encoded(_back(deck, camera), "JPEG"))
        for number, sheet in enumerate(_sheets(deck, spare_cells=0), 1):
            name = f"{stem}-{number}.jpg"
            archive.writestr(name, encoded(_draw(sheet, deck, camera), "JPEG"))
            lines.append(f"\n{name}: {sheet.columns} columns, {sheet.rows} rows")
            lines += (
                f"{cell:3}  {card.copies} x {card.plain_name}"
                for cell, card in enumerate(sheet.cards, 1)
            )
    heading = "Cells are counted from 1, left to right and then down."
    archive.writestr("cells.txt", "\n".join([heading, *lines, ""]))


def write_tabletop_simulator(
    archive: ZipFile, decks: Sequence[Deck], camera: Camera, title: str, address: str
) -> None:
    """`address` and an image's name make the address from which the game loads that image."""
    piles = []
    for number, (_, deck) in enumerate(_named(decks), 1):
        back, back_name = _back(deck, camera), f"deck-{number}-back.jpg"
        archive.writestr(back_name, encoded(back, "JPEG"))
        hosted = []
        for part, sheet in enumerate(_sheets(deck, spare_cells=1), 1):
            image, name = _draw(sheet, deck, camera), f"deck-{number}-{part}.jpg"
            # The last cell is what others see of a card in a player's hand.
            cell = (image.width // sheet.columns, image.height // sheet.rows)
            image.paste(back.resize(cell), (image.width - cell[0], image.height - cell[1]))
            archive.writestr(name, encoded(image, "JPEG"))
            hosted.append(tabletop_simulator.ImageGrid(*sheet, address + name, address + back_name))
        piles.append((deck.name, hosted))
    saved = tabletop_simulator.saved_object(title, piles)
    archive.writestr(f"{file_name(title)}.json", json.dumps(saved, indent=1))


def file_name(text: str) -> str:
    """Safe on every system, and never a path."""
    return " ".join(re.sub(r"[^\w\-+.() ]", " ", text).split())[:60].strip(". ") or "card"


def _named(decks: Sequence[Deck]) -> Iterator[tuple[str, Deck]]:
    for number, deck in enumerate((deck for deck in decks if deck.copies), 1):
        yield f"{number} {file_name(deck.name)}", deck


def _sheets(deck: Deck, spare_cells: int) -> Iterator[DeckSheet]:
    cards, most = deck.wanted, MOST_COLUMNS * MOST_ROWS - spare_cells
    for start in range(0, len(cards), most):
        part = cards[start : start + most]
        cells = len(part) + spare_cells
        columns = math.ceil(math.sqrt(cells * MOST_COLUMNS / MOST_ROWS))
        yield DeckSheet(part, columns, max(2, math.ceil(cells / columns)))


def _draw(sheet: DeckSheet, deck: Deck, camera: Camera) -> Image.Image:
    size = CARD_SIZES[deck.back.size]
    by_height = int(SHEET_PIXELS // sheet.rows * size.width / size.height)
    width = min(SHEET_PIXELS // sheet.columns, by_height, _full_width(size))
    cells = [opened(png) for png in camera.trimmed(sheet.cards, size, width)]
    width, height = cells[0].size
    image = Image.new("RGB", (width * sheet.columns, height * sheet.rows), "white")
    for number, cell in enumerate(cells):
        image.paste(cell, (number % sheet.columns * width, number // sheet.columns * height))
    return image


def _back(deck: Deck, camera: Camera) -> Image.Image:
    size = CARD_SIZES[deck.back.size]
    [png] = camera.trimmed([deck.back], size, _full_width(size))
    return opened(png)


def _full_width(size: Size) -> int:
    return round(size.width / INCH * PRINT_DPI)
