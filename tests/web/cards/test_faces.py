"""One face in the gallery, the rules and the table, and what a seat is told of hidden cards."""

from io import BytesIO
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image

from designlab.designs.attachments import add_picture
from designlab.designs.content import Art
from designlab.designs.referee.engine_input import plugin_of
from designlab.printing.decks import printed_lists
from designlab.printing.guessing import NAMED_COLOURS
from designlab.printing.orders import Order, plan, produce
from designlab.printing.typeset.cards import PrintedFace
from designlab.printing.typeset.images import Camera
from designlab.printing.typeset.sizes import CARD_SIZES
from designlab.tables import log, seating, starting
from designlab.web.cards.faces import face_html, text_html
from games.engine import WATCHER
from tests.factories import make_version
from tests.pictures import picture_bytes
from tests.printed import content_of, deck_of, page_texts

CARDS = """Name|Qty|Cost|Points|Type|Text|Notes
Imp|1|{fire}{fire}|1|Beast|**Pay** {mana}. {glorp} <script>|Private {aside}
Oak|1|2|2|Tree|Gain [wood].|Private
Elf|1|3|3|Folk|Rest.|Private
Orc|1|4|4|Brute|Rest.|Private"""
RULES = "# The {fire} phase\n\nPlay Imp for :mana:, not `{fire}` or [coin](https://a.test) {nope}."
SHEET = """players 2
pile deck from Cards
each player has
  hand
  counter score
shuffle deck
deal 1 from deck to hand
take turns
  ask for a card from hand
  add card's Points to score
  finish "Done", highest score wins
"""
MANA = (200, 10, 200)


@pytest.fixture
def drawn(game, owner):
    colours = {"mana": MANA, "imp": "red", "oak": "green", "elf": "blue", "orc": "black"}
    art = tuple(
        Art(f"{name}.png", add_picture(game, picture_bytes((900, 600), c), "a.png", owner).key)
        for name, c in colours.items()
    )
    content = replace(content_of(CARDS, RULES), art=art, sheet=SHEET)
    return make_version(game, "1.0", content=content)


def soup_of(client, address):
    return BeautifulSoup(client.get(address).text, "html.parser")


def test_the_gallery_and_a_pop_up_show_the_same_printed_face(as_owner, game, drawn):
    gallery = soup_of(as_owner, f"/games/{game.slug}/cards/?view=gallery")
    rules = soup_of(as_owner, f"/games/{game.slug}/rules/")
    face = gallery.select_one(".card-face")
    assert face == rules.select_one(".named-card .card-face")
    assert [icon["src"] for icon in face.select(".face-coin img")] == ["/symbols/fire.svg"] * 2
    assert face.select_one("img[alt=mana]")["src"].endswith(drawn.content.art[0].key)
    assert (face.select_one(".face-number b").text, face.strong.text) == ("1", "Pay")
    assert "{glorp} <script>" in face.text
    assert "Private" not in gallery.text + rules.text
    assert [code.text for code in gallery.select("#unknown-codes code")] == ["{glorp}"]
    section = rules.select_one(".rulebook section")
    assert [icon["alt"] for icon in section.select("img.symbol")] == ["fire", "mana"]
    assert (section.code.text, section.select_one("p a").text) == ("{fire}", "coin")
    assert Client().get("/symbols/fire.svg")["Content-Type"] == "image/svg+xml"
    download = reverse("download_cards", args=[game.slug, "1.0"]) + "?list=klist"
    assert '"{fire}{fire}","1","Beast","**Pay** {mana}.' in as_owner.get(download).text


def test_a_seat_gets_the_look_of_its_own_card_and_of_no_hidden_one(game, drawn):
    table = starting.open_table(game, drawn, plugin_of(drawn.content), mode="digital", seats=2)
    links = [seating.join(table, name) for name in ("Ana", "Ben")]
    starting.begin(table)
    faces = {card.name: card.face for card in printed_lists(drawn, {})[0].deck.cards}
    with log.reading(table) as played:
        held = [played.view(WATCHER).cards(f"hand.{seat}")[0] for seat in range(2)]
    keys = {card.name: card.key for card in drawn.content.card_lists[0].cards}

    def given_away(html):
        marks = {name: (face.art, face.colour, keys[name]) for name, face in faces.items()}
        return {name: sum(mark in html for mark in its) for name, its in marks.items()}

    for link, card in zip(links, held, strict=True):
        client, address = Client(), link.get_absolute_url()
        page = soup_of(client, address)
        assert given_away(str(page)) == dict.fromkeys(faces, 0) | {card.name: 3}
        art = client.get(urljoin(address, page.select_one(".dock .art")["src"]))
        assert Image.open(BytesIO(art.content)).width == 400
    assert not any(given_away(Client().get(f"/screen/{table.stream_token}/").text).values())
    enlarged = soup_of(client, f"{address}rules/?card={card.key}")
    assert enlarged.select_one(".card-face .face-title").text == card.name
    assert "Private" not in str(page) + client.get(f"{address}rules/").text


@pytest.mark.slow
def test_the_rulebook_draws_icons_and_lists_unknown_codes(drawn):
    pdf = BytesIO()
    done = produce(plan(drawn, Order("rules")), drawn, pdf)
    assert "The phase Play Imp for , not {fire} or coin {nope}." in page_texts(pdf.getvalue())[0]
    assert done.notices == ["In the rules, these name no icon and are printed as typed: {nope}."]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["images", "screentop", "tabletop-simulator"])
def test_exported_images_have_the_uploaded_icon(drawn, kind):
    file = BytesIO()
    produce(plan(drawn, Order(kind)), drawn, file)
    with ZipFile(file) as archive:
        name = next(n for n in archive.namelist() if "Imp" in n or n.endswith("-1.jpg"))
        colours = Image.open(archive.open(name)).getcolors(1 << 24)
    near = (n for n, c in colours if max(abs(a - b) for a, b in zip(c, MANA, strict=True)) < 12)
    assert sum(near) > 300


def test_only_see_through_art_is_shown_whole_as_in_print(game, owner):
    clear = BytesIO()
    Image.new("RGBA", (40, 20)).save(clear, "PNG")
    for data, is_whole in ((picture_bytes(), False), (clear.getvalue(), True)):
        face = PrintedFace("Imp", art=add_picture(game, data, "imp.png", owner).key)
        assert ("face-art whole" in face_html(face, str)) == is_whole


def test_a_line_does_not_break_between_an_icon_and_its_stop():
    html = text_html("{tap}: pay {tap} <img >.", (("{tap}", "tap"),), str)
    [unbroken] = BeautifulSoup(html, "html.parser").select(".unbroken")
    assert (unbroken.img["alt"], unbroken.text) == ("tap", ":")


@pytest.mark.parametrize(("colour", "ink"), [("orange", "#000"), ("blue", "#fff")])
def test_a_title_has_the_same_ink_in_print_and_on_screen(colour, ink):
    face = PrintedFace("MMMM", colour=NAMED_COLOURS[colour], size="micro")
    assert f"--on:{ink}" in face_html(face, str)
    [png] = Camera({}).trimmed(deck_of(face).cards, CARD_SIZES["micro"], 400)
    band = Image.open(BytesIO(png)).convert("L").crop((20, 10, 380, 100))
    darkest, lightest = band.getextrema()
    assert (darkest < 5, lightest > 250) == (ink == "#000", ink == "#fff")
