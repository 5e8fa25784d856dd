"""Lines that a designer has marked with a question mark."""

import pytest

from tests.formats.cards.test_shapes import cards, read

READINGS = {
    "- Fog — Hide.\n? Sun — Shine.\n- Rain": ["Fog×1 text=Hide.", "? Sun×1 text=Shine.", "Rain×1"],
    "Fog — Hide.\n? a card that heals us all\nIce — Slip.": [
        "Fog×1 text=Hide.",
        "? a card that heals us all×1",
        "Ice×1 text=Slip.",
    ],
    "1. Fog\n2. Sun\n?. Rain\n?Ice": ["Fog×1", "Sun×1", "Rain×1", "?Ice×1"],
    "3 Fog\n? Sun\n2 Rain\n?x Ice": ["Fog×3", "? Sun×1", "Rain×2", "Ice×1"],
}


@pytest.mark.parametrize(("text", "expected"), READINGS.items())
def test_each_is_a_card_with_a_notice(text, expected):
    found = read(text.encode())
    assert cards(found) == expected
    assert any("starts with “?” was read as a card" in notice for notice in found.notices)


def test_an_indented_one_is_text():
    found = read(b"- Fog\n  ? or two\n- Sun")
    assert (cards(found), found.notices) == (["Fog×1 text=? or two", "Sun×1"], [])
