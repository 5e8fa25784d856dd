"""Where a sheet's table keeps things in the engine's state, for those who draw it.

A value is None, a number in thousandths, text, or one of `{"player": seat}`, `{"team": n}`,
`{"card": piece id}`, `{"row": [list name, row key]}`, `{"space": n}`, `{"face": [die key, n]}`.
Among a question's answers, `{"back": slot}` is a card that cannot be seen. All count from 0, and
spaces run on from one board to the next.
"""

PLACES = 3
# By each board's key: its width, its height, and for each space `[list name, row key]` or None.
BOARDS = "#boards"

_MARKS = {"player": "", "team": "t", "card": "c", "space": "s"}
_ESCAPES = str.maketrans({"%": "%25", ".": "%2e", "#": "%23"})


def slot_name(key: str, owner: str = "", index: int = 0) -> str:
    """For the table's own, or for that of one player, team, card or space."""
    name = key.translate(_ESCAPES)
    return f"{name}.{_MARKS[owner]}{index}" if owner else name
