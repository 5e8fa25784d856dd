"""Bullets that are a card's text, and not cards."""

import pytest

from designlab.formats.spreadsheets.headed_cards import HEADINGS_AS_CARDS, LINES_AS_CARDS
from tests.formats.cards.test_shapes import cards, read

FOG, SUN = "Fog×1 text=- Hide a card.\n- Draw one.", "Sun×1 text=- Gain 2 gold"
CHOICE = "Fog×1 text=Choose one:\n- Hide a card.\n- Draw one."
READINGS = {
    "Fog — Choose one:\n- Hide a card.\n- Draw one.": [CHOICE],
    "Sun — Shine.\nFog: Choose one:\n• Hide a card.\n• Draw one.\nRain — Pour.": [
        "Sun×1 text=Shine.",
        CHOICE,
        "Rain×1 text=Pour.",
    ],
    "Act 1 — Early Game:\n- Fog\n- Sun": [
        "Fog×1 category=Act 1 — Early Game",
        "Sun×1 category=Act 1 — Early Game",
    ],
    "## Fog\n\n- Hide a card.\n- Draw one.\n\n## Sun\n- Gain 2 gold": [FOG, SUN],
    "__Fog__\n- Hide a card.\n- Draw one.\n\n**Sun**\n- Gain 2 gold": [FOG, SUN],
    "## Pawn\n$1\n^Forward\n## Rook\n$3": ["Pawn×1 text=$1\n^Forward", "Rook×1 text=$3"],
    "## Sky\n- Fog\n## Sea\n- Wall of Ice": ["Fog×1 category=Sky", "Wall of Ice×1 category=Sea"],
    "## Sky\nFog\nSun\n## Sea\nIce": [
        "Fog×1 category=Sky",
        "Sun×1 category=Sky",
        "Ice×1 category=Sea",
    ],
}


@pytest.mark.parametrize(("text", "expected"), READINGS.items())
def test_text_stays_with_its_card(text, expected):
    assert cards(read(text)) == expected


def test_a_notice_says_whether_headings_or_bullets_became_cards():
    prompts = "## Truths\n- Tell a secret.\n- Name a fear.\n## Dares\n- Sing a song."
    groups, singles = read(prompts), read(prompts.replace("Dares", "Dare"))
    assert (len(groups.cards), len(singles.cards)) == (3, 2)
    assert LINES_AS_CARDS in groups.notices
    assert HEADINGS_AS_CARDS in singles.notices
