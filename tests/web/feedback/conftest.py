import pytest
from django.urls import reverse

from designlab.playtests.feedback.links import feedback_link
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.log.results import Result, record_result_by_hand


@pytest.fixture
def playtest(game, version):
    playtest = create_playtest(game, version, ["Ana", "Ben"], seat_order_known=True)
    record_result_by_hand(playtest, Result(winners=(2,)))
    return playtest


@pytest.fixture
def shared(playtest):
    return feedback_link(playtest).get_absolute_url()


@pytest.fixture
def seated(playtest):
    return feedback_link(playtest, playtest.seats.last()).get_absolute_url()


@pytest.fixture
def at(game):
    """The address of one of the game's pages."""
    return lambda route, *arguments: reverse(route, args=[game.slug, *arguments])
