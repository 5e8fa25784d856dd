from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from designlab.groups.nights.proposing import Wish, propose


def tables(people, *wishes, played=()):
    found = propose(range(people), wishes, Counter(played))
    return {one.wish.game: (one.players, one.watchers) for one in found}


def test_the_first_claim_is_served_even_if_two_smaller_games_would_seat_more():
    found = tables(6, Wish(10, 4, 4, (0,)), Wish(11, 3, 3, (1,)), Wish(12, 3, 3, (2,)))
    assert found == {10: ([0, 1, 2, 3], [])}


def test_a_game_that_is_too_large_lets_a_later_one_in():
    assert list(tables(5, Wish(10, 3, 3), Wish(11, 4, 4), Wish(12, 2, 2))) == [10, 12]


def test_a_designer_who_watches_is_not_counted_as_a_player():
    assert tables(3, Wish(10, 2, 2, (1,), True)) == {10: ([0, 2], [1])}
    assert tables(2, Wish(10, 2, 2, (1,), True)) == {}


def test_a_designer_leads_one_table_and_a_partner_can_lead_the_other():
    assert list(tables(6, Wish(10, 2, 3, (0,)), Wish(11, 2, 3, (0,)))) == [10]
    assert list(tables(6, Wish(10, 2, 3, (0,)), Wish(11, 2, 3, (0, 1)))) == [10, 11]


def test_people_get_a_game_that_they_have_not_played():
    found = tables(4, Wish(10, 2, 2, (0,)), Wish(11, 2, 2, (1,)), played=[(2, 10)])
    assert found == {10: ([0, 3], []), 11: ([1, 2], [])}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.integers(0, 20),
    st.lists(st.tuples(st.integers(1, 5), st.integers(0, 3), st.integers(0, 25), st.booleans())),
)
def test_every_table_has_its_count_and_nobody_waits_beside_an_empty_chair(people, asked):
    wishes = [
        Wish(game, fewest, fewest + more, (designer,) * (designer < people), watches)
        for game, (fewest, more, designer, watches) in enumerate(asked)
    ]
    found = propose(range(people), wishes, Counter())
    seated = [one for table in found for one in table.players + table.watchers]
    assert len(seated) == len(set(seated))
    for table in found:
        assert table.wish.fewest <= len(table.players) <= table.wish.most
        assert len(seated) == people or len(table.players) == table.wish.most
        assert set(table.wish.designers) <= {*table.players, *table.watchers}
