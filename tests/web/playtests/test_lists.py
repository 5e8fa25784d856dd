import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from designlab.playtests.feedback.links import feedback_link
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.log.results import Result, record_result_by_hand
from tests.factories import client_of, make_user, make_version


def play(game, version, words="Tense", fun=4):
    playtest = create_playtest(game, version, ["Ana", "<b>Ben</b>"], seat_order_known=True)
    record_result_by_hand(playtest, Result(winners=(2,), scores={1: 0, 2: 5}))
    answers = {"fun": Given(words, fun)}
    record_response(game, answers, playtest=playtest, seat=playtest.seats.last())
    return playtest


@pytest.mark.parametrize("page", ["playtests/", "feedback/", "feedback/?question=fun"])
def test_more_rows_cost_no_more_queries(as_owner, game, version, page):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert "&lt;b&gt;Ben" in as_owner.get(game.get_absolute_url() + page).text
        return len(captured)

    play(game, version)
    # The first look makes the reader's bookmark.
    queries()
    few = queries()
    for label in "234":
        play(game, make_version(game, label))
    assert queries() == few


def test_playtests_are_filtered_and_paged(as_owner, game, version):
    for _ in range(26):
        create_playtest(game)
    play(game, version)
    address = reverse("playtests", args=[game.slug])
    for query, count in [("", 25), ("?page=2", 2), ("?version=1.0", 1), ("?version=-&page=2", 1)]:
        assert len(as_owner.get(address + query).context["rows"]) == count


def test_a_question_is_read_across_versions_with_seat_and_result(as_owner, game, version):
    play(game, make_version(game, "2.0"), "Loved it", None)
    play(game, version, "Slow", 2)
    page = as_owner.get(reverse("feedback", args=[game.slug]), {"question": "fun"})
    groups = [(str(version), tally.with_value) for version, tally, _ in page.context["groups"]]
    assert groups == [("2.0", 0), ("1.0", 1)]
    assert "seat 2, won, scored 5" in page.text


def test_the_bin_hides_a_playtests_responses_and_closes_its_link(as_owner, game, version):
    playtest = play(game, version)
    link = feedback_link(playtest)
    as_owner.post(reverse("bin_playtest", args=[game.slug, playtest.pk]))
    assert "Tense" not in as_owner.get(reverse("feedback", args=[game.slug])).text
    assert "has removed this test" in as_owner.get(link.get_absolute_url()).text


def test_an_editor_corrects_a_value_and_bins_a_response(as_owner, game, version):
    response = play(game, version).responses.get()
    as_owner.post(reverse("correct_response", args=[game.slug, response.pk]), {"fun": "2"})
    assert [(a.text, a.value, a.origin) for a in response.answers.all()] == [("Tense", 2, "edited")]
    as_owner.post(reverse("bin_response", args=[game.slug, response.pk]))
    assert not game.responses.exists()


def test_only_editors_are_shown_the_feedback_link(as_owner, client, game, version):
    playtest = play(game, version)
    token, address = feedback_link(playtest).token, playtest.get_absolute_url()
    assert token in as_owner.get(address).text
    assert token not in client_of(make_user("viewer", game, "viewer")).get(address).text
    game.is_sample = True
    game.save()
    page = client.get(address).text
    assert "Tense" in page
    assert token not in page


def test_feedback_can_be_read_before_any_version_exists(as_owner, game):
    play(game, None)
    page = as_owner.get(reverse("feedback", args=[game.slug]), {"question": "fun"}).text
    assert "Version not known" in page
    assert "Tense" in page


def test_a_tables_playtest_shows_its_measures(as_owner, game):
    measures = {"turns": 31, "cards_drawn": [4.3333, 0]}
    playtest = create_playtest(game, None, ["Ana", "Ben"], source="table", measures=measures)
    page = as_owner.get(playtest.get_absolute_url()).text
    for shown in ("<dt>Turns</dt><dd>31<", "Cards drawn", ">4.33<", ">0<"):
        assert shown in page


@pytest.mark.django_db(transaction=True)
def test_a_playtest_and_its_feedback_open_when_nothing_can_be_saved(as_owner, game, version):
    if connection.vendor != "sqlite":
        pytest.skip("The pragma is SQLite's.")
    playtest = play(game, version)
    pages = [playtest.get_absolute_url(), reverse("feedback", args=[game.slug])]
    connection.connection.execute("PRAGMA query_only=ON")
    try:
        assert ["Tense" in as_owner.get(page).text for page in pages] == [True, True]
    finally:
        connection.connection.execute("PRAGMA query_only=OFF")
