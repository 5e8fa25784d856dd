"""A designer's own sheet game, whose cards show many built-in symbols, in their names too."""

from msgspec.structs import replace

from tests.printed import content_of

SYMBOLS = [
    *("fire", "water", "earth", "air", "ice", "leaf", "sun", "moon"),
    *("sword", "shield", "heart", "skull", "coin", "wood", "gem"),
]
SHEET = """players 2 to 4
pile deck from Cards
pile discards
row market
each player has
  hand
  counter score
shuffle deck
draw 5 from deck to market
deal 7 from deck to hand
take turns until deck is empty
  ask for a card from hand
  add card's Points to score
  move card to discards
  draw 1 from deck to hand
finish "Deck empty", highest score wins
"""


def _row(number):
    first, second, third = (SYMBOLS[(number + step) % len(SYMBOLS)] for step in (0, 5, 10))
    text = f"**Pay** {{{second}}} to gain {{{third}}}, *once* a turn."
    return f"Rune {{{first}}}|6|2{{{first}}}|{number % 5 + 1}|{text}"


CARDS = "\n".join(["Name|Qty|Cost|Points|Text", *map(_row, range(len(SYMBOLS)))])
CONTENT = replace(content_of(CARDS, "# Play\n\nPlay a rune, then draw."), sheet=SHEET)
