"""Try it, as a browser without JavaScript uses it."""

import re
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from designlab import limits
from designlab.designs.content import Card, CardList, Content
from designlab.designs.referee.sheet_editing import replace_sheet
from designlab.designs.referee.sheet_starting import start_sheet
from games.engine import Game
from games.sheet.starters import STARTERS
from tests.factories import make_draft
from tests.web.page_forms import form_in

COUNTING = """\
players 2 to 3
counter total
take turns
  choose
    "Add one"
      add 1 to total
    "Add ten"
      add 10 to total
  finish "Enough", player wins if total >= 30
"""
CARDS = CardList(
    "cards",
    "Cards",
    ("Effect",),
    (Card("owl", "Owl", 5, {"Effect": "add 1 to luck\nask for a rival from others"}),),
)


class Trying:
    def __init__(self, client, draft):
        self.client, self.draft = client, draft
        self.address = reverse("try_sheet", args=[draft.game.slug, draft.ref])
        self.reload()

    def reload(self):
        self.show(self.client.get(self.address))
        self.address = self.trial["data-address"]
        self.show(self.client.get(self.address))

    def show(self, answer):
        self.answer = answer
        self.trial = BeautifulSoup(answer.text, "html5lib").select_one("#try")

    def send(self, having, **typed):
        answer = form_in(self.client, self.answer, having).send(**typed)
        if answer.status_code == 302:
            self.address = urljoin(self.address, answer.url)
            answer = self.client.get(self.address)
        self.show(answer)

    def set(self, **typed):
        self.send("trial-bar", **typed)

    def edit(self, text):
        replace_sheet(self.draft, text)
        self.reload()

    def says(self, selector=".felt"):
        return " ".join(" ".join(each.text for each in self.trial.select(selector)).split())

    @property
    def total(self):
        return int(
            re.search(r"Total\D*(\d+)|(\d+) Total", self.says(".middle")).group().strip("Total ")
        )


@pytest.fixture
def trying(game, as_owner):
    def begin(sheet="", starter=None):
        draft = make_draft(game, content=Content(sheet=sheet, card_lists=(CARDS,)))
        if starter:
            start_sheet(draft, STARTERS[starter], {})
        return Trying(as_owner, draft)

    return begin


def test_moves_are_made_undone_and_restarted_and_nothing_is_stored(trying):
    table = trying(COUNTING)
    with CaptureQueriesContext(connection) as queries:
        table.send("Add ten")
        table.send("Add one")
        assert (table.total, table.trial["data-marks"]) == (11, "4")
        table.set(do="undo")
        assert table.total == 10
        table.set(do="restart")
    assert table.total == 0
    assert not [each for each in queries if each["sql"].startswith(("INSERT", "UPDATE"))]


@pytest.mark.slow
def test_after_an_edit_the_moves_are_played_again_as_far_as_they_apply(trying):
    table = trying(COUNTING)
    for label in ("Add ten", "Add one", "Add ten"):
        table.send(label)
    table.edit("# A new first line\n" + COUNTING.replace("add 10", "add 5"))
    assert (table.total, table.trial["data-marks"]) == (11, "5")

    table.edit(COUNTING.replace('"Add one"', '"Add one" if total = 0'))
    assert (table.total, table.says("[data-key=note]")) == (
        10,
        "Your last 2 moves no longer fit the sheet.",
    )
    table.edit(COUNTING.replace("to total", "to totl", 1))
    assert table.says(".trial-waiting").startswith("It cannot be played yet Line 6:")
    table.edit(COUNTING)
    assert table.total == 21


def test_a_fault_names_its_line_and_the_move_is_made_once_that_is_mended(trying):
    table = trying(COUNTING.replace("add 10 to", "add 10 / total to"))
    table.send("Add ten")
    assert table.says(".is-fault").startswith("Line 8: ")
    assert (table.trial["data-marks"], table.trial.has_attr("data-is-fault")) == ("8", True)
    table.edit(COUNTING)
    assert (table.total, table.says(".is-fault")) == (10, "")


@pytest.mark.slow
def test_another_move_takes_the_place_of_one_that_failed(trying):
    table = trying(COUNTING.replace("add 10 to", "add 10 / total to"))
    table.send("Add ten")
    table.send("Add one")
    assert (table.total, table.says(".is-fault")) == (1, "")


@pytest.mark.slow
def test_a_fault_in_setting_up_names_its_line(trying):
    table = trying("players 2\ncounter n\nadd 1 / n to n\n")
    assert table.says(".is-fault").startswith("Line 3: ")


@pytest.mark.slow
def test_bots_take_the_other_seats_and_undo_goes_back_to_your_move(trying):
    table = trying(COUNTING)
    table.set(players="2", bots="on", viewer="1")
    opening = table.total
    assert opening in (1, 10)
    table.send("Add one")
    assert table.total - opening in (2, 11)
    table.set(do="undo")
    assert table.total == opening
    assert table.trial.select_one("[value=undo]").has_attr("disabled")


