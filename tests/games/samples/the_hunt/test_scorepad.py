import pytest

from games.engine import TABLE, Action, Refused
from tests.games.samples.the_hunt.hunt import lines, score_phase, scores, start, tap, verbs


def playing(version, **params):
    game = start(version, "scorepad", **params)
    tap(game, "dealer", player=1)
    tap(game, "start")
    return game


def test_a_caller_must_claim_an_animal():
    game = playing("3.1")
    tap(game, "call", player=2)
    with pytest.raises(Refused, match="called, so must catch an animal"):
        tap(game, "results", result_0="elk", result_1="nothing", result_2="pet")
    tap(game, "results", result_0="elk", result_1="pet", result_2="quail+pet")
    assert scores(game) == [20, -5, 5]


def test_a_pet_comes_only_alone_or_with_a_quail():
    game = playing("2.0")
    assert verbs(game) == ["pile_empty", "check"]
    tap(game, "pile_empty")
    options = game.offers(TABLE)[0].fields["result_0"].options
    assert [key for key in options if "pet" in key] == ["pet", "quail+pet"]


def test_laid_animals_add_up_and_points_are_counted_from_the_moving_dealer():
    game = playing("1.0", max_phases="2")
    tap(game, "lay", player=1, animal="elk")
    tap(game, "lay", player=1, animal="quail")
    tap(game, "pile_empty")
    tap(game, "results", result_0="nothing", result_1="nothing", result_2="duck")
    score_phase(game, "duck", "pet", "elk")
    assert game.result.measures["points_from_dealer"] == [25, 5, -2.5]
    assert not {"laps_per_phase", "seconds_per_phase"} & set(game.result.measures)


def test_a_phase_is_timed_by_the_hosts_clock():
    game = start("2.0", "scorepad", max_phases="1")
    tap(game, "dealer", player=0)
    game.submit(TABLE, Action("start", window="0"), seconds=1_000)
    game.submit(TABLE, Action("pile_empty", window="1"), seconds=1_075)
    tap(game, "results", result_0="elk", result_1="pet", result_2="duck")
    assert game.result.measures["seconds_per_phase"] == 75
    assert game.verify() is None


def test_five_typed_cards_settle_a_dispute():
    game = playing("3.1")
    tap(game, "check", cards="3h 4h, 5H 6♥ 10h")
    assert lines(game)[-1] == "3♥ 4♥ 5♥ 6♥ 10♥ catches Elk (20) or Rabbit (5)."
    for typed in ("3h 3h 5h 6h 9h", "3h 4h", "3h 4h 5h 6h 1x"):
        with pytest.raises(Refused, match="five different cards"):
            tap(game, "check", cards=typed)
