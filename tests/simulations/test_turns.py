from importlib import import_module
from itertools import count
from types import SimpleNamespace

import msgspec
import pytest
from django.apps import apps
from django.db import OperationalError, connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from designlab.designs.games import create_game
from designlab.designs.referee.bot_plays import simulate
from designlab.simulations import chunks
from designlab.simulations.experiments import start_experiment
from designlab.simulations.models import Chunk, Simulation
from designlab.simulations.starting import cancel_simulations, start_simulation
from designlab.simulations.turns import TURN_SECONDS, BotTurns
from games.engine.bots import simulation as engine
from tests.factories import make_version
from tests.simulations.steps import sample, work


@pytest.fixture(scope="module")
def contents():
    return []


@pytest.fixture
def played(game, contents):
    if not contents:
        contents.append(sample("red-handed").versions.get(label="3.3").content)
    return make_version(game, "1", content=contents[0])


@pytest.fixture
def decisions(monkeypatch):
    """Grows by one for each that a bot makes."""
    made, play = [], engine.play
    monkeypatch.setattr(engine, "play", lambda *given: made.append(play(*given)))
    return made


def bots_making(decisions_a_turn):
    """Their clock moves only when it is read, which is once a decision."""
    ticks = count()
    return BotTurns(lambda: next(ticks) * TURN_SECONDS / decisions_a_turn)


def finish(*workers):
    while [bots for bots in workers if bots.take_turn()]:
        pass


def is_as_in_one_go(simulation):
    simulation.refresh_from_db()
    whole = simulate(simulation.content, players=4, games=simulation.games, seed=1)
    both = (msgspec.structs.replace(one, cpu_seconds=0) for one in (simulation.summary, whole))
    return next(both) == next(both) and simulation.games_played == simulation.games


def let_holds_lapse():
    Chunk.objects.exclude(held_until=None).update(held_until=timezone.now() - chunks.HELD_FOR)


def test_the_largest_simulation_starts_with_a_few_rows(played, django_assert_max_num_queries):
    with django_assert_max_num_queries(12):
        start_simulation(played, games=100_000)
    assert (Chunk.objects.count(), DBTaskResult.objects.count()) == (16, 0)


def test_a_game_that_outlasts_a_turn_is_paused_and_not_begun_again(played, decisions):
    simulation, bots = start_simulation(played, games=2), bots_making(4)
    bots.take_turn()
    simulation.refresh_from_db()
    assert (simulation.games_played, len(decisions)) == (0, 3)
    finish(bots)
    simulation.refresh_from_db()
    assert len(decisions) == simulation.summary.decisions
    assert is_as_in_one_go(simulation)
    assert not Chunk.objects.exists()


def test_cancelling_stops_the_game_in_hand(played, decisions):
    simulation, bots = start_simulation(played), bots_making(4)
    bots.take_turn()
    cancel_simulations(played.game, [simulation])
    assert (bots.take_turn(), len(decisions), Chunk.objects.count()) == (False, 3, 0)


def test_cancelling_during_a_turn_leaves_nothing(played):
    simulation, ticks = start_simulation(played), count()

    def clock():
        if (tick := next(ticks)) == 2:
            cancel_simulations(played.game, [simulation])
        return tick * TURN_SECONDS / 4

    finish(BotTurns(clock))
    assert (Simulation.objects.count(), Chunk.objects.count()) == (0, 0)


def test_a_binned_games_bots_wait_until_it_is_restored(played):
    start_simulation(played)
    played.game.move_to_bin()
    assert not bots_making(4).take_turn()
    played.game.restore()
    assert bots_making(4).take_turn()


def test_games_share_the_turns_and_so_do_one_games_requests(played, owner, monkeypatch):
    sweep = start_experiment(played, players=4, games=900, varied="daggers", values=["1", "2"])
    swept, lone = sweep.simulations.earliest("pk"), start_simulation(played)
    other = start_simulation(make_version(create_game(owner, "Other"), "1", content=played.content))
    served, bots = [], bots_making(4)
    monkeypatch.setattr(chunks, "sum_up_if_played", served.append)
    for _ in range(6):
        bots.take_turn()
    assert served == [one.pk for one in (swept, other, lone, other, swept, other)]


def test_workers_play_different_games_and_the_result_is_the_same(played, decisions):
    simulation = start_simulation(played, games=27)
    workers = [bots_making(pace) for pace in (150, 20, 70)]
    assert [bots.take_turn() for bots in workers] == [True, True, False]
    finish(*workers)
    simulation.refresh_from_db()
    assert len(decisions) == simulation.summary.decisions
    assert is_as_in_one_go(simulation)


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_silent_workers_chunk_is_taken_over_and_no_game_counts_twice(played, comes_back):
    simulation, silent, other = start_simulation(played, games=6), bots_making(90), bots_making(70)
    silent.take_turn()
    assert not other.take_turn()
    let_holds_lapse()
    assert other.take_turn()
    finish(*([silent, other] if comes_back else [other]))
    assert is_as_in_one_go(simulation)


@pytest.mark.parametrize("step", ["add_games", "end_simulation"])
def test_losing_the_database_loses_no_game(played, monkeypatch, step):
    def fail(*_, **__):
        raise OperationalError

    simulation, bots = start_simulation(played, games=3), bots_making(90)
    with monkeypatch.context() as patch:
        patch.setattr(chunks, step, fail)
        with pytest.raises(OperationalError):
            finish(bots)
    let_holds_lapse()
    finish(bots)
    assert is_as_in_one_go(simulation)


def test_what_the_first_release_left_half_done_is_finished(played):
    simulation = start_simulation(played, games=52)
    simulation.chunks.all().delete()
    tally = msgspec.json.encode(chunks.prepared(simulation).chunk(range(25, 50))).decode()
    simulation.chunks.create(first_game=25, tally=tally)
    Simulation.objects.update(games_played=25)
    DBTaskResult.objects.create(
        task_path="designlab.simulations.chunks.play_chunk",
        args_kwargs={"args": [simulation.pk, 0], "kwargs": {}},
        run_after=timezone.now(),
    )
    migration = import_module("designlab.simulations.migrations.0003_carry_on_queued_games")
    migration.carry_on_queued_games(apps, SimpleNamespace(connection=connection))
    work()
    assert is_as_in_one_go(simulation)
