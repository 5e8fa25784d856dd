import json

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from designlab import limits
from designlab.designs.content import Card, CardList, Content
from designlab.designs.models import Role
from designlab.designs.versions.history import newest_draft
from designlab.designs.versions.publishing import publish
from games.sheet.starters import RECIPES
from tests.factories import client_of, make_draft, make_user
from tests.web.page_forms import form_in, open_form

RACE = """\
players 2
each player has
  counter score

take turns
  add 1 to score  # slowly
  finish, player wins if score >= 10
"""


@pytest.fixture
def draft(game):
    return make_draft(game, content=Content(sheet=RACE))


def tab(game):
    return reverse("referee", args=[game.slug])


def page_of(client, game):
    return BeautifulSoup(client.get(tab(game)).text, "html5lib")


def stored(game):
    return newest_draft(game).content.sheet


def autosave(client, draft, text, base=RACE, **more):
    fields = {"version": draft.uuid, "text": text.replace("\n", "\r\n"), "base": base, **more}
    address = reverse("save_sheet", args=[draft.game.slug])
    return client.post(address, fields, headers={"HX-Request": "true"})


def test_a_new_game_points_to_the_tab_whose_first_save_makes_a_draft(as_owner, game):
    assert f'href="{tab(game)}">Set up the referee' in as_owner.get(game.get_absolute_url()).text
    form = open_form(as_owner, tab(game), having="sheet-editor")
    assert not game.versions.exists()
    assert form.send(text=RACE.replace("\n", "\r\n")).status_code == 302
    assert stored(game) == RACE


def test_half_finished_work_is_saved_and_its_mistakes_are_placed(as_owner, draft):
    text = RACE + "add 1 to scor\nset ? to ?\n\n\n"
    answer = autosave(as_owner, draft, text).json()
    assert stored(draft.game) == text.rstrip() + "\n"
    assert answer["text"] == text
    places = [(mark["line"], mark["start"], mark["fix"]) for mark in answer["marks"]]
    assert places == [(8, 9, "score"), (9, 4, None)]
    page = page_of(as_owner, draft.game)
    assert json.loads(page.select_one("#sheet-marks").string) == answer["marks"]
    assert [link["href"] for link in page.select("#mistakes a")] == ["#line-8", "#line-9"]


def test_a_mistake_in_a_cell_links_to_its_card(as_owner, game):
    card = Card("moth", "<b>Moth</b>", 1, {"Effect": "add 1 to nowhere"})
    sheet = "players 2\nrow sky from Cards\ndo first(sky)'s Effect\n"
    cards = CardList("cards", "Cards", ("Effect",), (card,))
    draft = make_draft(game, content=Content(sheet=sheet, card_lists=(cards,)))
    link = page_of(as_owner, game).select_one("#mistakes a")
    assert link.text == "Effect of “<b>Moth</b>” in Cards"
    assert link["href"] == reverse("edit_card", args=[game.slug, draft.ref, "cards", "moth"])


def test_two_tabs_edits_are_merged_and_a_clash_waits_for_a_choice(as_owner, draft):
    forms = [open_form(as_owner, tab(draft.game), having="sheet-editor") for _ in range(3)]
    forms[0].send(text=RACE.replace("10", "20"))
    forms[1].send(text=RACE.replace("players 2", "players 3"))
    both = RACE.replace("10", "20").replace("players 2", "players 3")
    assert stored(draft.game) == both
    clash = forms[2].send(text=RACE.replace("10", "30"))
    assert stored(draft.game) == both
    form_in(as_owner, clash, having="Keep yours").send(keep="mine")
    assert stored(draft.game) == both.replace("20", "30")


def test_editing_goes_on_in_a_new_draft_once_this_one_is_published(as_owner, draft):
    publish(draft, "1.0")
    answer = autosave(as_owner, draft, RACE + "# More\n").json()
    draft.refresh_from_db()
    assert (draft.content.sheet, stored(draft.game)) == (RACE, RACE + "# More\n")
    assert answer["version"] == str(newest_draft(draft.game).uuid) in answer["heading"]
    assert "1.0 is published now" in answer["notice"]


def test_a_published_sheet_is_read_only_with_one_tap_to_a_draft(as_owner, draft):
    publish(draft, "1.0")
    assert page_of(as_owner, draft.game).select_one("[name=text]").has_attr("readonly")
    open_form(as_owner, tab(draft.game), having="Edit in a draft").send()
    assert not page_of(as_owner, draft.game).select_one("[name=text]").has_attr("readonly")


def test_a_viewer_reads_a_draft_and_is_offered_no_way_to_change_it(draft):
    page = page_of(client_of(make_user("viewer", draft.game, Role.VIEWER)), draft.game)
    assert page.select_one("[name=text][readonly]").text == RACE
    assert not page.select("#sheet-tools, [name=base]")


def test_a_coded_referee_is_named_instead_of_an_empty_editor(as_owner, game):
    make_draft(game, content=Content(referee="red-handed"))
    page = page_of(as_owner, game)
    assert "Red Handed" in page.select_one("main .notice").text
    assert not page.select("#sheet-editor")


def test_a_sheet_that_is_too_long_is_refused_and_stays_in_its_box(as_owner, game):
    text = "#" * (limits.SHEET_CHARACTERS + 1)
    answer = open_form(as_owner, tab(game), having="sheet-editor").send(text=text)
    assert "at most" in answer.text
    assert form_in(as_owner, answer, having="sheet-editor").values["text"] == [text]
    assert not game.versions.exists()


def test_a_rename_changes_the_uses_too(as_owner, draft):
    answer = autosave(as_owner, draft, RACE, do="rename", line=3, column=10, name="points").json()
    assert answer["text"] == stored(draft.game) == RACE.replace("score", "points")


def test_a_parameter_is_added_and_mends_its_line(as_owner, draft):
    text = RACE.replace("10", "target")
    answer = autosave(as_owner, draft, text, do="parameter", name="target", value="10").json()
    assert (answer["marks"], answer["names"]["parameter"]) == ([], ["target"])


def test_a_recipe_that_is_sent_twice_goes_in_once(as_owner, draft):
    errand = {"do": "recipe", "recipe": next(iter(RECIPES)), "before": 5, "depth": 0}
    first = autosave(as_owner, draft, RACE, **errand).json()["text"]
    assert autosave(as_owner, draft, RACE, **errand).json()["text"] == first != RACE


@pytest.mark.parametrize(
    "errand",
    [
        {"do": "rename", "line": 3, "column": 10, "name": "players"},
        {"do": "rename", "line": 99, "column": 0, "name": "points"},
        {"do": "rename", "line": "x"},
        {"do": "parameter", "name": "?!", "value": "1"},
        {"do": "recipe", "recipe": "soup", "depth": 0},
        {"do": "juggle"},
    ],
)
def test_a_refused_errand_says_why_and_the_typing_is_still_saved(as_owner, draft, errand):
    answer = autosave(as_owner, draft, RACE + "# More\n", **errand).json()
    assert answer["refusal"].endswith(".")
    assert answer["text"] == stored(draft.game) == RACE + "# More\n"
