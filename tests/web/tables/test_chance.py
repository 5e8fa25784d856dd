"""With real dice and cards, each roll or draw is one tap."""

import pytest
from bs4 import BeautifulSoup

from designlab.tables import bots
from tests.tables.helpers import fresh, lobby, play_on
from tests.web.tables.helpers import press


@pytest.fixture
def deal(as_owner, game, version):
    def deal_cards_one_to_six(**more):
        table, links = lobby(game, version, mode="real", **more)
        address = table.get_absolute_url()
        page = press(as_owner, address, "Start")
        assert "Which card came from Deck for Ana?" in page.text
        page = press(as_owner, address, "Back", press(as_owner, address, "Moth14x", page))
        for number in range(1, 7):
            page = press(as_owner, address, f"Moth{number}x", page)
        return fresh(table), links

    return deal_cards_one_to_six


def test_the_deal_and_a_die_are_asked_for(client, deal):
    table, links = deal()
    play_on(table, 1)
    address = links[1].get_absolute_url()
    question = press(client, address, "Moth6x")
    faces = BeautifulSoup(question.text, "html.parser").select(".offer button")
    assert [face.text for face in faces] == list("123456")
    assert "Ben has the high card and scores 4" in press(client, address, "4", question).text


def test_a_person_rolls_for_a_bot(client, deal, settings):
    settings.BOT_SECONDS = 0
    table, links = deal(names=["Ana"], seats=2)
    play_on(table, 1)
    assert bots.take_turn(table) is None
    address = links[0].get_absolute_url()
    question = press(client, address, "for the bot")
    assert "Bot 2 has the high card and scores 3" in press(client, address, "3", question).text
