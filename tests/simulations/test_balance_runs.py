import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import OperationalError, connection
from django.utils import timezone

from designlab import limits
from designlab.designs.games import create_game
from designlab.designs.versions.drafts import edit_draft
from designlab.designs.versions.publishing import publish
from designlab.errors import Refusal
from designlab.simulations import balance_runs, balance_turns, chunks
from designlab.simulations.balance_reports import evidence_in, reports_of, start_report
from designlab.simulations.balance_turns import BalanceTurns
from designlab.simulations.experiments import start_experiment
from designlab.simulations.finding import simulations_of
from designlab.simulations.models import BalanceRun, Simulation
from designlab.simulations.starting import start_simulation
from designlab.simulations.studies.balance import Bench
from designlab.simulations.studies.knobs import knobs_of
from designlab.simulations.tunes import put_in_draft, start_tune
from designlab.simulations.turns import BotTurns
from designlab.stats.balance.tuning import Aim
from tests.factories import make_draft, make_version
from tests.simulations.lopsided import lopsided, play_until, with_head_start
from tests.simulations.steps import work


@pytest.fixture
def draft(game):
    return make_draft(game, content=lopsided())


@pytest.fixture
def report(draft):
    run = start_report(draft, 2)
    run.refresh_from_db()
    return run


def tune_of(version):
    return start_tune(version, 2, knobs_of(version.content)[0].key, Aim("seats"))


def has_games(run):
    return evidence_in(run).games > 0


def waiting():
    return [pk for pk, _, _ in BalanceTurns(0).waiting()]


def look_away():
    BalanceRun.objects.update(looked_at=timezone.now() - balance_runs.WATCHED_FOR)


def during_each_turn(monkeypatch, happen):
    play = Bench.play

    def play_and_then(*given):
        more = play(*given)
        happen(more)
        return more

    monkeypatch.setattr(Bench, "play", play_and_then)


def test_a_report_is_played_only_while_someone_looks_and_a_tune_regardless(report, draft):
    tune = tune_of(draft)
    assert sorted(waiting()) == [report.pk, tune.pk]
    look_away()
    assert waiting() == [tune.pk]
    balance_runs.look_at(BalanceRun.objects.get(pk=report.pk))
    assert report.pk in waiting()


def test_a_look_does_not_undo_cancel_and_carrying_on_keeps_the_games(report, draft):
    evidence = play_until(report, has_games).evidence
    balance_runs.stop(report)
    look_away()
    balance_runs.look_at(BalanceRun.objects.get())
    assert waiting() == []
    assert start_report(draft, 2).evidence == evidence
    assert waiting() == [report.pk]


def test_two_workers_games_all_count_even_if_they_finish_together(report, monkeypatch):
    play_until(report, has_games)
    before, played, added = evidence_in(report).games, [], balance_turns._added
    during_each_turn(monkeypatch, lambda more: played.append(more.games))

    def beaten_to_it(*given):
        monkeypatch.setattr(balance_turns, "_added", added)
        BalanceTurns(0.05).play(report.pk)
        return added(*given)

    monkeypatch.setattr(balance_turns, "_added", beaten_to_it)
    BalanceTurns(0.05).play(report.pk)
    report.refresh_from_db()
    assert len(played) == 2
    assert evidence_in(report).games == before + sum(played)


def test_a_lost_turn_leaves_the_report_for_any_other_worker(report, monkeypatch):
    def fail(_):
        raise OperationalError

    with monkeypatch.context() as patch:
        during_each_turn(patch, fail)
        with pytest.raises(OperationalError):
            BalanceTurns(0.01).play(report.pk)
    assert waiting() == [report.pk]
    assert has_games(play_until(report, has_games))


def test_a_bug_ends_one_report_and_says_why(report, monkeypatch):
    during_each_turn(monkeypatch, lambda _: 1 / 0)
    BalanceTurns(0.01).play(report.pk)
    report.refresh_from_db()
    assert (report.error, waiting()) == ("division by zero", [])


def test_a_version_may_be_deleted_during_a_turn(report, draft, monkeypatch):
    during_each_turn(monkeypatch, lambda _: draft.delete())
    BalanceTurns(0.01).play(report.pk)
    assert not BalanceRun.objects.exists()


def test_a_binned_versions_report_waits_until_it_is_restored(report, draft):
    draft.move_to_bin()
    assert waiting() == []
    draft.restore()
    assert waiting() == [report.pk]


