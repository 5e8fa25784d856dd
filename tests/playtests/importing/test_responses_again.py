import datetime
import json
from uuid import uuid5

import pytest
from django.core.management import CommandError

from designlab.playtests.feedback.responses import Given, correct_value, record_response
from designlab.playtests.models import Answer, ImportedRow
from tests.library.full_game import fill_game
from tests.playtests.importing.steps import as_0_1_0_left_it, as_csv, download, erase, words

SURVEY = "Date,Name,Was it fun?,Best bit?\n2025-03-01,Quilla,4,\n2025-03-01,Bo,3,The bidding\n"
FILLED = SURVEY.replace("4,", "4,I wept")
WIDER = SURVEY.replace("bit?", "bit?,Age?").replace("4,", "4,,31").replace("bidding", "bidding,40")


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(("again", "updated"), [(FILLED, 1), (WIDER, 2)])
def test_a_filled_cell_or_a_new_column_updates_the_response(
    responses, game, again, updated, is_old
):
    responses(SURVEY)
    if is_old:
        as_0_1_0_left_it(game)
    report = responses(again)
    assert (report["new"], report["updated"], game.responses.count()) == (0, updated, 2)
    assert words(game)[0] in ({"fun": "4", "Best bit?": "I wept"}, {"fun": "4", "Age?": "31"})


@pytest.mark.parametrize("is_old", [False, True])
def test_an_erased_tester_does_not_come_back(responses, game, owner, is_old):
    responses(SURVEY)
    erase(owner, "Quilla")
    if is_old:
        as_0_1_0_left_it(game)
    for again in (SURVEY, FILLED, WIDER):
        assert responses(again)["erased"] == 1
        assert [one.tester.name for one in game.responses.all()] == ["Bo"]


def test_nothing_readable_is_remembered_of_an_erased_tester(responses, owner):
    responses(FILLED.replace("The bidding", "Beating Quilla"))
    responses(FILLED.replace("I wept", "I sang"), "--in-doubt", "update")
    assert "wept" in json.dumps(list(ImportedRow.objects.values()))
    erase(owner, "Quilla")
    kept = json.dumps(list(ImportedRow.objects.values()))
    assert not any(word in kept for word in ("Quilla", "wept", "sang"))


@pytest.mark.parametrize(("old", "new"), [("4,", "2,"), ("The bidding", "The auction")])
def test_an_answer_corrected_where_it_stands_in_the_survey_is_updated(responses, old, new):
    responses(SURVEY)
    report = responses(SURVEY.replace(old, new))
    assert (report["new"], report["updated"]) == (0, 1)


def test_another_rating_that_day_is_asked_about_unless_the_times_tell(responses, game):
    responses(SURVEY)
    with pytest.raises(CommandError, match="--row 1=add"):
        responses("Date,Name,Was it fun?\n2025-03-01,Quilla,5")
    head = "Timestamp,Name,Was it fun?\n"
    responses(head + "2025-04-01 10:00:07,Cy,4")
    assert responses(head + "2025-04-01 10:00:07,Cy,2")["updated"] == 1
    assert responses(head + "2025-04-01 11:30:41,Cy,5")["new"] == 1
    assert [one["fun"] for one in words(game)] == ["4", "3", "2", "5"]


def test_unnamed_responses_that_are_alike_each_find_their_own(responses, game):
    ratings = [4, 4, 5, 4, 3, 4, 4, 4]
    responses("Date,Was it fun?\n" + "".join(f"2025-03-01,{n}\n" for n in ratings))
    wider = "".join(f"2025-03-01,{n},{age}\n" for age, n in enumerate([*ratings, 4], 20))
    report = responses("Date,Was it fun?,Age?\n" + wider)
    assert (report["new"], report["updated"]) == (1, 8)


def test_a_value_corrected_here_is_kept(responses):
    responses(SURVEY)
    correct_value(Answer.objects.get(text="4"), 2)
    responses(FILLED)
    assert Answer.objects.get(text="4").value == 2


def test_a_response_that_0_1_0_stored_with_an_address_is_recognised(responses, game):
    key = repr(("2025-03-01", "bo", [("4", ""), ("bo@example.org", "")]))
    answers = {"fun": Given("4", 4), "Write to": Given("bo@example.org")}
    noon = datetime.datetime(2025, 3, 1, 12, tzinfo=datetime.UTC)
    record_response(
        game, answers, name="Robert", uuid=uuid5(game.uuid, f"{key!r} 1"), created_at=noon
    )
    survey = "Date,Name,Was it fun?,Write to\n2025-03-01,Bo,4,bo@example.org\n2025-03-01,Cy,2,n/a"
    report = responses(survey)
    assert (report["new"], report["known"]) == (1, 1)


def test_our_own_download_changes_only_what_was_edited(responses, as_owner, game, version, owner):
    fill_game(game, version, owner)
    responses(SURVEY)
    rows = download(as_owner, game, "responses")
    for each in (rows, [row | {"Row fingerprint": ""} for row in rows]):
        report = responses(as_csv(each))
        assert (report["known"], report["near_matches"]) == (len(rows), [])
    correct_value(Answer.objects.get(text="3"), 1)
    rows[0]["How much fun was it, and why?"] = "5"
    assert responses(as_csv(rows))["updated"] == 1
    assert [Answer.objects.get(text=text).value for text in "43"] == [5, 1]
