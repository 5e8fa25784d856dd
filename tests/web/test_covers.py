from io import BytesIO
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image

from designlab.designs.attachments import add_picture, file_path
from designlab.designs.box_facts import box_facts
from designlab.designs.content import Art
from designlab.designs.games import create_game
from designlab.designs.models import Game
from designlab.designs.team import set_visibility
from designlab.library import samples
from designlab.library.copying import own_copy
from designlab.library.format import read_folder, read_game, write_game
from designlab.pitch.cover_cards import pick_from_older_content
from designlab.pitch.cover_drawing import Cover, CoverCard, draw_cover
from designlab.pitch.covers import covers_of, remove_cover, set_cover, uploaded_cover
from designlab.pitch.models import CoverHand
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.log.photos import add_photos
from designlab.playtests.log.recording import create_playtest
from designlab.printing.looks import Look
from designlab.printing.setup import remember_look
from tests.factories import make_draft, make_version
from tests.pictures import picture_bytes
from tests.printed import content_of
from tests.web.page_forms import open_form

DECK = """Name | Qty | Type
Moth | 1 | Bug
Gnat | 1 | Bug
Cut | 0 | Gone
Wick | 1 | Light
Bat | 1 | Beast"""


def cover_of(game, **options):
    return covers_of([game], **options)[game.pk]


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({}, []),
        ({"min_players": 1, "max_players": 1, "min_age": 8}, ["1 player", "Age 8+"]),
        ({"min_players": 3, "min_minutes": 20}, ["3+ players", "20 min"]),
        (
            {"max_players": 4, "min_minutes": 20, "max_minutes": 30},
            ["up to 4 players", "20–30 min"],
        ),
    ],
)
def test_box_facts_say_only_what_was_filled_in(facts, words):
    assert [fact.words for fact in box_facts(Game(**facts))] == words


def test_titles_alone_give_covers_that_differ_in_more_than_their_letters():
    grounds = {draw_cover(Cover(f"Game {n}"), str).partition("<circle")[0] for n in range(200)}
    assert len(grounds) == 200


@pytest.mark.parametrize("text", ["", "<script>&\"'", "\x00\x1b\ufffe", "🎲", "月" * 200, "the"])
def test_any_words_give_a_well_formed_cover(text):
    for cards in ((), (CoverCard(text, "#123456", ""),)):
        drawing = ElementTree.fromstring(draw_cover(Cover(text, cards=cards), str))
        assert not [part for part in drawing.iter() if part.tag.endswith("script")]


def test_a_cover_takes_art_first_then_one_of_each_colour_as_the_team_chose_them(game):
    make_version(game, "1", content=replace(content_of(DECK), art=(Art("bat.png", "b.png"),)))
    cards = cover_of(game).cards
    assert [(card.name, card.art) for card in cards] == [
        ("Bat", "b.png"),
        ("Moth", ""),
        ("Wick", ""),
    ]
    remember_look(game, "klist", Look(colour_by="Type", colours={"": "#000000", "bug": "#00ff00"}))
    assert cover_of(game).cards[1].colour == "#00ff00"


def test_versions_stored_before_covers_get_their_cards_on_upgrading(game, version):
    CoverHand.objects.all().delete()
    pick_from_older_content()
    assert [card.name for card in cover_of(game).cards] == ["Lantern", "Moth"]


def test_only_those_who_may_see_drafts_see_a_draft_on_the_cover(game, owner, as_owner, client):
    art = add_picture(game, picture_bytes(), "wick.png", owner)
    make_version(game, "1", rules="No cards yet.")
    make_draft(game, content=replace(content_of(DECK), art=(Art(art.name, art.key),)))
    set_visibility(game, "public")
    page, picture = game.get_absolute_url(), reverse("cover_picture", args=[game.slug, art.key])
    assert ">Wick<" in as_owner.get(page).text
    assert as_owner.get(picture).status_code == 200
    assert ">Wick<" not in client.get(page).text
    assert client.get(picture).status_code == 404


def test_home_needs_no_more_queries_and_no_content_for_more_games(game, owner, as_owner):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            page = as_owner.get("/").text
        return page, [query["sql"] for query in captured]

    _, few = queries()
    for number in range(3):
        make_version(create_game(owner, f"More {number}"), "1", content=content_of(DECK))
    set_cover(game, picture_bytes(), "box.png", owner)
    page, many = queries()
    assert (page.count('class="cover"'), page.count(">Wick<")) == (4, 3)
    assert len(many) == len(few)
    assert not [sql for sql in many if "versioncontent" in sql]


