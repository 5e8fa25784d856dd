"""`format-1.jsonl` is a table as the first release stored it. Never make it again."""

import json
from pathlib import Path

import pytest

from games.engine import TABLE, Game, Unplayable
from games.engine.state import table_state

HEADER, *ENTRIES = map(
    json.loads, Path(__file__).with_name("format-1.jsonl").read_text(encoding="utf-8").splitlines()
)


def test_a_table_of_the_first_format_opens_with_no_referee():
    game = Game(HEADER, ENTRIES, None)
    result, view = game.result, game.view(0)
    assert (result.winners, result.scores, result.roles) == ([1], [5, 26, 0], ["", "", "Ghost"])
    assert result.measures["points"] == [0.5, None, None]
    assert [card.name for card in view.cards("hand.2")] == ["Power 6"]
    assert (view.count("deck"), view.count("discards"), view.out) == (7, 6, (2,))
    assert game.rules.lists["Cards"][0].values == {"Power": 50}
    assert "New rule: No sighing." in [line.text for line in game.log(TABLE)]


LATER = {
    "n": len(ENTRIES),
    "kind": "move",
    "effects": [["sees", "hand.2", 2], ["secret_wait", True]],
}


def test_effects_that_were_added_later_open_as_they_were_stored():
    game = Game(HEADER, [*ENTRIES, LATER], None)
    assert [game.view(seat).sees("hand.2") for seat in range(3)] == [False, True, False]
    assert game.is_wait_secret


def test_they_hold_every_effect():
    stored = {effect[0] for entry in [*ENTRIES, LATER] for effect in entry["effects"]}
    assert stored == set(table_state._EFFECTS)


def test_a_later_format_is_refused():
    with pytest.raises(Unplayable, match="newer release"):
        Game(HEADER | {"format": 2}, ENTRIES, None)
