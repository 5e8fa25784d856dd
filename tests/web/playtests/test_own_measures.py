import pytest
from django.urls import reverse

from designlab import limits
from designlab.errors import Refusal
from designlab.playtests.log.own_measures import add_measure, change_measure
from designlab.playtests.log.recording import create_playtest
from designlab.web.playtests.measure_fields import field_name
from tests.web.compare.plays import noted
from tests.web.playtests.steps import open_edit


def test_a_measure_is_added_from_the_log_without_losing_what_was_typed(log, game):
    adding = {"change": "measure", "measure_kind": "number", "notes": "Dragged"}
    assert "Name the measure" in log(**adding, measure_name=" ").text
    form = log(**adding, measure_name="Cards left").context["form"]
    assert [field.label for field in form.count_fields()] == ["Cards left"]
    assert (form["notes"].value(), game.playtests.count()) == ("Dragged", 0)


def test_each_kind_is_stored_shown_and_cleared(log, as_owner, game):
    rounds, dry = add_measure(game, "Rounds", "number"), add_measure(game, "Ran dry?", "yes_no")
    coins = add_measure(game, "VP coins", "by_seat")
    assert "Rounds: Type a number" in log(**{field_name(rounds): "many"}).text
    typed = {field_name(rounds): "0", field_name(dry): "0", field_name(coins, "n2"): "4+1"}
    page = as_owner.get(log(name_n1="Ana", **typed).url).text
    playtest = game.playtests.get()
    assert playtest.measures == {"rounds": 0, "ran_dry": 0, "vp_coins": [None, 5]}
    for shown in ("<dt>Rounds</dt><dd>0<", "<dt>Ran dry?</dt><dd>No<", "VP coins"):
        assert shown in page
    change_measure(coins, "Coins", is_retired=True)
    first, second = playtest.seats.all()
    open_edit(as_owner, playtest)(rows=f"s{second.pk} s{first.pk}", **{field_name(rounds): ""})
    assert playtest.measures == {"ran_dry": 0, "vp_coins": [5, None]}
    assert log(change="add").context["form"].habits.measures == [rounds, dry]


def test_a_blank_box_leaves_what_a_table_has_reported_since(as_owner, game):
    add_measure(game, "Rounds", "number")
    playtest = create_playtest(game, None, ["Ana"], source="table")
    send = open_edit(as_owner, playtest)
    noted(playtest, measures={"rounds": 6, "turns": 20})
    send(notes="Fine")
    assert playtest.measures == {"rounds": 6, "turns": 20}


def test_names_and_keys_are_each_used_once(as_owner, game, monkeypatch):
    first = add_measure(game, "Rounds", "number")
    assert add_measure(game, " rounds", "number") == first
    assert add_measure(game, "Rounds?", "yes_no").key == "rounds_2"
    address = reverse("change_own_measure", args=[game.slug, first.pk])
    assert "already" in as_owner.post(address, {"name": "ROUNDS?"}, follow=True).text
    as_owner.post(address, {"name": "Laps", "ask": "on"})
    first.refresh_from_db()
    assert (first.key, first.name, first.is_retired) == ("rounds", "Laps", False)
    monkeypatch.setattr(limits, "OWN_MEASURES", 2)
    with pytest.raises(Refusal, match="at most 2"):
        add_measure(game, "Turns", "number")
