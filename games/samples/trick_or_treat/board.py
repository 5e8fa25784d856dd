"""Every card, by suit, drawn where this viewer knows it to be."""

from collections.abc import Iterator

from games.engine import Action, Board, Card, Mark, View, who
from games.engine.drawing import box, caption, pawn, words
from games.samples.trick_or_treat.cards import goals, suits_of
from games.samples.trick_or_treat.hands import counted
from games.samples.trick_or_treat.offers import markable

WIDE, HIGH, HEADING, KEY = 36, 42, 22, 26
INKS = {"red": "#b81d24", "purple": "#7436b8", "blue": "#2360c4", "orange": "#b04c00"}
PLAIN, MUTED = "#5f5d57", "var(--muted)"
MINE, DISCARDED, UNSEEN = "Yours", "Discarded", "Unseen"


def draw_board(view: View) -> Board:
    suits, places = suits_of(view.rules), _places(view)
    width = WIDE * max(10, *map(len, suits.values()))
    is_choosing = view.seat in view.awaited and view.get("stage") not in ("roll", "fortify")
    choices = markable(view) if is_choosing else {}
    marked = view.get(f"marks.{view.seat}") or []
    marks: list[Mark] = []
    for row, (suit, cards) in enumerate(suits.items()):
        top = row * (HEADING + HIGH)
        marks += _heading(view, suit, top + HEADING // 2 + 1, width)
        for column, card in enumerate(cards):
            x, y = column * WIDE, top + HEADING
            marks += _card(card, places.get(card.key, UNSEEN), x, y)
            if card.key in marked:
                marks += _tick(x, y)
            if card.key in choices:
                area = box(x, y, WIDE, HIGH, "transparent").attributes
                marks.append(Mark("rect", area, tap=Action("mark", {"card": card.key})))
    height = len(suits) * (HEADING + HIGH)
    return Board(width, height + KEY, [*marks, *_key(view, height + 16, width)], pawns=True)


def _places(view: View) -> dict[str, str | int]:
    """A seat, for a card that was seen to go into another's hand."""
    places: dict[str, str | int] = dict(view.get("seen"))
    for seat in range(view.rules.players):
        for card in view.cards(f"hand.{seat}"):
            places[card.key] = MINE if seat == view.seat else seat
    return places | {card.key: DISCARDED for card in view.cards("discards")}


def _heading(view: View, suit: str, y: int, width: int) -> Iterator[Mark]:
    yield caption(2, y, suit, 13, "var(--text)", bold=True)
    if suit in goals(view):
        seat, cards = goals(view).index(suit), suits_of(view.rules)[suit]
        note = f"{counted(view.count(f'hand.{seat}'))} in {who(seat)}’s hand"
        if seat == view.seat:
            held = sum(card.values["Suit"] == suit for card in view.cards(f"hand.{seat}"))
            note = f"You have {held} of {len(cards)}"
        yield _ending_at(width - 2, y, note)


def _ending_at(x: int, y: int, text: str) -> Mark:
    return Mark("text", caption(x, y, text, 12, MUTED).attributes | {"text-anchor": "end"}, text)


def _tile(place: str | int, ink: str, x: int, y: int, width: int, height: int) -> Mark:
    fill = {MINE: ink, DISCARDED: "var(--rule)"}.get(str(place), "var(--surface)")
    edge = "none" if place in (MINE, DISCARDED) else "var(--field-border)"
    return Mark("rect", box(x, y, width, height, fill, width // 7).attributes | {"stroke": edge})


def _card(card: Card, place: str | int, x: int, y: int) -> Iterator[Mark]:
    middle, rank = x + WIDE // 2, card.values["Rank"]
    yield _tile(place, INKS.get(card.face.tone, PLAIN), x + 2, y + 1, WIDE - 4, HIGH - 2)
    if isinstance(place, int):
        yield words(middle, y + 12, rank, 14)
        yield from pawn(place, middle, y + 30, 8)
    elif place == DISCARDED:
        yield words(middle, y + 12, rank, 14, MUTED)
        yield words(middle, y + 30, "✕", 12, MUTED)
    else:
        yield words(middle, y + HIGH // 2, rank, 17, "#fff" if place == MINE else MUTED)


def _tick(x: int, y: int) -> Iterator[Mark]:
    ring = box(x + 2, y + 1, WIDE - 4, HIGH - 2, "none", 4).attributes
    yield Mark("rect", ring | {"stroke": "var(--accent)", "stroke-width": 3})
    yield box(x + WIDE - 14, y - 3, 14, 14, "var(--accent)", 7)
    yield words(x + WIDE - 7, y + 4, "✓", 10, "var(--on-accent)")


def _key(view: View, y: int, width: int) -> Iterator[Mark]:
    for x, place in ((2, MINE), (66, UNSEEN), (142, DISCARDED)):
        yield _tile(place, INKS["purple"], x, y - 7, 11, 14)
        yield caption(x + 15, y, place, 12, MUTED)
    die = f"Rolled {view.get('roll')} · " if view.get("roll") else ""
    yield _ending_at(width - 2, y, f"{die}Deck {view.count('deck')}")
