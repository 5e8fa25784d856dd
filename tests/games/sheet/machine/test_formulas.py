import pytest

from games.sheet.programs import program_for
from tests.games.sheet.machine.playing import materials_of, said

SHEET = """
row shelf from Cards
pile bin, face up
note blank
grid board 3 by 3
track ring from Cards, a loop
die coin with "Heads" = 1, "Tails", "7"
teams Red, Blue
each player has
  counter gold = Seat * 2
each team has
  counter fame = 4
define double(n) as n * 2
define worth as Value * 10
say "{%s}"
"""
PARAMETERS = {"half": "0,5", "word": "Red", "nothing": "", "agreed": "Yes", "suits": "red, Blue"}
FORMULAS = {
    "1 + 2 * 3 - -1": "8",
    "10 / 3": "3.333",
    "0.001 / 2": "0.001",
    "-0.001 * 0.5": "-0.001",
    "0.1 + 0.2 = 0.3": "yes",
    "-7 mod 3": "2",
    "7 mod -3": "-2",
    "-0.5 mod 2": "1.5",
    "round(2.5) + round(-2.5) * 10": "-27",
    "list(roundup(-1.2), rounddown(-1.8), abs(-2))": "-2, -1 and 2",
    "min(3, none, 5)": "0",
    "max(list(1, 7), 4)": "7",
    "half + half + agreed + nothing": "2",
    "yes + yes": "2",
    "none = 0": "yes",
    "0 is empty": "no",
    "0 otherwise 5": "0",
    "blank otherwise 5": "5",
    "bin otherwise first(shelf)": "Ant",
    "2 and 3": "yes",
    "not bin": "yes",
    "count(blank) + count(5)": "1",
    "top(shelf)": "Dog",
    "item(shelf, 2)": "Bee",
    "item(shelf, 0) otherwise item(shelf, 9)": "none",
    "first(bin)'s Value": "none",
    "first(bin)'s worth": "none",
    "top(shelf)'s worth": "50",
    "sum(shelf, Value)": "13",
    "list(sum(bin, Value), highest(bin, Value), best(bin, Value))": "0",
    "best(shelf, Value mod 3)": "Bee",
    "worst(shelf, 0)": "Ant",
    "shelf where Suit = word": "Ant and Cat",
    "shelf where Suit in suits": "Ant, Bee, Bee and Cat",
    "shelf where Suit not in suits": "Dog",
    'shelf where Value in "1, 5"': "Ant and Dog",
    'shelf where it = "BEE"': "Bee and Bee",
    'shelf where Suit = ""': "Dog",
    "item(shelf, 2) = item(shelf, 3)": "no",
    "count(Cards)": "4",
    "count(Standard where Rank = 14)": "4",
    "top(Standard)": "Ace of Spades",
    "count(groups(shelf, Suit))": "3",
    "first(runs(shelf, Value))": "Ant, Bee and Cat",
    "count(runs(list(9, 1, 2, 2, 4), it))": "3",
    "shelf where any(shelf where Value > 4) and Value = 1": "Ant",
    "double(double(3))": "12",
    "if(bin, 1 / 0, 2)": "2",
    "others": "P2 and P3",
    "list(left(player), right(player))": "P2 and P3",
    "sum(players, gold)": "12",
    "sum(players, fame) + Red's fame": "16",
    'players where team = "red"': "P1 and P3",
    "left(player)'s team = Blue": "yes",
    "at(board, 2, 3)'s Number": "8",
    "at(board, 4, 1)": "none",
    "sum(neighbours(at(board, 1, 1)), Number)": "6",
    "neighbours(first(ring))": "Bee and Dog",
    "line(at(board, 2, 2), Column - Row)": "3",
    "line(at(board, 1, 1), Number < 3)": "2",
    "line(at(board, 1, 1), blank)": "0",
    "count(ring)": "5",
    "sum(coin, Value) + top(coin)'s Number": "11",
    "sum(d6)": "21",
}


def test_each_formula_gives_its_value():
    lines = "\n".join(f'say "{{{formula}}}"' for formula in FORMULAS)
    answers = said(SHEET.replace('say "{%s}"', lines), parameters=PARAMETERS)
    assert dict(zip(FORMULAS, answers, strict=True)) == FORMULAS


def test_a_cell_is_worked_out_with_this_and_that():
    lists = "Name,Value,Bonus\nA,2,this's Value * that\nB,3,\nC,4,7"
    text = 'say "{sum(Cards, result(its Bonus, 10))}"'
    assert said(text, Cards=lists) == ["27"]


def test_a_starting_value_sees_the_parameter_of_its_own_name():
    text = """
        pile deck from Deck
        each player has
          counter coins = coins, from 0 to coins + 1
        add 9 to coins
        say "{coins} {left(player)'s coins} {count(deck)}"
    """
    assert said(text, parameters={"coins": "3"}, Deck="Name,Quantity\nA,4") == ["4 3 4"]


@pytest.mark.parametrize("name", ["__import__", "अंक", "[m.stack; exit()]", "[\\\" + '''{0}]"])
def test_what_a_user_types_is_never_source(name):
    text = f'counter {name} = 2\nsay "hello {{{{there}}}}"\nadd 1.5 to {name}\n'
    text += f'let x be {name}\nsay "{{x}}"'
    source = program_for(text, materials_of()).source
    assert said(text) == ["hello {there}", "3.5"]
    assert "hello" not in source
    assert '"' not in source
    assert "'" not in source
    assert name.strip("[]") not in source


def test_a_definition_is_worked_out_for_each_item_only_if_it_uses_the_item():
    text = """
        define worth as Value
        define twice as worth * 2
        define size as count(Cards)
        define never as 1 / 0
        say "{Cards where twice > size}|{Cards where no and never}|{Cards where its size = 4}"
    """
    assert said(text) == ["Cat and Dog|none|Ant, Bee, Cat and Dog"]


def test_a_cards_value_can_start_from_its_column_though_it_lies_face_down():
    text = """
        pile deck from Cards
        each card has
          counter health = Value * 2, from 0 to Value + 3
        say "{sum(deck, health)}"
    """
    assert said(text) == ["24"]


def test_a_spreadsheets_tick_boxes_are_yes_and_no():
    text = 'say "{Cards where Flies}|{Cards where Flies = "false"}"'
    assert said(text, Cards="Name,Flies\nBat,TRUE\nCat,FALSE") == ["Bat|Cat"]
