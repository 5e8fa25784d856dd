"""Stats are (Bear, Criminal)."""

import pytest

from games.engine import Refused, Simulation
from games.samples.honey_heist import PLUGIN
from tests.games.notebooks import notebook_design
from tests.games.samples.seesaw.session import Session


def design(label="published"):
    return notebook_design("games.samples.honey_heist", label)


def heist(label="published", players=1):
    return Session(PLUGIN, design(label), players)


def test_success_moves_towards_criminal_whichever_stat_was_rolled():
    assert heist().check("Bear", 3).tap("shift").stats() == (2, 4)


@pytest.mark.parametrize(("call", "after"), [("shift", (4, 2)), ("no_shift", (3, 3))])
def test_failure_moves_towards_bear_if_the_gm_says(call, after):
    assert heist().check("Criminal", 4).tap(call).stats() == after


def test_a_skilled_roll_keeps_the_lower_of_two_dice():
    assert heist().at(4).check("Criminal", 5, 2, edge=True).tap("shift").stats() == (3, 3)
    with pytest.raises(Refused, match="The other"):
        heist().check("Criminal", 5, edge=True)


def test_a_traitor_rolls_no_more():
    session = heist(players=2).at(1).check("Criminal", 5).tap("shift")
    assert session.stats() == (0, 6)
    with pytest.raises(Refused):
        session.check("Bear", 1)
    result = session.tap("honey").game.result
    assert (result.winners, result.roles[:2]) == ([0, 1], ["traitor", "in"])


def test_at_bear_five_a_flashback_steps_back_and_honey_runs_wild():
    assert heist().at(5).shift("Flashback").stats() == (4, 2)
    result = heist().at(5).shift("Honey").tap("leave").game.result
    assert (result.ending, result.roles[0], result.measures["wild"]) == ("all_out", "wild", 1)


@pytest.mark.parametrize(
    ("bear", "die", "ending"), [(3, 1, "honey"), (3, 6, "foiled"), (1, 1, "all_out")]
)
def test_fair_gm_ends_on_the_eighth_success_or_failure_unless_all_are_out(bear, die, ending):
    session = heist("fair-gm")
    for _ in range(7):
        session.check("Bear", 1).check("Bear", 6)
    assert "honey" not in session.verbs
    result = session.at(bear).check("Bear", die).game.result
    assert (result.ending, result.measures["rolls"]) == (ending, 15)


def test_the_app_rolls_at_a_real_table_when_asked():
    session = heist("fair-gm").tap("call", who=0, stat="Bear").tap("edge").tap("app_roll")
    one, other = session.game.entries()[-1]["chance"]
    assert session.lines[-2].startswith(f"Ana rolls {one} and {other} against Bear 3")
    assert session.game.verify() is None


def test_characters_are_free_text_with_placeholders():
    session = heist(players=2).tap("describe", subject="about.0", words="A retired thief")
    view = session.game.view(0)
    assert [view.get("about.0"), view.get("about.1")] == ["A retired thief", "Bear B"]


def test_a_bot_gm_goes_round_the_gang_for_twenty_rolls():
    summary = Simulation(PLUGIN, design(), 6, 1).run(30)
    assert summary.measures["rolls"] == 20
    assert [round(rolls) for rolls in summary.measures["rolls_by_seat"]] == [4, 4, 3, 3, 3, 3]
