import time

import pytest
from django.test import Client
from django.urls import reverse

from designlab import limits
from designlab.web.tables import guessing
from tests.tables.helpers import lobby


@pytest.fixture(autouse=True)
def three_tries(monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES_PER_ADDRESS", 3)
    guessing._limiter.storage.reset()
    yield
    guessing._limiter.storage.reset()


def test_home_leads_a_visitor_to_the_code(client, db):
    assert f'href="{reverse("enter_code")}"' in client.get("/").text


def test_an_address_that_keeps_guessing_waits_but_its_seated_players_do_not(game, monkeypatch):
    table, _ = lobby(game, names=[], seats=3)
    right = reverse("join_table", args=[table.code])
    seated, guesser = Client(REMOTE_ADDR="2001:db8::1"), Client(REMOTE_ADDR="2001:db8::2")
    seated.post(right, {"name": "Ana"})
    for code in "1122":
        assert guesser.get(reverse("join_table", args=[code])).status_code == 404
    guesser.get(reverse("enter_code"), {"code": "3"})

    assert Client(REMOTE_ADDR="2001:db8::3").get(right).status_code == 429
    assert "Too many wrong" in guesser.get(reverse("enter_code"), {"code": table.code}).text
    assert seated.get(right).status_code == 302
    assert Client(REMOTE_ADDR="192.0.2.1").get(right).status_code == 200
    later = time.time() + 60 * guessing.MINUTES
    monkeypatch.setattr(time, "time", lambda: later)
    assert guesser.get(right).status_code == 200
