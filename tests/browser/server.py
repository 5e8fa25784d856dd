"""The real server, in a process of its own, on loopback."""

import os
import re
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

MANAGE = Path(__file__).parents[2] / "manage.py"
# `.ci/installed` names the program that it has installed outside the checkout.
INSTALLED = os.environ.get("DESIGNLAB_INSTALLED")
DESIGNLAB = [INSTALLED] if INSTALLED else [sys.executable, MANAGE]
# Chromium maps this name to loopback. It is no secure context, like a laptop's address on Wi-Fi.
HOST = "club.test"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, **environment):
        self.port = free_port()
        self.url = f"http://{HOST}:{self.port}"
        self.folder = Path(folder)
        self.log = self.folder / "server.log"
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("DJANGO_", "DATABASE_URL"))
        }
        own = {"DESIGNLAB_DATA": str(self.folder / "data"), "DESIGNLAB_URL": self.url}
        self.environment = inherited | own | {"DESIGNLAB_NO_WORKER": "1"} | environment

    def start(self):
        self.launch("serve", "--no-browser", "--port", str(self.port))
        return self.wait_until_ready()

    def launch(self, *arguments):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*DESIGNLAB, *arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )

    def wait_until_ready(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(1200):
            assert self.process.poll() is None, self.log.read_text()
            try:
                direct.open(f"http://127.0.0.1:{self.port}/healthz", timeout=120).close()
                return self
            except OSError:
                time.sleep(0.1)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(15)
        finally:
            self.kill()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def command(self, *arguments):
        done = subprocess.run(
            [*DESIGNLAB, *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    @property
    def first_account_link(self):
        return re.search(r"first account at (\S+)", self.log.read_text())[1]
