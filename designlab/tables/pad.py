"""A scorepad's grid: one form that holds a column of numbers, and so an action, for each player."""

from games.engine import Action

VERB = "#pad"
_BETWEEN = "|"


def box_name(verb: str, field: str) -> str:
    return f"{verb}{_BETWEEN}{field}"


def actions_in(action: Action) -> list[Action]:
    """One for each column with anything in it, where an empty box is 0. Or the action itself."""
    if action.verb != VERB:
        return [action]
    columns: dict[str, dict[str, str]] = {}
    for name, typed in action.values.items():
        verb, _, field = name.partition(_BETWEEN)
        columns.setdefault(verb, {})[field] = "".join(typed[:1]).strip()
    return [
        Action(verb, {field: typed or "0" for field, typed in boxes.items()}, action.window)
        for verb, boxes in columns.items()
        if any(boxes.values())
    ]
