from pathlib import Path

import pytest
from msgspec.structs import replace

from games.engine import Simulation, Unplayable, installed
from games.engine.conformance import (
    Nonconforming,
    Secrets,
    check_hash_seeds,
    check_playthrough,
    check_referee,
)
from games.sheet import OWN_SHEET
from games.sheet.data import steps
from games.sheet.data.parts import Counter, Ending, Sheet
from games.sheet.data.refs import Ref
from games.sheet.play.plugin import plugin_for
from games.sheet.starters import STARTERS
from tests.games.sheet.sheets import BUILDER, button, counter, design, n, place, when, with_button

SHEETS = {"builder": BUILDER} | {key: starter.make("Market") for key, starter in STARTERS.items()}
ROLES = Secrets(choices=["answer"], role_values=["team"])


def digital(sheet):
    plugin = plugin_for(sheet)
    return replace(plugin, modes={"digital": plugin.modes["digital"]})


def test_it_is_installed():
    assert installed().plugins["own-sheet"] is OWN_SHEET


@pytest.mark.parametrize("name", SHEETS)
def test_it_conforms_in_every_mode_when_anything_may_be_done_by_hand(name):
    plugin = replace(plugin_for(SHEETS[name]), bots={})
    check_referee(plugin, design(SHEETS[name]), games=2, players=[plugin.players[0], 4])


@pytest.mark.parametrize("name", ["builder", "co-operative", "teams", "deck"])
def test_whole_games_of_button_presses_conform(name):
    check_referee(digital(SHEETS[name]), design(SHEETS[name]), players=[3])


def test_secret_teams_and_secret_answers_do_not_leak():
    sheet = replace(
        SHEETS["hidden-roles"],
        buttons=(
            button(
                "Bid",
                steps.AskNumber(n(0), n(9), whom=Ref("player", whose="each"), name="Bid"),
                steps.Add(Ref("answer", "Bid"), counter("gold", "each")),
                steps.NextRound(),
                answers="secret",
            ),
        ),
        counters=(Counter("gold", "Gold", secret=True),),
        endings=(Ending("time", "Time", when=when(Ref("round"), "above", 5), winners="nobody"),),
    )
    check_referee(digital(sheet), design(sheet), ROLES, players=[5])
    told = replace(sheet, buttons=(replace(sheet.buttons[0], answers="open"),))
    with pytest.raises(Nonconforming, match="can tell from the log"):
        check_referee(digital(told), design(told), ROLES, players=[5])


def test_the_leak_test_catches_a_sheet_that_announces_a_hand():
    total = Ref("total", "own.hand", column="Coins")
    sheet = with_button(BUILDER, steps.Say("Holding", total), runs="turn_start")
    with pytest.raises(Nonconforming, match="can tell from the log"):
        check_referee(digital(sheet), design(sheet), games=3, players=[3])


def test_a_seed_gives_one_game():
    plugin = digital(BUILDER)
    check_hash_seeds(plugin, design(BUILDER))
    path = Path(__file__).with_name("playthrough.txt")
    check_playthrough(path, plugin, design(BUILDER, rounds="3"), "digital", players=2)


def test_random_bots_simulate_a_deck_builder_and_obey_a_changed_parameter():
    summary = Simulation(OWN_SHEET, design(BUILDER), 3, 1, overrides={"rounds": "9"}).run(30)
    assert (summary.endings, summary.measures["rounds"]) == ({"time": 30}, 9)
    assert summary.measures["uses_of_buy"] > 0
    assert min(summary.measures["fame_at_the_end"]) > 0


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        (Sheet(), "No ending has a condition"),
        (SHEETS["score"], "“Points” needs a lowest and a highest number"),
        (SHEETS["score"], "do not take turns"),
        (SHEETS["deck"], "No step uses the counter “Score”"),
        (SHEETS["role-playing"], "the button “Check” are for people to judge"),
    ],
)
def test_bots_say_why_a_sheet_needs_people(sheet, reason):
    with pytest.raises(Unplayable, match=reason):
        Simulation(OWN_SHEET, design(sheet), 4, 1)


def test_a_simulated_game_that_cannot_end_is_stopped_and_counted():
    never = replace(BUILDER.endings[0], when=when(place("market.row"), "above", 3))
    summary = Simulation(OWN_SHEET, design(replace(BUILDER, endings=(never,))), 2, 1).run(1)
    assert (summary.capped, summary.decisions) == (1, 5_000)
