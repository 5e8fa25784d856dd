"""A sheet's program laid out for one table, and the engine's slots for it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from games.engine import EVERYONE, OWNER, Design, Rules, Slot
from games.engine.state.table_state import State
from games.sheet.checker.materials import Materials
from games.sheet.looks import label
from games.sheet.looks.stored import BOARDS, PLACES, slot_name
from games.sheet.machine.layout import Held, Layout
from games.sheet.machine.program import Holding, Program
from games.sheet.machine.setting_up import Copy, lay_out
from games.sheet.machine.values import Item, Player, Space, Team
from games.sheet.programs import program_for
from games.sheet.table import names
from games.sheet.table.coding import Coder
from games.sheet.table.position import cells_under_way
from games.sheet.table.script import Script
from games.sheet.table.telling.words import name_of


class Kit:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.program, self.coder = layout, layout.program, Coder(layout)
        # The engine's name for each place and value, by its index in the flat state.
        self.names = {index: _name_of(held) for index, held in layout.held.items()}
        self.places = [index for index, held in layout.held.items() if held.holding.is_place]
        self.values = [index for index, held in layout.held.items() if not held.holding.is_place]
        self.indexes = {name: index for index, name in self.names.items()}

    def slots(self, shows_material: bool) -> dict[str, Slot]:
        """In the layout's order, which makes a piece's id the index of its card."""
        boards = self.boards() if shows_material else {}
        slots = {
            names.ROUND: Slot("Round", "data", EVERYONE, start=0),
            names.TURN: Slot("Turn", "data", EVERYONE),
            names.IN_ROUND: Slot("In a round", "data", EVERYONE),
            BOARDS: Slot("Boards", "data", EVERYONE, start=boards),
        }
        for name, holding, slot in self._declared():
            is_material = holding.is_place or holding.shape == "pawn"
            slots[name] = replace(slot, on_board=is_material and not shows_material)
        return slots

    def boards(self) -> dict[str, Any]:
        return {
            self.coder.key_of(board.name): [
                board.width,
                board.height,
                [space.listed and [space.list_name, space.listed.key] for space in board.spaces],
            ]
            for board in self.layout.boards
        }

    def members(self, team: Item, flat: Sequence[Any]) -> tuple[int, ...]:
        return tuple(each.index for each in self.layout.everyone if flat[each.base] is team)

    def _declared(self) -> Iterator[tuple[str, Holding, Slot]]:
        for index, (holding, owner) in self.layout.held.items():
            if holding.is_place or holding.owner != "card":
                yield self.names[index], holding, self._slot(index, holding, owner)
        for holding in self.program.holdings:
            if holding.owner == "card" and not holding.is_place:
                slot = Slot(label(holding.name), "data", OWNER if holding.is_secret else EVERYONE)
                yield slot_name(holding.key), holding, slot

    def _slot(self, index: int, holding: Holding, owner: Item | None) -> Slot:
        layout, seat = self.layout, owner.index if isinstance(owner, Player) else None
        slot = Slot(_label_of(holding, owner), "data", EVERYONE, seat)
        if holding.is_face_down:
            slot = replace(slot, sees=())
        elif is_private(holding):
            team = self.members(owner, layout.start) if isinstance(owner, Team) else ()
            slot = replace(slot, sees=team if seat is None else OWNER)
        if holding.is_place:
            rows = layout.starting_rows.get(index, ()) if holding.owner != "card" else ()
            start = [[row.list_name, row.listed.key] for row in rows if row.listed]
            return replace(slot, shape=holding.shape, start=start or None)
        slot = replace(slot, start=self.coder.held(holding, layout.start[index]))
        # The site charts each counter and lists it for overrides, which a board would swamp.
        is_number = holding.shape == "counter" and holding.owner != "space"
        return replace(slot, shape="counter", places=PLACES) if is_number else slot


def _label_of(holding: Holding, owner: Item | None) -> str:
    if isinstance(owner, Space):
        return f"{label(holding.name)} on {name_of(owner)}"
    return f"{owner.name} {label(holding.name)}" if isinstance(owner, Team) else label(holding.name)


def is_private(holding: Holding) -> bool:
    """Whether only its owner sees it."""
    return (holding.shape == "hand" and not holding.is_face_up) or holding.is_secret


def materials_of(rules: Rules) -> Materials:
    params = {**rules.sheet.get("other_parameters", {}), **rules.params}
    return Materials.of(Design(params, rules.lists))


def kit_before_play(script: Script, rules: Rules) -> Kit:
    """Raises `Unplayable` or `SheetFault`."""
    return _kit(_program(script, rules, ()), rules.players, None)


def kit_at(script: Script, state: State) -> Kit:
    """A patch can add cards and change what a place would start with, so the pieces decide."""
    program = _program(script, state.rules, cells_under_way(state.values.get(names.POSITION)))
    homes = _homes(program, state.rules.players)
    pieces = zip(state.pieces, state.homes, strict=True)
    copies = tuple((piece.list_name, piece.key, *homes[home]) for piece, home in pieces)
    return _kit(program, state.rules.players, copies)


@lru_cache(maxsize=256)
def _program(script: Script, rules: Rules, cells: tuple[tuple[str, str], ...]) -> Program:
    if not cells:
        return program_for(script.text, materials_of(rules), live=True)
    usual = _program(script, rules, ())
    if retired := tuple(cell for cell in cells if ("cell", *cell) not in usual.routines):
        return program_for(script.text, materials_of(rules), live=True, retired=retired)
    return usual


@lru_cache(maxsize=64)
def _kit(program: Program, players: int, copies: tuple[Copy, ...] | None) -> Kit:
    return Kit(lay_out(program, players, copies))


@lru_cache(maxsize=64)
def _homes(program: Program, players: int) -> dict[str, tuple[str, int | None]]:
    held = lay_out(program, players, ()).held.values()
    return {
        _name_of(each): (each.holding.key, each.owner.index if each.owner else None)
        for each in held
    }


def _name_of(held: Held) -> str:
    holding, owner = held
    return slot_name(holding.key, holding.owner, owner.index) if owner else slot_name(holding.key)
