import pytest
from django.urls import reverse
from msgspec.structs import replace

from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.designs.models import Version
from designlab.designs.referee.sheet_editing import checked_sheet, replace_sheet
from designlab.designs.versions.drafts import edit_draft
from designlab.designs.versions.history import newest_draft
from designlab.library.bin import restore
from games.sheet.starters import STARTERS
from tests.factories import make_draft, make_version
from tests.web.page_forms import form_in, open_form

FISH = CardList(
    "fish",
    "Fish",
    ("Text", "Victory points"),
    (Card("cod", "Cod", 9, {"Text": "Swims away!", "Victory points": "2"}),),
)
MINE = "players 2\n# Half an idea\nask for a\n"


def starter_form(client, game, key, version=None):
    address = reverse("start_sheet", args=[game.slug, key])
    return open_form(client, f"{address}?version={version.ref}" if version else address)


def test_a_game_with_no_version_gets_a_draft_with_the_starters_cards_and_parameters(game, as_owner):
    form = starter_form(as_owner, game, "deck")
    assert not game.versions.exists()
    answer = form.send()
    draft = game.versions.get()
    assert answer.url == reverse("sheet", args=[game.slug, draft.ref])
    assert [(each.name, each.copies) for each in draft.content.card_lists] == [("Cards", 30)]
    assert draft.content.parameters == (Parameter("hand_size", "3"),)
    assert not checked_sheet(draft.content).mistakes


def test_the_guessed_list_and_column_are_used_and_left_as_they_were(game, as_owner):
    own = Content(card_lists=(FISH,), parameters=(Parameter("hand_size", "2"),))
    version = make_version(game, "1.0", content=own)
    starter_form(as_owner, game, "deck", version).send()
    content = newest_draft(game).content
    assert replace(content, sheet="") == own == Version.objects.get(label="1.0").content
    assert "pile deck from Fish" in content.sheet
    assert "add card's [Victory points] to score" in content.sheet


def test_a_column_with_a_word_among_its_numbers_is_passed_over_with_the_reason(game, as_owner):
    trees = CardList("trees", "Trees", ("VP",), (Card("ash", "<b>Ash", 9, {"VP": "X"}),))
    draft = make_draft(game, content=Content(card_lists=(trees,)))
    form = starter_form(as_owner, game, "deck", draft)
    assert "VP cannot be used, since it is not a number on “<b>Ash”." in form.tag.text


def test_a_column_of_prose_is_refused_as_effects_and_a_new_column_is_added(game, as_owner):
    draft = make_draft(game, content=Content(card_lists=(FISH,)))
    form = starter_form(as_owner, game, "courtiers", draft)
    assert form.values["Cards"] == [""]
    effect = next(name for name in form.values if name.endswith("Effect"))
    refused = form.send(Cards="Fish", **{effect: "Text"})
    assert "Text of “Cod” in Fish, line 1" in refused.text
    assert newest_draft(game).content.sheet == ""

    again = form_in(as_owner, refused)
    assert (again.values["Cards"], again.values[effect]) == (["Fish"], ["Text"])
    again.send(**{effect: ""})
    (fish,) = newest_draft(game).content.card_lists
    assert fish.cards[0].cells == FISH.cards[0].cells | {"Effect": ""}


def test_a_list_that_was_removed_meanwhile_is_asked_for_again(game, as_owner):
    draft = make_draft(game, content=Content(card_lists=(FISH,)))
    form = starter_form(as_owner, game, "deck", draft)
    edit_draft(draft, lambda content: Content())
    assert "has just been renamed or removed" in form.send().text
    assert newest_draft(game).content == Content()


def test_work_that_is_replaced_waits_in_the_bin_even_if_it_was_saved_meanwhile(game, as_owner):
    draft = make_draft(game, content=Content(rules="Mine"))
    form = starter_form(as_owner, game, "pig", draft)
    replace_sheet(draft, MINE)
    assert "goes to the bin" in str(starter_form(as_owner, game, "pig", draft).tag)
    page = as_owner.get(form.send().url)
    assert "is in the bin, as “Draft with the old sheet”" in page.text
    assert game.versions.get().content.sheet == STARTERS["pig"].text

    kept = Version.with_binned.exclude(binned_at=None).get()
    restore(kept)
    assert (kept.content.sheet, newest_draft(game)) == (MINE, draft)


@pytest.mark.parametrize("is_published", [True, False])
def test_a_sheet_that_is_published_or_an_untouched_starter_is_not_copied(
    game, as_owner, is_published
):
    if is_published:
        make_version(game, "1.0", content=Content(sheet=MINE))
    else:
        starter_form(as_owner, game, "no-thanks").send()
    starter_form(as_owner, game, "pig").send()
    assert newest_draft(game).content.sheet == STARTERS["pig"].text
    assert not Version.with_binned.exclude(binned_at=None).exists()


def test_every_starter_is_offered_and_no_other(game, version, as_owner):
    page = as_owner.get(reverse("sheet_starters", args=[game.slug, version.ref])).text
    for key in STARTERS:
        assert f'{reverse("start_sheet", args=[game.slug, key])}?version=1.0"' in page
    assert as_owner.get(reverse("start_sheet", args=[game.slug, "chess"])).status_code == 404
