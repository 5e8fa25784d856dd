"""The little language of a card's Effect cell, such as `goto dog; pair draw 1`."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from games.engine import Card, Field, Number, Pick, Refused, listed

CARDS = "Cards"
COLOURS = ("red", "blue")
DIE = range(1, 7)

_POINTS, _TIMES, _COLOUR = Number(-99, 99), Number(1, 5), Pick(COLOURS)
# What follows each verb, and an example of the whole step.
GRAMMAR: dict[str, tuple[tuple[Field, ...], str]] = {
    "move": ((Number(-99, 99),), "move -3"),
    "roll_move": ((), "roll_move"),
    "goto": ((Pick([*COLOURS, "alley", "intersection", "dog"]),), "goto red"),
    "slow": ((_TIMES,), "slow 1"),
    "extra_turn": ((_TIMES,), "extra_turn 1"),
    "skip_turn": ((_TIMES,), "skip_turn 1"),
    "skip_fetch": ((_TIMES,), "skip_fetch 1"),
    "draw": ((_TIMES,), "draw 1"),
    "steal": ((_TIMES,), "steal 1"),
    "points": ((_POINTS,), "points 2"),
    "roll_off": ((_POINTS,), "roll_off 2"),
    "hydrant_points": ((_POINTS,), "hydrant_points 1"),
    "hydrant_goal": ((Number(1, 99), _POINTS), "hydrant_goal 2 4"),
    "race": ((_COLOUR, _POINTS), "race blue 2"),
    "bonus": ((_COLOUR, _POINTS), "bonus red 1"),
    "discard_token": ((Pick(["lowest", "highest"]),), "discard_token lowest"),
    "swap": ((Pick(["any", "highest"]),), "swap any"),
    "give": ((_COLOUR,), "give red"),
    "add_token": ((_COLOUR,), "add_token red"),
}


class Step(Struct, frozen=True):
    # "all", "pair", or blank for the card's user alone.
    scope: str
    verb: str
    word: str
    numbers: tuple[int, ...]
    # Without the scope. This is what the agenda stores.
    text: str


@lru_cache(maxsize=1_000)
def steps_in(cell: str) -> tuple[Step, ...]:
    return tuple(read_step(part) for part in cell.split(";") if part.strip())


@lru_cache(maxsize=1_000)
def read_step(text: str) -> Step:
    words = text.casefold().split()
    scope = words.pop(0) if words[0] in ("all", "pair") and words[1:] else ""
    verb, *given = words
    if verb not in GRAMMAR:
        raise Refused(f"“{verb[:40]}” is not a step. Choose {listed(GRAMMAR, 'or')}.")
    fields, example = GRAMMAR[verb]
    if len(given) != len(fields):
        raise Refused(f"Write it like “{example}”, with “;” between steps.")
    values = [field.read(word) for field, word in zip(fields, given, strict=True)]
    word = next((value for value in values if isinstance(value, str)), "")
    numbers = tuple(value for value in values if isinstance(value, int))
    return Step(scope, verb, word, numbers, " ".join(words))


def faces_in(cell: str) -> list[int]:
    faces = cell.replace(",", " ").split()
    if not set(faces) <= set(map(str, DIE)):
        raise Refused("List faces of the die from 1 to 6, such as “5 6”.")
    return list(map(int, faces))


def card_problems(card: Card) -> Iterator[str]:
    for column, read in (("Faces", faces_in), ("Effect", steps_in), ("Otherwise", steps_in)):
        try:
            read(card.values[column])
        except Refused as refusal:
            yield f"{column} of “{card.name}” in {CARDS} is “{card.values[column][:40]}”. {refusal}"
    if card.values["Otherwise"] and not card.values["Faces"]:
        yield f"Faces of “{card.name}” in {CARDS} is empty, so its Otherwise could never happen."
