"""300 different cards, from a workbook to a PDF."""

import io
import json
import random
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from django.core.management import call_command
from openpyxl import Workbook

from benchmarks.figures import Figure
from tests.browser.server import Server

CARDS = 300
WORDS = ["draw", "discard", "a", "two", "cards", "gain", "gold", "each", "player", "then", "unless"]
TYPES = ["Creature", "Spell", "Item", "Place"]


def write_workbook(path: Path, seed: int) -> None:
    """Every run gets other words, so that typst has nothing to remember."""
    rng, workbook = random.Random(seed), Workbook()
    sheet = workbook.worksheets[0]
    sheet.append(["Name", "Qty", "Type", "Cost", "Power", "Text", "Flavour"])
    for number in range(CARDS):
        text, flavour = (" ".join(rng.choices(WORDS, k=k)) for k in (rng.randint(5, 60), 7))
        name = f"Card {seed}-{number}"
        sheet.append([name, 1, rng.choice(TYPES), number % 9, number % 7, text, flavour])
    workbook.save(path)


def timed_run(folder: Path, seed: int) -> tuple[float, float]:
    workbook, game, output = folder / "cards.xlsx", f"Game {seed}", io.StringIO()
    write_workbook(workbook, seed)
    start, start_cpu = time.perf_counter(), time.process_time()
    call_command("import_cards", str(workbook), game=game, publish="1", stdout=io.StringIO())
    call_command("print_cards", game, "1", output=folder / "cards.pdf", json=True, stdout=output)
    seconds = time.perf_counter() - start, time.process_time() - start_cpu
    assert json.loads(output.getvalue()) == {"cards": CARDS, "pages": 34, "notices": []}
    return seconds


def measure(server: Server) -> Iterator[Figure]:
    runs = [timed_run(server.folder, seed) for seed in range(3)]
    wall, cpu = (statistics.median(times) for times in zip(*runs, strict=True))
    yield Figure("Importing and printing", wall, "s", under=5, remark=f"{cpu:.2f} s of CPU")
