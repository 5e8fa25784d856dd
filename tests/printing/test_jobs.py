from types import SimpleNamespace

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from designlab import limits
from designlab.errors import Refusal
from designlab.printing import jobs
from designlab.printing.models import PrintJob
from designlab.printing.orders import Order
from designlab.printing.typeset.cards import Paper
from designlab.server import bots
from designlab.server.work import STALE_AFTER, hand_back_task, tend_the_queue
from tests.factories import make_version


def order(version, *arguments, by_team=True, **options):
    return jobs.order_print(version, Order(*arguments, **options), None, by_team=by_team)


def test_a_small_pdf_is_ready_at_once_and_made_only_once(version):
    job = order(version)
    assert (job.state, job.copies, job.pages) == ("done", 5, 1)
    assert order(version) == job != order(version, paper=Paper("letter"))


def test_images_wait_for_the_worker(version):
    job = order(version, "screentop")
    assert job.state == "waiting"
    jobs.make_print_file.call(job.pk)
    job.refresh_from_db()
    assert (job.state, job.size) == ("done", jobs.path_of(job).stat().st_size)


def test_readers_get_few_places_in_the_queue_and_cannot_shut_out_the_team(version):
    for kind in ("images", "screentop", "tabletop-simulator"):
        order(version, kind, by_team=False)
    with pytest.raises(Refusal, match="being made already"):
        order(version, by_team=False)
    assert order(version).state == "done"


def test_the_store_is_bounded_and_gives_up_readers_files_first(version, monkeypatch):
    kept = order(version)
    monkeypatch.setattr(limits, "PRINT_STORE_BYTES", 2.5 * kept.size)
    made = [order(version, paper=Paper(shift_down=n), by_team=False) for n in (1, 2, 3)]
    assert set(PrintJob.objects.all()) == {kept, made[-1]}
    assert set(jobs.path_of(kept).parent.iterdir()) == set(map(jobs.path_of, [kept, made[-1]]))


def test_a_file_over_the_limit_fails_and_is_removed(version, monkeypatch):
    monkeypatch.setattr(limits, "PRINT_FILE_BYTES", 10)
    job = order(version)
    assert (job.state, jobs.path_of(job).exists()) == ("failed", False)
    assert "over the limit" in job.notices[0]


def test_a_stopped_workers_job_is_resumed_or_in_the_end_given_up(version):
    job = order(version, "images")
    DBTaskResult.objects.get().claim("stopped")
    hand_back_task("stopped")
    assert DBTaskResult.objects.get().status == "READY"
    PrintJob.objects.update(touched_at=timezone.now() - 2 * jobs.GIVEN_UP_AFTER)
    assert order(version, "images") != job


@pytest.mark.parametrize(("alive", "status"), [("slow", "RUNNING"), ("other", "READY")])
def test_a_long_task_is_taken_only_from_a_worker_that_has_died(version, alive, status):
    order(version, "images")
    DBTaskResult.objects.get().claim("slow")
    DBTaskResult.objects.update(started_at=timezone.now() - 2 * STALE_AFTER)
    tend_the_queue(alive)
    hand_back_task("other")
    assert DBTaskResult.objects.get().status == status


def test_a_worker_pauses_a_large_job_for_a_much_smaller_one(game, version, monkeypatch):
    catalogue = make_version(game, "2", cards={f"Card {n}": 1 for n in range(20)})
    large, rival, small = (
        order(catalogue, "images"),
        order(catalogue, "screentop"),
        order(version, "images"),
    )
    finished = []

    def produce(plan, _, file, progress, home):
        progress(1, len(plan.decks[0].cards))
        finished.append(plan.file_name)
        return plan.copies, 0, []

    monkeypatch.setattr(jobs, "produce", produce)
    DBTaskResult.objects.ready().first().claim("busy")
    jobs.make_print_file.call(large.pk)
    assert finished == [small.file_name, large.file_name]
    assert [task.args_kwargs["args"] for task in DBTaskResult.objects.ready()] == [[rival.pk]]


@pytest.mark.parametrize(("worker", "pauses"), [("printing", bots.GIVE_WAY_SECONDS), ("other", 0)])
def test_bots_give_way_for_a_while_to_their_own_workers_print(version, monkeypatch, worker, pauses):
    order(version, "images")
    DBTaskResult.objects.get().claim("printing")
    slept = []
    monkeypatch.setattr(bots, "time", SimpleNamespace(sleep=slept.append))
    bots.give_way_to_prints(worker)
    assert len(slept) == pauses
