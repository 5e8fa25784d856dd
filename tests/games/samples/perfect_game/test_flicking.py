import pytest

from games.engine import TABLE, Simulation, design_problems
from games.samples.perfect_game import PLUGIN
from tests.games.notebooks import with_cells
from tests.games.samples.perfect_game.lanes import balls, design, labels, marks, offered, start, tap


def flick(game, board, zone):
    tap(game, "flick", board=board, zone=zone)
    return game


def bowling_as(bowler, mode="scorepad", **params):
    game = start("plus", mode, **params)
    tap(game, "equip", bowler=bowler)
    return game


def test_a_divider_scores_its_lower_neighbour():
    game = start("dex-walls")
    tap(game, "divider", slot="Strike | 8–9")
    tap(game, "flick", slot="1–3")
    tap(game, "divider", slot="1–3 | Gutter")
    assert balls(game) == [8, 1, 0]


@pytest.mark.parametrize(
    ("band", "slots", "written"),
    [
        ("low", ["Gutter", "Strike"], "–/"),
        ("low", ["8–9", "4–7"], "8/"),
        ("low", ["4–7", "4–7"], "44"),
        ("high", ["4–7", "1–3"], "7/"),
    ],
)
def test_a_second_flick_that_covers_the_pins_left_is_a_spare(band, slots, written):
    game = start("dex-drop", band_value=band)
    for slot in slots:
        tap(game, "flick", slot=slot)
    assert marks(game) == written


def test_a_disc_across_two_wires_is_flicked_again_or_counts_the_slot_under_it():
    game = start("dex-drop")
    tap(game, "reflick")
    assert balls(game) == []
    game = start("dex-drop", straddle="between")
    tap(game, "straddle", slot="4–7")
    assert balls(game) == [4]


def test_steady_strikes_where_gentle_draws_pin_action():
    assert balls(flick(bowling_as("Steady"), 3, 2)) == [10]
    game = flick(bowling_as("Gentle"), 3, 2)
    tap(game, "draw", card="Pins 3-6-10")
    assert balls(flick(game, 5, 2)) == [7, 3]


@pytest.mark.parametrize(("square", "second"), [((5, 3), 2), ((6, 2), 0), ((4, 3), 0)])
def test_the_split_needs_both_impact_and_force(square, second):
    game = flick(bowling_as("Gentle"), 1, 1)
    tap(game, "draw", card="Pins 7-10")
    assert balls(flick(game, *square)) == [8, second]


def test_after_a_gutter_ball_two_plays_like_ball_one():
    game = flick(flick(bowling_as("Steady"), 7, 2), 3, 2)
    tap(game, "gutter")
    tap(flick(game, 1, 1), "draw", card="Pin 5")
    assert marks(flick(game, 3, 2)) == "–/ –9 X"


@pytest.mark.parametrize(("die", "bowled"), [(6, [10]), (5, [])])
def test_a_six_on_the_luck_die_moves_the_impact(die, bowled):
    game = flick(bowling_as("Strong", luck_die="on"), 5, 1)
    tap(game, "luck", die=die)
    assert balls(game) == bowled


def test_the_app_draws_pin_action_and_blind_gear():
    assert balls(flick(bowling_as("Strong", "digital"), 1, 1))[0] in (6, 7, 8, 9)
    assert "flick" in offered(start("plus", "digital", players=3, gear="blind"))


def test_won_gear_goes_first_to_the_winner_and_is_then_taken():
    game = start("plus", players=2, gear="won")
    game.submit(TABLE, offered(game)["contest"].action(player=1))
    tap(game, "equip", bowler="Strong", ball="Hook")
    assert game.view(TABLE).get("kit.1") == "Strong, Hook"
    assert labels(game, "equip", "ball") == ["Straight (spin 0, weight 2, easy)"]


@pytest.mark.parametrize(
    ("version", "settings"),
    [
        ("plus", {"wobble": "0"}),
        ("dex-walls", {f"{slot}_weight": "0" for slot in ("high", "middle", "low", "gutter")}),
    ],
)
def test_a_bot_that_never_misses_bowls_the_perfect_game(version, settings):
    summary = Simulation(PLUGIN, design(version), 3, seed=1, overrides=settings).run(3)
    assert summary.measures["score"] == 300


@pytest.mark.parametrize(
    ("version", "cell", "problem"),
    [
        ("plus", ("Pin Action", "Pin 5", "Pins", "5-11"), "must name one to nine pins"),
        ("plus", ("Bowlers", "Strong", "Ball", "Beach"), "must name a card in Balls"),
        ("dex-drop", ("Lane", "4–7", "High", "3"), "is less than its Low"),
    ],
)
def test_a_bad_cell_is_named(version, cell, problem):
    list_name, card, column, text = cell
    edited = with_cells(design(version), list_name, card, **{column: text})
    [said] = design_problems(PLUGIN, edited)
    assert said.startswith(f"{column} of “{card}” in {list_name} {problem}")
