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


def test_it_holds_every_effect():
    assert {effect[0] for entry in ENTRIES for effect in entry["effects"]} == set(
        table_state._EFFECTS
    )


def test_a_later_format_is_refused():
    with pytest.raises(Unplayable, match="newer release"):
        Game(HEADER | {"format": 2}, ENTRIES, None)
