"""A playtest says what happened, and no more, however it is corrected."""

import pytest
from django.urls import reverse

from designlab.designs.content import Content, Parameter
from designlab.playtests.exporting import playtest_records, playtest_rows, response_records
from designlab.playtests.feedback.answering import own_response
from designlab.playtests.feedback.links import feedback_link, open_blind_test
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.log.results import (
    Result,
    record_result_by_hand,
    record_table_result,
    side_scores,
)
from tests.factories import make_version
from tests.web.playtests.steps import open_edit, seats

ANN_AND_BO = {"name_n1": "Ann", "score_n1": "35", "name_n2": "Bo", "score_n2": "28"}
TEAMS = {"sides": "teams", "team_n1": "Red", "team_n2": "Blue", "team_n3": "Red"}
TENS = TEAMS | {"score_n1": "10", "score_n2": "15", "score_n3": "10"}
FUN = {"fun": Given(value=4)}


def winners_after(client, game, score):
    playtest = game.playtests.get()
    open_edit(client, playtest)(**{f"score_s{playtest.seats.last().pk}": score})
    return [name for name, _, won in seats(game) if won]


@pytest.mark.parametrize(
    ("typed", "winners"),
    [
        ({}, ["Bo"]),
        ({"won_n1": "on"}, ["Bo"]),
        ({"score_n2": ""}, ["Bo"]),
        ({"winners": "lowest"}, ["Ann"]),
        ({"winners": "lowest", "score_n2": "35"}, ["Ann"]),
        ({"winners": "ticked", "won_n1": "on"}, ["Ann"]),
    ],
)
def test_a_corrected_score_goes_through_the_rule_that_decided(log, as_owner, game, typed, winners):
    log(**ANN_AND_BO | typed)
    assert winners_after(as_owner, game, "38") == winners


@pytest.mark.parametrize("record", [record_result_by_hand, record_table_result])
@pytest.mark.slow
def test_a_result_that_names_no_rule_follows_the_one_that_fits(as_owner, game, record):
    record(create_playtest(game, None, ["Ann", "Bo"]), Result(winners=(1,), scores={1: 35, 2: 28}))
    assert winners_after(as_owner, game, "38") == ["Bo"]


def test_saving_a_tables_result_as_it_is_corrects_nothing(as_owner, game):
    playtest = create_playtest(game, None, ["Ann", "Bo"], source="table")
    record_table_result(playtest, Result(winners=(1,), scores={1: 35, 2: 28}))
    open_edit(as_owner, playtest)(notes="Close")
    assert (playtest.corrections, playtest.seat_order_known) == ({}, True)


@pytest.mark.parametrize(
    ("shared", "totals"),
    [
        ("", [("Red", 20, True), ("Blue", 15, False)]),
        ("on", [("Red", 10, False), ("Blue", 15, True)]),
    ],
)
@pytest.mark.slow
def test_team_totals_are_shown_and_decide(log, as_owner, game, shared, totals):
    address = log(**TENS, shared_scores=shared).url
    open_edit(as_owner, game.playtests.get())(notes="Later")
    page = as_owner.get(address)
    assert page.context["teams"] == totals
    assert "Team totals" in page.text


def test_a_teams_one_score_cannot_differ_between_its_members(log):
    assert "scores differ" in log(**TENS | {"score_n3": "9"}, shared_scores="on").text


@pytest.mark.parametrize(("winners", "red"), [((2,), 10), ((1, 3), 20), (None, 20)])
def test_older_team_scores_are_read_as_their_winners_bear_out(game, winners, red):
    playtest = create_playtest(game, None, [""] * 3)
    teams = {1: "Red", 2: "Blue", 3: "Red"}
    result = Result(winners=winners, scores={1: 10, 2: 15, 3: 10}, teams=teams)
    record_result_by_hand(playtest, result)
    assert side_scores(playtest) == [red, 15, red]


@pytest.mark.parametrize(
    ("typed", "won"),
    [
        ({}, [False, True]),
        ({"winners": "lowest", "seat_order_known": "on"}, [True, False]),
        ({"won_1": "on"}, [True, False]),
        ({"abandoned": "on"}, [None, None]),
    ],
)
def test_a_blind_groups_scores_name_a_winner(client, game, version, typed, won):
    address = open_blind_test(version).get_absolute_url() + "/log"
    client.post(address, {"players": 2, "score_1": "3", "score_2": "8"} | typed)
    assert [seat[2] for seat in seats(game)] == won
    assert game.playtests.get().seat_order_known == ("seat_order_known" in typed)


