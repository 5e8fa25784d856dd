import csv
import io
import json

import pytest
from django.urls import reverse

from designlab.playtests.patches.making import Target
from designlab.tables import edits, play
from designlab.tables.log import reading
from designlab.tables.play import Tap
from games.engine import WATCHER, Action, SetValue, installed
from tests.tables.helpers import play_on, started


def address(name, table, *more):
    return reverse(name, args=[table.playtest.game.slug, table.playtest_id, *more])


@pytest.fixture
def scored(game):
    """Entries: 1 a round, 2 a round that 3 undoes, 4 a patch, 5 an override and 6 the end."""
    table, _ = started(game, names=("=Ana()", "<b>Ben"))
    for number, points in enumerate([("5", "-2.5"), ("70", "70")], start=1):
        values = {"points_0": points[0], "points_1": points[1]}
        play.move(table, Tap(0), Action("end_round", values, str(number)))
    play.undo(table, Tap(0))
    edits.patch_table(table, Tap(0), Target(), "Ties go to the dealer")
    edits.override(table, Tap(0), SetValue("score.1", "9"))
    table.playtest.moments.create(kind="bored", entry=2, text="Slow")
    play.end_early(table, Tap(0))
    return table


@pytest.mark.parametrize("name", ["replay", "replay_step", "log_json", "log_csv"])
def test_nothing_opens_while_the_game_is_on(game, version, as_owner, name):
    table, _ = started(game, version)
    url = address(name, table, *[0] * (name == "replay_step"))
    assert as_owner.get(url).status_code == 409
    play.end_early(table, Tap(0))
    assert as_owner.get(url).status_code == 200
    play.undo(table, Tap(0), is_host=True)
    assert as_owner.get(url).status_code == 409


def test_a_step_shows_what_each_seat_saw_with_the_referee_removed(
    game, version, as_owner, monkeypatch
):
    table, _ = started(game, version)
    with reading(table) as played:
        hands = [{card.name for card in played.view(WATCHER).cards(f"hand.{s}")} for s in (0, 1)]
    play_on(table)
    monkeypatch.delitem(installed().plugins, table.plugin_key)

    def shown(seen_as):
        page = as_owner.get(address("replay_step", table, 0), {"as": seen_as}).text
        return {f"Moth{n}x" for n in range(1, 15) if f"Moth{n}x" in page}

    assert [shown(each) for each in ("1", "2", "table")] == [*hands, set()]
    assert shown("all") == hands[0] | hands[1]


def test_steps_pass_over_what_was_undone(scored, as_owner):
    def step(number):
        return address("replay_step", scored, number)

    page = as_owner.get(step(1), {"as": "2"})
    assert (page.context["back"], page.context["onward"]) == (f"{step(0)}?as=2", f"{step(4)}?as=2")
    assert "The host: bored" in page.text
    assert as_owner.get(step(2)).url == step(1)
    assert as_owner.get(step(0), {"place": "999"}).url == step(6)
    assert as_owner.get(step(7)).status_code == 404


def test_scores_are_charted_with_moments_and_patches(scored, as_owner):
    page = as_owner.get(address("replay", scored))
    panel = page.context["panel"]
    assert [(int(row.name), row.cells) for row in panel["tables"][0]["rows"]] == [
        (0, ["–", "–"]),
        (1, ["5", "-2.5"]),
        (3, ["5", "9"]),
        (4, ["5", "9"]),
    ]
    assert panel["finding"] == "The highest total changed hands once"
    pins = {
        t["marker"]["symbol"]: t["x"] for t in panel["figure"]["data"] if t["mode"] == "markers"
    }
    assert pins == {"circle": [1], "diamond": [2, 3]}
    assert "<b>Ben" not in page.text
    assert "&lt;b&gt;Ben" in panel["figure_json"]


def test_the_csv_has_every_entry_and_no_formula(scored, as_owner):
    text = as_owner.get(address("log_csv", scored)).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["Undone"] for row in rows] == ["", "", "yes", "", "", "", ""]
    assert (rows[1]["Player"], rows[1]["Score: <b>Ben"]) == ("'=Ana()", "-2.5")
    assert rows[4]["What happened"] == "From now on… Ties go to the dealer"
    assert [cell for row in rows for cell in row.values() if cell.startswith("=")] == []


def test_the_json_holds_the_log_and_what_was_typed_beside_it(scored, as_owner):
    log = json.loads(as_owner.get(address("log_json", scored)).content)
    assert [entry["n"] for entry in log["entries"] if entry["undone"]] == [2]
    assert (log["patches"][0]["entry"], log["patches"][0]["after"]) == (4, "Ties go to the dealer")
    assert log["moments"] == [{"entry": 2, "seat": None, "kind": "bored", "text": "Slow"}]
    assert log["header"]["plugin"] == "sheet"
