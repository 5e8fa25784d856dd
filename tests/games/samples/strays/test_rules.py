import pytest

from games.engine import TABLE, WATCHER, Game, MoveCard, Refused, design_problems
from games.samples.strays import PLUGIN
from tests.games.notebooks import with_cells
from tests.games.samples.strays.street import Street, design


@pytest.mark.parametrize(
    ("shown", "spaces", "points"),
    [
        (["Lucky"], [5, 0], [2, 0]),
        (["Wrong Yard"], [5, 0], [-2, 0]),
        (["Treat", "Lucky"], [5, 0], [2, 0]),
        (["Dig", 5], [5, 0], [3, 0]),
        (["Dig", 4], [5, 0], [-1, 0]),
        (["Bark-Off", 2, 3], [5, 0], [0, 2]),
        (["Bark-Off", 3, 3], [5, 0], [0, 0]),
        (["Hide", 2, "Lucky"], [5, 0], [2, 0]),
        (["Runaway"], [3, 22], [0, 0]),
        (["Full Moon", 1, 2], [6, 2], [0, 0]),
        (["Squirrel", 3], [3, 0], [0, 0]),
        (["Squirrel", 4], [7, 0], [0, 0]),
        (["Friendly Fire"], [5, 0], [2, 0]),
        (["Dog Park", "Treat", "Lucky", "Wrong Yard"], [5, 0], [2, -2]),
    ],
)
def test_a_card_drawn_after_rolling_5(shown, spaces, points):
    street = Street()
    street.turn(5, *shown)
    assert (street.each("space"), street.each("points"), street.asked) == (spaces, points, 1)


def test_rain_shortens_only_next_rounds_rolls_and_a_0_stays_put():
    street = Street()
    street.turn(1, "Rainstorm")
    street.idle(2)
    street.set("space.0", 3)
    street.idle(1)
    street.idle(4)
    assert (street.each("space"), street.tokens(0)) == ([3, 5], [])
    street.idle(1)
    assert street.each("space") == [4, 5]


def test_rain_can_instead_cost_each_dog_its_first_roll():
    street = Street(rain_mode="no_move")
    street.turn(1, "Rainstorm")
    street.idle(2)
    assert street.game.screen(TABLE).offers[0].label == "Fetch without moving"
    street.tap("roll", "Full Moon", 4)
    street.idle(4)
    assert street.each("space") == [5, 6]


@pytest.mark.parametrize(("count", "points"), [("distinct", 2), ("every_pass", 4)])
def test_a_hydrant_passed_twice(count, points):
    street = Street(hydrant_count=count)
    street.idle(5)
    street.idle()
    street.set("space.0", 0)
    street.turn(4, "Friendly Fire")
    assert street.each("points")[0] == points


def test_a_pending_skip_cancels_an_extra_turn():
    street = Street()
    street.set("skips.0", 1)
    street.tap("play", card=street.hold("Fetch Champion"))
    assert (street.asked, street.each("skips")) == (1, [0, 0])


def test_used_cards_stay_out_of_the_discards_through_an_extra_turn():
    street = Street()
    street.tap("play", card=street.hold("Fetch Champion"))
    assert (street.asked, street.names("discards")) == (0, [])
    street.turn(1, "Caught")
    street.idle()
    assert street.names("discards") == ["Fetch Champion", "Caught by the Dogcatcher!"]
    assert (street.asked, street.lines[-1]) == (1, "Ana misses a turn.")


@pytest.mark.parametrize(("faces", "points"), [((4,), 4), ((1, 4), 0)])
def test_the_obstacle_course_lasts_through_the_next_turn_only(faces, points):
    street = Street()
    street.set("space.0", 11)
    street.turn(1, "Obstacle")
    for face in faces:
        street.idle()
        street.idle(face)
    assert (street.each("points")[0], street.names("out")) == (points, [])


def test_the_sniff_contest_pays_once_at_a_blue_house_even_without_a_token():
    street = Street()
    street.give(0, 9)
    street.turn(3, "Sniff Contest")
    street.set("space.1", 8)
    street.idle(1)
    street.idle(6)
    assert (street.each("points"), street.names("out")) == ([0, 2], [])


def test_pack_instinct_draws_for_the_dog_that_was_joined():
    street = Street(players=3)
    street.set("space.2", 8)
    street.tap("play", card=street.hold("Pack"))
    street.tap("aim", "Lucky", "Wrong Yard", rival=2)
    assert (street.each("space"), street.each("points")) == ([8, 0, 8], [2, 0, -2])


