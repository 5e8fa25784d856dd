import pytest

from designlab.errors import Refusal
from designlab.formats.scores import read_score, write_score

READINGS = {
    "": None,
    " ": None,
    "0": 0,
    "12,5": 12.5,
    "20+12+3": 35,
    "20 + 12 - 3": 29,
    "\u22123": -3,
    "0.1+0.2": 0.3,
    "0,125": 0.125,
    "\uff11\uff12": 12,
}


@pytest.mark.parametrize(("text", "score"), READINGS.items())
def test_scores_are_read_as_jotted(text, score):
    assert read_score(text) == score


@pytest.mark.parametrize("text", ["lots", "nan", "inf", "1e9", "12 5", "3+", "1,234", "9" * 10])
def test_anything_doubtful_is_refused(text):
    with pytest.raises(Refusal):
        read_score(text)


@pytest.mark.parametrize("score", [None, 0, 100, -2.5, 1 / 3, 0.00001, 1.234])
def test_a_written_score_reads_back(score):
    assert read_score(write_score(score)) == score
