import json

import pytest

from designlab.designs.cards.editing import add_card, remove_cards
from designlab.designs.cards.fields import stamp
from designlab.designs.cards.importing.plans import apply_import
from designlab.designs.cards.importing.targets import Destination
from designlab.designs.cards.lists import reshape_list
from designlab.designs.versions.drafts import draft_from, working_draft
from designlab.designs.versions.publishing import publish
from designlab.errors import Refusal
from designlab.formats.cards import Choices, SheetChoices
from tests.designs.cards.steps import bring_in, first_list, keys, plan, rows, type_in
from tests.formats.workbooks import xlsx

DECK = "Name,Qty,Text\nFog,3,Hide one card from view.\nSun,2,Draw two.\nRain,1,Skip a turn.\n"


@pytest.fixture
def empty(game):
    return working_draft(game)


@pytest.fixture
def draft(empty):
    """The draft after a version that was imported from DECK."""
    bring_in(empty, DECK)
    return draft_from(publish(empty, "1.0"))


def remove(draft, name):
    remove_cards(draft, first_list(draft).key, {keys(draft)[name]}, stamp(first_list(draft)))


def advice(planned):
    return [(copy.card, copy.advice, copy.text) for copy in planned.lists[0].copy_back]


def test_keys_follow_names_through_reordering_and_changes(draft):
    before = keys(draft)
    bring_in(draft, "Name,Qty,TEXT\nSUN,9,Burn.\nHail,1,Ouch.\nFog,3,Hide.")
    assert rows(draft) == ["SUN,9,Burn.", "Hail,1,Ouch.", "Fog,3,Hide."]
    assert [keys(draft)["SUN"], keys(draft)["Fog"]] == [before["Sun"], before["Fog"]]
    assert keys(draft)["Hail"] not in before.values()


def test_a_name_matches_however_its_accents_and_spaces_are_stored(empty):
    bring_in(empty, "Name\nCaf\xe9 Ghost")
    planned = plan(empty, "Name\nCafe\u0301\xa0Ghost")
    assert not planned.lists[0].renames
    assert [card.key for card in planned.after[0].cards] == list(keys(empty).values())


def test_an_id_outranks_a_name(empty):
    bring_in(empty, "ID,Name,Text\n7,Fog,a\n8,Sun,b")
    before = keys(empty)
    bring_in(empty, "ID,Name,Text\n7,Sun,a\n8,Comet,z")
    assert keys(empty) == {"Sun": before["Fog"], "Comet": before["Sun"]}


def test_ids_that_are_only_row_numbers_are_not_trusted(empty):
    bring_in(empty, "ID,Name,Text\n1,Fog,a\n2,Sun,b")
    before = keys(empty)
    bring_in(empty, "ID,Name,Text\n1,Hail,c\n2,Fog,changed\n3,Sun,b")
    assert before.items() < keys(empty).items()


def test_cards_that_share_a_name_keep_their_own_keys(empty):
    bring_in(empty, "Name,Text\nFog,a\nFog,b")
    before = [card.key for card in first_list(empty).cards]
    bring_in(empty, "Name,Text\nFog,b\nFog,a")
    assert [card.key for card in first_list(empty).cards] == before[::-1]


def test_a_rename_is_suggested_and_can_be_turned_down(draft):
    renamed = DECK.replace("Fog", "Mist").replace("Rain,1,Skip a turn.", "Comet,1,Win at once.")
    planned = plan(draft, renamed)
    (rename,) = planned.lists[0].renames
    assert (rename.before, rename.after) == ("Fog", "Mist")
    assert planned.after[0].cards[0].key == keys(draft)["Fog"]
    declined = plan(draft, renamed, declined_renames={rename.id})
    assert declined.after[0].cards[0].key != keys(draft)["Fog"]


def test_changes_made_here_are_kept_and_listed_to_copy_back(draft):
    type_in(draft, "Fog", "Quantity", "5")
    type_in(draft, "Fog", "Name", "Mist")
    remove(draft, "Rain")
    add_card(draft, first_list(draft).key, {"Name": "Hail"})
    for _ in range(2):
        planned = bring_in(draft, DECK.replace("Hide one card from view", "Vanish"))
        assert rows(draft) == ["Mist,5,Vanish.", "Sun,2,Draw two.", "Hail,1,"]
        assert advice(planned) == [
            ("Fog", "Set Name to", "Mist"),
            ("Fog", "Set Quantity to", "5"),
            ("Hail", "Add this card", ""),
            ("Rain", "Delete this card", ""),
        ]
    before = keys(draft)
    copied_back = bring_in(draft, "Name,Qty,Text\nMist,5,Vanish.\nSun,2,Draw two.\nHail,1,")
    assert (advice(copied_back), keys(draft)) == ([], before)


