import pytest

from designlab.formats.feedback import read_feedback
from designlab.formats.plays import read_plays

QUALTRICS = (
    b"StartDate,Status,IPAddress,Progress,Finished,ResponseId,RecipientLastName,"
    b"LocationLatitude,LocationLongitude,Was it fun?\n"
    b"2025-03-01 10:00:05,IP Address,203.0.113.7,100,True,R_1a,Quill,51.5072,-0.1276,4\n"
)


def survey(heading, *cells):
    return "\n".join([f"Was it fun?,{heading}", *(f'4,"{cell}"' for cell in cells)]).encode()


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Where can we write?", ["ann@example.org", "n/a", "bo@example.org"]),
        ("Leave your email to hear more", ["ann@example.org", "no thanks", "no", "nope"]),
        ("E-mail (optional)", ["ann at example dot org"]),
        ("Phone number", ["7700900123"]),
        ("Q7", ["+44 7700 900123", "-", "(202) 555-0100"]),
        ("Discord handle", ["quill_42"]),
        ("Source", ["203.0.113.7", "2001:db8::1"]),
        ("Where", ["51.5072, -0.1276"]),
    ],
)
def test_a_column_of_contact_details_is_left_out_and_named(heading, cells):
    feedback = read_feedback(survey(heading, *cells))
    assert {key for review in feedback.reviews for key in review.answers} == {"fun"}
    assert f"Left out, as contact or tracking details: “{heading}”." in feedback.notices


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Did you use your phone?", "Yes"),
        ("Finished", "Yes"),
        ("Your scores", "12 30 45 100 20"),
        ("How would you address the runaway leader?", "Tax them"),
    ],
)
def test_questions_that_only_look_alike_are_kept(heading, cell):
    (review,) = read_feedback(survey(heading, cell)).reviews
    assert [said.text for said in review.answers.values()] == ["4", cell]


def test_a_survey_tools_tracking_columns_are_no_answers():
    (review,) = read_feedback(QUALTRICS).reviews
    assert (list(review.answers), str(review.date)) == (["fun"], "2025-03-01")


def test_a_column_that_is_asked_for_is_kept():
    (review,) = read_feedback(survey("Contact", "Too much"), keep=["Contact"]).reviews
    assert review.answers["Contact"].text == "Too much"


def test_an_address_among_words_or_in_a_name_is_left_out():
    feedback = read_feedback(b"Name: Ann <ann@example.org>\n1. Was it fun?\nAsk ann@example.org.")
    (review,) = feedback.reviews
    assert (review.name, review.answers["fun"].text) == ("Ann", "Ask [address left out].")
    assert "e-mail address was left out: 1." in feedback.notices[-1]


def test_a_play_logs_addresses_stay_out_of_the_notes():
    log = read_plays(b"Date,Players,Host's e-mail\n2025-03-01,Ann,ann@example.org")
    assert log.plays[0].notes == ""
    assert "Left out, as contact or tracking details: “Host's e-mail”." in log.notices
