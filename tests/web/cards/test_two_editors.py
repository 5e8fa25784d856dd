"""A page stays open while the cards change."""

import pytest

from designlab.designs.cards.editing import remove_cards
from designlab.designs.cards.fields import stamp
from designlab.designs.cards.lists import add_list
from designlab.designs.versions.drafts import working_draft
from tests.designs.cards.steps import all_rows, bring_in, first_list, keys, move, rows, type_in
from tests.web.cards.test_card_pages import DECK, address, list_address
from tests.web.page_forms import form_in, open_form

TEXT, QUANTITY, TEXT_COLUMN = (
    f"cell-{stamp('Text')}",
    f"cell-{stamp('Quantity')}",
    f"column-{stamp('Text')}",
)


@pytest.fixture
def draft(game):
    draft = working_draft(game)
    bring_in(draft, DECK)
    return draft


@pytest.fixture
def fog(as_owner, draft):
    return open_form(as_owner, list_address("edit_card", draft, keys(draft)["Fog"]))


def test_a_card_form_keeps_other_changes_and_shows_a_clash(as_owner, draft, fog):
    type_in(draft, "Fog", "Quantity", "9")
    type_in(draft, "Fog", "Text", "Theirs.")
    assert fog.send(remove="").status_code == 409
    page = fog.send(**{TEXT: "Mine."})
    assert [(c.mine, c.theirs) for c in page.context["form"].clashes] == [("Mine.", "Theirs.")]
    assert rows(draft)[0] == "Fog,9,Theirs."
    form_in(as_owner, page).send()
    assert rows(draft)[0] == "Fog,9,Mine."


def test_a_card_form_follows_its_card_to_another_list(draft, fog):
    move(draft, "Fog", add_list(draft, "Cut", []))
    fog.send(**{QUANTITY: "4"})
    assert all_rows(draft) == {"Cards": ["Sun,2,Draw."], "Cut": ["Fog,4,Hide."]}


def test_a_card_removed_while_it_was_edited_can_be_added_again(as_owner, draft, fog):
    remove_cards(draft, first_list(draft).key, {keys(draft)["Fog"]}, stamp(first_list(draft)))
    assert fog.send(remove="").status_code == 302
    page = fog.send(**{QUANTITY: "4"})
    assert "was removed while you edited" in page.text
    form_in(as_owner, page).send(again="")
    assert rows(draft) == ["Sun,2,Draw.", "Fog,4,Hide."]


def test_two_list_forms_keep_both_changes_and_show_a_clash(as_owner, draft):
    first, second, third = (
        open_form(as_owner, list_address("edit_card_list", draft)) for _ in range(3)
    )
    first.send(name="Sky", added="Cost")
    second.send(**{TEXT_COLUMN: "Effect"})
    assert (first_list(draft).name, first_list(draft).columns) == ("Sky", ("Effect", "Cost"))
    page = third.send(name="Air")
    assert [(c.mine, c.theirs) for c in page.context["form"].clashes] == [("Air", "Sky")]


def test_a_column_is_not_removed_over_cells_typed_since(as_owner, draft):
    form = open_form(as_owner, list_address("edit_card_list", draft))
    type_in(draft, "Fog", "Text", "Theirs.")
    page = form.send(**{TEXT_COLUMN: ""})
    assert rows(draft)[0] == "Fog,3,Theirs."
    form_in(as_owner, page).send()
    assert rows(draft)[0] == "Fog,3"


def test_take_all_from_the_file_does_not_reach_later_edits(as_owner, draft):
    type_in(draft, "Fog", "Quantity", "5")
    pasted = {"pasted": DECK.replace("3", "4").replace("2", "6")}
    page = as_owner.post(address("import_cards", draft), pasted, follow=True)
    page = form_in(as_owner, page).send(answer_all="file")
    type_in(draft, "Sun", "Quantity", "7")
    page = form_in(as_owner, page).send(save="")
    assert [conflict.card for conflict in page.context["plan"].open_conflicts] == ["Sun"]
    assert rows(draft) == ["Fog,5,Hide.", "Sun,7,Draw."]