def test_samples_fold_away_once_i_have_a_game(owner, as_owner):
    def is_folded():
        page = BeautifulSoup(as_owner.get("/").text, "html5lib")
        return bool(page.find("a", string="A sample").find_parent("details"))

    make_version(create_game(None, "A sample", is_sample=True), "1")
    assert not is_folded()
    create_game(owner, "Mine")
    assert is_folded()


def test_an_uploaded_cover_is_small_for_readers_travels_and_can_be_removed(
    game, owner, as_owner, client, django_capture_on_commit_callbacks
):
    def upload(data):
        return as_owner.post(address, {"picture": SimpleUploadedFile("box.jpg", data)})

    address = reverse("game_cover", args=[game.slug])
    upload(picture_bytes(colour="red"))
    upload(picture_bytes((1500, 1000), kind="JPEG"))
    assert "not a picture" in upload(b"words").text
    key = game.attachments.get().key
    picture = reverse("cover_picture", args=[game.slug, key])
    assert client.get(picture).status_code == 404
    set_visibility(game, "public")
    assert picture in client.get(game.get_absolute_url()).text
    assert Image.open(BytesIO(client.get(picture).content)).size == (960, 640)
    copy = read_game(write_game(game), owner)
    with django_capture_on_commit_callbacks(execute=True):
        as_owner.post(address, {"remove": ""})
    assert (cover_of(game).photo, cover_of(copy).photo) == ("", key)
    assert file_path(key).exists()


def test_removing_a_cover_leaves_the_same_picture_in_the_rules(game, owner):
    set_cover(game, picture_bytes(), "box.png", owner)
    key = uploaded_cover(game).key
    make_version(game, "1", rules=f"![The box]({key})")
    remove_cover(game)
    assert not uploaded_cover(game)
    assert game.attachments.get().key == key


def test_facts_are_edited_checked_and_exported(game, owner, as_owner):
    form = open_form(as_owner, reverse("game_details", args=[game.slug]))
    assert "Use 4 or more." in form.send(min_players=4, max_players=2).text
    assert form.send(min_age=0).status_code == 200
    form.send(min_players=2, max_players=4, min_minutes=30, min_age=10)
    game.refresh_from_db()
    copy = read_game(write_game(game), owner)
    assert [fact.words for fact in box_facts(copy)] == ["2–4 players", "30 min", "Age 10+"]


@pytest.mark.slow
def test_every_playable_sample_has_facts_even_on_a_site_that_loaded_it_without(owner, monkeypatch):
    def as_released(folder):
        files = dict(read_folder(folder))
        lines = files["game.toml"].splitlines(keepends=True)
        files["game.toml"] = b"".join(x for x in lines if not x.startswith((b"min_", b"max_")))
        return files

    with monkeypatch.context() as earlier:
        earlier.setattr(samples, "read_folder", as_released)
        assert not any(map(box_facts, samples.load_samples().loaded))
    samples.load_samples()
    playable = Game.objects.filter(
        versions__isnull=False, loaded_sample__folder__startswith="games"
    )
    assert [len(box_facts(game)) for game in playable.distinct()] == [3] * 13
    copy = own_copy(Game.objects.get(slug="red-handed"), owner)
    assert box_facts(copy)[0].words == "3–6 players"


@pytest.mark.slow
@pytest.mark.parametrize("is_of_their_play", [True, False])
def test_erasing_a_tester_offers_the_cover(game, owner, as_owner, is_of_their_play):
    playtest = create_playtest(game, None, ["Ada", "Bo"])
    set_cover(game, picture_bytes(), "table.png", owner)
    if is_of_their_play:
        add_photos(playtest, [("table.png", picture_bytes())], owner)
    cover = uploaded_cover(game)
    ada, bo = (reverse("erase_tester", args=[game.slug, s.tester_id]) for s in playtest.seated)
    open_form(as_owner, ada, "Erase").send()
    if not is_of_their_play:
        assert uploaded_cover(game) == cover
        form = open_form(as_owner, bo, "Erase")
        assert f'name="photo" value="{cover.pk}"' in as_owner.get(bo).text
        form.send(photo=cover.pk)
    assert not game.attachments.exists()


def test_the_overview_says_what_an_answer_was_to(game, as_owner):
    record_response(game, {"learn_time": Given("10")})
    page = BeautifulSoup(as_owner.get(game.get_absolute_url()).text, "html.parser")
    assert page.select_one(".quote").get_text(" ", strip=True) == "10 A tester · Learning time"