@pytest.mark.parametrize(
    ("names", "signed", "authors"),
    [
        (["Bo", "Ann"], "", ("Ann", 2)),
        (["Bo", "Cy"], "", ("Ann", None)),
        (["Anne", "Bo"], "", ("Anne", 1)),
        (["Cy", "Bo"], "Ann", ("Ann", 1)),
    ],
)
def test_a_review_stays_its_authors_when_names_are_changed(as_owner, game, names, signed, authors):
    playtest = create_playtest(game, None, ["Ann", "Bo"])
    review = record_response(game, FUN, playtest=playtest, seat=playtest.seated[0], name=signed)
    typed = {f"name_s{seat.pk}": name for seat, name in zip(playtest.seated, names, strict=True)}
    open_edit(as_owner, playtest)(**typed)
    review.refresh_from_db()
    assert (review.tester.name, review.seat and review.seat.number) == authors


@pytest.mark.slow
def test_swapped_names_show_no_phone_the_other_review(client, as_owner, game):
    playtest = create_playtest(game, None, ["Ann", "Bo"], source="table")
    first, second = (feedback_link(playtest, seat) for seat in playtest.seated)
    client.post(first.get_absolute_url(), {"pick_fun": 4})
    open_edit(as_owner, playtest)(
        **{f"name_s{first.seat_id}": "Bo", f"name_s{second.seat_id}": "Ann"}
    )
    assert (own_response(first).tester.name, own_response(second)) == ("Ann", None)


def test_after_a_swap_the_next_person_neither_sees_nor_replaces_a_review(client, as_owner, game):
    playtest = create_playtest(game, None, ["Ann", "Bo"], source="table")
    first, second = playtest.seated
    words = {"frustration": "The end dragged"}
    client.post(feedback_link(playtest, first).get_absolute_url(), words)
    open_edit(as_owner, playtest)(**{f"name_s{first.pk}": "Bo", f"name_s{second.pk}": "Ann"})
    for_bo = feedback_link(playtest, first).get_absolute_url()
    assert "The end dragged" not in client.get(for_bo).text
    client.post(for_bo, {"frustration": "Nothing"})
    said = playtest.responses.order_by("id").values_list("tester__name", "answers__text")
    assert list(said) == [("Ann", "The end dragged"), ("Bo", "Nothing")]
    assert feedback_link(playtest, first).get_absolute_url() == for_bo


@pytest.mark.parametrize("is_known", [False, True])
@pytest.mark.slow
def test_seats_are_named_only_if_someone_recorded_them(log, client, as_owner, game, is_known):
    log(score_n1="3", score_n2="8", **({"seat_order_known": "on"} if is_known else {}))
    playtest = game.playtests.get()
    open_edit(as_owner, playtest)(notes="Later")
    record_response(game, FUN, playtest=playtest, seat=playtest.seats.last())
    page = as_owner.get(playtest.get_absolute_url()).text
    assert ("Seat 2 won" in page, "· seat 2" in page, "Not noted" not in page) == (is_known,) * 3
    assert ("Seat 2" in client.get(feedback_link(playtest).get_absolute_url()).text) == is_known
    assert ("Seat 2" in as_owner.get(reverse("feedback", args=[game.slug])).text) == is_known
    assert playtest_records(game)[0]["seat_order_known"] == is_known
    row = dict(zip(*playtest_rows(game), strict=True))
    assert row["Seat order known"] == ("yes" if is_known else "no")
    assert response_records(game)[0]["seat"] == (2 if is_known else None)


def test_a_bot_that_stood_in_is_mentioned_and_its_person_may_answer(client, as_owner, game):
    playtest = create_playtest(game, None, ["Ann", ""], source="table")
    playtest.seats.update(is_bot=True)
    playtest.seats.filter(number=1).update(bot_moves=3)
    assert "A bot made 3 moves" in as_owner.get(playtest.get_absolute_url()).text
    form = client.get(feedback_link(playtest).get_absolute_url()).context["form"]
    assert [seat.number for seat in form.seats_to_pick()] == [1]
    assert playtest_records(game)[0]["players"][0]["bot_moves"] == 3


@pytest.mark.slow
def test_keys_are_shown_in_words(client, as_owner, game):
    mode = Parameter("mode", "survival", "Game mode", ("last_one_standing", "survival"))
    content = Content(rules="Play.", referee="red-handed", parameters=(mode,))
    version = make_version(game, "1.0", content=content)
    playtest = create_playtest(game, version, options={"mode": "last_one_standing"}, mode="real")
    page = as_owner.get(playtest.get_absolute_url()).text
    assert "<dt>Game mode</dt><dd>Last One Standing</dd>" in page
    assert "Real dice and cards" in page
    for address in (
        reverse("log_playtest", args=[game.slug]),
        open_blind_test(version).get_absolute_url() + "/log",
    ):
        assert ">Last One Standing</option>" in as_owner.get(address).text
