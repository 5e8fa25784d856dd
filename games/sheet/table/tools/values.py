"""Changing a counter, flag or note, and moving a pawn, by hand."""

from collections.abc import Iterator, Sequence
from functools import partial

from games.engine import Field, Number, Pick, Text, View
from games.engine.state.table_state import bit_of
from games.sheet.looks import label
from games.sheet.looks.stored import BOARDS, PLACES, slot_name
from games.sheet.machine.faults import LARGEST
from games.sheet.machine.program import Holding
from games.sheet.machine.values import Card, Item, Player, Space, Value, Words, read_cell
from games.sheet.table.coding import ONE, from_thousandths
from games.sheet.table.live import Live
from games.sheet.table.paused import Paused
from games.sheet.table.telling import words
from games.sheet.table.tools.tool import Given, Tool, tool, usual_seat

# With more, a space is named by typing its number.
MOST_SPACES_LISTED = 100


def tools(machine: Paused, view: View) -> Iterator[Tool]:
    has_boards = bool(view.get(BOARDS))
    for holding in machine.layout.program.holdings:
        is_on_board = holding.shape == "pawn" or holding.owner == "space"
        if holding.is_place or (is_on_board and not has_boards):
            continue
        if owners := _owners(machine, view, holding):
            fields = _whose(machine, view, owners) | _what(machine, holding)
            title = f"{'Move' if holding.shape == 'pawn' else 'Change'} {label(holding.name)}"
            verb = f"change-{slot_name(holding.key)}"
            yield tool(verb, title, fields, partial(_change, holding, owners))


def _owners(machine: Paused, view: View, holding: Holding) -> Sequence[Item | None]:
    """Those whose value this viewer can see."""
    layout, reader = machine.layout, bit_of(view.seat)
    every: dict[str, Sequence[Item | None]] = {
        "table": [None],
        "player": layout.everyone,
        "team": layout.teams,
        "card": layout.cards,
        "space": machine.kit.coder.spaces,
    }
    owners = every[holding.owner]
    return [each for each in owners if machine.who_sees_value(layout.index(holding, each)) & reader]


def _whose(machine: Paused, view: View, owners: Sequence[Item | None]) -> dict[str, Field]:
    first, items = owners[0], [owner for owner in owners if owner]
    if len(owners) == 1 and not isinstance(first, Card):
        return {}
    if isinstance(first, Player):
        seats = [owner.index for owner in items]
        return {"whose": Pick(seats, label="Whose?", of="seat", default=usual_seat(view))}
    if isinstance(first, Space):
        return {"whose": _space_field(items, "On which space?")}
    if isinstance(first, Card):
        reader = bit_of(view.seat)
        cards = {str(card.index): words.card_at_rest(reader, machine.thing(card)) for card in items}
        return {"whose": Pick(cards, label="On which card?")}
    return {"whose": Pick({str(team.index): team.name for team in items}, label="Whose?")}


def _space_field(spaces: Sequence[Item], title: str) -> Field:
    """A typed number counts from 1, and a picked one from 0."""
    if len(spaces) > MOST_SPACES_LISTED:
        return Number(1, len(spaces), label=f"{title} (1 to {len(spaces):,})")
    return Pick(
        {str(n): words.capital(words.name_of(s)) for n, s in enumerate(spaces)}, label=title
    )


def _space_in(spaces: Sequence[Item | None], given: int | str) -> Item | None:
    return spaces[given - 1 if isinstance(given, int) else int(given)]


def _what(machine: Paused, holding: Holding) -> dict[str, Field]:
    layout = machine.layout
    if holding.shape == "counter":
        return {"amount": Number(-LARGEST * ONE, LARGEST * ONE, PLACES, label="Add (- takes away)")}
    if holding.shape == "flag":
        return {"to": Pick({"yes": "Yes", "no": "No"}, label="To")}
    if holding.board is not None:
        return {"to": _space_field(layout.boards[holding.board].spaces, "To which space?")}
    if layout.teams and holding.key == "team":
        return {"to": Pick({str(team.index): team.name for team in layout.teams}, label="To")}
    return {
        "player": Pick(range(len(layout.everyone)), 0, label="To a player", of="seat"),
        "words": Text(optional=True, label="Or to words or a number (blank clears it)"),
    }


def _change(holding: Holding, owners: Sequence[Item | None], machine: Live, given: Given) -> None:
    owner = owners[0]
    if "whose" in given and holding.owner == "space":
        owner = _space_in(owners, given["whose"])
    elif "whose" in given:
        owner = next(each for each in owners if each and each.index == int(given["whose"]))
    index = machine.layout.index(holding, owner)
    if holding.shape == "counter":
        machine.add(index, from_thousandths(given["amount"]))
    else:
        machine.assign(index, _value(machine, holding, given))
    machine.reach_afresh()


def _value(machine: Live, holding: Holding, given: Given) -> Value:
    layout = machine.layout
    if holding.shape == "flag":
        return given["to"] == "yes"
    if holding.board is not None:
        return _space_in(layout.boards[holding.board].spaces, given["to"])
    if "to" in given:
        return layout.teams[int(given["to"])]
    if given["player"] is not None:
        return layout.everyone[given["player"]]
    value = read_cell(given["words"])
    machine.typed += [value.shown] if isinstance(value, Words) else []
    return value
