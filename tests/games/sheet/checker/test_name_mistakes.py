import pytest

from games.sheet.checker import check
from games.sheet.programs import check_and_lay_out
from tests.games.sheet.checker.small_game import FIRST, HEAD, checked, marked, materials

PLAY = "ask for a card from hand\ndraw 1 from deck to hand\n"


@pytest.mark.parametrize(
    ("lines", "typed", "fix"),
    [
        ("add 1 to scroe", "scroe", "score"),
        ("draw handsize from deck to hand", "handsize", "hand_size"),
        ("add sum(deck, Cots) to pot", "Cots", "Cost"),
        (PLAY + "add card's Cots to pot", "Cots", "Cost"),
        ("add left(player)'s coin to pot", "coin", "coins"),
        ("add cuont(hand) to pot", "cuont", "count"),
        ("add len(hand) to pot", "len", "count"),
        ("set pot to true", "true", "yes"),
        ("show deck where Suit = Hearts", "Hearts", '"Hearts"'),
        ("to [tidy up]\n  go again\ndo tidyup", "tidyup", "[tidy up]"),
        ("pile box from Card", "Card", "Cards"),
        ("pile box, refills from dekc", "dekc", "deck"),
        ("grid board 2 by 2\npawn cart on borad", "borad", "board"),
        ("for each player where player's score > 1\n  go again", "player", "it"),
        ("all at once where player in others\n  ask for n from 1 to 2", "player", "it"),
    ],
)
def test_a_slip_in_a_name_is_marked_with_its_fix(lines, typed, fix):
    (mistake,) = checked(lines).mistakes
    assert (marked(mistake, lines), mistake.fix) == (typed, fix)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("add 1 to glory", "“counter glory”"),
        ("add sum(deck, Heat) to pot", "a column of Weather"),
        ("ask for up to 2 cards from hand", "“0 to 2”"),
        ("counter pot", "declared on line 4 too"),
        ("counter round", "built in"),
        ("let turn be 1", "built in"),
        ("counter bid\nask for a bid from 1 to 3", "“set bid to new_bid”"),
        ("define f(x, x) as x", "given twice"),
        ("move hand to if(pot, deck, market)", "A place is needed"),
        ("note suit\nshow deck where its Suit = suit", "“chosen_suit”"),
        ("let cost be 1\nshow deck where Cost > 1", "“its Cost”"),
        ("each player has\n  counter bonus\nshow deck where Bonus > 1", "“player's Bonus”"),
        ("let n be 1\ndo pay\nto pay\n  add n to pot", "using “with”"),
        ("let n be 1\ndefine twice as 2 * n\nadd twice to pot", "a definition cannot see"),
    ],
)
def test_a_refusal_gives_the_right_form(lines, words):
    (mistake,) = checked(lines).mistakes
    assert words in mistake.message


@pytest.mark.parametrize(
    ("effect", "words"),
    [("add card's Cost to pot", "“this” is the cell’s own"), ("2 * pot", "result(card's Effect)")],
)
def test_a_mistake_in_a_cell_names_the_cell(effect, words):
    (mistake,) = checked(PLAY + "do card's Effect", Effect=effect).mistakes
    assert (mistake.cell.card_name, words in mistake.message) == ("Elf", True)


@pytest.mark.parametrize(
    "lines",
    [
        "pile sky form Weather\nshuffle sky\nadd sum(sky, Heat) to pot",
        "take turns\n  counter luck\n  add 1 to luck",
        "ask fro a bid from 1 to 3\nadd bid to pot",
    ],
)
def test_one_wrong_line_does_not_make_its_names_mistakes_elsewhere(lines):
    assert len(checked(lines).mistakes) == 1


def test_what_cannot_be_set_up_is_a_mistake_on_its_line():
    text = HEAD + "grid board 90 by 90"
    assert check(text, materials()).mistakes == []
    (mistake,) = check_and_lay_out(text, materials()).mistakes
    assert (mistake.span, "2,500" in mistake.message) == ((FIRST, 0, 19), True)


def test_what_cannot_be_set_up_for_the_most_players_is_a_warning():
    found = check_and_lay_out(HEAD + "counter share = 1 / (4 - count(players))", materials())
    assert (found.mistakes, found.warnings[0].message[:6]) == ([], "With 4")


@pytest.mark.parametrize("lines", ["counter seat", "define Seat as 2", "pile seat"])
def test_nothing_of_the_tables_can_hide_behind_a_players_seat(lines):
    (mistake,) = checked(lines).mistakes
    assert "is built in" in mistake.message
