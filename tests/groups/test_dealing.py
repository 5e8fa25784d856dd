from collections import Counter
from itertools import combinations, product
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from designlab.groups.dealing import deal


def a_class(size):
    """Reviewer n made game n."""
    return {n: [n] for n in range(size)}, list(range(size))


def loads(pairings, games):
    counts = Counter(game for _, game in pairings)
    return sorted((counts[game] for game in games), reverse=True)


@st.composite
def situations(draw):
    """Small enough to try every deal. Reviewer 4 has left, and game 4 is off the shelf."""
    some = st.sets(st.integers(0, 3))
    reviewers = {one: draw(some) for one in draw(some)}
    pairings = st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=7)
    begun = draw(pairings)
    return reviewers, draw(some), draw(st.integers(1, 3)), begun, draw(pairings) - begun


def every_deal(reviewers, games, each, begun):
    hands = []
    for one, own in reviewers.items():
        held = {game for reviewer, game in begun if reviewer == one}
        free = [(one, game) for game in games - own - held]
        hands.append(combinations(free, max(0, min(each - len(held), len(free)))))
    return [{pairing for hand in choice for pairing in hand} for choice in product(*hands)]


@settings(max_examples=150, deadline=None)
@given(situations(), st.integers(0, 99))
def test_a_deal_is_allowed_as_even_as_any_and_left_alone_by_the_next(situation, seed):
    reviewers, games, each, begun, dealt = situation
    owed = deal(reviewers, games, each, begun=begun, dealt=dealt, chance=Random(seed))
    allowed = every_deal(reviewers, games, each, begun)
    assert owed in allowed
    assert loads(owed | begun, games) == min(loads(one | begun, games) for one in allowed)
    assert deal(reviewers, games, each, begun=begun, dealt=owed, chance=Random(seed + 1)) == owed


def test_a_class_of_200_is_dealt_exactly_evenly():
    reviewers, games = a_class(200)
    owed = deal(reviewers, games, 5, chance=Random(1))
    assert loads(owed, games) == [5] * 200
    assert set(Counter(reviewer for reviewer, _ in owed).values()) == {5}
    assert not [one for one, game in owed if one == game]


def test_a_latecomer_moves_only_as_many_reviews_as_their_game_needs():
    before = deal(*a_class(24), 3, chance=Random(1))
    reviewers, games = a_class(25)
    after = deal(reviewers, games, 3, dealt=before, chance=Random(2))
    assert loads(after, games) == [3] * 25
    assert len(before - after) == 3


def test_nothing_is_moved_when_it_may_not_be():
    before = deal(*a_class(6), 2, chance=Random(1))
    after = deal(*a_class(7), 2, dealt=before, may_move=False, chance=Random(2))
    assert {reviewer for reviewer, _ in after - before} == {6}
    assert after > before


def test_with_no_number_everyone_gets_every_game_but_their_own():
    owed = deal({1: [7], 2: []}, [7, 8], None, begun=[(2, 8), (2, 9)], chance=Random(1))
    assert owed == {(1, 8), (2, 7)}


def test_who_gets_what_cannot_be_worked_out_from_the_order_of_joining():
    deals = [deal(*a_class(6), 1, chance=Random(seed)) for seed in range(60)]
    assert {one for owed in deals for one, game in owed if game == 0} == {1, 2, 3, 4, 5}
