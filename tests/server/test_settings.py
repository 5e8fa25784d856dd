"""What the host sets through the environment."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from designlab import databases, environment
from designlab.errors import Refusal
from tests.browser.server import DESIGNLAB


@pytest.mark.slow
def test_a_hosted_site_passes_every_deployment_check(tmp_path):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("DJANGO")}
    hosted = {"DESIGNLAB_DATA": str(tmp_path), "DESIGNLAB_URL": "https://games.example.org"}
    done = subprocess.run(
        [*DESIGNLAB, "check", "--deploy"], env=inherited | hosted, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("System check identified no issues (0 silenced).\n", "")


@pytest.mark.parametrize(
    "url",
    [
        *("games.example.org", "ftp://example.org", "https://example.org/games", "https://[::1"),
        *("https://example.org:port", "https://example.org?a", "https://me@example.org"),
    ],
)
def test_a_public_address_is_a_scheme_and_a_host(monkeypatch, url):
    monkeypatch.setenv("DESIGNLAB_URL", url)
    with pytest.raises(Refusal, match="DESIGNLAB_URL"):
        environment.public_url()


def test_proxies_are_addresses_or_networks(monkeypatch):
    monkeypatch.setenv("DESIGNLAB_PROXIES", "10.0.0.5, 172.28.0.0/16")
    assert environment.trusted_proxies() == ["10.0.0.5", "172.28.0.0/16"]
    for unfit in ("*", "proxy", "10.0.0.5/24"):
        monkeypatch.setenv("DESIGNLAB_PROXIES", unfit)
        with pytest.raises(Refusal, match="DESIGNLAB_PROXIES"):
            environment.trusted_proxies()


@pytest.mark.parametrize(
    "url",
    ["hush", "mysql://me:hush@db/games", "postgres://me:hush@db:x/a", "postgres://me:hush@db"],
)
def test_a_wrong_database_address_is_refused_without_showing_its_password(tmp_path, url):
    with pytest.raises(Refusal, match="DATABASE_URL must look like") as refusal:
        databases.database(tmp_path, url)
    assert "hush" not in str(refusal.value)


def test_a_missing_driver_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(databases, "find_spec", lambda name: None)
    with pytest.raises(Refusal, match=r"\[postgres\]"):
        databases.database(tmp_path, "postgres://me@db/games")


def test_processes_that_start_together_share_one_secret_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        for number in range(30):
            folder = tmp_path / str(number)
            folder.mkdir()
            assert len(set(pool.map(environment.secret_key, [folder] * 8))) == 1
