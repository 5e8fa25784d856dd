from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.designs.diff import diff_card_lists, diff_content, draft_change_note, summarise


def deck(*cards, columns=("Cost",), key="deck", name="Deck"):
    return CardList(key, name, columns, cards)


AXE = Card("a", "Axe", 2, {"Cost": "3"})
BOW = Card("b", "Bow", 1, {"Cost": "4"})


def test_cards_are_matched_by_key_then_by_name():
    after = deck(Card("x", "bow", 1, {"Cost": "5"}), Card("a", "Hatchet", 3, {"Cost": "3"}))
    (found,) = diff_card_lists([deck(AXE, BOW)], [after])
    bow, axe = found.changed
    assert (found.added, found.removed) == ((), ())
    assert [(cell.column, cell.before, cell.after) for cell in bow.cells] == [("Cost", "4", "5")]
    assert (axe.renamed, axe.recounted, axe.cells) == (True, True, ())


def test_cards_of_one_name_are_told_apart_by_their_cells():
    before = deck(Card("1", "Coin", 1, {"Cost": "1"}), Card("2", "Coin", 1, {"Cost": "2"}))
    (found,) = diff_card_lists([before], [deck(Card("3", "Coin", 1, {"Cost": "2"}))])
    assert ([card.key for card in found.removed], found.changed) == (["1"], ())


def test_reordering_rows_is_no_change():
    assert diff_card_lists([deck(AXE, BOW)], [deck(BOW, AXE)]) == ()


def test_a_renamed_column_changes_no_card():
    after = deck(Card("a", "Axe", 2, {"Price": "3", "Art": ""}), columns=("Price", "Art"))
    (found,) = diff_card_lists([deck(AXE)], [after])
    assert found.renamed_columns == (("Cost", "Price"),)
    assert (found.added_columns, found.removed_columns, found.changed) == (("Art",), (), ())


def test_the_text_of_a_removed_column_is_shown_as_lost():
    (found,) = diff_card_lists([deck(AXE)], [deck(Card("a", "Axe", 2), columns=())])
    assert found.removed_columns == ("Cost",)
    assert found.changed[0].cells[0].before == "3"


def test_a_change_note_and_summary_cover_cards_parameters_and_referee():
    before = Content(
        card_lists=(deck(AXE, BOW), deck(AXE, key="old", name="Events")),
        parameters=(Parameter("hand", "5", "Hand size"), Parameter("rounds", "3")),
    )
    after = Content(
        card_lists=(deck(Card("a", "Axe", 1, {"Cost": "2"}), Card("c", "Club")),),
        parameters=(Parameter("hand", "6", "Hand size"), Parameter("goal", "10")),
        referee="hunt",
    )
    found = diff_content(before, after)
    assert draft_change_note(found).splitlines() == [
        "Hand size: 5 → 6.",
        "New parameters: goal (10).",
        "Removed parameters: rounds.",
        "Added cards: Club.",
        "Removed cards: Bow.",
        "Axe: copies 2 → 1 and Cost 3 → 2.",
        "Removed the card list Events (1 card).",
        "Changed the referee.",
    ]
    assert summarise(found) == (
        "1 card changed, 1 added, 2 removed; 3 parameters changed; another referee"
    )
