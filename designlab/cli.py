"""The `designlab` command, which `manage.py` also is."""

import os
import sys

from designlab.errors import Refusal


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "designlab.settings")
    from django.core.management import execute_from_command_line

    try:
        execute_from_command_line(["designlab", *sys.argv[1:]])
    except Refusal as refusal:
        sys.exit(str(refusal))
