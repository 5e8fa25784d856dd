"""Small sheets, most with one fault planted in them."""

import csv
import io

from designlab.designs.content import Card, CardList, Content, Parameter


def content(sheet, cards="", **parameters):
    rows = list(csv.DictReader(io.StringIO(cards.strip())))
    listed = tuple(
        Card(f"k{n}", row.pop("Name"), int(row.pop("Quantity")), row) for n, row in enumerate(rows)
    )
    return Content(
        sheet=sheet.strip() + "\n",
        card_lists=(CardList("cards", "Cards", tuple(rows[0]), listed),) if rows else (),
        parameters=tuple(Parameter(name, str(value)) for name, value in parameters.items()),
    )


def dice(options="", before="", each_turn="", players=2, **parameters):
    """Three turns each of taking a die or chancing another. Neither seat sees the other's score."""
    sheet = f"""
players {players}
each player has
  counter score, secret
{before}
play 3 rounds
  one turn each
    roll a d6 as pips
    choose
      "Keep"
        add pips to score
      "Roll again"
        roll a d6 as fresh
        add fresh to score
{options}
{each_turn}
finish, highest score wins
"""
    return content(sheet, **parameters)


def head_start(points):
    return dice(before="add bonus to score", bonus=points)


MARKET = """
players 2
pile deck from Cards
each player has
  row offer
  row bought
  counter score, secret
shuffle deck
play 2 rounds
  one turn each
    draw 3 from deck to offer
    ask for a card from offer where Cost <= 3
    move card to bought
    roll a d6 as pips
    add pips + card's Points to score
    move offer to deck
    shuffle deck
finish, highest score wins
"""
GOODS = "Name,Quantity,Cost,Points\nApple,4,1,2\nPear,4,1,2\nPlum,4,1,2\n"

COOPERATIVE = """
players 1 to 2
counter total
repeat 4 times
  roll a d6 as pips
  choose
    "Keep"
      add pips to total
    "Roll again"
      roll a d6 as fresh
      add fresh to total
finish "Won", everyone wins if total >= goal
finish "Lost", nobody wins
"""

FAIR = dice()
FAIR_CARDS = content(MARKET, GOODS)
HEAD_START = head_start(4)
STRONG_CARD = content(MARKET, GOODS + "Dragon,2,1,12")
TOO_DEAR = content(MARKET, GOODS + "Palace,2,9,5")
JUNK = content(MARKET, GOODS + "Junk,4,1,-4")
DOMINANT = dice('      "Cheat"\n        add 7 to score')
NEVER_OFFERED = dice('      "Retire" if score > 50\n        add 1 to score')
WORTHLESS = dice('      "Sulk"\n        take 2 from score')
FAULT = dice(each_turn="    add 0 / (score - 9) to score")
LUCK = content("""
players 2
each player has
  counter score
play 2 rounds
  one turn each
    ask for a guess from 1 to 2
    roll a d6 as pips
    add pips to score
finish, highest score wins
""")
RUNAWAY = content("""
players 2
each player has
  counter score
play 6 rounds
  one turn each
    ask for a guess from 1 to 2
    roll a d6 as pips
    add score * 2 + pips to score
finish, highest score wins
""")
ENDLESS = content("""
players 2
each player has
  counter score
take turns
  choose
    "Roll"
      roll a d6 as pips
      add pips to score
  finish "Exactly", player wins if score = 7
""")
TEAMS = content("""
players 4
teams Red, Blue
each team has
  counter score
add 5 to score
one turn each
  ask for a guess from 1 to 2
  roll a d6 as pips
  add pips to score
finish, highest score wins
""")

HAND = """
players 2
pile deck from Cards
pile discards, face up
each player has
  hand
  counter score
shuffle deck
deal 2 from deck to hand
play 2 rounds
  one turn each
    ask for a card from hand
    add card's Points to score
    move card to discards
    draw 1 from deck to hand
finish, highest score wins
"""
RANKS = "Name,Quantity,Points\nOne,5,1\nTwo,5,2\nThree,5,3\n"
ONLY_RANKS = content(HAND, RANKS)
DEALT_STRONG_CARD = content(HAND, RANKS + "Dragon,4,15")

# Whoever scores most has drawn the most cards, though no card does anything.
TROPHIES = content(
    """
players 2
pile deck from Cards
each player has
  hand
  counter score
shuffle deck
one turn each
  ask for a guess from 1 to 2
  roll a d6 as pips
  add pips to score
  draw 8 from deck to hand if pips > 3
finish, highest score wins
""",
    "Name,Quantity\nCup,2\nMedal,2\nRibbon,20",
)
