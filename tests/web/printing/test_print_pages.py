import errno
import json
from io import BytesIO
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from msgspec.structs import replace

from designlab.designs.cards.art import art_by_card, give_art, stem
from designlab.designs.cards.editing import CellEdit, add_card, edit_cells
from designlab.designs.cards.fields import NAME, field
from designlab.designs.diff import diff_content, summarise
from designlab.designs.team import set_visibility
from designlab.designs.versions.drafts import draft_from
from designlab.designs.versions.publishing import publish
from designlab.printing.decks import printed_lists
from designlab.printing.jobs import make_print_file
from designlab.printing.models import PrintJob
from designlab.printing.setup import setup_of
from tests.factories import make_draft, make_version
from tests.pictures import picture_bytes
from tests.printed import content_of, page_texts
from tests.web.page_forms import form_in, open_form

TABLE = "Name|Qty|Type|Art\nGold Mine|2|Site|\nMoth|1|Insect|art/wings.jpg\nBat|1|Beast|"
PAPER = {"size": "a4", "backs": "none"}


@pytest.fixture
def draft(game):
    return make_draft(game, content=content_of(TABLE))


def address(name, version, *more):
    return reverse(name, args=[version.game.slug, version.ref, *more])


def ordered(client, version, **choices):
    page = client.post(address("print", version), PAPER | choices)
    make_print_file.call(PrintJob.objects.latest("pk").pk)
    assert "Ready." in client.get(page.url).text
    return client.get(page.url + "file/")


def upload(client, version, **colours):
    files = [SimpleUploadedFile(f"{n}.png", picture_bytes(colour=c)) for n, c in colours.items()]
    return client.post(address("card_art", version), {"pictures": files}, follow=True)


def art_names(version):
    version.refresh_from_db()
    shown = art_by_card(version.content)
    return {
        c.name: shown[c.key].name for c in version.content.card_lists[0].cards if c.key in shown
    }


def test_an_editors_paper_is_remembered_and_a_readers_is_not(as_owner, client, game, version):
    file = ordered(as_owner, version, size="letter")
    assert "Lantern Moths 1.0 cards.pdf" in file["Content-Disposition"]
    set_visibility(game, "public")
    assert "Moth" in page_texts(ordered(client, version).getvalue())[0]
    assert setup_of(game).paper.size == "letter"


def test_a_reader_gets_no_kit_from_a_draft_nor_its_file(as_owner, client, game, version):
    draft = make_draft(game, cards={"Secret": 1})
    set_visibility(game, "public")
    refused = client.post(address("print", version), PAPER | {"since": draft.pk})
    assert "since" in refused.context["form"].errors
    for shown, since in ((version, draft), (draft, version)):
        page = as_owner.post(address("print", shown), PAPER | {"since": since.pk}).url
        assert [client.get(page + end).status_code for end in ("", "file/")] == [404, 404]


def test_the_page_counts_a_kit_before_it_is_made(as_owner, game, version):
    second = make_version(game, "2.0", cards={"Lantern": 1, "Moth": 12})
    text = as_owner.get(address("print", second), {"box": "1.0"}).text
    assert "10 cards on 2 sheets." in text
    assert "Pull 2 cards" in text


def test_too_many_copies_are_refused_with_the_choices_kept(as_owner, game):
    version = make_version(game, "1", cards={"Moth": 9999})
    page = as_owner.post(address("print", version), PAPER | {"size": "letter"})
    assert "over the limit of 5,000" in page.text
    assert (page.context["form"]["size"].value(), PrintJob.objects.count()) == ("letter", 0)


def test_the_rulebook_shows_parameters_values(as_owner, game):
    version = make_version(game, "1", rules="# Deal\n\n{{n}} each.", parameters={"n": "*5*"})
    [page] = page_texts(ordered(as_owner, version, kind="rules").getvalue())
    assert "Deal *5* each." in page


def test_a_saved_objects_images_load_without_signing_in(as_owner, client, game, version):
    archive = ZipFile(BytesIO(ordered(as_owner, version, kind="tabletop-simulator").getvalue()))
    [deck] = json.loads(archive.read("Lantern Moths 1.0.json"))["ObjectStates"]
    path = urlsplit(deck["CustomDeck"]["1"]["FaceURL"]).path
    assert client.get(path).content == archive.read("deck-1-1.jpg")
    game.move_to_bin()
    assert client.get(path).status_code == 404


def test_a_published_versions_look_can_be_tried_saved_and_forgotten(as_owner, game, draft):
    version = publish(draft, "1")
    page, preview = (address(name, version, "klist") for name in ("print_look", "print_preview"))
    form = as_owner.get(page).context["form"]
    given = {each.name: each.value() or "" for each in form} | {"layout": "story"}
    given[form.colour_fields()[0][0].name] = "#123456"
    assert as_owner.post(preview, given).text != as_owner.get(preview).text
    assert setup_of(game).looks == {}
    as_owner.post(page, given)
    face = printed_lists(version, setup_of(game).looks)[0].deck.cards[0].face
    assert (face.layout, face.colour, face.kind) == ("story", "#123456", "Site")
    as_owner.post(page, {"forget": ""})
    assert setup_of(game).looks == {}


