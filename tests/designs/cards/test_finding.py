import pytest

from designlab.designs.cards.finding import counts_by, in_order, matching, query_for
from designlab.designs.content import Card, CardList

DECK = CardList(
    "k",
    "Cards",
    ("Type", "Cost", "Text"),
    (
        Card("a", "Fog 10", 3, {"Type": "Spell", "Cost": "10", "Text": 'Say "a, b": draw'}),
        Card("b", "Fog 2", 2, {"Type": "spell", "Cost": "2", "Text": ""}),
        Card("c", "Rope", 0, {"Type": "Spell item", "Cost": "X", "Text": "Draw.\\nClimb."}),
        Card("d", "Pebble", 1, {"Type": "", "Cost": "", "Text": ""}),
    ),
)


def keys(cards):
    return "".join(card.key for card in cards)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "abcd"),
        ("DRAW", "ac"),
        ("type = spell", "ab"),
        ("Type: spell", "abc"),
        ("Type != Spell", "cd"),
        ("Type =", "d"),
        ("Cost < 3", "b"),
        ("Quantity >= 2, Cost > 2", "a"),
        (query_for("Text", 'Say "a, b": draw'), "a"),
        ("Colour = red", ""),
    ],
)
def test_a_filter_finds_cards_by_words_and_conditions(query, expected):
    assert keys(matching(DECK, query)) == expected


def test_numbers_sort_by_size_and_empty_cells_come_last():
    assert keys(in_order(DECK.cards, "Cost")) == "bacd"
    assert keys(in_order(DECK.cards, "Cost", descending=True)) == "cabd"
    assert keys(in_order(DECK.cards, "Name")) == "badc"


def test_counts_give_cards_and_copies():
    assert counts_by(DECK.cards, "Type") == [("Spell", 2, 5), ("Spell item", 1, 0), ("", 1, 1)]
