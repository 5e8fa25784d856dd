"""The track in rows, then each camel's leg bet and die, then the two piles of overall bets."""

from collections.abc import Iterator, Sequence

from games.engine import Action, Board, Mark, Offer, Pick, View
from games.engine.drawing import box, caption, pawn, words
from games.samples.camel_up.bets import PILES, is_closed, top_tiles
from games.samples.camel_up.components import components_of
from games.samples.camel_up.track import MIRAGE, OASIS, desert_tiles

ACROSS, WIDE, HIGH, CAMEL = 9, 40, 88, 14
WIDTH, KEY, PILE = ACROSS * WIDE, 44, 24
MUTED, DARK = "var(--muted)", "#21201c"
# A fill and an ink, the same in the light and the dark, as a painted piece would be.
PAINTS = {
    "plain": ("#fbfaf5", DARK),
    "black": ("#333333", "#fff"),
    "red": ("#c42b30", "#fff"),
    "orange": ("#f08c2e", DARK),
    "yellow": ("#f2d03b", DARK),
    "green": ("#1f7a45", "#fff"),
    "blue": ("#2360c4", "#fff"),
    "purple": ("#7c3fb5", "#fff"),
}
SIDES = {OASIS: ("+1", "good"), MIRAGE: ("−1", "danger")}


def draw_board(view: View, offers: Sequence[Offer]) -> Board:
    by_verb = {offer.verb: offer for offer in offers}
    below = (view.rules.params["spaces"] // ACROSS + 1) * HIGH + 2
    piles = below + 2 * KEY + 10
    marks = [
        *_track(view),
        *_desert(view, by_verb.get("desert")),
        *_camels(view),
        *_stalls(view, by_verb, below),
        *_piles(view, piles),
    ]
    return Board(WIDTH, piles + len(PILES) * PILE, marks, pawns=True)


def _corner(space: int) -> tuple[int, int]:
    row, column = divmod(space - 1, ACROSS)
    return column * WIDE, row * HIGH


def _track(view: View) -> Iterator[Mark]:
    params = view.rules.params
    for space in range(1, params["spaces"] + 1):
        x, y = _corner(space)
        yield box(x + 1, y + 1, WIDE - 2, HIGH - 3, "var(--warning-soft)", 5)
        yield words(x + WIDE // 2, y + HIGH - 9, str(space), 11, "var(--warning)")
        if space == params["close_space"]:
            line = {"d": f"M{x} {y}v{HIGH}", "stroke": "var(--danger)", "stroke-dasharray": "4 3"}
            yield Mark("path", {**line, "stroke-width": 2})
    x, y = _corner(params["spaces"] + 1)
    yield box(x + 1, y + 1, WIDTH - x - 2, HIGH - 3, "var(--good-soft)", 5)
    yield words(x + WIDE // 2, y + HIGH - 9, "Finish", 10, "var(--good)")


def _desert(view: View, offer: Offer | None) -> Iterator[Mark]:
    for space, (seat, side) in desert_tiles(view).items():
        (x, y), (push, tone) = _corner(space), SIDES[side]
        yield box(x + 3, y + 24, WIDE - 6, 46, f"var(--{tone})", 5)
        yield words(x + WIDE // 2, y + 36, push, 14, "var(--page)")
        yield from pawn(seat, x + WIDE // 2, y + 57, 8)
    if offer and isinstance(spaces := offer.fields["space"], Pick):
        for space in spaces.options:
            x, y = _corner(space)
            for half, (side, (push, _)) in enumerate(SIDES.items()):
                area = box(x, y + half * HIGH // 2, WIDE, HIGH // 2, "none").attributes
                yield Mark("rect", area, tap=offer.action(space=space, side=side))
                yield words(x + WIDE // 2, y + 22 + 34 * half, push, 11, "var(--field-border)")


def _painted(view: View, camel: str) -> tuple[str, str, str]:
    parts = components_of(view.rules)
    return parts.names[camel], *PAINTS[parts.tones[camel]]


def _piece(x: int, y: int, width: int, height: int, fill: str, tap: Action | None = None) -> Mark:
    outline = {"stroke": "var(--field-border)", "stroke-width": "0.7"}
    return Mark("rect", {**box(x, y, width, height, fill, 5).attributes, **outline}, tap=tap)


def _camels(view: View) -> Iterator[Mark]:
    spaces = [min(space, view.rules.params["spaces"] + 1) for space, _ in view.get("race")]
    for rank, (_, camel) in enumerate(view.get("race")):
        x, y = _corner(spaces[rank])
        y += HIGH - 16 - CAMEL * spaces[: rank + 1].count(spaces[rank])
        name, fill, ink = _painted(view, camel)
        yield _piece(x + 1, y, WIDE - 2, CAMEL - 1, fill)
        yield words(x + WIDE // 2, y + CAMEL // 2, name[:6], 9, ink)


def _stalls(view: View, offers: dict[str, Offer], y: int) -> Iterator[Mark]:
    parts, tiles = components_of(view.rules), top_tiles(view)
    width = WIDTH // len(parts.names)
    roll = offers.get("roll") or offers.get("place")
    for column, camel in enumerate(parts.names):
        x, middle = column * width + 2, column * width + width // 2
        name, fill, ink = _painted(view, camel)
        bet = offers.get("leg_bet") if camel in tiles else None
        yield _piece(x, y, width - 4, KEY, fill, bet.action(camel=camel) if bet else None)
        yield words(middle, y + 12, name[:10], 12, ink)
        pays = f"Bet {parts.leg_tiles[tiles[camel]][0]}" if camel in tiles else "–"
        yield words(middle, y + 30, pays, 17, ink)
        face, top = view.get("rolled").get(camel), y + KEY + 4
        tap = roll.action(camel=camel) if roll and roll.fields and not face else None
        yield _piece(x, top, width - 4, KEY, "var(--surface)" if tap else "none", tap)
        yield _piece(x + 6, top + 10, 24, 24, fill if face or tap else "var(--sunken)")
        yield words(x + 18, top + 22, str(face or "?"), 15, ink if face or tap else MUTED)
        yield caption(x + 34, top + 22, "rolled" if face else "to roll", 10, MUTED)


def _piles(view: View, y: int) -> Iterator[Mark]:
    known = view.get("revealed") | (view.get(f"backed.{view.seat}") or {})
    for row, (pile, label) in enumerate(PILES.items()):
        top, cards = y + row * PILE, view.get(pile)
        yield caption(2, top + 10, label, 12, MUTED, bold=True)
        if not cards:
            yield caption(56, top + 10, "closed" if is_closed(view) else "no bets yet", 12, MUTED)
        step = min(38, (WIDTH - 92) // max(len(cards) - 1, 1))
        for place, (seat, card) in enumerate(cards):
            face_down = ("?", "var(--sunken)", MUTED)
            name, fill, ink = _painted(view, known[card]) if card in known else face_down
            yield _piece(56 + place * step, top, 35, PILE - 3, fill)
            yield from pawn(seat, 66 + place * step, top + 10, 7)
            yield words(82 + place * step, top + 10, name[:1], 11, ink)
