import itertools
import os
import warnings

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch_chromium
from tests.browser.server import Server
from tests.browser.steps import create_account

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PATIENCE_MS = 30_000

_designers = itertools.count(1)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        if not chromium:
            problem = "BROWSER TESTS DID NOT RUN: install Chromium, or set DESIGNLAB_CHROMIUM."
            if os.environ.get("CI"):
                pytest.fail(problem)
            warnings.warn(problem, stacklevel=1)
            pytest.skip(problem)
        expect.set_options(timeout=PATIENCE_MS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def shared_server(browser, tmp_path_factory):
    server = Server(
        tmp_path_factory.mktemp("site"), DESIGNLAB_OPEN_SIGN_UP="1", DESIGNLAB_BOT_SECONDS="0"
    ).start()
    with browser.new_context() as context:
        create_account(context.new_page(), server.first_account_link, "host")
    yield server
    server.stop()


@pytest.fixture
def server(shared_server):
    """One server for most tests. A module that needs a fresh one overrides this fixture."""
    return shared_server


@pytest.fixture
def device(browser, server):
    """Opens a page with cookies of its own. A script error or a blocked load fails the test."""
    contexts, faults = [], []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(kind="phone", **options):
        size = PHONE if kind == "phone" else DESKTOP
        contexts.append(browser.new_context(**{"base_url": server.url, **size, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_blocked)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def designer(device):
    """Opens a page that is signed in to a new account on the shared server."""

    def open_page(kind="phone", **options):
        page = device(kind, **options)
        create_account(page, "/sign-up/", f"designer{next(_designers)}")
        return page

    return open_page
