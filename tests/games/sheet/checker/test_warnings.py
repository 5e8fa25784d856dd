import pytest

from games.sheet.checker import Materials
from games.sheet.programs import check_and_lay_out
from tests.games.sheet.checker.small_game import checked
from tests.games.sheet.examples import NAMES, example

DEALT = "deal 2 from deck to hand\n"
RIVAL = DEALT + "ask for a rival from others\n"
BID = "ask for a bid from 1 to 3"


@pytest.mark.parametrize("name", NAMES)
def test_the_examples_have_no_warnings(name):
    text, design = example(name)
    found = check_and_lay_out(text, Materials.of(design))
    assert (found.mistakes, found.warnings) == ([], [])


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (RIVAL + "ask for a card from rival's hand where Cost > 1", "cards in “hand”"),
        (RIVAL + "ask for a card from rival's hand such that card's Cost > 1", "cards in “hand”"),
        (RIVAL + "ask for a bid from 0 to rival's coins", "secret “coins”"),
        (RIVAL + "let n be rival's coins\nask for a bid from 0 to n", "secret “coins”"),
        (DEALT + 'ask for a rival from others where "Elf" in hand', "answers offered"),
        ("define rich as coins > 2\nask for a rival from others where rich", "secret “coins”"),
        ("ask for a rival from others where team = Wolves", "secret “team”"),
        ("ask for a card from deck where Cost = 1", "cards in “deck”"),
        ('choose\n  "Accuse" if culprit = player\n  "Wait"', "this option is offered"),
        ('any time "Rob {left(player)\'s coins}"\n  go again', "option’s words"),
        (f"for each player where team = Wolves\n  {BID}", "being waited for"),
        (f"all at once where coins > 0\n  {BID}", "being waited for"),
        (f"as culprit\n  {BID}", "being waited for"),
        (f"{DEALT}if any(hand where Cost = 1)\n  {BID}", "being waited for"),
        (DEALT + 'ask for a card from hand where Suit = "Clubs"', "skipped"),
        (
            "for each player\n  move hand to left(player)'s hand",
            "“pass hand to left(player)'s hand”",
        ),
        ('show deck where Suit = "Haerts"', 'Did you mean "Hearts"?'),
        ("finish, highest player's score wins", "they all tie"),
        ("finish, highest count(market where owner(it) = player) wins", "they all tie"),
        ("let xs be deck\nshow top(xs)", "shows no order"),
        ("to peek with xs\n  show item(xs, 2)\ndo peek with deck", "shows no order"),
        ("show top(market otherwise deck)", "shows no order"),
        (
            f"ask for a card from hand\nmove card to deck\nif card's Cost = 1\n  {BID}",
            "being waited for",
        ),
        ("go again if player = 1", "“player's Seat”"),
        ("for each c in deck\n  go again if c = first(Cards)", "Compare their names"),
    ],
)
def test_what_is_unlikely_to_be_meant_has_one_warning(lines, words):
    found = checked(lines)
    (warning,) = found.warnings
    assert (found.mistakes, words in warning.message) == ([], True)


@pytest.mark.parametrize(
    "lines",
    [
        RIVAL + "ask for a card from rival's hand",
        RIVAL + "ask for a bid from 0 to count(rival's hand) + coins",
        RIVAL + "show rival's hand to player\nask for a card from rival's hand where Cost > 1",
        RIVAL + "as rival\n  ask for a card from rival's hand where Cost > 1",
        DEALT + "ask for a rival from others where any(hand)",
        DEALT + 'ask for a card from hand where Suit = "Clubs", optional',
        DEALT + "ask for a card from hand where Cost = 1\ngo again if card is empty",
        f"secretly\n  for each player where team = Wolves\n    {BID}",
        f"to hunt\n  all at once where team = Wolves\n    {BID}\nsecretly\n  do hunt",
        f"if team = Wolves\n  {BID}\notherwise\n  {BID}",
        "to pay with p\n  ask for a bid from 0 to p's coins\ndo pay with player",
        "pass hand to left(player)'s hand",
        'show deck where Suit = "Spades"',
        f"ask for a card from hand\nmove card to market\nif card's Cost = 1\n  {BID}",
        "finish, highest score wins, ties to highest it = player",
        "let xs be market\nshow top(xs)",
        "move first(deck where Cost = 1) to hand",
    ],
)
def test_what_gives_nothing_away_has_none(lines):
    found = checked(lines)
    assert (found.mistakes, found.warnings) == ([], [])


def test_a_formula_among_a_columns_numbers_needs_result():
    (warning,) = checked("add sum(deck, Bonus) to pot", Bonus="2 * pot").warnings
    assert "Bonus of “Elf” in Cards is text" in warning.message
    assert "result(Bonus)" in warning.message
