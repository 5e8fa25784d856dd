"""A scorepad's grid: one form that holds a column of numbers, and so an action, for each player."""

from games.engine import Action, Offer

VERB = "#pad"
_BETWEEN = "|"


def box_name(offer: Offer, field: str) -> str:
    """Each column has a window of its own, so the form's stays the same as others are sent."""
    return _BETWEEN.join([offer.verb, offer.window, field])


def follower_name(offer: Offer) -> str:
    """A form that holds this name sends that column along with any other, even if it is empty."""
    return box_name(offer, "")


def actions_in(action: Action) -> list[Action]:
    """One for each column with anything in it, where an empty box is 0. Or the action itself."""
    if action.verb != VERB:
        return [action]
    columns: dict[tuple[str, str], dict[str, str]] = {}
    for name, typed in action.values.items():
        verb, window, field, *_ = *name.split(_BETWEEN), "", ""
        columns.setdefault((verb, window), {})[field] = "".join(typed[:1]).strip()
    followers = {column for column, boxes in columns.items() if boxes.pop("", None)}
    filled = {column for column, boxes in columns.items() if any(boxes.values())}
    return [
        Action(verb, {field: typed or "0" for field, typed in boxes.items()}, window)
        for (verb, window), boxes in columns.items()
        if filled and (verb, window) in filled | followers
    ]
