"""make bench, or make bench ARGS="pages tables" for some parts."""

import argparse
import os
import platform
import sys
import tempfile
from importlib import import_module

import django

from tests.browser.server import Server

PARTS = [
    "bots",
    "sheets",
    "strength",
    "balance",
    "workers",
    "tables",
    "busy_tables",
    "transfer",
    "pages",
    "groups",
    "start",
    "diff",
    "print_cards",
]


def main() -> int:
    parser = argparse.ArgumentParser(prog="benchmarks", description="Measure the speed targets.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    parts = parser.parse_args().parts or PARTS
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"There is no part {unknown[0]}. Choose from {', '.join(PARTS)}.")
    print(f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    missed = 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        server = Server(folder)
        share_data_with(server)
        for part in parts:
            module = import_module(f"benchmarks.{part}")
            print(f"\n{part}: {(module.__doc__ or '').splitlines()[0]}", flush=True)
            for figure in module.measure(server):
                print(figure, flush=True)
                missed += figure.is_missed
    print(f"\nTargets missed: {missed}")
    return 1 if missed else 0


def share_data_with(server: Server) -> None:
    """This process fills the site that the server shows. It is never the user's own."""
    os.environ.pop("DATABASE_URL", None)
    # As on a user's computer, Python may keep the modules that it has compiled.
    server.environment.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.update(server.environment, DJANGO_SETTINGS_MODULE="designlab.settings")
    server.command("load_samples")
    django.setup()


if __name__ == "__main__":
    sys.exit(main())
