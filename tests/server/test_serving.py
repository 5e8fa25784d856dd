import os
import re
import socket
import subprocess
import sys
from importlib.metadata import distributions

import pytest
from django.template import RequestContext, Template
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from designlab.server.lan import likeliest_first
from tests.browser.server import MANAGE


def test_the_wifi_address_is_preferred_to_virtual_ones():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "169.254.3.4"),
        ("vboxnet0", "192.168.56.1"),
        ("wlan0", "10.0.0.8"),
    ]
    assert likeliest_first(interfaces) == ["10.0.0.8", "192.168.56.1", "172.17.0.1"]


def test_an_iphones_hotspot_is_preferred_to_a_macs_bridge():
    assert (
        likeliest_first([("bridge100", "192.168.64.1"), ("en0", "172.20.10.2")])[0] == "172.20.10.2"
    )


def test_every_pinned_package_installs_on_the_oldest_python_that_we_ask_for():
    pinned = re.findall(r"^(\S+)==", (MANAGE.parent / "constraints.txt").read_text(), re.M)
    needs = {
        canonicalize_name(each.name): each.metadata.get("Requires-Python", "")
        for each in distributions()
    }
    checked = {name: needs[name] for name in map(canonicalize_name, pinned) if name in needs}
    assert "soupsieve" in checked
    assert [name for name, need in checked.items() if "3.11.0" not in SpecifierSet(need)] == []


@pytest.mark.parametrize(
    ("site", "advice"),
    [
        ("http://localhost:8000", "Phones cannot reach this address"),
        ("http://192.168.1.20:8000", "same Wi-Fi as this computer"),
    ],
)
def test_a_qr_code_shows_its_address_and_what_to_do(rf, settings, site, advice):
    settings.PUBLIC_URL = site
    html = Template('{% qr_code "/t/ABCD" %}').render(RequestContext(rf.get("/")))
    assert f"{site}/t/ABCD" in html
    assert advice in html
    assert "It will stop working" in html


@pytest.mark.slow
def test_a_busy_port_is_one_line_and_the_secret_key_is_made_once(tmp_path):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DJANGO", "DATABASE"))}
    keys = []
    with socket.create_server(("127.0.0.1", 0)) as busy:
        for _ in range(2):
            done = subprocess.run(
                [sys.executable, MANAGE, "serve", "--port", str(busy.getsockname()[1])],
                env=inherited | {"DESIGNLAB_DATA": str(tmp_path)},
                capture_output=True,
                text=True,
            )
            keys.append((tmp_path / "secret-key").read_text())
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1
    assert "--port" in done.stderr
    assert keys[0] == keys[1]
    assert len(keys[0]) >= 50
