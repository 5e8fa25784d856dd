import json

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from designlab.designs.cards.fields import stamp
from designlab.formats.spreadsheets import read_workbook
from tests.designs.referee.sheets import card_named, example_content
from tests.factories import make_draft
from tests.web.page_forms import open_form

BOX = f"cell-{stamp('Effect')}"


@pytest.fixture
def draft(game):
    return make_draft(game, content=example_content("deck-builder"))


def address(route, draft, *more):
    return reverse(route, args=[draft.game.slug, draft.ref, "cards", *more])


def form_of(client, draft, name="Courier"):
    return open_form(client, address("edit_card", draft, card_named(draft.content, name).key), BOX)


def effect_of(draft, name="Courier"):
    draft.refresh_from_db()
    return card_named(draft.content, name).cells["Effect"]


def marked_in(answer, text):
    found = BeautifulSoup(answer.text, "html5lib").select("li[data-start]")
    lines = text.splitlines()
    return [
        lines[int(li["data-line"]) - 1][int(li["data-start"]) : int(li["data-end"])] for li in found
    ]


def test_only_a_column_that_the_sheet_runs_gets_the_box(draft, as_owner):
    boxes = form_of(as_owner, draft).tag.select("[data-sheet-code]")
    assert [(box.name, box["name"]) for box in boxes] == [("textarea", BOX)]


def test_an_effect_keeps_its_indenting(draft, as_owner):
    form_of(as_owner, draft).send(**{BOX: "  repeat 2 times\r\n    go again\r\n  end turn\r\n"})
    assert effect_of(draft) == "repeat 2 times\n  go again\nend turn"


def test_a_file_keeps_a_cells_indenting():
    [sheet] = read_workbook(b'Name,Effect\r\nFog," if a\r\n   b\r\n c"\r\n').sheets
    assert sheet.rows[1].cells == ("Fog", "if a\n  b\nc")


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("go again", []),
        ("go again\ndraw 2 from dekc to hand", ["dekc"]),
        ("\n  go again\n  draw 2 from dekc to hand", ["dekc"]),
        ("draw {{hand_size}} from dekc to hand", ["{{hand_size}} from dekc to hand"]),
    ],
)
def test_what_is_typed_is_checked_and_not_stored(draft, as_owner, text, marked):
    before, form = draft.content, form_of(as_owner, draft)
    answer = as_owner.post(form.tag.select_one(".card-code")["hx-post"], form.values | {BOX: text})
    assert marked_in(answer, text) == marked
    draft.refresh_from_db()
    assert draft.content == before


@pytest.mark.parametrize("is_new", [False, True])
def test_a_card_with_a_mistake_is_saved_and_stays_open(draft, as_owner, is_new):
    text, name = "draw 2 from dekc to hand", "Scout" if is_new else "Courier"
    new = address("new_card", draft)
    form = open_form(as_owner, new, BOX) if is_new else form_of(as_owner, draft)
    page = as_owner.get(form.send(**{BOX: text, f"cell-{stamp('Name')}": name}).url)
    assert effect_of(draft, name) == text
    assert marked_in(page, text) == ["dekc"]
    assert 'data-fix value="deck"' in page.text


def test_the_grid_marks_a_cell_with_a_mistake(draft, as_owner):
    key = card_named(draft.content, "Courier").key
    edit = {"card": key, "column": "Effect", "was": effect_of(draft), "text": "go again\nfly"}
    cells = json.dumps({"edits": [edit], "stamp": ""})
    [mistake] = as_owner.post(address("save_cells", draft), {"cells": cells}).json()["mistakes"]
    page = as_owner.get(reverse("version_cards", args=[draft.game.slug, draft.ref]))
    [cell] = BeautifulSoup(page.text, "html5lib").select("[data-mistake]")
    assert [cell.parent["id"], "Effect", cell["data-mistake"]] == mistake
    assert cell.parent["class"] == ["faulty"]
    assert (cell.text, mistake[2][:7]) == ("go again\nfly", "Line 2:")
