"""With no true difference, at most one history in twenty may ever say "Clear"."""

import pytest

from tests.stats.histories import (
    first_clear,
    first_clear_seat,
    histories,
    in_pairs,
    lengths,
    normal,
    old_side_fixed,
    one_by_one,
    outcomes,
    ratings_by_new_testers,
    share_clear,
    yes_answers,
)

# A target is judged as a page of one measure is: see test_comparisons.py.
HISTORIES = {
    "target, in pairs": ([normal], in_pairs()),
    "target, one by one": ([normal], one_by_one()),
    "target, old side at 8": ([normal], old_side_fixed(8, 30)),
    "ratings, new testers": ([ratings_by_new_testers], in_pairs()),
    "yes or no, by testers": ([yes_answers], one_by_one()),
    "yes or no, by play": ([outcomes], one_by_one()),
    "page with no target": ([normal, normal, normal, lengths, yes_answers], in_pairs()),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", HISTORIES)
def test_under_six_percent_of_4000_histories_ever_say_clear(name):
    share = share_clear(histories(4000, first_clear, *HISTORIES[name]))
    print(f"{name}: {share:.1%}")
    assert share < 0.06


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
def test_under_six_percent_of_4000_histories_ever_blame_a_fair_seat(players):
    share = share_clear(histories(4000, first_clear_seat, players, range(3, 21)))
    print(f"{players} seats: {share:.1%}")
    assert share < 0.06


@pytest.mark.slow
def test_looking_on_to_forty_a_side_adds_little():
    share = share_clear(histories(4000, first_clear, [normal], in_pairs(40)))
    print(f"to 40 a side: {share:.1%}")
    assert share < 0.06


def test_few_histories_of_a_target_ever_say_clear():
    # Three standard errors above 5%, for so few. Testing each look at .05 gives over 20%.
    assert share_clear(histories(200, first_clear, [normal], in_pairs(), target="0")) < 0.10
