from fractions import Fraction

import pytest

from designlab.stats.samples import Play
from designlab.stats.seats import Result, wins_by_seat
from designlab.stats.verdicts import judge


def seating(*games, testers=None):
    """Each game is its player count followed by the winning seats."""
    results = [
        Result(Play(index, index), testers or (None,) * players, frozenset(winners))
        for index, (players, *winners) in enumerate(games)
    ]
    return wins_by_seat("seats", "3.3", results)


def test_nine_of_ten_two_player_wins():
    found = seating(*[(2, 2)] * 9, (2, 1))
    assert found.seats[1].p == pytest.approx(11 / 512)
    assert found.claim.p == pytest.approx(22 / 512)
    assert judge([found.claim])["seats"].text == "Clear: seat 2 won 9 of 10; a fair share is 5."


def test_shared_wins_and_mixed_player_counts():
    first, *_, fourth = seating((2, 1), (3, 1), (4, 1), (4, 1, 2)).seats
    assert (first.share, first.fair_share) == (Fraction(7, 2), Fraction(4, 3))
    assert first.p == pytest.approx(1 / 24)
    assert (fourth.games, fourth.fair_share) == (2, Fraction(1, 2))


def test_a_modest_lead_is_put_down_to_luck():
    found = seating(*[(4, 1)] * 3, (4, 1, 2), (4, 2), (4, 3), (4, 3), (4, 4))
    assert judge([found.claim])["seats"].text == (
        "Seat 1 won 3½ of 8; a fair share is 2. Luck could explain it."
    )


def test_games_that_nobody_won_are_left_out():
    assert seating((2, 1), (2,), (2, 2)).claim.otherwise == "Too early: 3.3 has 2 playtests."


def test_wins_for_the_whole_table_favour_no_seat():
    assert seating(*[(3, 1, 2, 3)] * 20).claim.p == 1


def test_large_tables_with_every_size_of_tie_stay_cheap_and_fair():
    games = [(30, *range(1, winners + 1)) for winners in range(1, 30)]
    found = seating(*games)
    assert found.seats[0].p < 1e-9
    assert found.seats[0].share == sum(Fraction(1, winners) for winners in range(1, 30))


def test_one_person_keeping_a_seat_is_pointed_out():
    assert seating(*[(2, 1)] * 3, testers=("ann", None)).notes == (
        "One person had seat 1 in most games: it may be the player, not the seat.",
    )


def test_it_says_how_many_games_an_edge_needs():
    advice = seating((4, 1), (4, 2), (2, 1)).advice
    assert advice == "A seat that wins 50% of 4-player games takes about 31 to show."
