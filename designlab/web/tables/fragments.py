"""Drawing a table as a list of fragments of HTML, so that a move redraws and sends only a few.

A template leaves a blank, written `<?name>`, for whatever changes more often than it does. No text
can pose as one, because its `<` would be escaped.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from msgspec.structs import replace

from designlab.web.tables.card_faces import TableFaces
from designlab.web.tables.offers import fields_of
from designlab.web.tables.spaces import stops_of
from games.engine import Board, Screen, SlotBox, Space, SpacesBox, who

BYTES_KEPT = 10_000_000
# For templates that are also drawn whole, and so ask for these by the usual names.
TAP_BLANKS = {name: mark_safe(f"<?{name}>") for name in ("csrf_token", "key", "seen")}
SEAT_MARK = who(0)[0]

_BLANK = re.compile(r"<\?(\w+)>")
_drawn: dict[bytes, SafeString] = {}
_bytes_drawn = 0


def parted(html: str) -> list[str]:
    """Its text and the names of its blanks, by turns."""
    return _BLANK.split(html)


def filled(parts: list[str], blanks: Mapping[str, Sequence[str]]) -> list[str]:
    fragments = parts[:1]
    for name, text in zip(parts[1::2], parts[2::2], strict=True):
        fragments += [*blanks[name], text]
    return fragments


def piece(template: str, **values: Any) -> SafeString:
    """Drawn once for all who give the same values. It is given no others, so tells no secret."""
    global _bytes_drawn
    key = msgspec.json.encode([template, values], enc_hook=repr)
    if (html := _drawn.get(key)) is None:
        html = render_to_string(template, values)
        if _bytes_drawn > BYTES_KEPT:
            _drawn.clear()
            _bytes_drawn = 0
        _drawn[key] = html
        _bytes_drawn += len(key) + len(html)
    return html


def felt(
    screen: Screen,
    names: list[str],
    board: Sequence[str],
    held: Sequence[str] = (),
    stand_ins: Sequence[int] = (),
    faces: TableFaces | None = None,
) -> list[str]:
    """The seats, the board and what lies between them. `held` names slots that are in the dock."""

    def slots(boxes: list[SlotBox]) -> list[str]:
        return [_slot(box, names, faces) for box in boxes if box.name not in held]

    seats, has_pawns = [], bool(screen.boards or (screen.board and screen.board.pawns))
    for box in screen.seats:
        seat = piece(
            "tables/_seat.html",
            box=replace(box, slots=[]),
            name=names[box.seat] if box.seat < len(names) else "",
            is_mine=box.seat == screen.viewer,
            has_stand_in=box.seat in stand_ins,
            has_pawn=has_pawns,
        )
        seats += filled(parted(seat), {"slots": slots(box.slots)})
    is_drawn = bool(screen.board and screen.board.draws_seats)
    frame = piece(
        "tables/_felt.html",
        count=len(screen.seats),
        are_on_board=is_drawn,
        is_compact=screen.is_compact,
    )
    board = [*board, *(p for each in screen.boards for p in _spaces(screen, each, names, faces))]
    whole = filled(parted(frame), {"seats": seats, "board": board, "slots": slots(screen.slots)})
    if screen.breakdown:
        players = names[: len(screen.breakdown[0].by_seat)]
        whole.insert(0, piece("tables/_breakdown.html", parts=screen.breakdown, names=players))
    return whole


def _spaces(
    screen: Screen, board: SpacesBox, names: list[str], faces: TableFaces | None
) -> list[str]:
    def part(name: str, held: Sequence[Space], **values: Any) -> str:
        is_named = any(space.tokens or space.cards for space in held)
        values |= {"names": names if is_named else [], "faces": faces}
        return piece(f"tables/_spaces.html#{name}", **values)

    across, rows = board.across, []
    if board.shape == "grid":
        for start in range(0, len(board.spaces), across):
            row, number = (
                board.spaces[start : start + across],
                (len(board.spaces) - start) // across,
            )
            rows.append(part("row", row, spaces=row, number=number))
    else:
        stops = stops_of(board)
        across = max((stop.column for stop in stops), default=1)
        rows = [part("stops", [stop.space], stops=[stop]) for stop in stops]
    frame = piece(
        "tables/_spaces.html#frame",
        board=replace(board, spaces=[]),
        across=across,
        down=len(rows),
        columns=list(range(1, across + 1)),
        is_named=any(space.name or space.cards for space in board.spaces),
        is_titled=len(screen.boards) > 1,
        faces=faces,
        names=names,
    )
    return filled(parted(frame), {"rows": rows})


def _slot(box: SlotBox, names: list[str], faces: TableFaces | None) -> str:
    """Most name nobody, and so serve every table of the game."""
    is_named = SEAT_MARK in f"{box.label} {box.value}" or any(card.badges for card in box.cards)
    return piece("tables/_slot.html", slot=box, names=names if is_named else [], faces=faces)


def drawn_board(board: Board, names: list[str], actor: Mapping[str, Any] | None = None) -> str:
    """It can be tapped if there is an `actor`, who stands for the visitor in its forms."""
    marks = [
        (replace(mark, tap=None), fields_of(mark.tap) if actor and mark.tap else [])
        for mark in board.marks
    ]
    values = {"board": replace(board, marks=()), "marks": marks, "names": names, "visitor": actor}
    return piece("tables/_board.html", **values, **TAP_BLANKS)


def clock_text(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


class Differences:
    """Tells one page what it lacks: the fragments that are new, and the order of them all."""

    def __init__(self) -> None:
        self._last: list[str] = []

    def to(self, fragments: list[str]) -> bytes:
        """`order` counts through the last page's fragments, and on into `new`."""
        places = {fragment: place for place, fragment in enumerate(self._last)}
        new = [fragment for fragment in dict.fromkeys(fragments) if fragment not in places]
        places.update((fragment, place) for place, fragment in enumerate(new, len(self._last)))
        self._last = fragments
        order = [places[fragment] for fragment in fragments]
        return msgspec.json.encode({"new": new, "order": order}, enc_hook=str.__str__)
