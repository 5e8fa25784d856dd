"""A sheet's screen: what is shown and how, and what takes no room."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from games.engine import Breakdown, CardBox, Screen, SlotBox, View
from games.sheet.looks.boards import boards_of
from games.sheet.looks.outline import PLACE_SHAPES, Holding, Outline
from games.sheet.looks.reader import Reader
from games.sheet.looks.stored import slot_name

# A longer row would crowd its seat's box, so it is stacked, unless its cards are only numbers.
LONGEST_ROW = 8


def dressed(outline: Outline, view: View, screen: Screen) -> Screen:
    reader = Reader(outline, view)
    every = [*screen.slots, *(box for seat in screen.seats for box in seat.slots)]
    boxes = {box.name: box for box in every}
    declared = {slot_name(holding.key) for holding in outline.holdings}
    breakdown = _breakdown(reader, view)

    def undeclared(slots: list[SlotBox]) -> list[SlotBox]:
        return [box for box in slots if box.name.partition(".")[0] not in declared]

    def of(holdings: list[Holding], index: int = 0) -> Iterator[SlotBox]:
        return filter(None, (_box(reader, view, each, index, boxes) for each in holdings))

    own = [each for each in outline.of["player"] if not _is_idle(outline, view, each, breakdown)]
    own.sort(key=lambda holding: holding.shape in PLACE_SHAPES)
    seats = [
        replace(seat, slots=[*of(own, seat.seat), *undeclared(seat.slots)]) for seat in screen.seats
    ]
    shared = sorted(outline.of[""], key=lambda holding: holding.shape == "row")
    teams = [
        replace(box, label=f"{team}: {box.label}")
        for index, team in enumerate(outline.teams)
        for box in of(outline.of["team"], index)
    ]
    return replace(
        screen,
        seats=seats,
        slots=[*teams, *of(shared), *undeclared(screen.slots)],
        boards=boards_of(reader, view, boxes),
        breakdown=breakdown,
        is_compact=True,
    )


def _is_idle(outline: Outline, view: View, holding: Holding, breakdown: list[Breakdown]) -> bool:
    if breakdown and holding.key in ("score", *(part.key for part, _ in outline.score_parts)):
        return True
    if holding.key not in outline.worked_out:
        return False
    values = (view.get(holding.slot(seat)) for seat in range(view.rules.players))
    return bool(breakdown) or not any(values)


def _breakdown(reader: Reader, view: View) -> list[Breakdown]:
    parts, seats = reader.outline.score_parts, range(view.rules.players)
    if not (view.finished and all(view.sees(part.slot(s)) for part, _ in parts for s in seats)):
        return []
    rows = [
        (part.label, [sign * (view.get(part.slot(seat)) or 0) for seat in seats])
        for part, sign in parts
    ]
    if not any(any(values) for _, values in rows):
        return []
    rows.append(("Total", [sum(values[seat] for _, values in rows) for seat in seats]))
    return [Breakdown(label, [reader.words(each) for each in values]) for label, values in rows]


def _box(
    reader: Reader, view: View, holding: Holding, index: int, boxes: Mapping[str, SlotBox]
) -> SlotBox | None:
    name = holding.slot(index)
    if holding.shape in PLACE_SHAPES:
        return _place(reader, holding, boxes[name]) if name in boxes else None
    if holding.shape == "pawn" or not (view.has(name) and view.sees(name)):
        return None
    value = view.get(name)
    if holding.shape == "counter":
        return SlotBox(name, holding.label, "counter", (), True, reader.words(value or 0), [])
    if holding.shape == "flag":
        return SlotBox(name, holding.label, "badge", (), True, True, []) if value else None
    if value is None:
        return None
    if holding.key == "team" and holding.owner == "player":
        return SlotBox(name, reader.words(value), "badge", (), True, True, [])
    return SlotBox(name, holding.label, "text", (), True, reader.words(value), [])


def _place(reader: Reader, holding: Holding, box: SlotBox) -> SlotBox | None:
    """An empty place shows only if it is a deck that has run out."""
    if not (box.cards or (holding.has_start and holding.key in reader.outline.drawn_from)):
        return None
    cards = reader.with_badges(box.cards)
    faces = [card.face for card in cards if card.face]
    has_print = any(face.text or face.stats for face in faces)
    is_own = holding.owner == "player"
    is_loose = box.shape == "hand" or (box.shape == "row" and is_own and not has_print)
    if is_loose and holding.key not in reader.outline.ordered:
        cards.sort(key=lambda card: _rank(reader, card))
    is_spread = is_own and box.shape == "row" and bool(reader.outline.of["card"])
    is_long = is_own and box.shape == "row" and len(cards) > LONGEST_ROW and not is_spread
    shape = "pile" if is_long and not all(face.glyph == face.name for face in faces) else box.shape
    can_be_searched = has_print or (shape == "pile" and len(faces) > 1)
    return replace(
        box,
        label=holding.label,
        shape=shape,
        cards=cards,
        is_sorted=True,
        can_be_searched=can_be_searched,
        is_spread=is_spread,
    )


def _rank(reader: Reader, card: CardBox) -> tuple[bool, tuple[int, str, int, int] | None]:
    return (False, reader.rank(int(card.token))) if card.token else (True, None)
