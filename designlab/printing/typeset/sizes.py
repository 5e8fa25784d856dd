"""Card and paper sizes, in millimetres."""

from typing import NamedTuple

INCH = 25.4
PRINT_DPI = 300


class Size(NamedTuple):
    name: str
    width: float
    height: float
    # Pixels with bleed, where The Game Crafter asks for other than an eighth of an inch a side.
    upload: tuple[int, int] | None = None

    @property
    def label(self) -> str:
        return f"{self.name}, {round(self.width, 1):g} × {round(self.height, 1):g} mm"

    @property
    def pixels_with_bleed(self) -> tuple[int, int]:
        cut = (self.width, self.height)
        width, height = (round((side / INCH + 0.25) * PRINT_DPI) for side in cut)
        return self.upload or (width, height)


CARD_SIZES = {
    "poker": Size("Poker", 2.5 * INCH, 3.5 * INCH),
    "euro-poker": Size("Euro poker", 63, 88, (825, 1125)),
    "bridge": Size("Bridge", 2.25 * INCH, 3.5 * INCH),
    "us-game": Size("US game", 56, 87, (750, 1125)),
    "european": Size("European", 59, 92),
    "japanese": Size("Japanese", 59, 86),
    "mini": Size("Mini", 1.75 * INCH, 2.5 * INCH),
    "mini-american": Size("Mini American", 41, 63),
    "mini-european": Size("Mini European", 44, 68),
    "micro": Size("Micro", 1.25 * INCH, 1.75 * INCH),
    "tarot": Size("Tarot", 2.75 * INCH, 4.75 * INCH),
    "jumbo": Size("Jumbo", 3.5 * INCH, 5.5 * INCH),
    "square": Size("Square", 3.5 * INCH, 3.5 * INCH),
    "small-square": Size("Small square", 2.5 * INCH, 2.5 * INCH),
}

PAPER_SIZES = {"a4": Size("A4", 210, 297), "letter": Size("Letter", 8.5 * INCH, 11 * INCH)}
