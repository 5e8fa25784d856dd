"""Declarations and materials for tests that add a few lines of their own."""

from games.engine import Card
from games.sheet.checker import Materials, check

HEAD = """players 2 to 4
pile deck from Cards
row market
counter pot
note culprit, secret
secret teams Wolves, Sheep
each player has
  hand
  counter score
  counter coins, secret
"""
FIRST = HEAD.count("\n") + 1


def materials(**cells):
    rows = [
        Card("elf", "Elf", 4, {"Cost": "1", "Suit": "Hearts", "Effect": "", "Bonus": "2"} | cells),
        Card("orc", "Orc", 4, {"Cost": "3", "Suit": "Clubs", "Effect": "", "Bonus": "1"}),
    ]
    spare = [Card("sun", "Sun", 1, {"Heat": "2"})]
    return Materials({"hand_size": "3"}, {"Cards": rows, "Weather": spare})


def checked(lines, **cells):
    return check(HEAD + lines, materials(**cells))


def marked(mistake, lines):
    line, start, end = mistake.span
    return (HEAD + lines).splitlines()[line - 1][start:end]
