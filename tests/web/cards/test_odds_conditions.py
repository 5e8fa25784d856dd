import pytest
from django.urls import reverse

from designlab.designs.content import Card, CardList, Content, Parameter
from tests.factories import make_version

CARDS = (
    Card("a", "Spark", 2, {"Cost": "1", "Text": "Reaction: draw"}),
    Card("b", "Forest", 3, {}),
    Card("c", "Surge", 1, {"Cost": "X"}),
    Card("d", "Imp", 4, {"Cost": "{{cheap}}"}),
)


@pytest.fixture
def ask(as_owner, game):
    deck = CardList("deck", "Deck", ("Cost", "Text"), CARDS)
    content = Content(card_lists=(deck,), parameters=(Parameter("cheap", "2"),))
    make_version(game, "1", content=content)
    return lambda q: as_owner.get(reverse("odds", args=[game.slug]), {"q": q, "hand": "1"})


def chance(page):
    return page.context["hands"]["figures"][0][1]


def test_a_condition_that_cannot_be_meant_is_an_error_and_not_nought_percent(ask):
    for query, words in {
        "Cots < 3": "There is no column “Cots”. The columns are Name, Quantity, Cost and Text.",
        "Cost = 1, Txet: draw": "There is no column “Txet”.",
        "Cost < three": "needs a number",
        "Cost => 3": "is not understood",
    }.items():
        page = ask(query)
        assert not chance(page)
        assert words in page.text


def test_the_odds_say_what_they_passed_over(ask):
    for query, expected, words in (
        ("Cost < 3", "60.0%", "Cost is blank on 3 cards, and blank cells never match."),
        ("cost >= 2", "40.0%", "Cost is not a number on 1 card"),
        ("Cost != 1", "80.0%", "blank cells count as different"),
        ("Reaction: draw", "20.0%", "is looked for as words"),
        ("Cost = 7", "0%", "No card matches “Cost = 7”."),
    ):
        page = ask(query)
        assert chance(page) == expected
        assert words in page.text
