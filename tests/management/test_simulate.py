import io

import pytest
from django.core.management import CommandError, call_command
from msgspec import structs

from designlab.designs.content import Parameter
from designlab.designs.lookup import named_game, named_version
from designlab.designs.referee.bot_plays import simulate
from designlab.library.samples import load_samples
from tests.designs.referee.sheets import example_content
from tests.factories import make_version


@pytest.fixture
def played(run_json):
    def run(game, version, *more):
        result = run_json("simulate", game, version, "--players", 4, "--games", 20, *more)
        assert result.pop("cpu_seconds") > 0
        return result

    return run


def test_it_finds_the_samples_in_an_empty_database_and_a_seed_repeats(played):
    result = played("the-hunt", "3.0", "--seed", 7)
    assert result["games"] == sum(result["wins_by_seat"]) == result["endings"]["target"] == 20
    assert len(result["measures"]["points_from_dealer"]) == 4
    assert result == played("the-hunt", "3.0", "--seed", 7, "--workers", 2)
    assert result != played("the-hunt", "3.0", "--seed", 8)


def test_setting_the_moose_to_35_turns_3_0_into_3_1(played):
    # The usual bot calls on a Quail, and so almost never holds a Moose.
    patient = ("--set", "nerve=25")
    changed = played("the-hunt", "3.0", "--set", "moose_points=35", *patient)
    assert changed == played("the-hunt", "3.1", *patient) != played("the-hunt", "3.0", *patient)


def test_setting_the_daggers_changes_red_handed(played):
    usual = played("red-handed", "3.3")
    assert {"rounds", "killer_wins"} <= set(usual["measures"])
    assert played("red-handed", "3.3", "--set", "daggers=2") == usual
    assert played("red-handed", "3.3", "--set", "daggers=3") != usual


def test_a_parameter_that_only_a_cell_uses_can_be_set(db):
    load_samples()
    content = named_version(named_game("the-hunt"), "3.0").content
    (animals,) = content.card_lists
    cards = [structs.replace(c, cells=c.cells | {"Points": "{{all}}"}) for c in animals.cards]
    content = structs.replace(
        content,
        card_lists=(structs.replace(animals, cards=tuple(cards)),),
        parameters=(*content.parameters, Parameter("all", "10")),
    )
    summary = simulate(content, players=2, games=3, seed=1, overrides={"all": "500"})
    assert max(summary.measures["points_from_dealer"]) > 100


def test_the_text_report_names_endings_seats_and_measures(db):
    output = io.StringIO()
    call_command("simulate", "The Hunt", "3.1", "--games=2", "--set=nerve=20", stdout=output)
    for words in ("nerve=20", "Reached the goal  100.0%", "Seat 4", "Laps per phase"):
        assert words in output.getvalue()


def test_each_failure_is_one_clear_line(version):
    for arguments, words in {
        "nope 1.0": "There is no game nope",
        "lantern-moths 1.0": "no referee that knows its rules",
        "the-hunt 9": "has no version 9",
        "the-hunt 3.1 --players 7": "for 2 to 6 players, not 7",
        "the-hunt 3.1 --games 100001": "1 to 100,000 games",
        "the-hunt 3.1 --games many": "--games takes a whole number",
        "the-hunt 3.1 --workers 0": "1 to 32 workers",
        "the-hunt 3.1 --bot sly": "Choose default or random",
        "the-hunt 3.1 --set nerve": "NAME=VALUE",
        "the-hunt 3.1 --set moose=1": "moose_points or nerve",
        "the-hunt 3.1 --set moose_points=lots": "Points of “Moose”",
        "red-handed 3.3 --set daggers=-1": "Parameter daggers",
    }.items():
        with pytest.raises(CommandError, match=words) as failure:
            call_command("simulate", *arguments.split())
        assert "\n" not in str(failure.value)


def test_a_solitaire_needs_no_player_count(run_json):
    result = run_json("simulate", "52-strong", "reconstruction", "--games", 5)
    assert result["wins_by_seat"] == [pytest.approx(5 * result["measures"]["won"])]


def test_against_seats_one_bot_among_others_and_gives_its_share(game, run_json):
    version = make_version(game, "9.0", content=example_content("connect-four"))
    asked = ("simulate", game.slug, version.label, "--games", "6", "--set", "effort=30")
    against = run_json(*asked, "--bot", "search", "--against", "random")
    assert (against["win_share"], against["wins_by_seat"]) == (1, [3, 3])
    assert "win_share" not in run_json(*asked[:5], "--bot", "random")
