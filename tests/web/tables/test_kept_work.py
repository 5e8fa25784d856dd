"""What was typed at a table outlasts its ending, an undo, and someone else's change."""

import pytest
from django.test import Client
from django.urls import reverse

from designlab.errors import Refusal
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.models import Playtest
from designlab.playtests.patches.making import Target
from designlab.tables import edits, play, typed_words
from designlab.tables.play import Tap
from games.engine import Action
from tests.tables.helpers import fresh, log_of, started
from tests.web.page_forms import form_in, open_form

FOUR = ["Ana", "Ben", "Cy", "Di"]


def end_round(table, number, *points):
    values = {f"points_{seat}": each for seat, each in enumerate(points)}
    play.move(table, Tap(0), Action("end_round", values, str(number)))


def typed(*points):
    scores = {f"typed-field-points_{seat}": each for seat, each in enumerate(points)}
    return {"typed-verb": "end_round", "typed-window": "2", **scores}


@pytest.mark.parametrize(
    ("form", "picks"),
    [
        ('value="finish"', {"field-how": "highest"}),
        ('value="name_winners"', {"field-winners": "3"}),
        ('value="end"', {"winner": "3"}),
    ],
)
def test_an_ending_counts_the_scores_that_are_typed(game, as_owner, form, picks):
    table, _ = started(game, names=FOUR)
    end_round(table, 1, "12", "22", "6", "2")
    ending = open_form(as_owner, table.get_absolute_url(), form)
    assert ending.tag.has_attr("data-finishes")
    assert ending.send(**picks, **typed("0", "0", "0", "5o")).status_code == 409
    assert fresh(table).length == 2
    for _ in range(2):
        assert ending.send(**picks, **typed("0", "0", "0", "50")).status_code == 302
    seats = table.playtest.seats.values_list("score", "won")
    assert list(seats) == [(12, False), (22, False), (6, False), (52, True)]


def test_each_undone_round_comes_back_filled_in(game):
    table, links = started(game)
    end_round(table, 1, "1.5", "")
    end_round(table, 2, "3", "4")
    play.undo(table, Tap(0))
    play.undo(table, Tap(0))
    play.move(table, Tap(0), Action("roll_d6"))
    for expected in (["1.5", ""], ["3", "4"], ["", ""]):
        form = open_form(Client(), links[1].get_absolute_url(), "end_round")
        assert form.values["field-points_0"] + form.values["field-points_1"] == expected
        form.send()


def test_only_the_host_takes_back_a_patch_and_the_log_keeps_its_words(game):
    table, _ = started(game)
    edits.patch_table(table, Tap(0), Target(), "Zed deals")
    with pytest.raises(Refusal, match="The host has changed"):
        play.undo(table, Tap(1))
    assert table.playtest.patches.exists()
    play.undo(table, Tap(0), is_host=True)
    assert log_of(table) == ["Ana takes back the last change: “Zed deals”"]

    (words,) = typed_words.typed_in(Playtest.objects.all())
    typed_words.reword(words, "Someone deals")
    assert log_of(fresh(table)) == ["Ana takes back the last change: “Someone deals”"]


@pytest.mark.parametrize("kind", ["patch", "noted patch", "override"])
def test_two_hosts_who_change_one_value_are_shown_both(game, version, as_owner, kind):
    is_noted = kind == "noted patch"
    playtest = create_playtest(game, version) if is_noted else started(game, version)[0].playtest
    route, query = "new_patch", "?list=list&of=k1&column=Power"
    if kind == "override":
        route, query = "override", "?slot=score.0"
    address = reverse(route, args=[game.slug, playtest.pk]) + query
    one, other = open_form(as_owner, address), open_form(as_owner, address)
    assert one.send(text="7").status_code == one.send(text="7").status_code == 302
    clash = other.send(text="9")
    assert "this became “7”" in clash.text
    assert playtest.patches.count() == 1
    assert form_in(as_owner, clash).send().status_code == 302
    assert "9" in playtest.patches.last().after
