"""The TLS proxy of deploy/Caddyfile, on loopback, with a certificate that it signs itself."""

import os
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.browser.server import HOST, MANAGE

OFFLINE = f"""{{
    admin off
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    auto_https disable_redirects
    servers {{
        protocols h1 h2
    }}
}}
import "{MANAGE.parent / "deploy" / "Caddyfile"}"
"""


@contextmanager
def proxy(folder, port, servers):
    """Gives its address."""
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs Caddy.")
    folder.mkdir()
    (folder / "Caddyfile").write_text(OFFLINE)
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "DESIGNLAB_URL": f"https://{HOST}:{port}",
        "DESIGNLAB_WEB": " ".join(f"127.0.0.1:{server.port}" for server in servers),
    }
    with (folder / "log").open("w") as log:
        caddy = subprocess.Popen(["caddy", "run"], cwd=folder, env=environment, stderr=log)
    try:
        assert any(_answers(port) for _ in range(300)), (folder / "log").read_text()
        yield environment["DESIGNLAB_URL"]
    finally:
        caddy.kill()
        caddy.wait()


def _answers(port):
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    try:
        with socket.create_connection(("127.0.0.1", port), timeout=5) as plain:
            trusting.wrap_socket(plain, server_hostname=HOST).close()
    except OSError:
        time.sleep(0.1)
        return False
    return True
