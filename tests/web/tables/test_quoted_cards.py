"""A card's icons and emphasis, where the table's own words quote it."""

from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from msgspec.structs import replace

from designlab.designs.attachments import add_picture
from designlab.designs.content import Art
from designlab.designs.referee.engine_input import plugin_of
from designlab.tables import log, seating, starting
from designlab.web.tables.card_faces import TableFaces, said_html, said_plainly
from games.engine import who
from tests.factories import make_version
from tests.pictures import picture_bytes
from tests.printed import content_of

CARDS = """Name|Qty|Text
Ember {fire}|1|Pay {mana}
Lamp <b>Oil</b>|1|{fire}{fire} & <script>
Hidden {skull}|1|Rest"""
SHEET = """players 2
pile deck from Cards
row lit
each player has
  hand
move deck where Text <> "Rest" to lit
take turns
  move deck to hand
  for each card in lit
    say "{card} says {card's Text}"
  ask for a wish from list("Ember {fire}", "Lamp <b>Oil</b>")
"""


@pytest.fixture
def marked(game, owner):
    art = (Art("mana.png", add_picture(game, picture_bytes(), "mana.png", owner).key),)
    return make_version(game, "1.0", content=replace(content_of(CARDS), art=art, sheet=SHEET))


def icons_in(element):
    return [icon["alt"] for icon in element.select("img.symbol")]


def test_the_log_and_buttons_draw_what_they_quote_and_nothing_hidden(game, marked):
    table = starting.open_table(game, marked, plugin_of(marked.content), mode="digital", seats=2)
    links = [seating.join(table, name) for name in ("Ana", "Ben")]
    starting.begin(table)
    with log.reading(table) as played:
        moving = next(seat for seat in range(2) if played.screen(seat).offers)
    own, other = (links[seat].get_absolute_url() for seat in (moving, 1 - moving))
    for address in (other, f"{other}log/"):
        html = Client().get(address).text
        lines = BeautifulSoup(html, "html.parser").select_one(".lines")
        assert set(icons_in(lines)) == {"fire", "mana"}
        assert (lines.strong.text, lines.script) == ("Oil", None)
        assert "{" not in lines.text
        assert "skull" not in html
        picture = Client().get(urljoin(address, lines.select_one("[alt=mana]")["src"]))
        assert picture["Content-Type"].startswith("image/")
    ember, oil = BeautifulSoup(Client().get(own).text, "html.parser").select(".offer .moves button")
    assert (icons_in(ember), oil.text, oil.strong.text) == (["fire"], "Lamp Oil", "Oil")


def test_plain_words_are_given_and_what_players_type_stays_as_typed(marked):
    faces, names = TableFaces(marked, "files/"), ["<b>Ana</b> {fire}"]
    sentence = f"{who(0)} plays Lamp <b>Oil</b> and says <i>hi</i> {{sun}}"
    plain = "<b>Ana</b> {fire} plays Lamp Oil and says <i>hi</i> {sun}"
    assert said_plainly(sentence, names, faces) == plain
    drawn = BeautifulSoup(said_html(sentence, names, faces), "html.parser")
    assert (drawn.text, [tag.name for tag in drawn.find_all()]) == (plain, ["span", "strong"])
    assert faces.words_in("Ember {fire}: {fire}{fire} & <script>") == (
        "Ember fire: fire fire & <script>"
    )
