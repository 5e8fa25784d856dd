"""What steps read and change, to tell when a shorter text plays the same."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from games.sheet.first_format import steps
from games.sheet.first_format.parts import Button, Counter, Deck, Sheet
from games.sheet.first_format.refs import EACH, OTHERS, Comparison, Ref, number_in, refs_in

# Besides these, a counter is known by its key, and an answer by its name after a colon.
CARDS, OUT, ROUND = "<cards>", "<out>", "<round>"
_SIGNS = {
    "is": {0},
    "is_not": {-1, 1},
    "at_least": {0, 1},
    "at_most": {-1, 0},
    "above": {1},
    "below": {-1},
}


class Planned(NamedTuple):
    step: steps.Step
    # EACH or OTHERS if it happens once for each of those players.
    spread: str
    # Its comparisons: those that decide if it happens, and those that limit a question's choices.
    conditions: tuple[Comparison, ...]
    narrowing: tuple[Comparison, ...]


def plan_of(button: Button) -> Iterator[Planned]:
    """A step happens for each player if it mentions each player, or an answer that each gave."""
    of_each: set[str] = set()
    for step in button.steps:
        refs = [step.whom] if isinstance(step, steps.Ask | steps.Roll) else list(refs_in(step))
        spread = ""
        if any(ref.whose == OTHERS for ref in refs):
            spread = OTHERS
        elif any(ref.whose == EACH or ref.answer in of_each for ref in refs):
            spread = EACH
        if spread and steps.name_given(step):
            of_each.add(steps.name_given(step))
        own = step.name if isinstance(step, steps.Ask) else ""
        narrowing = tuple(test for test in step.when if own and own in answers_in(test))
        yield Planned(step, spread, tuple(t for t in step.when if t not in narrowing), narrowing)


def answers_in(piece: Any) -> set[str]:
    return {ref.answer for ref in refs_in(piece) if ref.answer}


def reads(piece: Any) -> set[str]:
    found = {f":{name}" for name in answers_in(piece)}
    for ref in refs_in(piece):
        if ref.kind in ("counter", "highest", "lowest"):
            found.add(ref.of)
        if ref.kind in ("place", "total"):
            found.add(CARDS)
        if ref.kind == "round":
            found.add(ROUND)
        is_among = ref.whose in (EACH, OTHERS, "left", "right")
        if is_among or ref.kind in ("highest", "lowest", "still_in"):
            found.add(OUT)
    return found


def changes(every_step: Iterable[steps.Step]) -> set[str]:
    """Of the table. Answers belong to one press of a button."""
    found = set()
    for step in every_step:
        if isinstance(step, steps.Changes):
            found.add(step.counter.of)
        elif isinstance(step, steps.Draw | steps.Move | steps.MoveAll | steps.Shuffle):
            found.add(CARDS)
        elif isinstance(step, steps.KnockOut):
            found.add(OUT)
    return found


def is_personal(piece: Any, sheet: Sheet) -> bool:
    """Whether it matters who "the player" is."""
    for ref in refs_in(piece):
        key, _, zone = ref.of.partition(".")
        counter, deck = sheet.find(key, Counter), sheet.find(key, Deck)
        is_owned = (
            ref.kind in ("player", "team_of")
            or (ref.kind == "counter" and counter and counter.kept != "shared")
            or (ref.kind in ("place", "total") and deck and deck.zones.get(zone))
        )
        if is_owned and ref.whose in ("", "left", "right", OTHERS):
            return True
    return False


def are_exclusive(these: Sequence[Comparison], those: Sequence[Comparison]) -> bool:
    """True only if they can never all hold."""
    return any(_exclude(one, other) for one, other in product(these, those))


def are_opposite(one: Comparison, other: Comparison) -> bool:
    is_alike = (one.left, one.right) == (other.left, other.right)
    return is_alike and _SIGNS[one.test] ^ _SIGNS[other.test] == {-1, 0, 1}


def opposite(test: Comparison) -> Comparison:
    every = (Comparison(test.left, name, test.right) for name in _SIGNS)  # type: ignore[arg-type]
    return next(other for other in every if are_opposite(test, other))


def constant(ref: Ref) -> int | None:
    return number_in(ref.of) if ref.kind == "fixed" else None


def _exclude(one: Comparison, other: Comparison) -> bool:
    if one.left != other.left:
        return False
    if one.right == other.right:
        return not _SIGNS[one.test] & _SIGNS[other.test]
    first, second = constant(one.right), constant(other.right)
    if first is None or second is None:
        return False
    nearby = (limit + step for limit in (first, second) for step in (-1, 0, 1))
    return not any(_holds(one, n - first) and _holds(other, n - second) for n in nearby)


def _holds(test: Comparison, difference: int) -> bool:
    return (difference > 0) - (difference < 0) in _SIGNS[test.test]
