import pytest

from designlab.errors import Refusal
from designlab.playtests.feedback.responses import (
    Given,
    record_response,
    replace_answers,
    with_parsed_value,
)

WRONG = [("fun", 6), ("fun", 2.5), ("learn_time", float("nan")), ("play_again", 1), ("favorite", 3)]


@pytest.mark.parametrize(("key", "value"), WRONG)
def test_a_value_that_does_not_fit_saves_nothing(game, key, value):
    with pytest.raises(Refusal, match="takes"):
        record_response(game, {key: Given(value=value)})
    assert not game.responses.exists()


def test_parsing_fills_in_but_never_overwrites():
    assert with_parsed_value("fun", Given("4/5")) == Given("4/5", 4, "parsed")
    for given in (Given("4/5", 2), Given("4/5", None, "edited")):
        assert with_parsed_value("fun", given) == given


def test_a_replaced_answer_keeps_its_id_and_an_emptied_one_goes(game):
    response = record_response(game, {"fun": Given(value=2), "favorite": Given("The end")})
    before = response.answers.get(question="fun").pk
    replace_answers(response, {"fun": Given("Better", 5), "favorite": Given(" ")})
    assert [(a.pk, a.text, a.value) for a in response.answers.all()] == [(before, "Better", 5)]
