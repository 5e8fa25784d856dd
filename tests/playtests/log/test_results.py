import pytest
from msgspec.structs import replace

from designlab.playtests.log.recording import create_playtest
from designlab.playtests.log.results import (
    IN_PLAY,
    Result,
    best_seats,
    record_result_by_hand,
    record_table_result,
    result_of,
)

PLAYED = Result(minutes=20, winners=(1,), scores={1: 9, 2: 4}, roles={1: "thief"})


@pytest.fixture
def playtest(game):
    return create_playtest(game, None, ["Ana", "Ben"], source="table")


def test_a_tables_result_reaches_the_seats_and_can_be_undone(playtest):
    record_table_result(playtest, PLAYED)
    assert result_of(playtest) == PLAYED
    record_table_result(playtest, IN_PLAY)
    assert result_of(playtest) == IN_PLAY


def test_a_correction_wins_while_the_rest_follows_the_table(playtest):
    record_table_result(playtest, PLAYED)
    record_result_by_hand(playtest, replace(PLAYED, scores={1: 9, 2: 5}, minutes=None))
    record_table_result(playtest, replace(PLAYED, scores={1: 11, 2: 4}))
    assert result_of(playtest) == replace(PLAYED, scores={1: 11, 2: 5}, minutes=None)


def test_typing_the_tables_value_back_ends_the_correction(playtest):
    record_table_result(playtest, PLAYED)
    record_result_by_hand(playtest, replace(PLAYED, winners=(2,)))
    record_result_by_hand(playtest, PLAYED)
    assert playtest.corrections == {}


def test_an_unknown_winner_differs_from_nobody_winning(playtest):
    for winners, won in [(None, [None, None]), ((), [False, False])]:
        record_result_by_hand(playtest, Result(winners=winners))
        assert [seat.won for seat in playtest.seats.all()] == won


def test_the_best_score_needs_every_score_and_a_rival():
    assert best_seats([3, 7, 7]) == (2, 3)
    assert best_seats([3, 7, 7], lowest=True) == (1,)
    assert best_seats([-3, None]) is None
    assert best_seats([5]) is None