def test_a_column_added_here_is_kept_and_one_dropped_from_the_file_goes(draft):
    card_list = first_list(draft)
    reshape_list(draft, card_list.key, "Cards", {"Text": "Text"}, ["Art"], stamp(card_list))
    type_in(draft, "Fog", "Art", "fog.png")
    bring_in(draft, "Name,Qty\nFog,3\nSun,2\nRain,1")
    assert (first_list(draft).columns, rows(draft)[0]) == (("Art",), "Fog,3,fog.png")


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("here", ["Fog,5,Hide one card from view.", "Sun,7,Draw two."]),
        ("file", ["Fog,4,Hide one card from view.", "Rain,8,Skip a turn."]),
    ],
)
def test_changes_on_both_sides_are_asked_about_once(draft, answer, expected):
    type_in(draft, "Fog", "Quantity", "5")
    type_in(draft, "Sun", "Quantity", "7")
    remove(draft, "Rain")
    file = "Name,Qty,Text\nFog,4,Hide one card from view.\nRain,8,Skip a turn."
    conflicts = plan(draft, file).open_conflicts
    assert [(c.card, c.here, c.file) for c in conflicts] == [
        ("Fog", "5", "4"),
        ("Rain", "Removed", "Changed: Quantity"),
        ("Sun", "Changed: Quantity", "Removed"),
    ]
    with pytest.raises(Refusal, match="Choose which to keep"):
        bring_in(draft, file)
    bring_in(draft, file, answers={conflict.id: answer for conflict in conflicts})
    assert rows(draft) == expected
    assert plan(draft, file).open_conflicts == []


def test_each_branch_compares_with_its_own_last_import(draft):
    first = draft.parent
    bring_in(draft, DECK.replace("Fog,3", "Fog,4"))
    publish(draft, "2.0")
    branch = draft_from(first)
    bring_in(branch, DECK.replace("Fog,3", "Fog,4"))
    assert rows(branch)[0].startswith("Fog,4")


def test_an_edit_made_after_the_preview_is_not_overwritten(draft):
    planned = plan(draft, DECK)
    type_in(draft, "Fog", "Quantity", "5")
    with pytest.raises(Refusal, match="changed just now"):
        apply_import(draft, planned)


def test_a_file_with_no_cards_does_not_empty_the_list(draft):
    with pytest.raises(Refusal, match="No cards were found"):
        bring_in(draft, "Name,Qty\n", targets={"": Destination(first_list(draft).key)})


def test_other_cards_make_another_list_unless_told_to_join_one(draft):
    tokens = "Name,Qty,Colour\nCube,20,red"
    assert [one.name for one in plan(draft, tokens).after] == ["Cards", "deck"]
    bring_in(draft, tokens, targets={"": Destination(first_list(draft).key, only_add=True)})
    bring_in(draft, DECK)
    assert rows(draft)[2:] == ["Rain,1,Skip a turn.,", "Cube,20,,red"]


def test_answers_are_remembered_for_the_same_headers_and_cards_only(empty):
    file = "Name,Number,Text\nBOSS,,\nFog,3,a\nSun,2,b"
    answers = SheetChoices(quantity_column="Number", is_card={"BOSS": True})
    bring_in(empty, file, choices=Choices(otherwise=answers))
    later = draft_from(publish(empty, "1.0"))
    bring_in(later, "A title\n" + file.replace("3", "4"))
    assert rows(later) == ["BOSS,1,", "Fog,4,a", "Sun,2,b"]
    assert plan(later, "Name,Number\nAce,9\nTwo,2").reading.questions


def test_chosen_sheets_are_remembered_and_new_ones_noticed(empty):
    sheets = {"Spells": [["Name"], ["Fog"]], "Cut": [["Name"], ["Sun"]]}
    bring_in(empty, xlsx(**sheets), choices=Choices(sheets=("Spells",)))
    bring_in(empty, xlsx(**sheets, Items=[["Name"], ["Rope"]]))
    assert [one.name for one in empty.content.card_lists] == ["Spells", "Items"]


@pytest.mark.parametrize(("column", "copies"), [("Number", 5), ("", 2)])
def test_columns_chosen_in_the_first_release_are_still_used(empty, column, copies):
    file = "Name,Number\nFog,3\nSun,2"
    bring_in(empty, file, choices=Choices(otherwise=SheetChoices(quantity_column=column)))
    empty.game.mappings.all().delete()
    stored = json.loads(empty.card_bases.get().document) | {"choices": {"quantity_column": column}}
    empty.card_bases.update(document=json.dumps(stored))
    reading = plan(empty, file).reading
    assert (reading.copies, reading.questions) == (copies, [])
