import pytest
from django.urls import reverse
from msgspec.structs import replace

from designlab import limits
from designlab.designs.content import Content
from designlab.designs.models import Game
from designlab.designs.referee.sheet_editing import save_sheet
from designlab.designs.versions.publishing import publish
from designlab.errors import Refusal
from designlab.library.erasure.mentions import versions_naming
from designlab.playtests.testers.names import Names
from designlab.printing.decks import printed_lists
from designlab.printing.looks import Look
from tests.designs.referee.sheets import example_content
from tests.factories import make_draft, make_version
from tests.web.page_forms import open_form

SHEET = "players 2\ncounter pot\n\ntake turns\n  add 1 to pot\n  finish, player wins if pot > 9\n"


@pytest.fixture
def draft(game):
    return make_draft(game, content=Content(sheet=SHEET))


def test_two_editors_keep_each_others_lines(draft):
    save_sheet(draft, SHEET.replace("players 2", "players 3"), SHEET)
    saved = save_sheet(draft, SHEET.replace("add 1", "add 2").replace("\n", "\r\n"), SHEET)
    both = SHEET.replace("players 2", "players 3").replace("add 1", "add 2")
    assert (saved.text, saved.clashes, draft.content.sheet) == (both, (), both)


def test_a_clash_saves_nothing_until_it_is_settled(draft):
    theirs, mine = (SHEET.replace("add 1", f"add {n}") for n in (2, 3))
    save_sheet(draft, theirs, SHEET)
    assert save_sheet(draft, mine, SHEET).clashes == (("  add 3 to pot", "  add 2 to pot"),)
    assert draft.content.sheet == theirs
    assert save_sheet(draft, mine, SHEET, "mine").text == mine


def test_a_blank_sheet_is_the_plain_one(draft):
    assert save_sheet(draft, " \n\n", SHEET).text == draft.content.sheet == ""


def test_too_long_a_sheet_and_a_published_one_are_refused(draft):
    with pytest.raises(Refusal, match="at most"):
        save_sheet(draft, "#" * (limits.SHEET_CHARACTERS + 1), SHEET)
    with pytest.raises(Refusal, match="published"):
        save_sheet(publish(draft, "1.0"), "players 3", SHEET)


def test_an_old_sheet_is_found_and_put_back(game, as_owner):
    make_version(game, "1.0", content=Content(sheet=SHEET.replace("add 1", "add windfall")))
    draft = make_draft(game, content=Content(rules="Play.", section_keys=("k",), sheet=SHEET))
    found = as_owner.get(reverse("search"), {"q": "Windfall"}).text
    assert reverse("sheet", args=[game.slug, "1.0"]) + "#line-5" in found
    history = reverse("item_history", args=[game.slug, "sheet", "sheet"])
    assert "<del>windfall</del><ins>1</ins>" in as_owner.get(history).text
    open_form(as_owner, history, "Put this back").send()
    draft.refresh_from_db()
    assert (draft.content.sheet, draft.content.rules) == (draft.parent.content.sheet, "Play.")


def test_erasure_lists_a_version_whose_sheet_names_the_tester(game, draft):
    save_sheet(draft, f"# Quilla Marsh thought of this.\n{SHEET}", SHEET)
    assert versions_naming(Names(["Quilla Marsh"], []), Game.objects.all()) == [draft]


def with_text(content):
    [cards] = content.card_lists
    rows = tuple(replace(c, cells=c.cells | {"Text": f"About {c.name}."}) for c in cards.cards)
    worded = replace(cards, columns=(*cards.columns, "Text"), cards=rows)
    return replace(content, card_lists=(worded,))


def test_an_effect_is_shown_only_on_cards_with_no_text(game, as_owner):
    def courier(version, **looks):
        [printed] = printed_lists(version, looks)
        return next(card.face.text for card in printed.deck.cards if card.face.title == "Courier")

    def gallery(version):
        address = reverse("version_cards", args=[game.slug, version.ref])
        return as_owner.get(address, {"view": "gallery"}).text

    bare = make_version(game, "1", content=example_content("deck-builder"))
    worded = make_version(game, "2", content=with_text(bare.content))
    effect = "draw 2 from deck to hand"
    assert (courier(bare), courier(worded)) == (effect, "About Courier.")
    assert (effect in gallery(bare), effect in gallery(worded)) == (True, False)
    assert effect in courier(worded, cards=Look(roles={"Effect": "text"}))
