from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from random import Random

import pytest

from games.samples.camel_up import PLUGIN
from games.samples.camel_up.bot import Punter
from games.samples.camel_up.odds import leg_odds
from games.samples.camel_up.track import moved
from tests.games.samples.camel_up.race import Race, design


def every_outcome(race, unused, pushes):
    for order, faces in product(permutations(unused), product(*unused.values())):
        now, shown = race, dict(zip(unused, faces, strict=True))
        for camel in order:
            if now[-1][0] <= 16:
                now = moved(now, [each for _, each in now].index(camel), shown[camel], pushes)
        yield now[-1][1], now[-2][1]


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_equal_a_count_of_every_order_and_face(seed):
    rng = Random(seed)
    race = sorted(((rng.randint(seed + 1, seed + 5), c) for c in "abcde"), key=lambda c: c[0])
    free = sorted(set(range(seed + 2, seed + 8)) - {space for space, _ in race})
    pushes = {rng.choice(free): rng.choice([1, -1])} if seed % 3 else {}
    unused = {c: rng.choice([(1, 2, 3), (1, 1, 4)]) for c in rng.sample("abcde", 3)}
    outcomes = list(every_outcome(race, unused, pushes))
    firsts, seconds = map(Counter, zip(*outcomes, strict=True))
    for camel, odds in leg_odds(race, unused, pushes, 16).items():
        assert Fraction(odds.first, sum(odds)) == Fraction(firsts[camel], len(outcomes))
        assert Fraction(odds.second, sum(odds)) == Fraction(seconds[camel], len(outcomes))


def choice(race):
    view = race.game.view(race.view.get("turn"))
    bot = Punter(view.rules, view.seat, {"back_from": 11}, Random())
    return bot.choose(view, PLUGIN.modes["digital"].offers(view))


def test_the_bot_backs_a_leader_on_eleven_once_and_only_if_allowed():
    race = Race({11: "Blue"}, players=2)
    assert choice(race).values == {"pile": "winner", "camel": race.keys["Blue"]}
    assert choice(race.tap("overall", pile="winner").roll("Green", 1)).verb == "leg_bet"
    assert choice(Race({13: "Blue"}, design("early-close"))).verb == "leg_bet"


def test_the_bot_rolls_when_no_tile_pays_more_than_one():
    race = Race({6: "Green", 10: "Blue"}).roll("Green", 1)
    for camel in ("Orange", "White", "Yellow"):
        race.roll(camel, 1)
    for _ in range(3):
        assert choice(race).values == {"camel": race.keys["Blue"]}
        race.tap("leg_bet", camel="Blue")
    assert choice(race).verb == "roll"
