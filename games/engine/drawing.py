"""Marks that most drawn boards need."""

from games.engine.contract.rules import Action, Mark


def box(x: int, y: int, width: int, height: int, fill: str, rounded: int = 0) -> Mark:
    place: dict[str, int | str] = {"x": x, "y": y, "width": width, "height": height}
    return Mark("rect", place | {"rx": rounded, "fill": fill})


def words(x: int, y: int, text: str, size: int, fill: str = "var(--text)") -> Mark:
    """Centred on the point."""
    return Mark("text", {"x": x, "y": y, "font-size": size, "fill": fill, "class": "words"}, text)


def caption(x: int, y: int, text: str, size: int, fill: str, bold: bool = False) -> Mark:
    """Starts at the point, for text whose length is not known, such as a name."""
    style: dict[str, int | str] = {"font-size": size, "font-weight": 600 if bold else 400}
    return Mark(
        "text", {"x": x, "y": y, "fill": fill, "dominant-baseline": "central", **style}, text
    )


def pawn(seat: int, x: int, y: int, radius: int) -> list[Mark]:
    """In the seat's colour, with its number. `Board(pawns=True)` repeats it beside the name."""
    return [
        Mark("circle", {"cx": x, "cy": y, "r": radius, "class": f"pawn pawn-{seat}"}),
        words(x, y, str(seat + 1), radius * 7 // 5, "#fff"),
    ]


def target(x: int, y: int, width: int, height: int, action: Action) -> Mark:
    """An outlined place to tap. Draw it last, or other marks would catch the tap."""
    place: dict[str, int | str] = {"x": x, "y": y, "width": width, "height": height}
    return Mark("rect", place | {"rx": 5, "class": "target"}, tap=action)
