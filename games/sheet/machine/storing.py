"""What a counter, flag, note or pawn can hold."""

from games.sheet.machine.arithmetic import as_condition, as_number, limited, same
from games.sheet.machine.faults import Fault
from games.sheet.machine.layout import Layout
from games.sheet.machine.values import Team, Value, exact


def fitted(layout: Layout, index: int, value: Value) -> Value:
    """The value as it is kept at this index of the state."""
    holding = layout.held[index].holding
    if holding.shape == "counter":
        return limited(layout.clamped(index, exact(as_number(value) + 0)))
    if holding.shape == "flag":
        return as_condition(value)
    if type(value) is tuple:
        raise Fault(f"“{holding.name}” cannot hold a list. Use first( ) to take one item from it.")
    if layout.teams and holding.key == "team":
        return _team(layout, value)
    if index in layout.bounds and value is not None:
        return layout.clamped(index, as_number(value))
    return value


def _team(layout: Layout, value: Value) -> Team | None:
    for team in layout.teams:
        if same(team, value):
            return team
    if value is not None:
        raise Fault("A player’s team must be one of the declared teams, or none.")
    return None
