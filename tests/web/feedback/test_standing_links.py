"""The game's own code, and blind tests."""

import datetime
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from designlab import limits
from designlab.playtests.feedback.links import (
    feedback_link,
    game_link,
    open_blind_test,
    set_link_open,
)
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.models import Answer
from tests.factories import make_draft, make_version


@pytest.fixture
def code(game):
    return game_link(game).get_absolute_url()


@pytest.fixture
def blind(version):
    return open_blind_test(version).get_absolute_url()


def test_the_games_code_opens_the_latest_playtest(client, game, version, playtest, code):
    later = create_playtest(game, version, ["Cy", "Di"], date=timezone.localdate())
    create_playtest(game, version, date=datetime.date(2025, 1, 1))
    page = client.get(code).text
    assert "first time" in page
    assert "designer reads your answers" in page
    client.post(code, {"pick_fun": 4, "seat": later.seats.last().pk, "first_time": "yes"})
    response = later.responses.get()
    assert (response.tester.name, response.is_first_time) == ("Di", True)


def test_a_playtest_logged_meanwhile_does_not_take_the_answers(client, game, playtest, code):
    shown = client.get(code).context["form"]["shown"].value()
    create_playtest(game)
    client.post(code, {"shown": shown, "pick_fun": 4})
    assert game.responses.get().playtest == playtest


def test_with_no_playtest_it_is_about_the_latest_version(client, game, playtest, code):
    latest = make_version(game, "2.0")
    client.post(code + "?unlogged", {"pick_fun": 4})
    response = game.responses.get()
    assert (response.playtest, response.version, response.is_first_time) == (None, latest, None)
    assert response.version.seal


def test_the_games_code_closes_and_is_replaced(client, as_owner, at, game, playtest, code):
    set_link_open(feedback_link(playtest), False)
    assert "Feedback is closed" in client.get(code).text
    as_owner.post(at("change_feedback_link", game_link(game).pk), {"do": "replace"})
    assert client.get(code).status_code == 404


def test_a_remote_group_reads_logs_and_answers(client, game, version, playtest, blind, code):
    make_version(game, "2.0", rules="Secret plans")
    assert "Read the rules" in client.get(blind).text
    rules = client.get(blind + "/rules").text
    assert "Deal 5 cards each." in rules
    assert "Secret plans" not in rules
    assert "Lantern" in client.get(blind + "/cards").text
    log = {"players": 3, "minutes": "1h", "score_2": "7", "won_2": "on", "sending": uuid4()}
    log["date"] = "2026-03-01"
    for _ in range(2):
        page = client.post(blind + "/log", log, follow=True)
    play = game.playtests.exclude(pk=playtest.pk).get()
    assert (play.version, play.kind, play.minutes) == (version, "blind", 60)
    assert [(s.score, s.won) for s in play.seats.all()] == [(None, False), (7, True), (None, False)]
    client.post(page.context["play"].get_absolute_url(), {"pick_rules_clarity": 2})
    assert play.responses.get().form == "blind-rules-test"
    assert client.get(code).context["playtest"] == playtest


def test_closing_a_blind_test_takes_back_the_rules_and_its_plays_links(client, version, blind):
    play = client.post(blind + "/log", {"players": 2}, follow=True).context["play"]
    set_link_open(version.blind_links.get(), False)
    for part in ("/rules", "/cards", "/log"):
        assert client.get(blind + part).status_code == 403
    assert "Feedback is closed" in client.get(play.get_absolute_url()).text
    refused = client.post(blind + "/log", {"players": 2, "notes": "Kept words"}).text
    assert "has closed" in refused
    assert "Kept words" in refused


def test_other_links_grant_no_rules(client, shared, code):
    for link in (shared, code):
        assert {client.get(link + part).status_code for part in ("/rules", "/log")} == {404}


def test_a_blind_log_refuses_by_name(client, game, blind, monkeypatch):
    assert (
        "Player 4 is filled in" in client.post(blind + "/log", {"players": 2, "name_4": "X"}).text
    )
    monkeypatch.setattr(limits, "BLIND_PLAYS_PER_HOUR", 2)
    pages = [client.post(blind + "/log", {"players": 2}) for _ in range(3)]
    assert "at most 2 plays an hour" in pages[-1].text
    assert game.playtests.count() == 2


def test_a_blind_test_freezes_a_draft_and_needs_rules(as_owner, at, game, version):
    empty, draft = make_draft(game), make_draft(game, rules="Play.")
    asked = {"form": "quick-pulse"}
    assert "has no rules" in as_owner.post(at("ask_testers"), asked | {"version": empty.pk}).text
    as_owner.post(at("ask_testers"), asked | {"version": draft.pk})
    assert not game.versions.get(blind_links__form="quick-pulse").is_draft


def test_stuck_here_points_at_the_section(client, version, blind):
    key = version.content.section_keys[1]
    assert f'{blind}?stuck={key}"' in client.get(blind + "/rules").text
    form = client.get(blind, {"stuck": key}).context["form"]
    sent = {name: form[name].value() for name in ("shown", "about_unclear_rule")}
    thanks = client.post(f"{blind}?stuck={key}", sent, follow=True)
    assert Answer.objects.get().section_key == key
    assert reverse("blind_rules", args=[version.blind_links.get().token]) in thanks.text


@pytest.mark.parametrize(("together", "won"), [("won", True), ("lost", False)])
def test_a_group_logs_a_cooperative_result(client, game, blind, together, won):
    client.post(blind + "/log", {"players": 2, "together": together})
    play = game.playtests.get()
    assert (play.is_cooperative, [seat.won for seat in play.seats.all()]) == (True, [won, won])


def test_the_sites_own_words_run_left_to_right_in_any_rules(client, as_owner, at, game):
    version = make_version(game, "2.0", rules="# תור\nשחקו קלף.")
    blind = open_blind_test(version).get_absolute_url()
    assert '<a dir="ltr" class="button quiet stuck-here"' in client.get(blind + "/rules").text
    client.post(blind, {"about_unclear_rule": "תור"})
    assert '<details dir="ltr" class="remarks' in as_owner.get(at("version_rules", "2.0")).text
