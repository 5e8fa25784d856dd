"""A column of places that the rest of the log contradicts."""

import pytest

from designlab.formats.plays import read_plays
from tests.formats.plays.test_log_shapes import read, told

SEATS = "Game,Player,Rank,Score\n1,Ann,1,7\n1,Bo,2,10\n1,Cy,3,8"
NOT_THE_WINNER = "Game,Player,Rank,Winner\n1,Ann,1,Bo\n1,Bo,2,Bo\n2,Bo,1,Cy\n2,Cy,2,Cy"


@pytest.mark.parametrize("text", [SEATS, NOT_THE_WINNER])
def test_it_is_asked_about_once(text):
    (question,) = read(text).mapped.questions
    assert question.text.startswith("“Rank” does not follow the winners or the scores.")
    for answer in question.answers:
        assert not read_plays(text.encode(), answer.choice).mapped.questions


@pytest.mark.parametrize("scores", [(9, 8, 7), (7, 8, 9), (9, 9, 7)])
def test_places_that_follow_the_scores_either_way_are_sure(scores):
    log = read("Game,Player,Rank,Score\n1,Ann,1,{}\n1,Bo,2,{}\n1,Cy,3,{}".format(*scores))
    assert (told(log), list(log.mapped.questions)) == ("Ann {}*, Bo {}, Cy {}".format(*scores), [])
