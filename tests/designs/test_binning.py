import pytest

from designlab.designs.binning import outside_bin
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.models import Answer, Response


@pytest.fixture
def answer(game, version):
    response = game.responses.create(version=version, playtest=create_playtest(game, version))
    return response.answers.create(question="fun")


def test_a_row_is_hidden_while_anything_that_it_belongs_to_is_binned(answer):
    shown = Answer.objects.filter(outside_bin(Answer))
    for holder in (answer.response, answer.response.playtest):
        assert shown.exists()
        holder.move_to_bin()
        assert not shown.exists()
        holder.restore()


def test_an_empty_key_hides_nothing(game):
    answer = game.responses.create().answers.create(question="fun")
    assert Answer.objects.filter(outside_bin(Response, "response")).get() == answer


def test_a_binned_game_counts_only_across_games(game, answer):
    game.move_to_bin()
    assert Answer.objects.filter(outside_bin(Answer)).exists()
    assert not Answer.objects.filter(outside_bin(Answer, across_games=True)).exists()
