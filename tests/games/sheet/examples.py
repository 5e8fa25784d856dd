"""The example sheets, and what random play of each should come to."""

import json
from pathlib import Path

from games.engine import Design
from games.sheet.starters.folders import EXAMPLES, read_folder

NAMES = sorted(path.parent.name for path in EXAMPLES.glob("*/sheet.txt"))
# The Hunt and Red Handed are sketches, with no figures.
EXPECTED = json.loads(Path(__file__).with_name("expected.json").read_text("utf-8"))


def example(name):
    """Its text, and a design with its parameters and card lists but no sheet."""
    text, parameters, lists = read_folder(EXAMPLES / name)
    return text, Design(dict(parameters), {name: list(cards) for name, cards in lists.items()})
