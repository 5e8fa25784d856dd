import os
import shutil
import subprocess
import sys
from contextlib import suppress

from playwright.sync_api import Error

from tests.browser.server import HOST

# The headless shell comes first: it opens a page for a quarter of the full browser's work.
NAMES = (
    *("chromium-headless-shell", "chromium", "chromium-browser"),
    *("google-chrome", "google-chrome-stable", "chrome"),
)
FLAGS = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-quic"]


def launch_chromium(playwright):
    """An installed Chromium or Chrome, or else Playwright's own. None if there is none."""
    named = os.environ.get("DESIGNLAB_CHROMIUM")
    ways = [{"executable_path": path} for path in [named, *map(shutil.which, NAMES)] if path]
    for way in [*ways, {"channel": "chrome"}, {"channel": "msedge"}, {}]:
        with suppress(Error):
            return playwright.chromium.launch(args=FLAGS, **way)
    with suppress(Error, subprocess.SubprocessError):
        install = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
        subprocess.run(install, check=True, capture_output=True, timeout=180)
        return playwright.chromium.launch(args=FLAGS)
    return None
