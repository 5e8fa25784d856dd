"""Reading a version into the header that a table's log begins with."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.engine.contract.cards import Card
from games.engine.contract.errors import Refused, Unplayable
from games.engine.contract.fields import Field
from games.engine.contract.referee import MODES, Plugin, Referee
from games.engine.contract.rules import CARD_SHAPES, Design, Param, Rules, Slot
from games.engine.state.table_state import State, starting_rows

FORMAT = 1
MOST_PIECES = 5_000


class Header(Struct, frozen=True, omit_defaults=True):
    """All that is needed to open a log without its referee."""

    format: int
    plugin: str
    title: str
    mode: str
    revision: int
    seed: str
    rules: Rules
    slots: dict[str, Slot]
    # The order of the slots numbers the cards, and a database may reorder an object's keys.
    order: list[str]
    roles: list[str]
    endings: dict[str, str] = {}
    measures: dict[str, str] = {}

    def bare_table(self) -> State:
        return State(self.rules, {name: self.slots[name] for name in self.order})


def make_header(
    plugin: Plugin, mode: str, design: Design, players: int, seed: str, options: Mapping[str, str]
) -> Header:
    plugin = plugin.for_sheet(design.sheet)
    if mode not in plugin.modes:
        raise Unplayable(f"{plugin.title} has no {MODES.get(mode, mode).lower()} mode.")
    if players not in plugin.players:
        least, most = plugin.players[0], plugin.players[-1]
        count = least if least == most else f"{least} to {most}"
        raise Unplayable(f"{plugin.title} is for {count} player{'s' * (most > 1)}, not {players}.")
    referee = plugin.modes[mode]
    problems = [
        f"“{name}” cannot be chosen at the table."
        for name in options
        if name in referee.params and referee.params[name].change == "never"
    ]
    params = read_params(referee.params, {**design.params, **options}, problems)
    lists = {name: _read_list(referee, name, design, problems) for name in referee.lists}
    rules = Rules(players, players + referee.masters, params, lists, design.sheet)
    _stop_at(problems)
    _stop_at(referee.problems(rules))
    slots = _for_each_seat(referee.slots(rules), players)
    for slot in slots.values():
        name = slot.start
        if slot.shape in CARD_SHAPES and name and isinstance(name, str) and name not in lists:
            lists[name] = _read_list(referee, name, design, problems)
    dealt = [card for slot in slots.values() for _, card in starting_rows(slot, rules)]
    if sum(card.quantity for card in dealt) > MOST_PIECES:
        problems.append(f"A table holds at most {MOST_PIECES:,} cards.")
    _stop_at(problems)
    roles = referee.roles(rules)
    return Header(
        format=FORMAT,
        plugin=plugin.key,
        title=plugin.title,
        mode=mode,
        revision=referee.revision,
        seed=seed,
        rules=rules,
        slots=slots,
        order=list(slots),
        roles=[roles.get(seat, "") for seat in range(rules.seats)],
        endings=dict(plugin.endings),
        measures=dict(plugin.measures),
    )


def design_problems(plugin: Plugin, design: Design) -> list[str]:
    """Why the plug-in cannot play this version, even at its smallest table. Empty if it can."""
    problems: list[str] = []
    plugin = plugin.for_sheet(design.sheet)
    for mode in plugin.modes:
        try:
            make_header(plugin, mode, design, plugin.players[0], "", {})
        except Unplayable as error:
            problems += error.problems
    return list(dict.fromkeys(problems))


def read_params(
    declared: Mapping[str, Param], given: Mapping[str, str], problems: list[str]
) -> dict[str, Any]:
    """Parameters that are not declared are the designer's own business."""
    return {
        name: _read(param.field, given.get(name, param.default), f"Parameter {name}", problems)
        for name, param in declared.items()
    }


def read_card(referee: Referee, list_name: str, card: Card, problems: list[str]) -> Card:
    cells = {_folded(column): text for column, text in card.cells.items()}
    before = len(problems)
    row = f"“{card.name}” in {list_name}"
    values = {
        column: _read(field, cells.get(_folded(column), ""), f"{column} of {row}", problems)
        for column, field in referee.lists.get(list_name, {}).items()
    }
    card = replace(card, values=card.values | values)
    return card if len(problems) > before else replace(card, face=referee.face(list_name, card))


def _read_list(referee: Referee, name: str, design: Design, problems: list[str]) -> list[Card]:
    lists = {_folded(title): rows for title, rows in {**referee.supplies, **design.lists}.items()}
    if _folded(name) not in lists:
        problems.append(f"The referee needs a card list named “{name}”.")
        return []
    cards = msgspec.convert(list(lists[_folded(name)]), list[Card], from_attributes=True)
    return [read_card(referee, name, card, problems) for card in cards]


def _read(field: Field, text: str, place: str, problems: list[str]) -> Any:
    try:
        return field.read(text.strip())
    except Refused as refusal:
        found = f"“{text[:40]}”" if text.strip() else "empty"
        problems.append(f"{place} is {found}. {refusal}")
        return None


def _folded(name: str) -> str:
    return name.strip().casefold()


def _stop_at(problems: Sequence[str]) -> None:
    if problems:
        raise Unplayable(*problems)


def _for_each_seat(declared: Mapping[str, Slot], players: int) -> dict[str, Slot]:
    slots = {}
    for name, slot in declared.items():
        if slot.each_seat:
            for seat in range(players):
                slots[f"{name}.{seat}"] = replace(slot, owner=seat, each_seat=False)
        else:
            slots[name] = slot
    return slots
