import pytest

from designlab.designs.cards.editing import add_card, undo_last_change, waiting_undo
from designlab.designs.cards.importing.undoing import undo_import, undoable_imports
from designlab.designs.versions.drafts import working_draft
from tests.designs.cards.steps import all_rows, bring_in, first_list, rows, type_in
from tests.formats.workbooks import xlsx

DECK = "Name,Qty,Cost\nFog,3,1\nSun,2,2\nRain,1,3"
CHANGED = "Name,Qty,Cost,Text\nSun,2,8,\nFog,3,7,Hide.\nHail,1,0,\nSnow,1,0,"


@pytest.fixture
def draft(game):
    draft = working_draft(game)
    bring_in(draft, DECK)
    return draft


def undo_latest(draft):
    undo_import(draft, undoable_imports(draft).first().pk)


def test_undoing_gives_back_the_lists_exactly_and_the_file_can_come_in_again(draft):
    before = draft.content.card_lists
    for _ in range(2):
        bring_in(draft, CHANGED)
    undo_latest(draft)
    assert draft.content.card_lists == before
    bring_in(draft, CHANGED)
    assert rows(draft) == CHANGED.splitlines()[1:]


def test_work_done_since_an_import_outlasts_its_undoing(draft):
    bring_in(draft, CHANGED)
    type_in(draft, "Sun", "Cost", "9")
    type_in(draft, "Fog", "Quantity", "4")
    type_in(draft, "Hail", "Cost", "6")
    add_card(draft, first_list(draft).key, {"Name": "Wind"})
    undo_latest(draft)
    assert rows(draft) == ["Fog,4,1", "Sun,2,9", "Rain,1,3", "Hail,1,6", "Wind,1,"]
    assert "Later changes to Sun and Hail were kept" in waiting_undo(draft).done


def test_an_earlier_import_is_undone_without_a_later_one(draft):
    bring_in(draft, DECK.replace("Fog,3,1", "Fog,3,7"))
    earlier = undoable_imports(draft).first()
    bring_in(draft, DECK.replace("Fog,3,1", "Fog,3,7").replace("Sun,2,2", "Sun,2,8"))
    for _ in range(2):
        undo_import(draft, earlier.pk)
        assert rows(draft) == ["Fog,3,1", "Sun,2,8", "Rain,1,3"]


def test_a_list_that_an_import_made_goes_and_cards_that_it_moved_return(draft):
    head, fog, *others = [line.split(",") for line in DECK.splitlines()]
    before = draft.content.card_lists
    bring_in(draft, xlsx(Cards=[head, *others], Cut=[head, fog]))
    assert all_rows(draft)["Cut"] == ["Fog,3,1"]
    undo_latest(draft)
    assert draft.content.card_lists == before


def test_an_undo_pressed_by_mistake_is_undone_too(draft):
    undo_latest(draft)
    assert all_rows(draft) == {}
    seen = waiting_undo(draft).stamp_after
    for _ in range(2):
        undo_last_change(draft, seen)
    assert rows(draft) == DECK.splitlines()[1:]
    assert undoable_imports(draft).count() == 1
