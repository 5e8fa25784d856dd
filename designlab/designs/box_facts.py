"""What the side of a box says: how many play, for how long, and from what age."""

from typing import NamedTuple

from designlab.designs.models import Game


class BoxFact(NamedTuple):
    # The name of its icon.
    key: str
    label: str
    value: str
    # The value with its unit, to stand without the label.
    words: str


def box_facts(game: Game) -> list[BoxFact]:
    """Only those that have been filled in."""
    players = _span(game.min_players, game.max_players)
    if players and not game.max_players:
        players += "+"
    minutes = _span(game.min_minutes, game.max_minutes)
    age = f"{game.min_age}+" if game.min_age else ""
    facts = (
        BoxFact("people", "Players", players, f"{players} player{'s' * (players != '1')}"),
        BoxFact("clock", "Minutes", minutes, f"{minutes} min"),
        BoxFact("age", "Age", age, f"Age {age}"),
    )
    return [fact for fact in facts if fact.value]


def _span(least: int | None, most: int | None) -> str:
    if most and not least:
        return f"up to {most}"
    return "–".join(map(str, sorted({end for end in (least, most) if end})))
