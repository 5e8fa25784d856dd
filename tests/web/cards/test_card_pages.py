import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from designlab.designs.cards.fields import stamp
from designlab.designs.cards.lists import add_list
from designlab.designs.versions.drafts import draft_from, working_draft
from designlab.designs.versions.publishing import publish
from tests.designs.cards.steps import bring_in, first_list, keys, rows, type_in
from tests.factories import make_version

DECK = "Name,Qty,Text\nFog,3,Hide.\nSun,2,Draw."


@pytest.fixture
def draft(game):
    draft = working_draft(game)
    bring_in(draft, DECK)
    return draft


def address(name, version, *more):
    return reverse(name, args=[version.game.slug, version.ref, *more])


def list_address(name, draft, *more):
    return address(name, draft, first_list(draft).key, *more)


def filled(page, **changes):
    """What a browser would post from the page's form, with these labels retyped."""
    form = page.context["form"]
    return {box.name: changes.get(box.label, box.value() or "") for box in form}


@pytest.mark.parametrize("view", ["table", "gallery", "counts"])
def test_markup_in_cards_stays_text(as_owner, draft, view):
    bring_in(draft, "Name,Qty,<i>Type\nFog,1,<i>x\n<i>Sun,1,y")
    page = as_owner.get(address("version_cards", draft), {"view": view, "by": "<i>Type"}).text
    assert "&lt;i&gt;x" in page
    assert "<i>" not in page


def test_the_table_is_filtered_sorted_and_totalled(as_owner, draft):
    page = as_owner.get(address("version_cards", draft), {"sort": "Quantity"})
    assert [card.name for card, _ in page.context["rows"]] == ["Sun", "Fog"]
    page = as_owner.get(address("version_cards", draft), {"q": "hide"})
    assert "5 copies</span>. Matching: 1 card, 3 copies" in page.text


def test_a_download_holds_the_list(as_owner, draft):
    response = as_owner.get(address("download_cards", draft), {"list": first_list(draft).key})
    assert response.content.decode("utf-8-sig").splitlines()[1] == '"Fog",3,"Hide."'


def test_a_file_that_cannot_be_read_is_explained(as_owner, draft):
    file = SimpleUploadedFile("cards.pdf", b"%PDF-1.7")
    assert "This is a PDF" in as_owner.post(address("import_cards", draft), {"file": file}).text


def test_only_what_was_previewed_is_saved(as_owner, draft):
    pasted = {"pasted": DECK.replace("3", "4")}
    page = as_owner.post(address("import_cards", draft), pasted, follow=True)
    preview = page.request["PATH_INFO"]
    type_in(draft, "Sun", "Quantity", "7")
    page = as_owner.post(preview, {"save": "", "previewed": page.context["plan"].stamp})
    assert "differs from the preview" in page.text
    assert rows(draft)[0] == "Fog,3,Hide."
    as_owner.post(preview, {"save": "", "previewed": page.context["plan"].stamp})
    assert rows(draft) == ["Fog,4,Hide.", "Sun,7,Draw."]
    assert "saved already" in as_owner.post(preview, {"save": ""}, follow=True).text


def test_a_guess_that_breaks_a_limit_can_still_be_corrected(as_owner, draft):
    page = as_owner.post(
        address("import_cards", draft), {"pasted": "Name,Count\nA,10000"}, follow=True
    )
    assert "at most 9,999" in page.text
    assert 'name="0-role:Count"' in page.text


def test_a_list_and_a_card_can_be_typed_in(as_owner, game):
    draft = working_draft(game)
    page = as_owner.post(
        address("new_card_list", draft), {"name": "Tiles", "added": "Text"}, follow=True
    )
    new_card = page.request["PATH_INFO"]
    page = as_owner.post(new_card, filled(page, Name="Moor", Quantity="some", Text="Boggy."))
    assert "whole number" in page.text
    assert "Boggy." in page.text
    as_owner.post(new_card, filled(page, Quantity=""))
    assert rows(draft) == ["Moor,1,Boggy."]


