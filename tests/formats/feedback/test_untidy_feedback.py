import pytest

from designlab.formats.feedback import read_feedback

FORM = "Timestamp,Was it fun?\n2025-03-21 13:09:45,4\n2025-03-21 13:10:00,5\n"


def texts(text):
    reviews = read_feedback(text.encode()).reviews
    return [{key: said.text for key, said in review.answers.items()} for review in reviews]


@pytest.mark.parametrize("row", ["Total,9", "Average,4.5", ",4.5", ",-", ",(1-5)"])
def test_totals_and_units_are_nobodys_answers(row):
    assert texts(FORM + row) == [{"fun": "4"}, {"fun": "5"}]
    assert "row 4" in read_feedback((FORM + row).encode()).notices[0]


def test_an_answer_may_be_the_word_average():
    assert texts("How was the art?,Was it fun?\nAverage,3")[0]["fun"] == "3"


def test_a_question_may_be_broken_over_lines():
    review = """\
1) What was the most frustrating moment or aspect of what you just
played?
Waiting. Why so slow?
2) Was there anything you wanted to do that you
couldn't? No.
3) How long did it take to learn
who knows?
"""
    assert texts(review) == [
        {"frustration": "Waiting. Why so slow?", "blocked_wish": "No.", "learn_time": "who knows?"}
    ]


@pytest.mark.parametrize("text", ["Name,Was it fun?\nN/A,4", "Name: Anonymous\n1. Was it fun? 4"])
def test_a_withheld_name_is_no_name(text):
    assert read_feedback(text.encode()).reviews[0].name == ""
