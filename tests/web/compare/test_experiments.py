import io
import re

import msgspec
import pytest
from django.core.management import call_command
from django_tasks_db.models import DBTaskResult

from designlab.designs.referee.bot_plays import simulate
from designlab.errors import Refusal
from designlab.simulations.experiments import sweep_values
from designlab.simulations.finding import simulations_of
from designlab.simulations.models import Experiment, Simulation
from tests.simulations.steps import copy_of, work
from tests.web.compare.plays import panels


@pytest.fixture
def copy(owner):
    return copy_of("red-handed", owner)


@pytest.fixture
def start(as_owner, copy):
    usual = {"players": 4, "games": 30, "seed": 7, "bot": "default"}
    address = f"/games/{copy.slug}/simulations/start/3.3/"
    return lambda **typed: as_owner.post(address, usual | typed, follow=True)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("25 to 45", "25 30 35 40 45"),
        ("from 4 to 1", "1 2 3 4"),
        ("1 to 8 by 3", "1 4 7 8"),
        ("0.5 to 1.5", "0.5 0.7 0.9 1.1 1.3 1.5"),
        ("100-300", "100 150 200 250 300"),
        ("low, high, low,", "low high"),
        ("1,2; 3,4", "1,2 3,4"),
    ],
)
def test_a_sweeps_values_are_read_from_plain_words(typed, values):
    assert sweep_values(typed) == values.split()


@pytest.mark.parametrize("typed", ["", "5", "3 to 3", "1 to 999999999 by 1", "1 to 5 by 0"])
def test_a_sweep_needs_a_few_values(typed):
    with pytest.raises(Refusal):
        sweep_values(typed)


def test_a_run_gives_what_the_command_gives_and_names_its_bot_and_caps(as_owner, start, copy):
    assert "waiting for its turn" in start(bot="random", **{"set-max_rounds": "1"}).text
    work()
    version = copy.versions.get(label="3.3")
    alone = simulate(
        version.content, players=4, games=30, seed=7, bot="random", overrides={"max_rounds": "1"}
    )
    stored = Simulation.objects.get().summary
    assert stored == msgspec.structs.replace(alone, cpu_seconds=stored.cpu_seconds)
    text = as_owner.get(Experiment.objects.get().get_absolute_url()).text
    assert "A bot that plays at random takes all 4 seats" in text
    assert f"{alone.capped} of 30 games hit the limit" in text
    assert simulations_of(version) == []


def test_a_sweep_plots_each_value_and_cancelling_keeps_those_finished(as_owner, start, copy):
    start(varied="daggers", values="1 to 3", games=26)
    experiment = Experiment.objects.get()
    work(5)
    page = as_owner.post(experiment.get_absolute_url() + "cancel/", follow=True)
    assert not DBTaskResult.objects.ready()
    assert [row.name for row in panels(page)["bots-rounds"].tables[0].rows] == ["1", "2"]
    one, two = (run.summary.measures for run in experiment.simulations.all())
    assert one != two
    form = as_owner.get(f"/games/{copy.slug}/simulations/?like={experiment.pk}").context["form"]
    assert (form["varied"].value(), form["values"].value()) == ("daggers", "1, 2")


def test_cancelling_a_run_leaves_nothing(as_owner, start):
    start()
    as_owner.post(Experiment.objects.get().get_absolute_url() + "cancel/")
    assert (Experiment.objects.count(), DBTaskResult.objects.count()) == (0, 0)


def test_a_refused_run_queues_nothing_and_keeps_what_was_typed(start):
    for typed, words in (
        ({"varied": "daggers", "values": "2, many"}, "“many”"),
        ({"varied": "daggers", "values": "1 to 3", "games": 50_000}, "100,000 games in all"),
        ({"values": "1 to 3"}, "Choose what to sweep"),
    ):
        page = start(**typed)
        assert words in page.text
        assert f'value="{typed["values"]}"' in page.text
    assert (Experiment.objects.count(), DBTaskResult.objects.count()) == (0, 0)


def test_the_page_and_the_command_give_the_same_shares_though_nobody_won_some(
    as_owner, start, copy
):
    start(**{"set-max_rounds": "3"})
    work()
    page = as_owner.get(Experiment.objects.get().get_absolute_url())
    wins = next(one for one in page.context["findings"].panels if one.key == "bots-wins")
    output = io.StringIO()
    arguments = ("3.3", "--games=30", "--seed=7", "--set=max_rounds=3")
    call_command("simulate", copy.slug, *arguments, stdout=output)
    printed = re.findall(r"Seat \d +([\d.]+)%", output.getvalue())
    charted = [100 * share for share in wins.figure["data"][-1]["y"]]
    assert list(map(float, printed)) == pytest.approx(charted, abs=0.051)
    assert "that no seat won" in wins.notes[-1]
