"""Sheets for what the examples lack: loops, large and several boards, backs and open answers."""

from games.engine import Card, Design
from tests.games.sheet.examples import NAMES, example


def rows(*names, **columns):
    return [
        Card(f"k{n}", name, 1, {column: cells[n] for column, cells in columns.items()})
        for n, name in enumerate(names)
    ]


STREETS = (
    *("Gate", "Mill", "Forge", "Well", "Chapel", "Quay", "Tannery"),
    *("Granary", "Bakery", "Tower", "Bridge", "Orchard", "Inn"),
)
OWN = {
    "town": (
        """\
players 2 to 6
teams Red, Blue
track ring from Streets, a loop
grid garden 4 by 3
pile deck from Standard
pawn robber on ring
note leader
each team has
  pawn banner on ring
  counter fame
each player has
  pawn walker on ring
  pawn dog on ring
each space has
  counter seeds
  row crop

shuffle deck
take turns until turn = 30
  ask for a plot from garden where seeds < 3
  add 1 to plot's seeds
  draw 1 from deck to plot's crop if plot's seeds = 2
  roll a d6 as pips
  advance walker by pips
  set leader to player
""",
        {"Streets": rows(*STREETS)},
    ),
    "go": (
        """\
players 2
grid board 19 by 19
each space has
  note stone

take turns until turn = 40
  ask for a spot from board where stone is empty
  set spot's stone to player
""",
        {},
    ),
    "pickpocket": (
        """\
players 2 to 3
pile deck from Standard
pile discards, face up
each player has
  hand
  note motto
  counter stake

shuffle deck
deal 4 from deck to hand
take turns until turn = 12
  ask for a victim from others where any(hand)
  ask for a card from victim's hand
  move card to discards
  choose
    "Bet"
      ask for an amount from 0 to 500 by 0.5
      add amount to stake
    "Boast"
      ask for a boast, in words
      set motto to boast
""",
        {},
    ),
    "orders": (
        """\
players 2 to 3
pile deck from Cards
each player has
  hand
  row played

deal 3 from deck to hand
take turns until turn = 6
  ask for a first_card from hand
  ask for a second_card from hand where it <> first_card
  ask for a size from 1 to first_card's Value + second_card's Value
  move list(first_card, second_card) to played
  secretly
    all at once where count(hand) = 3
      choose
        "Stay"
        "Go"
""",
        {"Cards": rows(*STREETS[:9], Value=[str(n) for n in range(1, 10)])},
    ),
}


def sheet(name):
    """Its text, and a design without it."""
    if name in NAMES:
        return example(name)
    text, lists = OWN[name]
    return text, Design({}, lists)
