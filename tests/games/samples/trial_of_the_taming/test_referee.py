"""Stats are (RIDER, BEAST)."""

import pytest

from games.engine import Action, Game, Refused, SetValue, Simulation, design_problems
from games.samples.trial_of_the_taming import PLUGIN
from tests.games.notebooks import notebook_design, with_cells
from tests.games.samples.seesaw.session import Session, verbs


def design(label="1.0", **params):
    return notebook_design("games.samples.trial_of_the_taming", label, **params)


def trial(version=None, players=1, **params):
    return Session(PLUGIN, version or design(**params), players).tap("identities")


@pytest.mark.parametrize(
    ("params", "start", "stat", "die", "after"),
    [
        ({}, 3, "RIDER", 3, (4, 2)),
        ({}, 3, "BEAST", 2, (4, 2)),
        ({"pride_on": "rider_success"}, 3, "BEAST", 2, (3, 3)),
        ({"pride_on": "rider_success"}, 3, "RIDER", 2, (4, 2)),
        ({}, 3, "RIDER", 4, (2, 4)),
        ({}, 1, "BEAST", 5, (2, 4)),
    ],
)
def test_success_feeds_rider_and_failure_beast(params, start, stat, die, after):
    assert trial(**params).at(start).check(stat, die).stats() == after


@pytest.mark.parametrize(("param", "die", "shifted"), [("guts_on", 4, 2), ("pride_on", 3, 4)])
def test_a_shift_may_be_the_gms_call_and_nothing_comes_before_it(param, die, shifted):
    session = trial(**{param: "gm_call"}).check("RIDER", die)
    assert session.verbs == ["shift", "no_shift"]
    assert session.tap("no_shift").stats() == (3, 3)
    assert session.check("RIDER", die).tap("shift").stats()[0] == shifted


def test_the_edge_lifts_a_low_stat_and_pride_then_betrays_the_squad():
    session = trial().at(5).check("BEAST", 4, edge=True)
    assert session.stats() == (6, 0)
    result = session.game.result
    assert (result.ending, result.winners, result.roles[0]) == ("all_out", [], "betrayed")
    assert (result.measures["betrayed"], result.measures["success_beast_edge"]) == (1, 1)


def test_the_edge_hurts_at_five_and_is_allowed_with_a_warning():
    session = trial().at(1).tap("call", who=0, stat="BEAST").tap("edge")
    assert "The Edge hurts here: the real BEAST is 5." in session.prompt
    assert session.tap("roll", die_0=5).stats() == (0, 6)
    assert session.game.result.measures["lost_bond"] == 1


def test_one_shift_allows_one_voluntary_shift_in_each_trial():
    session = trial(design("one-shift")).at(5).shift("Yell")
    assert session.stats() == (4, 2)
    with pytest.raises(Refused, match="no voluntary shift left"):
        session.shift("Flashback")
    assert session.tap("next_trial").shift("Flashback").stats() == (5, 1)


def test_one_graduate_wins_for_the_squad():
    session = trial(players=2).at(5).check("RIDER", 1).at(1, seat=1)
    with pytest.raises(Refused):
        session.check("RIDER", 1)
    result = session.tap("graduate").game.result
    assert (result.ending, result.winners) == ("squad_wins", [0, 1])
    assert result.roles[:2] == ["betrayed", "graduated"]
    assert [result.measures[m] for m in ("graduated", "betrayed", "lost_bond")] == [0.5, 0.5, 0]


def test_a_voluntary_shift_to_six_needs_confirming():
    session = trial(players=2).at(5).shift("Flashback")
    assert session.prompt == "At RIDER 6, Ana betrays the squad and joins the Staff. Are you sure?"
    assert session.tap("stay").stats() == (5, 1)
    assert session.shift("Flashback").tap("leave").game.view(0).out == (0,)


@pytest.mark.parametrize("die", [0, 7, "six"])
def test_a_die_outside_one_to_six_is_refused(die):
    with pytest.raises(Refused):
        trial().check("RIDER", die)


def test_an_identity_names_the_edge_of_each_stat():
    version = with_cells(design(), "Creatures", "Drake", Skill="Endure")
    third = {name.lower(): rows[3].key for name, rows in version.lists.items() if name != "Shifts"}
    session = Session(PLUGIN, version, 1).tap("identity", **third)
    session.check("BEAST", 6, edge=True).check("RIDER", 1, edge=True)
    assert "Ana rolls 6 against BEAST 4 with the Edge (Endure): failure." in session.lines
    assert "Ana rolls 1 against RIDER 4 with the Edge (Healer/Scribe): success." in session.lines


def test_a_failure_offers_a_note_of_its_setback():
    assert "setback" not in trial().check("RIDER", 1).verbs
    session = trial().check("RIDER", 6).tap("setback", words="The Staff notices.")
    assert session.lines[-1] == "Setback for Ana: The Staff notices."


def test_an_edited_shift_changes_play_and_stops_at_six():
    session = trial(with_cells(design(), "Shifts", "Guts", N="5"))
    assert session.check("RIDER", 6).stats() == (0, 6)


def test_bad_cells_and_parameters_are_named():
    version = with_cells(design(voluntary_per_trial="lots"), "Shifts", "Guts", To="Dragon")
    assert design_problems(PLUGIN, version) == [
        "Parameter voluntary_per_trial is “lots”. Enter a number, in plain digits, or “unlimited”.",
        "To of “Guts” in Shifts is “Dragon”. Choose RIDER or BEAST.",
    ]


def test_on_phones_the_gm_offers_the_edge_and_the_player_may_turn_it_down():
    game, gm = Game.start(PLUGIN, "digital", design(guts_on="gm_call"), 2, seed="1"), 2
    game.edit(gm, SetValue("stat.0", "4"))
    assert verbs(game, 0) == ["shift_1", "shift_2"]
    game.submit(gm, Action("call", {"who": 0, "stat": "RIDER"}))
    game.submit(1, Action("shift_1"))
    game.submit(gm, Action("edge"))
    assert game.awaited == (0,)
    assert verbs(game, 0)[:2] == ["roll", "roll_plain"]
    assert game.bot_action(0).verb == "roll_plain"
    game.edit(gm, SetValue("stat.0", "5"))
    assert game.bot_action(0).verb == "shift_1"


def test_careful_bots_all_graduate_until_their_shifts_are_limited():
    free, limited = (Simulation(PLUGIN, design(v), 3, 1).run(40) for v in ("1.0", "one-shift"))
    assert (free.measures["graduated"], free.measures["rolls"]) == (1, 3 * 4 * 3)
    assert 0.4 < limited.measures["graduated"] < 0.9
