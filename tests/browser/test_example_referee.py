"""The guide's example, installed as a host would install it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.server import Server
from tests.browser.steps import create_account

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/pearl-diver"

pytestmark = pytest.mark.slow


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    # Building leaves files behind, so it is done in a copy.
    source = shutil.copytree(EXAMPLE, folder / "source")
    offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    python("-m", "pip", "install", *offline, "--target", folder / "packages", source)
    return folder / "packages"


@pytest.fixture
def server(browser, installed, tmp_path):
    server = Server(tmp_path, PYTHONPATH=str(installed), DESIGNLAB_BOT_SECONDS="0").start()
    yield server
    server.stop()


def test_it_appears_among_the_samples_and_is_played_to_its_end(server, device):
    page = device()
    create_account(page, server.first_account_link, "host")
    page.get_by_role("link", name="Pearl Diver").click()
    page.get_by_role("link", name="Start a table").first.click()
    page.get_by_label("Players", exact=True).select_option("2")
    page.get_by_label("Of them, bots").select_option("all")
    page.get_by_role("button", name="Open the table").click()
    for turn in range(3):
        expect(page.locator(".middle .slot-value")).to_have_text(str(turn + 1))
        page.get_by_role("button", name="Surface with 0").press("Enter")
    expect(page.locator(".result")).to_contain_text("The last round was played")


def test_its_own_tests_pass_against_the_installed_package(installed):
    python("-m", "pytest", "-p", "no:django", "../source/tests", cwd=installed)


def test_the_guide_quotes_the_example_as_it_is():
    def squeezed(text):
        return " ".join(text.split())

    files = [path for kind in ("*.py", "*.toml") for path in EXAMPLE.rglob(kind)]
    source = squeezed(" ".join(path.read_text(encoding="utf-8") for path in files))
    guide = (ROOT / "docs/write-a-referee.md").read_text(encoding="utf-8")
    quotes = re.findall(r"```(?:python|toml)\n(.*?)```", guide, re.DOTALL)
    assert quotes
    assert [quote for quote in quotes if squeezed(quote) not in source] == []
