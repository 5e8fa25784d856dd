"""The background worker that `serve` keeps beside the site, in a process of its own."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from datetime import timedelta
from threading import Thread
from typing import Any

import django
from django.core.management import call_command
from django.db import DatabaseError, close_old_connections

RESTART_SECONDS = 5
TEND_SECONDS = 30


def keep_a_worker_running() -> None:
    Thread(target=_supervise, daemon=True).start()


def _supervise() -> None:
    # In a process group of its own, Ctrl-C reaches only the server, and the worker then follows.
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        apart = {"creationflags": flags}
    command = [sys.executable, "-P", "-m", "designlab.server.worker"]
    while True:
        with subprocess.Popen(command, stdin=subprocess.PIPE, **apart) as worker:
            worker.wait()
        time.sleep(RESTART_SECONDS)


def _exit_with_the_server() -> None:
    """Nothing is ever written to this pipe. It closes when the server ends, however it ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _tend_the_queue() -> None:
    from designlab.simulations.chunks import requeue_stale_chunks

    while True:
        time.sleep(TEND_SECONDS)
        with suppress(DatabaseError):  # The next round tries again.
            requeue_stale_chunks()
        close_old_connections()


def _work() -> None:
    Thread(target=_exit_with_the_server, daemon=True).start()
    django.setup()
    if sys.platform != "win32":
        os.nice(10)
    from designlab.printshop.jobs import resume_print_jobs
    from designlab.simulations.chunks import requeue_stale_chunks

    # Whatever is marked as running was most likely this worker's, before it was stopped.
    requeue_stale_chunks(older_than=timedelta(0))
    resume_print_jobs()
    Thread(target=_tend_the_queue, daemon=True).start()
    call_command("db_worker", reload=False, startup_delay=False, verbosity=0)


if __name__ == "__main__":
    _work()
