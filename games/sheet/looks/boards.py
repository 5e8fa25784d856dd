"""Tracks and grids, with what stands and lies on their spaces."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from string import ascii_uppercase, digits
from typing import Any

from games.engine import CardBox, SlotBox, Space, SpacesBox, Token, Tone, View, who
from games.sheet.language import tree
from games.sheet.looks.faces import COLOURS, named_tone
from games.sheet.looks.outline import PLACE_SHAPES, Holding, label
from games.sheet.looks.reader import LaidBoard, Reader


def boards_of(reader: Reader, view: View, boxes: Mapping[str, SlotBox]) -> list[SpacesBox]:
    if not reader.boards:
        return []
    pawns: dict[int, list[Token]] = defaultdict(list)
    for number, token in _pawns(reader, view):
        pawns[number].append(token)
    return [_board(reader, view, board, pawns, boxes) for board in reader.boards]


def team_tone(reader: Reader, number: int) -> Tone:
    """A team that is named after a colour has it, and the others share out the rest."""
    named = [named_tone(name) for name in reader.outline.teams]
    spare = [tone for tone in COLOURS if tone not in named] or list(COLOURS)
    return spare[number % len(spare)] if named[number] == "plain" else named[number]


def _board(
    reader: Reader,
    view: View,
    board: LaidBoard,
    pawns: Mapping[int, list[Token]],
    boxes: Mapping[str, SlotBox],
) -> SpacesBox:
    spaces, legend = [], {}
    holdings = [each for each in reader.outline.of["space"] if each.shape != "pawn"]
    for place in range(board.width * board.height):
        number = board.first + place
        tokens: list[Token] = []
        cards: list[CardBox] = []
        for holding in holdings:
            slot = holding.slot(number)
            if holding.shape not in PLACE_SHAPES:
                if value := view.get(slot):
                    tokens.append(_value(reader, holding, value, is_alone=len(holdings) == 1))
            elif (box := boxes.get(slot)) and box.cards:
                is_stacked = holding.shape != "row" and len(box.cards) > 1
                cards += reader.with_badges(box.cards[-1:] if is_stacked else box.cards)
                if is_stacked:
                    tokens.append(Token(f"{holding.label}: {len(box.cards)}", f"×{len(box.cards)}"))
        tokens += pawns.get(number, ())
        row = reader.row(board.rows[place]) if board.rows else None
        name, tone = (row.name, row.face.tone) if row else ("", "plain")
        if row and row.face.text:
            legend[name] = row.face.text
            # A space that does something stands out from those that do not.
            tone = "yellow" if tone == "plain" else tone
        spaces.append(Space(str(number), name, tone, tuple(tokens), tuple(cards)))
    declared = board.declared
    title = label(declared.name.text)
    # Players' pawns of one kind differ only in their seats' numbers, so one line explains them.
    letters = [
        (token.text.lstrip(digits), token.label.partition("’s ")[2].capitalize())
        if isinstance(token.colour, int)
        else (token.text, token.label)
        for number in range(board.first, board.first + len(spaces))
        for token in pawns.get(number, ())
        if not token.text.isdecimal()
    ]
    key = (*sorted(set(letters)), *legend.items())
    if isinstance(declared, tree.Grid):
        starts = range(len(spaces) - board.width, -1, -board.width)
        spaces = [space for start in starts for space in spaces[start : start + board.width]]
        return SpacesBox(declared.name.key, title, "grid", board.width, spaces, key)
    shape: Any = "loop" if declared.is_loop else "track"
    return SpacesBox(declared.name.key, title, shape, board.width, spaces, key)


def _value(reader: Reader, holding: Holding, value: Any, is_alone: bool) -> Token:
    words = reader.words(value)
    said = f"{holding.label}: {words}"
    match value:
        case {"player": int(seat)}:
            return Token(said, str(seat + 1), "disc", seat)
        case {"team": int(number)}:
            return Token(said, words[:1], "disc", team_tone(reader, number))
    if holding.shape == "flag":
        return Token(holding.label, holding.label)
    is_bare = is_alone or holding.shape != "counter"
    return Token(said, words if is_bare else f"{holding.label} {words}", colour=named_tone(words))


def _pawns(reader: Reader, view: View) -> Iterator[tuple[int, Token]]:
    """Each with the number of its space. A player's bear their seat's number."""
    outline = reader.outline
    for owner in ("player", "team", ""):
        pawns = [each for each in outline.of[owner] if each.shape == "pawn"]
        letters = _letters(pawns) if len(pawns) > 1 or owner != "player" else [""] * len(pawns)
        count = {"player": view.rules.players, "team": len(outline.teams), "": 1}[owner]
        for pawn, letter in zip(pawns, letters, strict=True):
            for index in range(count):
                match view.get(pawn.slot(index)):
                    case {"space": int(number)}:
                        yield number, _pawn(reader, pawn, index, letter)


def _pawn(reader: Reader, pawn: Holding, index: int, letter: str) -> Token:
    if pawn.owner == "player":
        return Token(f"{who(index)}’s {pawn.label.lower()}", f"{index + 1}{letter}", "pawn", index)
    if pawn.owner == "team":
        team, initial = reader.outline.teams[index], reader.outline.teams[index][:1]
        tone = team_tone(reader, index)
        return Token(f"{team}’s {pawn.label.lower()}", initial + letter, "pawn", tone)
    return Token(pawn.label, letter, "pawn", named_tone(pawn.label))


def _letters(pawns: list[Holding]) -> list[str]:
    initials = [pawn.label[:1] for pawn in pawns]
    if len(set(initials)) == len(pawns):
        return initials
    return [ascii_uppercase[place % len(ascii_uppercase)] for place in range(len(pawns))]
