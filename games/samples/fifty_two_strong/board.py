"""The tableau, above the lives, the hand and weapon, and a tally of the discards."""

from collections import Counter
from collections.abc import Iterator

from games.engine import Action, Board, Mark, Piece, View
from games.engine.drawing import box, caption, words
from games.samples.fifty_two_strong import quest
from games.samples.fifty_two_strong.cards import CREATURES, attacks, rank, value
from games.samples.fifty_two_strong.quest import COLUMNS, DEPTH, LIFE, LIVES

PITCH, WIDE, HIGH, PEEK = 60, 54, 72, 26
WIDTH, TABLEAU = COLUMNS * PITCH, HIGH + (DEPTH - 1) * PEEK + 6
HAND_TOP, MUTED = TABLEAU + 68, "var(--muted)"


def draw_board(view: View, may_tap: bool) -> Board:
    marks = [*_tableau(view, may_tap), *lives(view, TABLEAU + 12), *_hand(view, may_tap)]
    marks += _discards(view, HAND_TOP + HIGH + 18)
    return Board(WIDTH, HAND_TOP + HIGH + 62, marks, draws_seats=True)


def draw_card(x: int, y: int, card: Piece | None) -> Iterator[Mark]:
    """Cards are paper, so they keep their colours in the dark."""
    paper = box(x, y, WIDE, HIGH, "#fffefb" if card else "#3a4f9e", 6)
    yield Mark("rect", paper.attributes | {"stroke": "#8d8d86" if card else "#c5cdf0"})
    if card:
        ink = "#b81d24" if card.face.tone == "red" else "#1b1b1a"
        yield caption(x + 5, y + 14, card.face.name, 17, ink, bold=True)
        yield words(x + WIDE // 2, y + 47, card.face.glyph, 30, ink)
        if not rank(value(card)).isdigit():
            yield words(x + WIDE - 9, y + 14, str(value(card)), 10, "#63635e")


def gap(x: int, y: int) -> Mark:
    outline = box(x, y, WIDE, HIGH, "none", 6).attributes
    return Mark("rect", outline | {"stroke": "var(--field-border)", "stroke-dasharray": "3 4"})


def lives(view: View, top: int) -> Iterator[Mark]:
    for life in range(LIVES):
        x, left = 3 + life * WIDTH // LIVES, (life + 1) * LIFE - view.get("drawn")
        left = max(0, min(LIFE, left))
        state = "lost" if life < quest.lives_lost(view) else f"{left} left"
        yield caption(x, top + 4, f"Life {life + 1} · {state}", 12, MUTED)
        for card in range(LIFE):
            fill = "var(--accent)" if card >= LIFE - left else "var(--rule)"
            yield box(x + card * 11, top + 15, 9, 13, fill, 2)


def _outline(x: int, y: int, action: Action) -> Mark:
    """In amber, because the usual blue would be lost against the cards' backs."""
    ring = box(x, y, WIDE, HIGH, "transparent", 6).attributes
    return Mark("rect", ring | {"stroke": "#e08a00", "stroke-width": 4}, tap=action)


def _tableau(view: View, may_tap: bool) -> Iterator[Mark]:
    ways = attacks(view) if may_tap and view.get("stage") == "turn" else {}
    for column, height in enumerate(view.get("heights")):
        x, shown = 3 + column * PITCH, view.cards(f"column_{column}")
        if not height:
            yield gap(x, 3)
        for row, card in enumerate([*[None] * (height - len(shown)), *shown]):
            yield from draw_card(x, 3 + row * PEEK, card)
        if column in ways:
            y, (only, *others) = 3 + (height - 1) * PEEK, ways[column]
            attack = Action("attack", {"column": column, "cards": list(only)})
            if column == view.get("aim"):
                yield box(x, y, WIDE, HIGH, "#f0a00055", 6)
            yield _outline(x, y, Action("aim", {"column": column}) if others else attack)


def _hand(view: View, may_tap: bool) -> Iterator[Mark]:
    hand, weapon_x = view.cards("hand"), 3 + WIDTH - PITCH
    step = min(PITCH, (weapon_x - PITCH - 3) // max(1, len(hand) - 1))
    yield caption(3, HAND_TOP - 11, "Hand", 12, MUTED, bold=True)
    for place, card in enumerate(hand):
        x = 3 + place * step
        yield from draw_card(x, HAND_TOP, card)
        if may_tap and view.get("stage") == "discard":
            yield _outline(x, HAND_TOP, Action("discard", {"card": card}))
    if view.rules.params["weapons"] == "on":
        yield words(weapon_x + WIDE // 2, HAND_TOP - 11, "Weapon", 12, MUTED)
        yield gap(weapon_x, HAND_TOP)
    for card in view.cards("weapon"):
        yield from draw_card(weapon_x, HAND_TOP, card)


def _discards(view: View, top: int) -> Iterator[Mark]:
    gone = Counter(map(value, view.cards("discards")))
    numbers = sorted({value(card) for card in view.rules.lists[CREATURES]})
    yield caption(3, top, "Discards", 12, MUTED, bold=True)
    for place, number in enumerate(numbers):
        x = (2 * place + 1) * WIDTH // (2 * len(numbers))
        yield words(x, top + 18, rank(number), 12, "var(--text)" if gone[number] else MUTED)
        yield words(x, top + 34, f"×{gone[number]}" if gone[number] else "·", 11, MUTED)
