"""A sheet's bots at a live table think in a process of their own."""

import multiprocessing

import pytest

from designlab.designs.content import Content
from designlab.tables import bots, play, thinking
from designlab.tables.log import reading
from games.engine import Action
from games.sheet.table.bots import SearchBot
from tests.factories import make_version
from tests.tables.helpers import fresh, started

STONES = """
players 2
counter stones = 8
take turns
  choose
    "One"
      take 1 from stones
    "Two" if stones > 1
      take 2 from stones
  finish, player wins if stones = 0
"""


@pytest.fixture(autouse=True)
def no_thinkers_left():
    yield
    thinking.stop_thinking()


def test_a_bot_wins_from_another_process_even_if_that_is_killed(game, settings, monkeypatch):
    settings.BOT_SECONDS = 0
    monkeypatch.setattr(thinking, "SECONDS", 60)
    monkeypatch.setattr(SearchBot, "choose", lambda *_: pytest.fail("It thought in this process."))
    others = set(multiprocessing.active_children())
    version = make_version(game, "1.0", content=Content(sheet=STONES))
    table, _ = started(game, version, names=["Ana"], seats=2)

    play.move(table, play.Tap(0), first_offer(table))
    assert bots.take_turn(table) == 0
    for thinker in set(multiprocessing.active_children()) - others:
        thinker.kill()
    while not fresh(table).finished_at:
        play.move(table, play.Tap(0), first_offer(table))
        bots.take_turn(table)

    assert list(table.playtest.seats.values_list("won", flat=True)) == [False, True]


def first_offer(table):
    with reading(table) as game:
        offer = game.offers(0)[0]
        return Action(offer.verb, {}, offer.window)