def test_a_game_that_is_being_replayed_is_not_replaced(report):
    def examples():
        tallies = evidence_in(report).tallies
        return {(t, key, one) for t in tallies for key, one in tallies[t].examples.items()}

    play_until(report, lambda _: examples())
    first, turns = examples(), report.turns
    play_until(report, lambda run: run.turns > turns + 2)
    assert first <= examples()


def test_a_report_follows_what_bots_play_and_not_the_version(report, draft, game):
    publish(draft, "1")
    following = make_draft(game, content=lopsided())
    assert list(reports_of(following)) == [report]
    edit_draft(following, with_head_start(0))
    assert not reports_of(following).exists()
    assert not reports_of(
        make_draft(create_game(game.memberships.get().user, "B"), content=lopsided())
    )


def test_the_report_that_has_gone_unread_for_longest_makes_room(report, draft, monkeypatch):
    monkeypatch.setattr(limits, "BALANCE_REPORTS", 2)
    tune, _ = tune_of(draft), start_report(draft, 3)
    look_away()
    start_report(draft, 2)
    edit_draft(draft, with_head_start(0))
    newest = start_report(draft, 2)
    assert set(BalanceRun.objects.all()) == {report, tune, newest}


def test_reports_and_simulations_share_the_turns(report, draft, owner, monkeypatch):
    start_simulation(draft)
    other = start_report(make_draft(create_game(owner, "Other"), content=lopsided()), 2)
    served, bots = [], BotTurns()
    monkeypatch.setattr(bots, "_play", lambda pk: served.append("simulation") or True)
    monkeypatch.setattr(bots._balance, "play", lambda pk: served.append(pk) or True)
    for _ in range(8):
        bots.take_turn()
    assert [served.count(each) for each in ("simulation", report.pk, other.pk)] == [2, 2, 4]


def test_a_value_goes_into_the_draft_once_even_after_that_is_published(game):
    tune = tune_of(make_version(game, "1", content=lopsided()))
    draft = put_in_draft(tune, "0", "For even seats.", replacing="4")
    assert (draft.content, draft.change_note) == (lopsided(0), "For even seats.")
    edit_draft(draft, with_head_start(1))
    publish(draft, "2")
    again = put_in_draft(tune, "0", "For even seats.", replacing="4")
    assert (again.label, again.content, game.versions.count()) == ("2", lopsided(1), 2)


def test_a_value_never_replaces_one_that_its_user_has_not_seen(draft):
    tune = tune_of(draft)
    edit_draft(draft, with_head_start(2))
    with pytest.raises(Refusal, match=r"someone has just made “.*” 2"):
        put_in_draft(tune, "0", "Why.", replacing="4")
    assert put_in_draft(tune, "0", "Why.", replacing="2").content == lopsided(0)


def test_asking_again_for_a_tune_that_is_under_way_starts_no_other(draft):
    assert tune_of(draft) == tune_of(draft)


def test_a_sheets_simulation_searches_quickly_and_is_found_again(draft):
    simulation = start_simulation(draft)
    assert (simulation.games, chunks.prepared(simulation).settings) == (100, {"effort": 20})
    assert start_simulation(draft) == simulation


def test_an_effort_that_would_hold_up_the_worker_is_refused(draft):
    with pytest.raises(Refusal, match="at most 1,000 playouts"):
        start_experiment(draft, players=2, games=1, varied="effort", values=["10", "1001"])
    assert not Simulation.objects.exists()


def test_the_first_releases_simulation_of_a_sheet_is_kept_as_random_play(draft):
    simulation = start_simulation(draft, games=2)
    Simulation.objects.update(overrides={})
    coded = Simulation.objects.get()
    coded.pk, coded.snapshot = None, json.dumps({"sheet": None, "referee": "red-handed"})
    coded.result, coded.fingerprint = "{}", "other"
    coded.save()
    migration = import_module("designlab.simulations.migrations.0005_name_the_random_bot")
    migration.name_the_random_bot(apps, SimpleNamespace(connection=connection))
    work()
    simulation.refresh_from_db()
    assert (simulation.bot, simulation.summary.games, simulations_of(draft)) == ("random", 2, [])
    assert simulation.experiment.created_at == simulation.created_at
    assert Simulation.objects.get(bot="default", experiment=None) == coded
