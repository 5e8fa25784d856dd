import pytest

from designlab.analysis.balance.report import findings_of
from designlab.simulations.studies.balance import Study
from tests.simulations.studies.planted import content
from tests.simulations.studies.playing import played

NIM = """
players 2
counter stones = heap
take turns
  ask for a number from 1 to min(3, stones)
  take number from stones
  finish, player wins if stones = 0
"""
GUESS = """
players 2
{}
  ask for a number from 1 to 3
as left(player)
  ask for a guess from 1 to 3
  finish, player wins if guess = number
finish, player wins
"""


def solution(sheet, **parameters):
    return Study(content(sheet, **parameters)).arena().stage(2).solution


@pytest.mark.parametrize("heap", range(5, 10))
def test_the_first_seat_wins_nim_unless_the_heap_is_a_multiple_of_four(heap):
    assert solution(NIM, heap=heap).result == (1 if heap % 4 else -1)


@pytest.mark.slow
@pytest.mark.parametrize(("heap", "seat"), [(21, "Seat 1"), (20, "Seat 2")])
def test_an_edge_that_takes_exact_reckoning_is_named(heap, seat):
    evidence = played(content(NIM, heap=heap), 600, until=("seat", seat))
    [finding] = [each for each in findings_of(evidence) if each.kind == "seat"]
    assert (finding.subject, finding.estimate.value) == (seat, 1)


def test_a_guess_is_solved_only_if_the_number_was_chosen_in_the_open():
    assert solution(GUESS.format("as player")).result == -1
    assert solution(GUESS.format("secretly")) is None
    assert solution(GUESS.format("all at once")) is None


@pytest.mark.parametrize(
    "line",
    [
        "roll a d6 as pips; take pips - 1 from stones if stones > 6",
        "pick an extra from list(0, 1); take extra from stones if stones > 6",
        "take number / (number - 1) from stones",
        "add 0 to stones",
    ],
)
def test_luck_a_fault_or_no_end_leaves_a_game_unsolved(line):
    sheet = NIM.replace("take number from stones", line.replace("; ", "\n  "))
    sheet = (
        sheet.replace("  finish", "  take number from stones\n  finish") if ";" in line else sheet
    )
    assert solution(sheet, heap=9) is None
