from fractions import Fraction
from math import comb

import pytest

from designlab.errors import Refusal
from designlab.stats.odds import at_least, dice_totals, matches_in_hand, percent


@pytest.mark.parametrize(
    ("deck", "hits", "hand"), [(52, 4, 5), (5, 0, 5), (5, 5, 2), (6, 4, 5), (200_000, 9_999, 7)]
)
def test_hands_follow_the_hypergeometric_distribution(deck, hits, hand):
    ways = {n: comb(hits, n) * comb(deck - hits, hand - n) for n in range(hand + 1)}
    expected = {n: Fraction(count, comb(deck, hand)) for n, count in ways.items() if count}
    assert matches_in_hand(deck, hits, hand) == expected


def test_dice_add_and_subtract():
    assert at_least(dice_totals("2d6"), 7) == Fraction(21, 36)
    assert dice_totals("D2 - d2 + 3") == {2: Fraction(1, 4), 3: Fraction(1, 2), 4: Fraction(1, 4)}


@pytest.mark.parametrize("dice", ["", "2d", "d0", "0d6", "2d6*2", "2d6d6", "51d2", "d9999"])
def test_dice_that_cannot_be_counted_are_refused(dice):
    with pytest.raises(Refusal):
        dice_totals(dice)


def test_a_hand_larger_than_the_deck_is_refused():
    with pytest.raises(Refusal, match="6 cannot be dealt from 5"):
        matches_in_hand(5, 1, 6)


def test_only_certainty_is_shown_as_certain():
    chances = [Fraction(0), Fraction(1, 9999), Fraction(1, 3), Fraction(9998, 9999), Fraction(1)]
    assert list(map(percent, chances)) == ["0%", "under 0.1%", "33.3%", "over 99.9%", "100%"]