def test_what_was_typed_survives_the_draft_being_published(as_owner, draft):
    url = list_address("edit_card", draft, keys(draft)["Fog"])
    page = as_owner.get(url)
    publish(draft, "1.0")
    page = as_owner.post(url, filled(page, Text="Mine."))
    assert "1.0 is published" in page.text
    assert "Mine.</textarea>" in page.text
    assert rows(draft)[0] == "Fog,3,Hide."


def test_a_list_is_reshaped_and_its_removal_undone(as_owner, draft):
    url = list_address("edit_card_list", draft)
    as_owner.post(url, filled(as_owner.get(url), Name="Sky", Text="Effect") | {"added": "Cost"})
    assert first_list(draft).cards[0].cells == {"Effect": "Hide.", "Cost": ""}
    assert "already has a column" in as_owner.post(url, filled(as_owner.get(url), Cost="Name")).text
    page = as_owner.post(url, filled(as_owner.get(url)) | {"remove": ""}, follow=True)
    assert "No cards yet" in page.text
    as_owner.post(address("undo_cards", draft), {"stamp": page.context["undo"].stamp_after})
    assert first_list(draft).name == "Sky"


def bulk(client, draft, query="", **fields):
    data = {"stamp": stamp(first_list(draft)), **fields}
    return client.post(list_address("change_cards", draft) + query, data, follow=True)


def test_ticked_cards_are_set_moved_and_removed(as_owner, draft):
    bulk(as_owner, draft, "?q=draw", every_page="on", column="Quantity", text="0")
    assert rows(draft) == ["Fog,3,Hide.", "Sun,0,Draw."]
    cut = add_list(draft, "Cut", [])
    bulk(as_owner, draft, card=keys(draft)["Sun"], move="", to=cut.key)
    bulk(as_owner, draft, card=keys(draft)["Fog"], remove="")
    assert rows(draft) == []
    assert draft.content.card_lists[1].cards[0].cells == {"Text": "Draw."}


def test_undo_is_refused_once_the_cards_have_changed_again(as_owner, draft):
    undo = bulk(as_owner, draft, card=keys(draft)["Fog"], remove="").context["undo"]
    type_in(draft, "Sun", "Quantity", "7")
    assert (
        as_owner.post(address("undo_cards", draft), {"stamp": undo.stamp_after}).status_code == 409
    )
    assert rows(draft) == ["Sun,7,Draw."]


def test_a_stale_page_cannot_bulk_edit_even_after_saving_a_cell(as_owner, draft):
    seen = stamp(first_list(draft))
    type_in(draft, "Sun", "Text", "Theirs.")
    edit = {"card": keys(draft)["Fog"], "column": "Quantity", "was": "3", "text": "4"}
    cells = json.dumps({"edits": [edit], "stamp": seen})
    seen = as_owner.post(list_address("save_cells", draft), {"cells": cells}).json()["stamp"]
    page = bulk(as_owner, draft, stamp=seen, card=keys(draft)["Sun"], column="Text", text="Mine.")
    assert "changed in another tab" in page.text
    assert 'value="Mine."' in page.text
    assert rows(draft) == ["Fog,4,Hide.", "Sun,2,Theirs."]


def test_odds_use_each_versions_cards_and_parameters(as_owner, game):
    make_version(game, "1", cards={"Ace": 1, "Two": 3}, parameters={"hand": "1", "sides": "4"})
    make_version(game, "2", cards={"Ace": 2, "Two": 2}, parameters={"hand": "2", "sides": "6"})
    asked = {"q": "ace", "hand": "hand", "dice": "d4 + sides", "target": "8"}
    page = as_owner.get(reverse("odds", args=[game.slug]), asked)
    assert [figure[1] for figure in page.context["hands"]["figures"]] == ["25.0%", "83.3%"]
    assert [figure[1] for figure in page.context["rolls"]["figures"]] == ["25.0%", "75.0%"]


def test_odds_explain_what_cannot_be_worked_out(as_owner, version):
    draft_from(version)
    page = as_owner.get(
        reverse("odds", args=[version.game.slug]), {"hand": "9", "dice": "two"}
    ).text
    assert "9 cannot be dealt from 5" in page
    assert "cannot be rolled" in page


def test_dice_odds_need_no_version(as_owner, game):
    assert "58.3%" in as_owner.get(reverse("odds", args=[game.slug])).text
