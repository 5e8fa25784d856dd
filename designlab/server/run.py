import asyncio
import os
import signal
import socket
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

import uvicorn
from django.conf import settings
from django.db import connections
from django.urls import reverse

from designlab import environment
from designlab.accounts.sign_up import first_invitation
from designlab.errors import Refusal
from designlab.library.samples import load_samples
from designlab.server.backups import back_up_before_stopping, where_backups_go
from designlab.server.lan import lan_addresses
from designlab.server.prepare import database_to_ourselves, prepare_static_files
from designlab.server.worker import keep_a_worker_running
from designlab.simulations.balance_reports import prepare_sample_reports
from designlab.simulations.starting import simulate_samples
from designlab.tables.thinking import stop_thinking
from designlab.web.tables.stream import end_streams

# Longer than a proxy keeps an idle connection (Caddy: two minutes). If this end closed it first,
# a request that the proxy had just sent down it would fail.
KEEP_ALIVE_SECONDS = 150


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, say: Callable[[str], None]) -> None:
        super().__init__(config)
        self._say = say
        # Closing the terminal's window is a clean stop too, except under `nohup`.
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, self.handle_exit)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        end_streams()
        await super().shutdown(sockets)
        # Here, because uvicorn next raises the signal again, which ends the process.
        await asyncio.to_thread(back_up_before_stopping, self._say)
        await asyncio.to_thread(stop_thinking)


def serve(*, port: int, lan: bool, open_browser: bool, say: Callable[[str], None]) -> None:
    listener = _listen(port, lan)
    port = listener.getsockname()[1]
    with database_to_ourselves():
        prepare_static_files()
        for failure in load_samples().failures:
            say(failure)
        simulate_samples()
        prepare_sample_reports()
        invitation = first_invitation()

    start = here = f"http://localhost:{port}"
    say(f"Designlab is at {here}/ (Ctrl-C stops it). Its data is in {settings.DATA_FOLDER}.")
    say(where_backups_go())
    if invitation:
        start = (settings.PUBLIC_URL or here) + reverse("sign_up", args=[invitation.token])
        say(f"Create the first account at {start}")
    say(_open_to_phones(port) if lan else _who_can_join())
    connections.close_all()
    if not environment.switched_on("DESIGNLAB_NO_WORKER"):
        keep_a_worker_running()

    config = uvicorn.Config(
        "designlab.asgi:application",
        lifespan="off",
        ws="none",
        log_level="warning",
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_graceful_shutdown=3,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
    )
    if open_browser:
        # A text-mode browser would block until it is closed.
        Thread(target=webbrowser.open, args=[start], daemon=True).start()
    with suppress(KeyboardInterrupt):
        _Server(config, say).run(sockets=[listener])


def _listen(port: int, lan: bool) -> socket.socket:
    """Bound before anything is printed, so that a link opened at once waits and does not fail."""
    if not 0 <= port <= 65535:
        raise Refusal(f"--port is {port}, but must be from 1 to 65535, or 0 for any free port.")
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=512)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise Refusal(f"Port {port} cannot be used ({cause}). Pick another with --port.") from error
    # Connections inherit this. Without it every small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _open_to_phones(port: int) -> str:
    addresses = lan_addresses()
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *addresses]
    if addresses and not settings.PUBLIC_URL:
        settings.PUBLIC_URL = f"http://{addresses[0]}:{port}"
    if not settings.PUBLIC_URL:
        return "No network was found, so phones cannot join. Connect to Wi-Fi and start again."
    return _who_can_join()


def _who_can_join() -> str:
    if settings.PUBLIC_URL:
        return f"Phones join at {settings.PUBLIC_URL}/"
    return "Only this computer can reach it. To let phones join, use `make lan` or `serve --lan`."
