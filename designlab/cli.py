"""The `designlab` command, which `manage.py` also is."""

import io
import os
import sys
from importlib.metadata import version

from designlab.errors import Refusal


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("designlab"))  # Django would give its own.
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "designlab.settings")
    from django.core.management import execute_from_command_line

    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal's encoding lacks must not fail a command that has done its work.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        execute_from_command_line(["designlab", *sys.argv[1:]])
    except Refusal as refusal:
        sys.exit(str(refusal))
