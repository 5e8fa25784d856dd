"""The designer changes something while a tester has a form open, or after they have sent it."""

import pytest
from django.utils import timezone

from designlab.designs.versions.publishing import reopen
from designlab.library.bin import bin_version, restore
from designlab.playtests.feedback import links
from designlab.playtests.feedback.pointers import remarks_on
from designlab.playtests.feedback.questionnaires import save_questionnaire
from designlab.playtests.feedback.questions import QUESTIONS
from designlab.playtests.feedback.responses import move_response
from designlab.playtests.log.recording import create_playtest, move_playtest
from designlab.playtests.models import Answer, Questionnaire
from designlab.tables.models import Table
from tests.factories import make_version

WORDS = "The last round dragged"


def opened(client, address):
    """What the page would send back."""
    return {"shown": client.get(address).context["form"]["shown"].value(), "frustration": WORDS}


@pytest.mark.parametrize("link", ["shared", "seated"])
def test_a_binned_playtest_refuses_and_keeps_the_words(client, request, playtest, link):
    address = request.getfixturevalue(link)
    typed = opened(client, address)
    playtest.move_to_bin()
    page = client.post(address, typed).text
    assert "has removed this test" in page
    assert WORDS in page
    assert "has removed this test" in client.get(address).text
    assert not Answer.objects.exists()
    restore(playtest)
    client.post(address, typed)
    assert playtest.responses.get().answers.get().text == WORDS


def test_a_binned_version_ends_its_blind_test_and_keeps_the_words(client, game, version):
    blind = links.open_blind_test(version).get_absolute_url()
    typed = opened(client, blind + "?answer") | {"unclear_rule": WORDS}
    bin_version(version)
    for address, data in (("?answer", typed), ("/log", {"players": 2, "notes": WORDS})):
        page = client.post(blind + address, data).text
        assert "has removed this test" in page
        assert WORDS in page
    assert {client.get(blind + page).status_code for page in ("/rules", "/cards", "/log")} == {403}
    assert not game.playtests.exists()
    assert not game.responses.exists()


def test_the_games_code_outlives_the_playtest_whose_seat_was_picked(client, game, playtest):
    code = links.game_link(game).get_absolute_url()
    typed = opened(client, code) | {"seat": playtest.seats.first().pk}
    playtest.move_to_bin()
    client.post(code, typed)
    response = game.responses.get()
    assert (response.playtest, response.seat, response.version) == (None, None, playtest.version)


def test_a_table_takes_the_games_code_only_once_it_has_started(client, game, version, playtest):
    code = links.game_link(game).get_absolute_url()
    table = Table.objects.create(playtest=create_playtest(game, version, date=timezone.localdate()))
    assert client.get(code).context["playtest"] == playtest
    Table.objects.update(started_at=timezone.now())
    assert client.get(code).context["playtest"] == table.playtest


def test_a_refused_change_is_not_said_to_have_been_sent(client, playtest, seated):
    client.post(seated, opened(client, seated))
    assert "answers that you sent" in client.get(seated).text
    links.set_link_open(links.feedback_link(playtest), False)
    assert "answers that you sent" not in client.post(seated, {"frustration": "Other words"}).text


def test_an_answer_never_publishes_a_reopened_version(client, game, version):
    code = links.game_link(game).get_absolute_url()
    typed = opened(client, code)
    reopen(version)
    client.post(code, typed)
    version.refresh_from_db()
    assert (version.is_draft, version.seal) == (True, "")
    assert game.responses.get().answers.get().text == WORDS


def test_a_seat_can_change_answers_that_its_form_no_longer_asks(client, playtest, seated):
    client.post(seated, opened(client, seated))
    links.choose_form(links.feedback_link(playtest), "quick-pulse")
    assert WORDS in client.get(seated).text
    client.post(seated, opened(client, seated) | {"frustration": "Not really", "pick_fun": 4})
    assert {a.question: a.text for a in Answer.objects.all()} == {
        "frustration": "Not really",
        "fun": "",
    }


def test_resuming_shows_the_earlier_form_and_stores_nothing(client, playtest, shared):
    typed = opened(client, shared) | {"resume": ""}
    links.choose_form(links.feedback_link(playtest), "quick-pulse")
    assert client.post(shared, typed).context["form"]["shown"].value() == typed["shown"]
    assert not Answer.objects.exists()
    links.set_link_open(links.feedback_link(playtest), False)
    assert "Feedback is closed" in client.post(shared, typed).text


@pytest.mark.parametrize("moved", ["playtest", "response"])
def test_pointers_move_with_their_answers(client, as_owner, at, game, version, moved):
    rules = version.content.rules + "\n\n# Bidding\nBid high."
    later = make_version(game, "2.0", rules=rules, cards={"Lantern": 1})
    playtest = create_playtest(game, later)
    pointing = {"about_frustration": "Lantern", "about_blocked_wish": "Bidding"}
    client.post(links.feedback_link(playtest).get_absolute_url(), pointing)
    if moved == "playtest":
        move_playtest(playtest, version)
    else:
        move_response(game.responses.get(), create_playtest(game, version))
    assert [(one.name, one.stuck) for one in remarks_on(version)[1].values()] == [("Lantern", 1)]
    sections, cards = remarks_on(later)
    assert (sections, [(one.stuck, one.stuck_earlier) for one in cards.values()]) == ({}, [(0, 1)])
    assert "About:</span> <bdi>Bidding" in as_owner.get(at("feedback")).text


def test_the_games_code_says_when_its_playtest_has_closed_it(as_owner, at, playtest):
    assert "this code takes no answers" not in as_owner.get(at("ask_testers")).text
    links.set_link_open(links.feedback_link(playtest), False)
    assert "this code takes no answers" in as_owner.get(at("ask_testers")).text


@pytest.mark.parametrize("is_chosen", [True, False])
def test_binning_a_form_says_if_it_is_still_asked(as_owner, owner, at, game, is_chosen):
    own = Questionnaire(account=owner)
    save_questionnaire(own, "Mine", [QUESTIONS["fun"]])
    if is_chosen:
        links.choose_form(links.game_link(game), own.form.key)
    page = as_owner.post(at("bin_form", own.pk), follow=True).text
    assert ("asked until you choose another" in page) == is_chosen
