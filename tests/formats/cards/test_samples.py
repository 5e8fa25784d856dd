import json
from pathlib import Path

import pytest

from designlab.formats.cards import read_cards
from designlab.formats.spreadsheets import read_workbook

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))["files"]


@pytest.mark.parametrize("name", EXPECTED)
def test_an_awkward_card_list_gives_its_right_reading(name):
    expected = EXPECTED[name]
    reading = read_cards(read_workbook((SAMPLES / name).read_bytes()))
    assert not reading.questions
    assert [{"name": c.name, "quantity": c.quantity} for c in reading.cards] == expected["cards"]
    assert reading.copies == expected["total_copies"]
    cells = {card.name: card.cells for card in reading.cards}
    for cell in expected["cells"]:
        assert cells[cell["card"]][cell["column"]] == cell["value"]
    for notice in expected.get("tell_user", []):
        assert notice in " ".join(reading.notices)
