"""Tables that 0.1.0 left in play, read from its backup."""

import json
from functools import cache
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from games.engine import TABLE, WATCHER, ChanceNeeded, Game, Refused, with_names
from games.engine.state.replay import Replay
from games.sheet import OWN_SHEET
from games.sheet.first_format.tables import carried_on_if_old

FILES = Path(__file__).parents[3] / "releases" / "first_sheets"
TABLES = json.loads((FILES / "tables.json").read_text("utf-8"))
PAUSED = [name for name, then in TABLES.items() if not then["result"]]


@cache
def rows(model):
    with ZipFile(FILES / "backup.zip") as backup:
        return list(map(json.loads, backup.read(f"tables/tables.{model}.jsonl").splitlines()))


def old_log(name):
    [table] = [row["id"] for row in rows("table") if row["code"] == TABLES[name]["code"]]
    [header] = [json.loads(row["document"]) for row in rows("header") if row["table_id"] == table]
    return header, [json.loads(r["document"]) for r in rows("entry") if r["table_id"] == table]


def carried(name):
    return Game(*carried_on_if_old(*old_log(name)), OWN_SHEET)


def standing(game):
    screen = game.screen(game.awaited[0])
    return screen.seats, screen.slots, [(offer.verb, offer.window) for offer in screen.offers]


def play_on(game, moves):
    rng = Random(1)
    while moves and not game.result:
        seat, moves, answers = game.awaited[0], moves - 1, []
        offer = rng.choice(game.offers(seat, to_bot=True))
        action = game.referee.random_action(game.view(seat), offer, rng)
        while True:
            try:
                game.submit(seat, action, answers=answers)
                break
            except ChanceNeeded as needed:
                choices = getattr(needed.field, "choices", None)
                answers.append(choices()[0].token if choices else 2)


@pytest.mark.parametrize("name", PAUSED)
def test_a_table_stands_as_it_was_left(name):
    game, then = carried(name), TABLES[name]
    view, slots = game.view(WATCHER), game.slots.items()
    counters = [view.get(key) for key, slot in slots if slot.shape == "counter"]
    assert sorted(counters) == sorted(then["counters"].values())
    places = [view.cards(key) for key, slot in slots if slot.shape in ("pile", "hand", "row")]
    assert sorted(sorted(card.id for card in cards) for cards in places if cards) == then["cards"]
    assert list(view.out) == then["out"]
    assert f"Round {then['round']}" in game.screen(TABLE).status
    assert view.get("#turn") == (None if name == "score" else then["turn"])
    said = [line.text for line in game.log(WATCHER) if line.kind != "upgrade"]
    assert said[-len(then["log"]) :] == then["log"]


@pytest.mark.parametrize("name", [name for name in PAUSED if name != "score"])
def test_it_plays_on_and_undo_stops_at_the_upgrade(name):
    game = carried(name)
    before = standing(game)
    play_on(game, 1)
    assert standing(game) != before
    game.undo(0)
    assert standing(game) == before
    with pytest.raises(Refused, match="nothing to undo"):
        game.undo(0)


def test_a_whole_game_is_measured_and_replayed_across_the_upgrade():
    game = carried("scorepad")
    play_on(game, 1_000)
    presses = [e for e in game.entries() if e["kind"] == "move"]
    measures = game.result.measures
    # One press was undone.
    assert measures["uses_of_roll"] + measures["uses_of_hold"] == len(presses) - 1
    assert measures["score_at_the_end"] == game.result.scores
    replay = Replay(game.header, game.entries(), OWN_SHEET)
    assert replay.screen(0, WATCHER).status == "Round 1"


def test_patches_stay_in_force():
    game = carried("patched")
    assert len(game.edits) == 2
    play_on(game, 1_000)
    assert game.result.measures["rounds"] == 6
    assert [card.quantity for card in game.rules.lists["Market"]] == [8, 6]


def test_a_half_answered_button_is_offered_again_and_a_patch_made_meanwhile_stands():
    game = carried("half answered")
    seat = TABLES["half answered"]["turn"]
    assert game.offers(seat)[0].label == "Play a card"
    assert "is taken back" in game.log(seat)[-1].text
    assert game.rules.lists["Cards"][-1].cells["Limit"] == "11"


def test_secret_teams_stay_secret_and_decide_the_winners():
    game, teams = carried("secret teams"), TABLES["secret teams"]["teams"]
    assert [game.view(0).sees(f"team.{seat}") for seat in range(2)] == [True, False]
    assert "Spies" not in with_names(str(game.log(teams.index("Agents"))))
    play_on(game, 1_000)
    assert game.result.roles == teams


def test_only_an_old_table_is_carried_on():
    game = carried("teams")
    assert carried_on_if_old(game.header, game.entries()) is None


def test_a_finished_table_replays_without_a_referee():
    header, entries = old_log("finished")
    replay = Replay(header, entries, OWN_SHEET)
    last = replay.screen(replay.steps[-1], WATCHER)
    scores = [float(seat.slots[0].value) for seat in last.seats]
    assert scores == TABLES["finished"]["result"]["scores"]
