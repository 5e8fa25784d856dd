"""Everything that is sent to one seat through a game of Red Handed, with undo."""

import itertools
import json
import re

from django.test import Client
from django.urls import reverse
from django.utils.html import escape

from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.tables import log, play
from designlab.web.tables import offers
from games.engine import TABLE, WATCHER, with_names
from tests.factories import client_of, make_version
from tests.games.samples.red_handed.house import VERSIONS
from tests.tables.helpers import next_move, started
from tests.web.tables.helpers import LIVE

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

    def look(self, table, sent, reloads=True):
        for address in self.addresses if reloads else ():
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


def pushed_to(page, table):
    """The stream's bytes as they came, and also with their JSON escapes undone."""
    raw = page.catch_up(table)
    events = re.findall(r"event: page\ndata: (.*)", raw)
    return raw + "".join(new for event in events for new in json.loads(event)["new"]) + page.html


def test_nothing_sent_to_a_seat_holds_another_seats_secret(site, game, owner, monkeypatch):
    version = with_every_copy_named(game)
    monkeypatch.setattr("secrets.token_hex", lambda size: "the same deal each time")
    table, links = started(game, version, names=NAMES)
    address = links[0].get_absolute_url()
    ana = Spy(0, Client(), address, reverse("seat_log", args=[links[0].token]))
    screen = reverse("shared_screen", args=[table.stream_token])
    host = Spy(TABLE, client_of(owner), table.get_absolute_url(), screen)

    anas = site.open(table, address, ana.client)
    # The other seats listen too, so that what is drawn for them is there to be sent by mistake.
    for link in links[1:]:
        site.open(table, link.get_absolute_url())
    onlookers = [site.open(table, each, host.client) for each in host.addresses]
    sent = "".join(anas.events)

    for step in itertools.count():
        seat, action = site.do(next_move, table)
        if step % 5 == 4:
            site.do(play.undo, table, play.Tap(seat), is_host=True)
        elif seat == 0:
            form = {"do": "move", "key": step, **dict(offers.fields_of(action))}
            # Every other tap goes the long way, as it does to a process that has not its stream.
            status, text = anas.tap(form | {"key": ""} if step % 2 else form)
            assert status in (200, 204)
            sent += text
        else:
            site.do(play.move, table, play.Tap(seat), action)
        site.do(table.refresh_from_db)
        if table.finished_at:
            site.do(ana.look, table, sent + pushed_to(anas, table))
            break
        site.do(ana.look, table, sent + pushed_to(anas, table))
        sent, to_host = "", "".join(pushed_to(page, table) for page in onlookers)
        site.do(host.look, table, to_host, reloads=step % 3 == 0)

    assert sum("event: page" in event for event in anas.events) >= step
    assert len(ana.shown) > 2
    assert len(ana.kept_back) > 5
    assert "takes back" in site.do(ana.client.get, ana.addresses[1]).text
