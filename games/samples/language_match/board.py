"""The grid of words. The latest two flips stay readable until the next one."""

from collections.abc import Iterator, Sequence

from games.engine import Board, Card, Mark, Offer, Pick, View
from games.engine.drawing import box, caption, words
from games.samples.language_match.words import words_of

ACROSS, WIDE, HIGH, HEADING = 5, 74, 42, 18
WIDTH, MUTED = ACROSS * WIDE, "var(--muted)"


def draw_board(view: View, offers: Sequence[Offer]) -> Board:
    cards, stage = words_of(view.rules), view.get("stage")
    if stage in ("guess", "quiz"):
        note = f"{view.get('quiz_left')} to go" if stage == "quiz" else "A hard word"
        return Board(WIDTH, 130, list(_question(cards[view.get("asked")], note)))
    taps = {
        key: offer.action(word=key)
        for offer in offers
        if isinstance(pick := offer.fields["word"], Pick)
        for key in pick.options
    }
    marks, top = [], 0
    hard, layout = view.get("hard_row"), view.get("layout")
    for title, keys in [("Hard words", hard), ("The grid", layout)] if hard else [("", layout)]:
        if title:
            marks.append(caption(2, top + HEADING // 2, title, 12, MUTED, bold=True))
            top += HEADING
        for place, key in enumerate(keys):
            x, y = place % ACROSS * WIDE, top + place // ACROSS * HIGH
            marks += _card(view, cards[key], x, y) if key else [_tile(x, y, "var(--sunken)")]
            if key in taps:
                area = box(x, y, WIDE, HIGH, "transparent").attributes
                marks.append(Mark("rect", area, tap=taps[key]))
        top += -(-len(keys) // ACROSS) * HIGH
    return Board(WIDTH, top, marks)


def _tile(x: int, y: int, fill: str, edge: str = "none") -> Mark:
    return Mark(
        "rect", box(x + 1, y + 1, WIDE - 3, HIGH - 3, fill, 5).attributes | {"stroke": edge}
    )


def _fitted(x: int, y: int, text: str, size: int, room: int, fill: str = "var(--text)") -> Mark:
    """Smaller for a long word, and squeezed once smaller would be unreadable."""
    fits = room * 3 // (2 * max(len(text), 1))
    least = size * 5 // 6
    mark = caption(x, y, text, max(min(size, fits), least), fill, bold=fill != MUTED)
    style: dict[str, int | str] = {"text-anchor": "middle"}
    if fits < least:
        style |= {"textLength": room, "lengthAdjust": "spacingAndGlyphs"}
    return Mark("text", mark.attributes | style, text)


def _card(view: View, card: Card, x: int, y: int) -> Iterator[Mark]:
    middle, room, values = x + WIDE // 2, WIDE - 8, card.values
    if card.key in view.get("flipped"):
        role = "accent" if view.get("stage") == "second" else "warning"
        yield _tile(x, y, f"var(--{role}-soft)", f"var(--{role})")
        yield _fitted(middle, y + 11, card.name, 11, room, MUTED)
        english = f"{values['Picture']} {values['English']}".strip()
        yield _fitted(middle, y + 27, english, 14, room - 4, f"var(--{role})")
        return
    yield _tile(x, y, "var(--surface)", "var(--field-border)")
    yield _fitted(middle, y + (19 if values["Pronunciation"] else 21), card.name, 14, room)
    if values["Pronunciation"]:
        yield _fitted(middle, y + 33, values["Pronunciation"], 10, room, MUTED)
    if values["Flag"]:
        yield words(x + WIDE - 10, y + 7, values["Flag"], 8)


def _question(card: Card, note: str) -> Iterator[Mark]:
    face = box(45, 2, WIDTH - 90, 104, "var(--surface)", 10).attributes
    yield Mark("rect", face | {"stroke": "var(--field-border)"})
    yield _fitted(WIDTH // 2, 50, card.name, 32, WIDTH - 110)
    yield _fitted(WIDTH // 2, 82, card.values["Pronunciation"], 15, WIDTH - 110, MUTED)
    yield words(WIDTH - 64, 18, card.values["Flag"], 16)
    yield words(WIDTH // 2, 120, note, 12, MUTED)
