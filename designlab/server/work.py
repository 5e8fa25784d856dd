"""What a worker does. Any number of them can share a database, and come and go."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from threading import Thread

from django.core.management import call_command
from django.db import Error, connections
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

from designlab.errors import Refusal
from designlab.library.backup.automatic import CHECK_EVERY, back_up_changes

STALE_AFTER = timedelta(minutes=1)
TEND_SECONDS = STALE_AFTER / timedelta(seconds=4)
RECONNECT_SECONDS = 5

logger = logging.getLogger(__name__)


def work(name: str) -> None:
    """Until a signal ends it. `name` is this worker's alone."""
    _repeat(partial(tend_the_queue, name), TEND_SECONDS)
    _repeat(back_up_changes, CHECK_EVERY.total_seconds())
    while True:
        try:
            call_command(
                "db_worker", worker_id=name, reload=False, startup_delay=False, verbosity=0
            )
            return
        except Error as error:
            logger.warning("The worker has lost the database, and will try again: %s", error)
            connections.close_all()
            time.sleep(RECONNECT_SECONDS)
            with suppress(Error):
                hand_back_task(name)


def tend_the_queue(name: str) -> None:
    """A worker keeps renewing its task's start time, so a stale one has lost its worker."""
    _running_in(name).update(started_at=timezone.now())
    stale = DBTaskResult.objects.running().filter(started_at__lte=timezone.now() - STALE_AFTER)
    stale.update(status=TaskResultStatus.READY)


def hand_back_task(name: str) -> None:
    """For a worker that must end at once, so that the next need not wait for it to be missed."""
    _running_in(name).update(status=TaskResultStatus.READY)


def _running_in(name: str) -> QuerySet[DBTaskResult]:
    running: QuerySet[DBTaskResult] = DBTaskResult.objects.running()
    claims = running.values_list("pk", "worker_ids")
    return running.filter(pk__in=[pk for pk, workers in claims if workers[-1:] == [name]])


def _repeat(chore: Callable[[], object], seconds: float) -> None:
    def loop() -> None:
        while True:
            try:
                chore()
            except (Refusal, Error) as error:
                logger.error("The worker will try again: %s", error)
            except Exception:  # A bug in one round must not end the backups for good.
                logger.exception("The worker will try again.")
            connections.close_all()
            time.sleep(seconds)

    Thread(target=loop, daemon=True).start()
