"""How often a balance report ever raises a false alarm, and how soon it sees a true one."""

from math import comb, exp
from random import Random
from statistics import median

import pytest

from designlab.stats.anytime import anytime_interval, log_evidence
from designlab.stats.balance import readings
from designlab.stats.balance.experiments import Experiments
from games.balance import topics
from games.balance.evidence import WHOLE, Evidence, Outline, Subject, Tally

# After nearly every game at first, and then whenever the games have grown by a tenth.
LOOKS = sorted({round(1.1**n) for n in range(16, 85)})


def outline_of(players, cards):
    subjects = {f"card:{n}": Subject("Cards") for n in range(cards)}
    return Outline(players, (players,), sides=players, keen_effort=100, subjects=subjects)


def first_seat_alarm(rng, outline, trial, shares):
    wins, played = [0] * len(shares), 0
    for games in LOOKS:
        for seat in rng.choices(range(len(shares)), shares, k=games - played):
            wins[seat] += WHOLE
        played, seats = games, {str(seat): won for seat, won in enumerate(wins)}
        tally = Tally(games, 0, {topics.DECIDED: {"": games}, topics.SEAT: seats})
        [group] = readings.seats(outline, Evidence(outline, {trial.key: tally}))
        if any(each.verdict == "found" for each in group.values()):
            return games
    return None


def first_card_alarm(rng, outline, share):
    evidence, key, wins, played = Evidence(outline), "card:0", 0, 0
    experiments = Experiments(outline, evidence)
    for games in LOOKS:
        wins, played = wins + sum(rng.random() < share for _ in range(games - played)), games
        evidence.tallies[outline.denial(key).key] = Tally(
            games, 0, {topics.WON: {"": wins * WHOLE}}
        )
        if experiments.strength(key) == "found":
            return games
    return None


def false_alarms(players, cards, histories):
    rng, outline, alarms = Random(f"{players} {cards}"), outline_of(players, cards), 0
    fair = [1 / players] * players
    for _ in range(histories):
        seats = (first_seat_alarm(rng, outline, t, fair) for t in (outline.even(), outline.keen()))
        alarms += any(seats) or any(first_card_alarm(rng, outline, fair[0]) for _ in range(cards))
    return alarms / histories


@pytest.mark.slow
@pytest.mark.parametrize(("players", "cards"), [(2, 1), (4, 5)])
def test_under_5_percent_of_fair_games_ever_get_a_seat_or_a_strong_card(players, cards):
    assert false_alarms(players, cards, 200) < 0.05


def test_a_seat_that_wins_three_games_in_four_is_named_within_some_tens_of_games():
    rng, outline = Random(1), outline_of(2, 1)
    games = [first_seat_alarm(rng, outline, outline.even(), [3, 1]) for _ in range(20)]
    assert median(games) < 70


def test_a_card_without_which_a_bot_wins_one_game_in_five_is_named_as_soon():
    rng = Random(1)
    assert median(first_card_alarm(rng, outline_of(2, 10), 0.2) for _ in range(20)) < 70


@pytest.mark.parametrize("rate", [0.1, 0.5])
def test_the_evidence_against_a_true_rate_has_mean_one(rate):
    chances = [comb(30, won) * rate**won * (1 - rate) ** (30 - won) for won in range(31)]
    mean = sum(p * exp(log_evidence(won, 30, rate)) for won, p in enumerate(chances))
    assert mean == pytest.approx(1)


def test_an_interval_ends_where_the_evidence_reaches_its_level():
    _, low, high = anytime_interval(30, 100, 0.05)
    assert [log_evidence(30, 100, end) for end in (low, high)] == pytest.approx(
        [2.996] * 2, abs=0.01
    )
    assert anytime_interval(0, 0) == (0, 0, 1)
