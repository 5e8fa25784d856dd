import pytest

from games.engine import TABLE, Design, Game, Refused, SetValue, installed, with_names
from games.engine.conformance import check_hash_seeds, check_referee
from games.sheet import PLUGIN

NAMES = ["Ana", "Ben", "Cy", "Di"]


def start(players=4):
    return Game.start(PLUGIN, "scorepad", Design(), players, seed="s")


def offer(game, verb):
    return next(offer for offer in game.offers(TABLE) if offer.verb == verb)


def tap(game, verb, seat=TABLE, **values):
    game.submit(seat, offer(game, verb).action(**values))


def end_round(game, *points):
    tap(game, "end_round", **{f"points_{seat}": text for seat, text in enumerate(points)})


def shown(game, label):
    seats = game.screen(TABLE).seats
    return [next((s.value for s in seat.slots if s.label == label), None) for seat in seats]


def last_line(game):
    return with_names(game.log(TABLE)[-1].text, NAMES)


def test_it_is_installed():
    assert installed().plugins["sheet"] is PLUGIN


def test_it_conforms_at_every_player_count():
    check_referee(PLUGIN, Design(), games=3)
    check_hash_seeds(PLUGIN, Design())


def test_a_round_is_scored_in_one_action_with_negatives_decimals_and_blanks():
    game = start()
    end_round(game, "0.1", "-3", "0", "")
    assert last_line(game) == "Round 1: Ana scored 0.1, Ben scored -3 and Cy scored 0."
    end_round(game, "0,2", "", "100", "")
    assert shown(game, "Score") == ["0.3", "-3", "100", "–"]
    assert shown(game, "By round") == ["0.1 · 0.2", "-3 · –", "0 · 100", None]
    assert game.screen(TABLE).status == "Round 3"
    tap(game, "finish", how="highest")
    assert (game.result.winners, game.result.scores) == ([2], [0.3, -3, 100, None])
    assert game.result.measures == {"rounds": 2}


def test_a_bad_score_names_its_player_and_scores_nobody():
    game = start()
    with pytest.raises(Refused) as refusal:
        end_round(game, "1", "lots")
    assert with_names(str(refusal.value), NAMES) == "Ben: Enter a number, in plain digits."
    assert shown(game, "Score") == ["–"] * 4


def test_points_added_during_a_round_count_in_that_round():
    game = start(2)
    tap(game, "add_points", player="1", points="4")
    assert last_line(game) == "Ben scores 4, for a total of 4."
    end_round(game, "", "1.5")
    assert shown(game, "By round") == [None, "5.5"]


def test_a_total_is_corrected_by_hand_in_the_units_shown():
    game = start(2)
    game.edit(TABLE, SetValue("score.0", "12.5"))
    assert last_line(game) == "Ana’s Score is set to 12.5 by hand."
    end_round(game, "1", "2")
    assert shown(game, "Score") == ["13.5", "2"]


@pytest.mark.parametrize("verb", ["end_round", "next_turn"])
def test_two_devices_that_tap_together_count_once(verb):
    game = start()
    action = offer(game, verb).action()
    game.submit(2, action)
    with pytest.raises(Refused, match="Too late"):
        game.submit(3, action)


def test_turns_go_round_and_each_round_starts_with_the_first_player():
    game = start(3)
    tap(game, "give_turn", player=2)
    tap(game, "next_turn")
    assert with_names(game.screen(1).prompt, NAMES) == "It is Ana’s turn."
    end_round(game)
    assert with_names(game.screen(1).prompt, NAMES) == "It is Cy’s turn."
    tap(game, "next_turn")
    tap(game, "finish", how="nobody")
    assert game.result.measures == {"rounds": 2, "turns_passed": 2}


@pytest.mark.parametrize(
    ("verb", "values", "winners"),
    [
        ("finish", {"how": "highest"}, [1, 2]),
        ("finish", {"how": "lowest"}, [0]),
        ("finish", {"how": "everyone"}, [0, 1, 2, 3]),
        ("finish", {"how": "nobody"}, []),
        ("name_winners", {"winners": ["3", "0"]}, [0, 3]),
    ],
)
def test_each_way_to_finish_names_its_winners_and_a_blank_never_ranks(verb, values, winners):
    game = start()
    end_round(game, "3", "9", "9", "")
    tap(game, verb, **values)
    assert game.result.winners == winners


def test_without_scores_there_is_no_highest_and_nothing_is_made_up():
    game = start()
    with pytest.raises(Refused, match="Nobody has a score yet"):
        tap(game, "finish", how="highest")
    tap(game, "name_winners", winners=["1"])
    assert (game.result.scores, game.result.measures) == (None, {})


def test_any_dice_are_rolled_and_then_offered_as_one_tap():
    game = start(1)
    tap(game, "roll", dice="60", sides="3")
    faces = game.entries()[-1]["chance"]
    assert (len(faces), set(faces)) == (60, {1, 2, 3})
    assert last_line(game).endswith(f"= {sum(faces)}.")
    tap(game, "roll_d20")
    assert last_line(game) == f"Roll 2, d20: {game.entries()[-1]['chance'][0]}."
    assert offer(game, "roll_again").label == "Roll 60d3"
    tap(game, "roll_again")
    assert len(game.entries()[-1]["chance"]) == 60
