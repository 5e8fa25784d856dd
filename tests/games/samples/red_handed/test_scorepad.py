import pytest

from games.engine import TABLE, Game, Refused, with_names
from games.samples.red_handed import PLUGIN
from tests.games.samples.red_handed.house import NAMES, VERSIONS, verbs


def pad(label="3.3", players=4, **options):
    return Game.start(PLUGIN, "scorepad", VERSIONS[label], players, options=options)


def tap(game, verb, **values):
    offer = next(offer for offer in game.offers(TABLE) if offer.verb == verb)
    game.submit(TABLE, offer.action(**values))
    return game


def prompt(game):
    return with_names(game.screen(TABLE).prompt, NAMES)


def test_a_whole_game_takes_one_form_a_round_and_gives_the_digital_measures():
    game = tap(pad(), "round")
    tap(game, "round", survived=1, suspects=[3])
    tap(game, "round", killed=0)
    assert "showdown" in prompt(game)
    result = tap(game, "showdown", killer=2, first="dagger").result
    assert (result.ending, result.winners) == ("showdown_killer", [2])
    assert result.measures == {
        "rounds": 3,
        "killer_wins": 1,
        "murdered": 1,
        "suspects": 1,
        "attacks_survived": 1,
        "first_knock_out": 2,
    }
    assert set(result.measures) == set(PLUGIN.measures)


def test_it_reminds_the_table_of_face_up_cards_for_one_round():
    game = tap(pad(), "round", red_handed=0, lock=2)
    assert prompt(game) == "Bo starts this round. Ann has Red Handed face up. Cy has the Lock up."
    assert prompt(tap(game, "round")) == "Cy starts this round."


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"killed": 2}, "Murdered: That is not one of the choices"),
        ({"survived": 3}, "not one of the choices"),
        ({"killed": 0, "survived": 1}, "only once a round"),
        ({"killed": 0, "suspects": [0]}, "cannot also be a suspect"),
        ({"suspects": [1], "red_handed": 1}, "discards everything"),
    ],
)
def test_it_refuses_what_cannot_have_happened(values, complaint):
    game = tap(pad(), "round", suspects=[3], lock=2)
    with pytest.raises(Refused, match=complaint):
        tap(game, "round", **values)


def test_two_people_cannot_record_the_same_round_twice():
    game = pad()
    action = game.offers(0)[0].action()
    game.submit(0, action)
    with pytest.raises(Refused, match="Too late"):
        game.submit(1, action)


def test_it_offers_only_what_the_version_has():
    game = tap(pad("1.0", 3), "round", suspects=[0])
    assert verbs(game, TABLE) == ["round", "caught"]
    assert list(game.offers(TABLE)[0].fields) == ["suspects", "red_handed", "lock"]


@pytest.mark.parametrize(
    ("first_round", "verb", "values", "winners", "rounds"),
    [
        ({"killed": 0}, "caught", {"killer": 1}, [2, 3], 2),
        ({"killed": 0, "suspects": [1, 2]}, "killer_last", {}, [3], 1),
        ({"killed": 0, "suspects": [1, 2]}, "lone_survivor", {}, [3], 1),
        ({}, "home_free", {"killer": 0}, [1, 2, 3], 1),
        ({}, "home_free", {}, [0, 1, 2, 3], 1),
    ],
)
def test_each_ending_finds_its_winners(first_round, verb, values, winners, rounds):
    result = tap(tap(pad(mode="survival"), "round", **first_round), verb, **values).result
    assert (result.ending, result.winners, result.measures["rounds"]) == (verb, winners, rounds)
    assert result.measures["killer_wins"] == (verb == "killer_last")


def test_the_round_limit_leaves_only_a_draw():
    game = tap(pad(max_rounds="1"), "round")
    assert verbs(game, TABLE) == ["draw"]
    assert tap(game, "draw").result.winners == []
