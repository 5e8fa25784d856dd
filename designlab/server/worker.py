"""A worker's process: the one that `serve` keeps beside the site, or one that runs alone."""

import os
import secrets
import subprocess
import sys
import time
from threading import Thread
from typing import Any

import django

RESTART_SECONDS = 5
NAME = secrets.token_hex(8)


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


def run_alone() -> None:
    # They use models, and `serve`'s worker imports this module before Django is set up.
    from designlab.server.bots import keep_bots_playing
    from designlab.server.work import work

    if sys.platform != "win32":
        os.nice(10)
    Thread(target=keep_bots_playing, args=[NAME], daemon=True).start()
    work(NAME)


def _exit_with_the_server() -> None:
    """Nothing is ever written to this pipe. It closes when the server ends, however it ends."""
    from designlab.server.work import hand_back_task

    os.read(sys.stdin.fileno(), 1)
    try:
        hand_back_task(NAME)
    finally:
        os._exit(0)


if __name__ == "__main__":
    django.setup()
    Thread(target=_exit_with_the_server, daemon=True).start()
    run_alone()