def test_what_is_hidden_shows_only_on_request(trying):
    table = trying(
        "players 2\npile deck from Cards\ncounter luck = 77, secret\neach player has\n  hand\n"
        "let plan be 55\ndraw 1 from deck to left(player)'s hand as drawn\n"
        "take turns\n  do drawn's Effect\n  ask for a n from 1 to plan\n"
    )
    assert "Effect of “Owl” in Cards, line 2" in table.says("[data-key=waiting]")
    assert not table.trial.has_attr("data-marks")
    assert not re.search("78|55|Owl", table.says(".felt, .log"))
    table.set(hidden="on")
    assert "Owl" in table.says(".seats")
    assert "78" in table.says(".middle")
    assert "4 × Owl" in table.says(".trial-hidden")
    table.send(
        "field-rival", **{"field-rival": table.trial.select_one("[name=field-rival]")["value"]}
    )
    assert "plan55" in table.says(".trial-hidden")


@pytest.mark.slow
def test_a_refused_answer_is_shown_as_it_was_typed(trying):
    table = trying("players 1\ncounter total\nrepeat\n  ask for points\n  add points to total\n")
    table.send("field-", **{"field-points": "many"})
    assert table.answer.status_code == 409
    assert table.trial.select_one("[name=field-points]")["value"] == "many"


@pytest.mark.slow
def test_real_dice_are_asked_for_in_setting_up_and_in_a_move(trying):
    rolling = "roll a d6 as pips\nadd pips to total\n"
    table = trying(
        f'players 1\ncounter total\n{rolling}take turns\n  choose\n    "Again"\n'
        + "".join(f"      {line}\n" for line in rolling.splitlines())
    )
    table.set(mode="real")
    table.send("answer-0", **{"answer-0": "9"})
    assert table.answer.status_code == 409
    table.send("answer-0", **{"answer-0": "4"})
    table.send("Again")
    table.send("answer-0", **{"answer-0": "5"})
    assert table.total == 9


@pytest.mark.slow
def test_a_scorepads_round_is_one_form_and_one_undo(trying):
    table = trying(starter="score")
    table.set(mode="scorepad", players="2")
    boxes = [box["name"] for box in table.trial.select(".pad td input")]
    table.send(boxes[0], **dict(zip(boxes, ["7.5", "41"], strict=True)))
    assert re.findall(r"7\.5|41", table.says(".seats")) == ["7.5", "41"]
    table.set(do="undo")
    assert not re.findall(r"7\.5|41", table.says(".seats"))


def test_a_player_who_scored_nothing_needs_no_zero_but_an_empty_round_is_refused(trying):
    table = trying(starter="score")
    box = table.trial.select_one(".pad td input")["name"]
    table.send(box, **{box: "7"})
    assert len(table.trial.select(".pad td input")) == 3
    assert "Round 2" in table.says()
    assert "Player 1 scores 7. Player 2 enters 0 points." in table.says(".log li")
    table.send("#pad")
    assert table.answer.status_code == 409


@pytest.mark.slow
@pytest.mark.parametrize("points", ["7", "7000"])
def test_finishing_by_hand_counts_what_is_typed(trying, points):
    table = trying(starter="score")
    typed = {f"typed-{name}": v for name, v in form_in(None, table.answer, "#pad").values.items()}
    typed[f"typed-{table.trial.select('.pad td input')[1]['name']}"] = points
    table.send("by-hand-finish", **typed, **{"field-how": "target_reached"})
    assert "Player 2 wins" in table.says(".result")


@pytest.mark.slow
def test_a_try_stops_at_its_limit(trying, monkeypatch):
    monkeypatch.setattr(limits, "TRIED_MOVES", 1)
    table = trying(COUNTING)
    table.send("Add one")
    table.send("Add one")
    assert (table.answer.status_code, table.total) == (409, 1)


@pytest.mark.slow
def test_with_no_sheet_it_shows_the_plain_one(trying):
    table = trying("")
    table.set(hidden="on")
    assert "Player 3" in table.says(".seats")
    assert table.trial.select(".dock form")


@pytest.mark.slow
def test_a_tap_does_not_play_the_earlier_moves_again(trying, monkeypatch):
    table, submit, made = trying(COUNTING), Game.submit, []
    for _ in range(4):
        table.send("Add one")
    monkeypatch.setattr(Game, "submit", lambda *a, **k: made.append(a) or submit(*a, **k))
    table.send("Add ten")
    assert (table.total, len(made)) == (14, 2)


@pytest.mark.slow
def test_a_damaged_address_starts_afresh(trying):
    table = trying(COUNTING)
    table.send("Add ten")
    table.address += "x"
    table.reload()
    assert table.total == 0


@pytest.mark.slow
@pytest.mark.parametrize("key", ["blank", "teams", "hidden-roles", "role-playing", "race", "duel"])
def test_a_starter_can_be_tried_at_once_in_each_of_its_modes(trying, key):
    table = trying(starter=key)
    for mode in [each["value"] for each in table.trial.select("[name=mode] option")] or [""]:
        table.set(mode=mode, hidden="on")
        assert table.says(".is-fault, .trial-waiting") == ""
        assert key == "blank" or table.trial.select(".dock form")
