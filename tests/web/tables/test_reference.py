import pytest
from django.urls import reverse

from tests.factories import make_version
from tests.tables.helpers import lobby

RULES = "# Dusk\n\nMoths fly to the *brightest* lamp.\n\n# Dawn\n\nCount dust & ash."


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("", ["Dusk", "Dawn", "Lamplighter", "Owl"]),
        ("LAMP", ["Dusk", "Lamplighter"]),
        ("brightest moths", ["Dusk"]),
        ("& ash", ["Dawn"]),
        ("em>", ["Nothing in 2.0 matches"]),
    ],
)
def test_a_seat_searches_its_versions_rules_and_cards(client, game, query, found):
    version = make_version(game, "2.0", rules=RULES, cards={"Lamplighter": 1, "Owl": 2})
    _, links = lobby(game, version, mode="scorepad")
    address = reverse("seat_rules", args=[links[0].token])
    page = client.get(address, {"q": query}, headers={"Table-Live": "1"}).text
    known = ["Dusk", "Dawn", "Lamplighter", "Owl", "Nothing in 2.0 matches"]
    assert [words for words in known if words in page] == found
