"""The loop, drawn clockwise round a green that shows the die and the latest card."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from games.engine import Board, Mark, Offer, Pick, View
from games.engine.drawing import box, pawn, target, words
from games.samples.strays.dogs import space_of, tokens_out, worth
from games.samples.strays.steps import CARDS
from games.samples.strays.town import Town, town_of

WIDE, HIGH = 52, 40
INKS = {"red": "#c42b30", "blue": "#2360c4"}
TINTS = {"green": "#2e9e5b", "yellow": "#e0b000", "purple": "#8e4ec6", "orange": "#e8730c"} | INKS
MUTED = "var(--muted)"


class _Loop:
    def __init__(self, town: Town) -> None:
        half = (town.size + 1) // 2
        self.across = max((half + 1) // 2, min(6, half - 1))
        self.down = half - self.across
        self.width, self.height = (self.across + 1) * WIDE, (self.down + 1) * HIGH

    def corner(self, space: int) -> tuple[int, int]:
        """The top left of a space."""
        back, step = divmod(space, self.across + self.down)
        x, y = min(step, self.across), max(0, step - self.across)
        if back:
            x, y = self.across - x, self.down - y
        return x * WIDE, y * HIGH

    def inside(self, space: int) -> tuple[int, int]:
        """A point on the green, just off a space."""
        x, y = self.corner(space)
        x = min(max(x + WIDE // 2, WIDE + 12), self.width - WIDE - 12)
        return x, min(max(y + HIGH // 2, HIGH + 12), self.height - HIGH - 12)


def draw_board(view: View, offers: Sequence[Offer]) -> Board:
    town = town_of(view.rules)
    loop = _Loop(town)
    marks = [box(4, 4, loop.width - 8, loop.height - 8, "var(--good-soft)", 8)]
    for space in range(town.size):
        marks += _space(town, loop, space)
    for space, token in tokens_out(view).items():
        x, y = loop.corner(space)
        marks += [
            _house(x, y, INKS[token.values["Colour"]], filled=True),
            words(x + 37, y + 16, str(worth(token)), 12, "#fff"),
        ]
    # A short loop leaves no room on the green.
    if loop.down >= 6:
        marks += [*_streets(town, loop), *_green(view, loop)]
    marks += [*_dogs(view, loop), *_targets(view, loop, offers)]
    return Board(loop.width, loop.height, marks, pawns=True)


def _space(town: Town, loop: _Loop, space: int) -> Iterator[Mark]:
    x, y = loop.corner(space)
    feature = town.features[space]
    fill = "var(--rule)" if feature == "intersection" else "var(--surface)"
    tile = box(x + 1, y + 1, WIDE - 2, HIGH - 2, fill, 5)
    yield Mark("rect", tile.attributes | {"stroke": "var(--field-border)", "stroke-width": "0.6"})
    yield words(x + 11, y + 10, str(space), 11, MUTED)
    if space in town.houses:
        yield _house(x, y, INKS[town.houses[space]], filled=False)
    elif feature == "hydrant":
        outline = "m-4 2a4 5 0 0 1 8 0v3h3v4h-3v6h2v2h-12v-2h2v-6h-3v-4h3z"
        yield Mark("path", {"d": f"M{x + 38} {y + 7}{outline}", "fill": "#d99a00"})
    elif feature:
        cross = {"d": f"M{x + 38} {y + 6}v16m-8 -8h16", "stroke": MUTED}
        yield Mark("path", {**cross, "stroke-width": 3})


def _house(x: int, y: int, ink: str, filled: bool) -> Mark:
    outline = f"M{x + 37} {y + 3}l11 9h-2v11h-18v-11h-2z"
    return Mark("path", {"d": outline, "fill": ink if filled else "none", "stroke": ink})


def _streets(town: Town, loop: _Loop) -> Iterator[Mark]:
    signs = {name: loop.inside(spaces[len(spaces) // 2]) for name, spaces in town.streets.items()}
    for one, other in town.alleys:
        line = "M{} {}L{} {}".format(*signs[one], *signs[other])
        yield Mark("path", {"d": line, "stroke": "var(--good)", "stroke-dasharray": "2 5"})
    for name, (x, y) in signs.items():
        yield box(x - 9, y - 9, 18, 18, "var(--good)", 4)
        yield words(x, y, name[:2], 12, "var(--page)")


def _green(view: View, loop: _Loop) -> Iterator[Mark]:
    x, y = loop.width // 2, loop.height // 2
    key = view.get("last_card")
    if card := next((card for card in view.rules.lists[CARDS] if card.key == key), None):
        yield box(x - 100, y - 42, 200, 84, "var(--surface)", 8)
        yield box(x - 100, y - 42, 200, 24, TINTS.get(card.face.tone, "#888888") + "55", 8)
        yield words(x, y - 30, "".join(wrap(card.name, 27, max_lines=1, placeholder="…")), 13)
        lines = wrap(card.face.text, 27, max_lines=3, placeholder="…")
        for index, line in enumerate(lines):
            yield words(x, y + 20 - 8 * len(lines) + 16 * index, line, 12, MUTED)
    if face := view.get("last_roll"):
        yield words(WIDE + 24, HIGH + 22, chr(ord("⚀") + face - 1), 38)
    yield words(loop.width - WIDE - 36, HIGH + 14, f"Deck {view.count('deck')}", 12, MUTED)
    seats = range(view.rules.players)
    reminders = [f"{b['colour'].capitalize()}s pay {b['points']}" for b in view.get("bonuses")]
    reminders += ["Raining"] * any(view.get(f"rain.{seat}") for seat in seats)
    reminders += ["Rain next round"] * any(view.get(f"forecast.{seat}") for seat in seats)
    reminders += [card.name for card in view.cards("out")]
    if lines := wrap(" · ".join(reminders), 34, max_lines=2, placeholder="…"):
        yield box(x - 115, y + 45, 230, 4 + 14 * len(lines), "var(--warning-soft)", 8)
        for index, line in enumerate(lines):
            yield words(x, y + 54 + 14 * index, line, 11, "var(--warning)")


def _dogs(view: View, loop: _Loop) -> Iterator[Mark]:
    spaces = [space_of(view, seat) for seat in range(view.rules.players)]
    for seat, space in enumerate(spaces):
        x, y = loop.corner(space)
        gap = 18 if spaces.count(space) < 3 else 32 // (spaces.count(space) - 1)
        yield from pawn(seat, x + 11 + gap * spaces[:seat].count(space), y + 28, 9)


def _targets(view: View, loop: _Loop, offers: Sequence[Offer]) -> Iterator[Mark]:
    for offer in offers:
        pick = offer.fields.get("space")
        for space in pick.options if isinstance(pick, Pick) else ():
            x, y = loop.corner(space)
            yield target(x + 1, y + 1, WIDE - 2, HIGH - 2, offer.action(space=space))
        if offer.verb == "roll" and not offer.fields:
            x, y = loop.corner(space_of(view, view.get("asked")))
            yield target(x + 1, y + 1, WIDE - 2, HIGH - 2, offer.action())
