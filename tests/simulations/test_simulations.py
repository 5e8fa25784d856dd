import msgspec
import pytest

from designlab.designs.content import Parameter
from designlab.designs.referee.bot_plays import simulate
from designlab.designs.versions.drafts import edit_draft
from designlab.errors import Refusal
from designlab.simulations.finding import simulations_of
from designlab.simulations.models import Simulation
from designlab.simulations.starting import cancel_simulations, simulate_samples, start_simulation
from games.samples.red_handed.bot import Wary
from tests.factories import make_draft, make_user
from tests.simulations.steps import copy_of, sample, work


@pytest.fixture
def played(owner):
    return copy_of("red-handed", owner).versions.get(label="3.3")


def finished(simulation):
    simulation.refresh_from_db()
    return msgspec.structs.replace(simulation.summary, cpu_seconds=0)


def in_one_go(content, games):
    summary = simulate(content, players=4, games=games, seed=1)
    return msgspec.structs.replace(summary, cpu_seconds=0)


def test_a_draft_is_simulated_as_it_was_and_an_edit_outdates_that(played):
    draft = make_draft(played.game, content=played.content)
    simulation = start_simulation(draft, games=5)
    edit_draft(draft, lambda old: msgspec.structs.replace(old, rules="Reworded", section_keys=()))
    assert simulations_of(draft) == [simulation]
    shorter = (Parameter("max_rounds", "1"),)
    edit_draft(draft, lambda old: msgspec.structs.replace(old, parameters=shorter))
    work()
    assert simulations_of(draft) == []
    assert finished(simulation) == in_one_go(played.content, 5)


def test_a_failing_bot_ends_its_simulation_which_can_be_tried_again(played, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Wary, "choose", lambda *_: 1 / 0)
        start_simulation(played, games=30)
        work()
    assert "Game 0 of seed 1 failed: ZeroDivisionError" in Simulation.objects.get().error
    again = start_simulation(played, games=30)
    work()
    assert simulations_of(played) == [again]
    assert finished(again).games == 30


def test_what_bots_cannot_play_is_refused_and_nothing_is_queued(played, version):
    with pytest.raises(Refusal, match="no referee that knows its rules"):
        start_simulation(version)
    with pytest.raises(Refusal, match=r"Bots cannot play 3\.3\..*players"):
        start_simulation(played, 9)
    with pytest.raises(Refusal, match="100,000"):
        start_simulation(played, games=100_001)
    assert not Simulation.objects.exists()


def test_samples_are_queued_once_red_handed_first_and_behind_a_designers_own(played):
    sample("strays")
    sample("the-hunt")
    simulate_samples()
    own = start_simulation(played, 5)
    queued = Simulation.objects.count()
    simulate_samples()
    assert Simulation.objects.count() == queued
    work(1)
    assert Simulation.objects.get(games_played__gt=0) == own
    rest = list(Simulation.objects.exclude(pk=own.pk).order_by("pk"))
    cancel_simulations(played.game, [own])
    work(2)
    assert Simulation.objects.get(games_played__gt=0) == rest[0]
    next_up = [one.version for one in rest[:2]]
    assert [(v.game.slug, v.label) for v in next_up] == [
        ("red-handed", "3.3"),
        ("red-handed", "2.0"),
    ]
    assert list({one.version.game.slug: one.games for one in rest}.items()) == [
        ("red-handed", 500),
        ("the-hunt", 200),
        ("strays", 100),
    ]
    assert {"prowl": "swap"} in [one.overrides for one in rest]


def test_a_copy_shares_its_samples_simulations_but_not_another_accounts(played):
    shared = start_simulation(sample("red-handed").versions.get(label="3.3"), games=5)
    start_simulation(copy_of("red-handed", make_user("other")).versions.get(label="3.3"), games=6)
    assert simulations_of(played) == [shared]
