"""A sheet that ships with the site: a folder of its text, its card lists and its parameters."""

import csv
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from games.engine import Card

EXAMPLES = Path(__file__).parent / "examples"


class SheetFolder(NamedTuple):
    text: str
    parameters: dict[str, str]
    lists: dict[str, list[Card]]


@cache
def read_folder(folder: Path) -> SheetFolder:
    parameters = folder / "parameters.toml"
    values = tomllib.loads(parameters.read_text("utf-8")) if parameters.exists() else {}
    return SheetFolder(
        (folder / "sheet.txt").read_text("utf-8"),
        {name: str(value) for name, value in values.items()},
        {path.stem: _cards_in(path) for path in sorted(folder.glob("*.csv"))},
    )


def _cards_in(path: Path) -> list[Card]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    # Rows may share a name, as a track's plain spaces do, so their place gives the key.
    return [
        Card(f"{path.stem.lower()}-{place}", row.pop("Name"), int(row.pop("Quantity")), row)
        for place, row in enumerate(rows, 1)
    ]
