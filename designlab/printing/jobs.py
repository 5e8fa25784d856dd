"""Print files are made once, and kept within a bounded store."""

import datetime
import logging
from contextlib import suppress
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from designlab import limits
from designlab.designs.models import Version
from designlab.errors import Refusal
from designlab.printing.models import PrintJob
from designlab.printing.online_decks import audience_of, mark_of
from designlab.printing.orders import Order, PrintPlan, plan, produce

State = PrintJob.State
KEPT_FOR = datetime.timedelta(days=30)
# A job that has not stirred for this long has lost its worker.
GIVEN_UP_AFTER = datetime.timedelta(minutes=15)
MOST_KEPT = 500

logger = logging.getLogger(__name__)


def order_print(
    version: Version, order: Order, since: Version | None, *, by_team: bool, blind_token: str = ""
) -> PrintJob:
    """The same file is never made twice. A quick one is ready on return."""
    planned = plan(version, order, since)
    audience = []
    if order.kind == "tabletop-simulator":
        audience = [mark_of(blind_token)] if blind_token else audience_of(version.game)
    with transaction.atomic():
        give_up_on_lost_jobs()
        same = version.print_jobs.filter(digest=planned.digest, since=since)
        for job in same.exclude(state=State.FAILED):
            # Addresses that have ended stay ended, and those of the team are not handed to readers.
            if job.audience != audience:
                continue
            if job.state == State.WAITING:
                return job
            if path_of(job).exists():
                job.by_team |= by_team
                job.save(update_fields=["by_team", "touched_at"])
                return job
        _check_queue(by_team)
        job = version.print_jobs.create(
            since=since,
            order=msgspec.json.encode(order).decode(),
            digest=planned.digest,
            by_team=by_team,
            audience=audience,
            sides=sum(len(deck.wanted) for deck in planned.decks),
            file_name=planned.file_name,
        )
        if not planned.is_quick:
            make_print_file.enqueue(job.pk)
    if planned.is_quick:
        _run(job, planned)
    return job


def keep_made_file(version: Version, name: str, data: bytes, notices: list[str]) -> PrintJob:
    """One that the team has made by another way, to be fetched and cleared away like the rest."""
    job = version.print_jobs.create(
        order="{}", by_team=True, state=State.DONE, file_name=name, size=len(data), notices=notices
    )
    _folder().mkdir(parents=True, exist_ok=True)
    path_of(job).write_bytes(data)
    _make_room(keep=job)
    return job


@task()
def make_print_file(job_id: int) -> None:
    job = PrintJob.objects.filter(pk=job_id, state=State.WAITING).first()
    if job:
        _run(job)


def order_of(job: PrintJob) -> Order:
    return msgspec.json.decode(job.order, type=Order)


def path_of(job: PrintJob) -> Path:
    return _folder() / job.token


def _run(job: PrintJob, planned: PrintPlan | None = None) -> None:
    row, path, order = PrintJob.objects.filter(pk=job.pk), path_of(job), order_of(job)

    def progress(done: int, total: int) -> None:
        if path.stat().st_size > limits.PRINT_FILE_BYTES:
            megabytes = limits.PRINT_FILE_BYTES // limits.MEGABYTE
            raise Refusal(f"The file is over the limit of {megabytes} MB. Print fewer lists.")
        row.update(percent=min(99, 100 * done // total), touched_at=timezone.now())
        _let_smaller_jobs_pass(job, sides_left=total - done)

    try:
        # A draft may have changed while the job waited.
        planned = planned or plan(job.version, order, job.since)
        home = order.site + reverse("deck_image", args=[job.token, "x"]).removesuffix("x")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            job.copies, job.pages, job.notices = produce(planned, job.version, file, progress, home)
        progress(1, 1)
        job.state, job.digest, job.size = State.DONE, planned.digest, path.stat().st_size
    except Refusal as refusal:
        job.state, job.notices = State.FAILED, [str(refusal)]
    except Exception:
        logger.exception("Print job %s failed", job.pk)
        job.state, job.notices = State.FAILED, ["The file could not be made. The log says why."]
    fields = ("state", "digest", "size", "copies", "pages", "notices")
    row.update(touched_at=timezone.now(), **{field: getattr(job, field) for field in fields})
    _make_room(keep=job)


def _let_smaller_jobs_pass(job: PrintJob, sides_left: int) -> None:
    """A worker makes them in a pause, so that a few cards never wait for a whole catalogue."""
    waiting = PrintJob.objects.filter(state=State.WAITING, sides__lt=sides_left // 2)
    for smaller in waiting.order_by("sides"):
        own = _tasks_of(job).filter(status=TaskResultStatus.RUNNING).first()
        queued = _tasks_of(smaller).filter(status=TaskResultStatus.READY)
        if own and queued.update(
            status=TaskResultStatus.RUNNING, started_at=timezone.now(), worker_ids=own.worker_ids
        ):
            _run(smaller)
            _tasks_of(smaller).delete()


def _tasks_of(job: PrintJob) -> QuerySet[DBTaskResult]:
    tasks: QuerySet[DBTaskResult] = DBTaskResult.objects.filter(
        task_path=make_print_file.module_path, args_kwargs__args__0=job.pk
    )
    return tasks


def _check_queue(by_team: bool) -> None:
    """Readers need no account, so all of them together get only a few places."""
    most = limits.WAITING_PRINTS if by_team else limits.WAITING_PRINTS_OF_READERS
    if PrintJob.objects.filter(state=State.WAITING, by_team=by_team).count() >= most:
        raise Refusal(f"{most} print files are being made already. Try again in a minute.")


def give_up_on_lost_jobs() -> None:
    lost = PrintJob.objects.filter(
        state=State.WAITING, touched_at__lt=timezone.now() - GIVEN_UP_AFTER
    )
    if lost.exists():
        lost.update(state=State.FAILED, notices=["The file was not finished. Ask for it again."])


def _make_room(keep: PrintJob) -> None:
    """Readers' files go first, then those that were asked for longest ago."""
    on_disk = list(_folder().glob("*"))
    finished = PrintJob.objects.exclude(state=State.WAITING).exclude(pk=keep.pk)
    finished.filter(touched_at__lt=timezone.now() - KEPT_FOR).delete()
    tasks = DBTaskResult.objects.filter(task_path=make_print_file.module_path)
    tasks.filter(status=TaskResultStatus.SUCCESSFUL).delete()
    used = keep.size
    for place, job in enumerate(finished.order_by("-by_team", "-touched_at")):
        used += job.size
        if used > limits.PRINT_STORE_BYTES or place >= MOST_KEPT:
            job.delete()
    # This also clears up after failures, and after versions that were deleted for good.
    wanted = set(PrintJob.objects.exclude(state=State.FAILED).values_list("token", flat=True))
    for path in on_disk:
        if path.name not in wanted:
            with suppress(OSError):
                path.unlink()


def _folder() -> Path:
    return Path(settings.DATA_FOLDER) / "prints"
