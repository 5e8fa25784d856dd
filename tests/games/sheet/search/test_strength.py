"""Small games with a plainly best way to play, one for each thing that the bot must handle."""

from textwrap import dedent

import pytest

from games.engine import Design, Game, Simulation
from games.sheet import OWN_SHEET, sheet_data
from tests.games.sheet.examples import NAMES
from tests.games.sheet.table.played import example_design

GAMES = {
    "it looks ahead": (2, """
        counter stones = 7
        take turns
          ask for a n from 1 to min(2, stones)
          take n from stones
          finish, player wins if stones = 0
    """),
    "very many answers": (2, """
        each player has
          counter score
        one turn each
          ask for a n from 1 to 1000000
          ask for 0 to 20 ks from d20
          set score to n
        finish, highest score wins
    """),
    "moves made all at once": (3, """
        each player has
          counter score
        play 4 rounds
          all at once
            ask for a n from 1 to 6
            add n to score
        finish, lowest score wins
    """),
    "a long game with no score": (2, """
        each player has
          counter wounds
        take turns
          ask for a victim from players
          add 1 to victim's wounds
          finish, others win if wounds >= 60
    """),
    "a long game that is scored at its end": (2, """
        each player has
          counter weeds
          counter score
        play 60 rounds
          one turn each
            ask for a n from 1 to 3
            add n to weeds
        for each player
          set score to 500 - weeds
        finish, highest score wins
    """),
    "an interruption": (3, """
        counter pips
        any time "Snap"
          finish, if(pips = 6, player, others) wins
        take turns
          roll a d6 as n
          set pips to if(turn > 1, n, 6)
          choose
            "Next"
    """),
}  # fmt: skip


def design_of(text):
    return Design(sheet=sheet_data(dedent(text), Design()))


def summary_of(design, players, games, effort=24, **more):
    return Simulation(OWN_SHEET, design, players, 1, overrides={"effort": str(effort)}, **more).run(
        games
    )


@pytest.mark.parametrize("name", GAMES)
def test_it_beats_random_players(name):
    players, text = GAMES[name]
    games, effort = (2, 8) if "long" in name else (12, 24)
    assert summary_of(design_of(text), players, games, effort, against="random").win_share >= 0.8


@pytest.mark.parametrize("players", [1, 3])
def test_players_who_win_together_work_together(players):
    text = """
        counter bridge
        play 3 rounds
          one turn each
            ask for a n from -2 to 1
            add n to bridge
        finish, everyone wins if bridge >= 3 * count(players) - 1
        finish, nobody wins
    """
    assert sum(summary_of(design_of(text), players, 5, effort=60).wins_by_seat) >= 4


def test_it_helps_its_own_team():
    text = """
        teams Red, Blue
        each team has
          counter score
        play 2 rounds
          one turn each
            ask for a friend from others
            add 1 to friend's score
        finish, highest score wins
    """
    assert summary_of(design_of(text), 4, 4).measures["score_of_red"] == 4


def test_a_simulation_is_the_same_however_it_is_cut_up():
    simulation = Simulation(
        OWN_SHEET, example_design("courtiers"), 3, 1, "search", {"effort": "4"}, "random"
    )
    whole, parts = [range(6)], [range(4, 6), range(4)]
    one, other = (simulation.summary(list(map(simulation.chunk, each))) for each in (whole, parts))
    assert (one.win_share, one.measures) == (other.win_share, other.measures)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_it_plays_each_example_at_a_live_table(name):
    design = example_design(name)
    players = min(OWN_SHEET.for_sheet(design.sheet).players, key=lambda count: abs(count - 3))
    game = Game.start(OWN_SHEET, "digital", design, players, seed="live")
    while len(game) < 25 and not game.result:
        game.submit(*game.bot_move(dict.fromkeys(range(players), "search"), seconds=0))
    assert game.verify() is None


def test_a_goal_that_random_play_never_reaches_guides_it():
    text = """
        each player has
          counter height
        take turns until turn = 30
          ask for a n from -3 to 1
          add n to height
          finish, player wins if height >= 10
    """
    assert summary_of(design_of(text), 2, 2, effort=40, against="random").win_share == 1


def test_a_parameter_named_effort_is_the_sheets_and_not_the_bots():
    text, design = 'measure "Spent" as effort', Design({"effort": "2"})
    design = Design(design.params, sheet=sheet_data(text, design))
    simulation = Simulation(OWN_SHEET, design, 1, 1, overrides={"effort": "0.5"})
    assert (simulation.settings, simulation.run(1).measures) == ({"effort": 100}, {"spent": 0.5})
