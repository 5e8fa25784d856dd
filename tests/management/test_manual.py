import re
from importlib.metadata import version

import pytest
from django.core.management import get_commands, load_command_class

from designlab import cli
from designlab.management.base import DataCommand
from tests.browser.server import MANAGE

OURS = sorted(name for name, app in get_commands().items() if app == "designlab")
UNLISTED = {*DataCommand.suppressed_base_arguments, "--help", "--json"}


@pytest.mark.parametrize("name", [name for name in OURS if name != "migrate"])
def test_the_manual_gives_each_command_with_exactly_its_options(name):
    manual = (MANAGE.parent / "docs" / "commands.md").read_text("utf-8")
    [usage] = re.findall(rf"^\| `{name}\b(.*?)`", manual, re.MULTILINE)
    parser = load_command_class("designlab", name).create_parser("designlab", name)
    options = set(re.findall(r"--[\w-]+", parser.format_usage()))
    assert set(re.findall(r"--[\w-]+", usage)) == options - UNLISTED


def test_the_version_is_designlabs_own(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["designlab", "--version"])
    cli.main()
    assert capsys.readouterr().out == f"{version('designlab')}\n"