def test_two_editors_of_a_look_keep_both_changes_and_see_a_clash(as_owner, game, draft):
    page = address("print_look", draft, "klist")
    first, second, third = (open_form(as_owner, page, "Save the look") for _ in range(3))
    kind, *_ = (name for name in first.values if name.startswith("column-"))
    site, insect, *_ = (name for name in first.values if name.startswith("colour-"))
    first.send(layout="story", **{kind: "hidden", site: "#111111"})
    second.send(size="tarot", **{insect: "#222222"})
    look = setup_of(game).looks["klist"]
    assert (look.layout, look.size, look.roles["Type"]) == ("story", "tarot", "hidden")
    assert (look.colours["site"], look.colours["insect"]) == ("#111111", "#222222")
    clash = third.send(layout="picture")
    assert clash.context["form"].clashes == (("Layout", "Full picture", "Storybook"),)
    form_in(as_owner, clash, "Save the look").send()
    assert setup_of(game).looks["klist"] == replace(look, layout="picture")


def test_colours_for_another_column_are_saved_along_with_that_choice(as_owner, game, draft):
    page = address("print_look", draft, "klist")
    form = open_form(as_owner, page, "Save the look")
    _, art = (name for name in form.values if name.startswith("column-"))
    tried = as_owner.post(page + "preview/", form.values | {"colour_by": art})
    swatch = tried.context["recoloured"].colour_fields()[0][0].name
    form.send(colour_by=art, **{swatch: "#123456"})
    look = setup_of(game).looks["klist"]
    assert (look.colour_by, look.colours["art/wings.jpg"]) == ("Art", "#123456")


def test_art_is_matched_by_cell_or_name_and_the_rest_pointed_out(as_owner, draft):
    page = upload(as_owner, draft, gold_mine="gold", WINGS="grey", stray="red", back="blue")
    assert art_names(draft) == {"Gold Mine": "gold_mine.png", "Moth": "WINGS.png"}
    assert [art.name for art in page.context["unmatched"]] == ["stray.png"]
    bat = page.context["bare"][0].key
    as_owner.post(address("card_art", draft), {"name": "stray.png", "card": bat})
    as_owner.post(address("card_art", draft), {"remove": "WINGS.png"})
    assert art_names(draft) == {"Gold Mine": "gold_mine.png", "Bat": "stray.png"}
    gallery = as_owner.get(address("version_cards", draft), {"view": "gallery"})
    assert draft.content.art[0].key in gallery.text


def test_names_that_differ_by_a_suit_or_a_sign_are_different_pictures():
    assert len({stem(f"{name}.png") for name in ("7♥", "7♠", "+1", "-1", "1", "★", "☆")}) == 7


def test_a_bad_file_is_named_and_the_good_ones_kept(as_owner, draft):
    files = [SimpleUploadedFile("moth.png", b"no"), SimpleUploadedFile("bat.png", picture_bytes())]
    page = as_owner.post(address("card_art", draft), {"pictures": files}, follow=True)
    assert "moth.png is not a picture" in page.text
    assert art_names(draft) == {"Bat": "bat.png"}


def edit(draft, name, column, text):
    draft.refresh_from_db()
    [card] = (card for card in draft.content.card_lists[0].cards if card.name == name)
    edit_cells(draft, "klist", [CellEdit(card.key, column, field(card, column), text)])


def test_a_renamed_card_keeps_its_art_whichever_came_first(as_owner, draft):
    upload(as_owner, draft, bat="black", owl="grey")
    add_card(draft, "klist", {NAME: "Owl"})
    edit(draft, "Bat", NAME, "Vampire")
    edit(draft, "Owl", NAME, "Hooter")
    assert art_names(draft) == {"Vampire": "bat.png", "Hooter": "owl.png"}
    edit(draft, "Vampire", NAME, "Owl")
    edit(draft, "Owl", NAME, "Screecher")
    assert art_names(draft) == {"Screecher": "owl.png", "Hooter": "owl.png"}


@pytest.mark.parametrize(("cell", "shown"), [("", None), ("new.png", None), ("sun", "sun.png")])
@pytest.mark.parametrize("is_from_the_first_release", [False, True])
def test_a_changed_art_cell_drops_the_old_picture(
    as_owner, draft, cell, shown, is_from_the_first_release
):
    upload(as_owner, draft, wings="grey", sun="gold")
    if is_from_the_first_release:
        give_art(draft, "wings.png", draft.content.card_lists[0].cards[1].key)
    edit(draft, "Moth", "Art", cell)
    assert art_names(draft).get("Moth") == shown


def test_a_cell_that_names_another_file_beats_the_cards_name_but_a_description_does_not(
    as_owner, draft
):
    upload(as_owner, draft, bat="black", moth="grey", gold_mine="gold")
    edit(draft, "Bat", "Art", "bat-2.png")
    edit(draft, "Gold Mine", "Art", "A dark shaft")
    edit(draft, "Moth", "Type", "Pest")
    assert art_names(draft) == {"Gold Mine": "gold_mine.png", "Moth": "moth.png"}


def test_new_art_changes_the_draft_and_never_a_published_version(as_owner, draft):
    upload(as_owner, draft, bat="black")
    version = publish(draft, "1")
    frozen = version.content
    assert "its art cannot change" in upload(as_owner, version, bat="red").text
    second = draft_from(version)
    upload(as_owner, second, bat="red")
    for each in (version, second):
        each.refresh_from_db()
    assert version.content == frozen
    assert summarise(diff_content(frozen, second.content)) == "1 picture changed"
    assert [card.stamp for card in printed_lists(second, {})[0].deck.cards] == ["1", "1", "draft"]


def test_the_page_opens_on_a_full_disk(as_owner, version, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("designlab.web.printing.ordering.game_link", fail)
    assert "Make the PDF" in as_owner.get(address("print", version)).text
