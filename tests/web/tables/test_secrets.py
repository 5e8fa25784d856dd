"""Everything that is sent to one seat through a game of Red Handed, with undo."""

import itertools
import re

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils.html import escape

from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.tables import log, play
from designlab.web.tables import offers, stream
from games.engine import TABLE, WATCHER, with_names
from tests.factories import client_of, make_version
from tests.games.red_handed.house import VERSIONS
from tests.tables.helpers import fresh, next_move, started
from tests.web.tables.helpers import LIVE, answer_to

NAMES = ["Ana", "Ben", "Cy"]
CARD_NAME = re.compile(r"Zq\d+z")


def with_every_copy_named(game):
    """So that a name on a page says exactly which card it gives away."""
    design = VERSIONS["3.3"]
    rows = [row for row in design.lists["Cards"] for _ in range(row["quantity"])]
    cards = tuple(Card(f"k{n}", f"Zq{n}z", 1, row["cells"]) for n, row in enumerate(rows))
    content = Content(
        card_lists=(CardList("list", "Cards", tuple(rows[0]["cells"]), cards),),
        parameters=tuple(
            Parameter(*pair) for pair in (design.params | {"max_rounds": "2"}).items()
        ),
        referee="red-handed",
    )
    return make_version(game, "3.3", content=content)


class Spy:
    """Keeps every card that a viewer has fairly seen, and checks each page against that."""

    def __init__(self, viewer, client, *addresses):
        self.viewer, self.client, self.addresses = viewer, client, addresses
        self.known, self.shown, self.kept_back = set(), set(), set()

    def look(self, table, answer=None):
        sent = answer.text if answer else ""
        for address in self.addresses:
            sent += self.client.get(address, headers=LIVE if table.length % 2 else {}).text
        with log.reading(table) as played:
            open_slots = ["showdown", *(f"face_up.{seat}" for seat in range(3))]
            own_slots = [f"hand.{self.viewer}"] * (self.viewer != TABLE)
            cards = (played.view(WATCHER).cards(slot) for slot in open_slots + own_slots)
            own = {line.text for line in played.log(self.viewer)}
            others = {line.text for line in played.log(WATCHER)} - own
            self.known |= {card.name for card in itertools.chain(*cards)}
            secrets = [escape(with_names(text, NAMES)) for text in others]
            secrets.append(played.header["seed"])
        secrets += [link.token for link in table.links.exclude(seat__number=self.viewer + 1)]
        self.known |= set(CARD_NAME.findall(" ".join(own)))
        self.shown |= set(CARD_NAME.findall(sent))
        self.kept_back |= others
        assert self.shown <= self.known
        assert [secret for secret in secrets if secret in sent] == []


@pytest.mark.skipif(connection.vendor != "sqlite", reason="The listener would outlive the test.")
def test_nothing_sent_to_a_seat_holds_another_seats_secret(
    transactional_db, game, owner, monkeypatch
):
    monkeypatch.setattr(stream, "_stopping", stream.Event())
    version = with_every_copy_named(game)
    monkeypatch.setattr("secrets.token_hex", lambda size: "the same deal each time")
    table, links = started(game, version, names=NAMES)
    address = links[0].get_absolute_url()
    ana = Spy(0, Client(), address, reverse("seat_log", args=[links[0].token]))
    screen = reverse("shared_screen", args=[table.stream_token])
    host = Spy(TABLE, client_of(owner), table.get_absolute_url(), screen)

    def play_the_game():
        now = table
        for step in itertools.count():
            seat, action = next_move(now)
            answer = None
            if step % 5 == 4:
                play.undo(now, play.Tap(seat), is_host=True)
            elif seat == 0:
                form = {"do": "move", **dict(offers.fields_of(action))}
                answer = ana.client.post(address, form, follow=True)
                assert answer.status_code == 200
            else:
                play.move(now, play.Tap(seat), action)
            now = fresh(table)
            ana.look(now, answer)
            if now.finished_at:
                break
            if step % 3 == 0:
                host.look(now)

    def play_then_hang_up():
        play_the_game()
        stream.end_streams()

    _, events = answer_to(links[0].token, then=play_then_hang_up)

    assert re.fullmatch(rb"(data: \d+\n\n)+", events)
    assert len(ana.shown) > 2
    assert len(ana.kept_back) > 5
    assert "takes back" in ana.client.get(ana.addresses[1]).text
