from fractions import Fraction

import pytest

from designlab.stats.samples import CountedPlay
from designlab.stats.seats import SeatedResult, is_kept, wins_by_seat
from designlab.stats.verdicts import judge


def seating(*games, testers=None):
    """Each game is its player count followed by the winning seats."""
    results = [
        SeatedResult(CountedPlay(index, index), testers or (None,) * players, frozenset(winners))
        for index, (players, *winners) in enumerate(games)
    ]
    return wins_by_seat("seats", "3.3", results)


def test_nine_of_ten_two_player_wins():
    found = seating(*[(2, 2)] * 9, (2, 1))
    assert found.seats[1].p == pytest.approx(11 / 512)
    assert found.claim.p == pytest.approx(22 / 512)
    assert judge([found.claim])["seats"].text.startswith("Hint: seat 2 won 9 of 10;")


def test_eleven_of_twelve_is_clear():
    found = seating(*[(2, 2)] * 11, (2, 1))
    assert judge([found.claim])["seats"].text == "Clear: seat 2 won 11 of 12; a fair share is 6."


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


def test_one_person_keeping_a_seat_gets_no_verdict():
    claim = seating(*[(2, 1)] * 12, testers=("ann", None)).claim
    assert claim.p is None
    assert claim.otherwise.startswith("No verdict: one person had seat 1 in most playtests")


@pytest.mark.parametrize(
    ("players", "had", "kept"), [(2, 11, False), (2, 12, True), (4, 9, False), (4, 10, True)]
)
def test_a_seat_is_kept_from_halfway_between_taking_turns_and_always(players, had, kept):
    assert is_kept([("ann", players)] * had + [(None, players)] * (16 - had)) is kept


def test_a_seat_that_only_a_rematch_had_is_shown_but_not_tested():
    results = [SeatedResult(CountedPlay(n, n), (None,) * 2, frozenset([1])) for n in range(3)]
    results.append(SeatedResult(CountedPlay("again", 0), (None,) * 3, frozenset([3])))
    found = wins_by_seat("seats", "3.3", results)
    assert (found.seats[2].games, found.seats[2].later_games) == (0, 1)
    assert found.claim.p == pytest.approx(0.5)


def test_it_says_how_many_games_an_edge_needs():
    advice = seating((4, 1), (4, 2), (2, 1)).advice
    assert advice == "A seat that wins 50% of 4-player games takes about 59 playtests to show."
