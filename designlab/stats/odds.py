"""Exact odds of hands and dice. Each function gives the chance of every possible number."""

import re
from fractions import Fraction
from functools import partial
from typing import Any

from designlab.errors import Refusal

Chances = dict[int, Fraction]

LARGEST_HAND = 100
# The work grows with the square of the highest total.
HIGHEST_ROLL = 600
MOST_DICE = 50
TERM = re.compile(r"([+-]?)(?:(\d{0,4})d(\d{1,4})|(\d{1,6}))(?=[+-]|$)")


def matches_in_hand(deck: int, matching: int, hand: int) -> Chances:
    if not 1 <= hand <= LARGEST_HAND:
        raise Refusal(f"A hand has from 1 to {LARGEST_HAND} cards.", field="hand")
    if hand > deck:
        raise Refusal(f"A hand of {hand} cannot be dealt from {deck} cards.", field="hand")
    # Slow to import, so kept off start-up.
    from icepool import Die

    def draw(held: int, *, left: int) -> Any:
        hits = matching - held
        return Die({total: ways for total, ways in ((held + 1, hits), (held, left - hits)) if ways})

    # Card by card: `Deck.deal` keeps all of Pascal's triangle, gigabytes for a large deck.
    held: Any = Die([0])
    for drawn in range(hand):
        held = held.map(partial(draw, left=deck - drawn), star=False)
    return _chances(held)


def dice_totals(dice: str) -> Chances:
    """For dice written like `2d6 + d4 - 1`."""
    written = "".join(dice.lower().replace("−", "-").split())
    terms = TERM.findall(written)
    if not terms or TERM.sub("", written):
        raise Refusal(f"“{dice}” cannot be rolled. Write dice like 2d6, d20 + 3 or 2d6 - d4.")
    rolls = [(sign, int(count or 1), int(sides)) for sign, count, sides, _ in terms if sides]
    if any(0 in roll for roll in rolls):
        raise Refusal("A roll needs at least one die, with at least one side.")
    if sum(n for _, n, _ in rolls) > MOST_DICE or sum(n * s for _, n, s in rolls) > HIGHEST_ROLL:
        raise Refusal(
            f"At most {MOST_DICE} dice, adding up to at most {HIGHEST_ROLL}, are counted."
        )
    from icepool import Die

    total: Any = Die([sum(int(sign + bonus) for sign, _, _, bonus in terms if bonus)])
    for sign, count, sides in rolls:
        roll = count @ Die(range(1, sides + 1))
        total = total - roll if sign == "-" else total + roll
    return _chances(total)


def at_least(chances: Chances, number: int) -> Fraction:
    return sum((chance for outcome, chance in chances.items() if outcome >= number), Fraction())


def mean(chances: Chances) -> float:
    return float(sum(outcome * chance for outcome, chance in chances.items()))


def percent(chance: Fraction) -> str:
    """Only what is certain or impossible shows as 100% or 0%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    shown = f"{float(chance):.1%}"
    return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(shown, shown)


def _chances(die: Any) -> Chances:
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}