def test_a_new_family_needs_a_space_with_nothing_on_it():
    street = Street()
    street.turn(1, "New Family")
    assert street.options("space") == [5, 8, 11, 13, 17, 20, 23]
    street.tap("aim", space=5)
    street.idle(5)
    assert street.tokens(1) == ["Red 2"]


def test_the_cheapest_token_is_dropped_and_another_is_given_for_points():
    street = Street()
    street.give(0, 3, 19, 9)
    street.game.edit(WATCHER, MoveCard("deck", "hand.0", str(street.card("Good").id)))
    street.turn(1, "Dropped")
    street.tap("play", card=street.card("Good"))
    assert (street.tokens(0), street.tokens(1)) == (["Blue 4"], ["Red 3"])
    assert street.each("points") == [2, 0]


def test_a_hand_is_cut_to_its_limit_and_a_discard_cannot_be_drawn():
    street = Street(hand_limit=0)
    card = street.hold("Zoomies")
    street.tap("done")
    street.tap("discard", card=card)
    with pytest.raises(Refused, match="not one of the choices"):
        street.turn(1, "Zoomies")


def test_the_round_is_played_out_after_the_last_token_and_more_tokens_break_a_tie():
    street = Street()
    street.give(0, 7, 10, 15, 19, 22)
    street.give(1, 9, 21)
    street.set("points.1", 1)
    street.idle(3)
    assert street.game.result is None
    street.idle()
    result = street.game.result
    assert (result.ending, result.scores, result.winners) == ("no_tokens", [10, 10], [0])


def test_a_capped_game_is_measured_card_by_card():
    street = Street(max_rounds=1)
    street.turn(3, "Treat", "Wrong Yard")
    street.turn(1, "Lucky")
    result = street.game.result
    assert (result.ending, result.scores) == ("max_rounds", [-1, 2])
    expected = {
        "rounds": 1,
        "winning_margin": 3,
        "leader_wins": 0,
        "score_from_cards": 0,
        "score_from_tokens": 0.5,
        "draws:Zoomies!": 0,
        "plays:Treat Time": 1,
        "swing:Wrong Yard!": -2,
        "user_wins:Lucky Bone!": 1,
    }
    assert {name: result.measures[name] for name in expected} == expected


def test_editing_an_effect_changes_play():
    street = Street(with_cells(design(), "Cards", "Lucky Bone!", Effect="All points 7; move 2"))
    street.turn(1, "Lucky")
    assert (street.each("points"), street.tokens(0)) == ([7, 7], ["Red 1"])


@pytest.mark.parametrize(
    ("list_name", "name", "column", "cell", "advice"),
    [
        ("Cards", "Zoomies!", "Effect", "mvoe 3", "“mvoe” is not a step"),
        ("Cards", "Zoomies!", "Effect", "all", "“all” is not a step"),
        ("Cards", "Zoomies!", "Effect", "move 3 points 1", "like “move -3”"),
        ("Cards", "Zoomies!", "Effect", "draw 900", "from 1 to 5"),
        ("Cards", "Zoomies!", "Faces", "7", "from 1 to 6"),
        ("Alleys", "Alley A-B", "To", "E", "no Street"),
        ("House tokens", "Red house on 3", "Space", "24", "ends at 23"),
        ("House tokens", "Red house on 7", "Space", "3", "only one token"),
    ],
)
def test_a_bad_cell_is_named(list_name, name, column, cell, advice):
    [problem] = design_problems(PLUGIN, with_cells(design(), list_name, name, **{column: cell}))
    assert problem.startswith(f"{column} of “{name}” in {list_name} is “{cell}”")
    assert advice in problem


def bot_holding(space, *names):
    game = Game.start(PLUGIN, "digital", design(), 2, seed="s")
    street, seat = Street(), game.awaited[0]
    street.game = game
    street.set(f"no_fetch.{seat}", 1)
    for name in names:
        game.edit(WATCHER, MoveCard("deck", f"hand.{seat}", str(street.card(name).id)))
    game.submit(seat, game.bot_action(seat))
    street.set(f"space.{seat}", space)
    action = game.bot_action(seat)
    return action.values["card"].name if action.values else None


def test_the_bot_makes_the_play_that_gains_most_or_none():
    assert bot_holding(18, "Fetch Champion", "Zoomies") == "Zoomies!"
    assert bot_holding(19, "Fetch Champion", "Zoomies") == "Fetch Champion"
    assert bot_holding(8, "Zoomies", "Friendly Bark") == "Friendly Bark"
    assert bot_holding(8, "Zoomies") is None
