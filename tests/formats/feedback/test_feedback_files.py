import io
import zipfile
from datetime import date

import pytest

from designlab.errors import Refusal
from designlab.formats.feedback import Said, read_feedback
from designlab.formats.feedback.wordings import key_asked_by
from designlab.playtests.feedback.questions import FORMS, QUESTIONS
from tests.formats.feedback.answers import CLASSROOM, GOOGLE_FORMS, OWN_QUESTION


def texts(review):
    return {key: said.text for key, said in review.answers.items()}


def test_every_built_in_wording_and_key_is_recognised():
    assert [key_asked_by(question.wording) for question in QUESTIONS.values()] == list(QUESTIONS)
    assert [key_asked_by(key) for key in QUESTIONS] == list(QUESTIONS)


@pytest.mark.parametrize(
    "question",
    [
        *("What was your least favorite part?", "Was the trading fun?", "What was not fun?"),
        *("Favorite color", "How fun was it? [Trading]", "How long did it take to learn (hours)?"),
    ],
)
def test_a_question_that_only_resembles_one_is_not_recognised(question):
    assert key_asked_by(question) is None


def test_google_forms_gives_names_dates_and_answers_but_no_addresses():
    feedback = read_feedback(GOOGLE_FORMS)
    first, second = feedback.reviews
    assert (first.name, first.date) == ("Ann", date(2025, 3, 1))
    assert texts(first) == {"fun": "4", "play_again": "Yes", OWN_QUESTION: "Red;Blue"}
    assert texts(second) == {"fun": "I really enjoyed it", OWN_QUESTION: "3"}
    assert "example.org" not in repr((feedback.reviews, feedback.notices))


def test_the_forms_zipped_download_is_opened():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("Playtest.csv", GOOGLE_FORMS)
    assert read_feedback(file.getvalue()) == read_feedback(GOOGLE_FORMS)


@pytest.mark.parametrize(
    ("heading", "top"), [("Fun (1-10)", 5), ("How fun was it?", 8), ("fun", 0)]
)
def test_a_rating_on_another_scale_is_not_pooled(heading, top):
    feedback = read_feedback(f"Name,{heading}\nAnn,4\nBo,{top}".encode())
    assert "fun" not in feedback.headings
    assert "kept apart from Fun" in feedback.notices[1]


def test_a_classroom_review_is_split_at_its_questions():
    (review,) = read_feedback(CLASSROOM.encode()).reviews
    keys = [question.key for question in FORMS["design-analysis"].questions]
    assert list(review.answers) == [*keys, "What should the box cost?"]
    assert review.name == "Ann"
    assert texts(review)["interaction"] == "Mostly bluffing."
    assert texts(review)["frustration"] == "Two things:\n1. The wait\n2. Why so many cards?"
    assert review.answers["play_again"] == Said("Yes, with more players")


def test_several_reviews_in_one_paste():
    second = "**Was it fun?** No.\n\nWould you play again? Yes ___ No _X_ Why? Too long\nName: Bo"
    first, second = read_feedback(f"{CLASSROOM}\n---\n{second}".encode()).reviews
    assert texts(first)["What should the box cost?"] == "10"
    assert second.name == "Bo"
    assert second.answers == {"fun": Said("No."), "play_again": Said("Too long", "no")}


def test_our_own_printed_wordings_are_no_part_of_the_answers():
    questions = enumerate(QUESTIONS.values(), 1)
    text = "\n".join(f"{number}) {question.wording} Words" for number, question in questions)
    assert texts(read_feedback(text.encode()).reviews[0]) == dict.fromkeys(QUESTIONS, "Words")


def test_prose_with_no_questions_is_refused():
    with pytest.raises(Refusal, match="No answers"):
        read_feedback(b"We played it twice.\nEveryone liked it.")
