"""Recipes: a few sentences that many games need, and the declarations that they rely on.

In their text, `$name` stands for whatever that part or given name is called in the sheet.
"""

from typing import NamedTuple

from games.sheet.starters.columns import COSTS, KINDS, RANKS, Column


class Part(NamedTuple):
    """A place or a value. One that the sheet has under any of these names is used as it is."""

    names: tuple[str, ...]
    shape: str
    is_each_players: bool = False
    # What follows its name when it is declared.
    settings: str = ""
    # What makes it ready for play, if the recipe had to declare it.
    setup: str = ""


class Trait(NamedTuple):
    """A definition that reads a column of the deck, so that one line says which."""

    names: tuple[str, ...]
    column: Column


class Recipe(NamedTuple):
    title: str
    about: str
    parts: tuple[Part, ...]
    text: str
    traits: tuple[Trait, ...] = ()
    given: tuple[str, ...] = ()
    # It is one player's turn, so outside a turn it is wrapped in `one turn each`.
    is_a_turn: bool = False
    # With no spot chosen, it goes before the rest of the flow.
    comes_first: bool = False


DECK = Part(("deck", "stock", "supply"), "pile", settings=" from $cards", setup="shuffle $deck")
_HAND = Part(("hand", "held"), "hand", True)
_DEALT_HAND = _HAND._replace(setup="deal 5 from $deck to $hand")
_DISCARDS = Part(("discards", "discard", "spent"), "pile", settings=", face up")
_SCORE = Part(("score", "points", "vp"), "counter", True)
_COINS = Part(("coins", "money", "gold", "purse"), "counter", True, " = 10")
_BOUGHT = Part(("bought", "owned"), "row", True)

RECIPES = {
    "deal": Recipe(
        "Deal",
        "Shuffle a deck, and deal each player a hidden hand.",
        (DECK._replace(setup=""), _HAND),
        """\
shuffle $deck
deal 5 from $deck to $hand
""",
        comes_first=True,
    ),
    "draft": Recipe(
        "Draft",
        "Everyone keeps a card from a pack and passes the rest on.",
        (DECK, Part(("pack", "packet"), "hand", True), Part(("kept", "drafted"), "row", True)),
        """\
# Keep one card and pass the rest to the left, until the packs are empty.
deal 4 from $deck to $pack
repeat until not any(players where any($pack))
  all at once where any($pack)
    ask for a $card_to_keep from $pack
    move $card_to_keep to $kept
  pass $pack to left(player)'s $pack
""",
        given=("card to keep",),
    ),
    "trick": Recipe(
        "Trick",
        "Play tricks until the hands are empty, following suit.",
        (DECK, _DEALT_HAND, Part(("trick", "centre"), "row"), _DISCARDS, _SCORE),
        """\
# Follow suit if you can. The best card of the suit led scores 1, and leads next.
let $leader be player
repeat until not any(players where any($hand))
  one turn each from $leader
    let $following be $hand where $family = first($trick)'s $family
    ask for a $card_to_play from $following otherwise $hand
    move $card_to_play to $trick
  let $leader be owner(best($trick where $family = first($trick)'s $family, $strength))
  add 1 to $leader's $score
  move $trick to $discards
""",
        traits=(
            Trait(("family", "following_suit"), Column("Suit", "words", other_names=KINDS)),
            Trait(("strength", "height"), Column("Rank", "numbers", other_names=RANKS)),
        ),
        given=("leader", "following", "card to play"),
    ),
    "market": Recipe(
        "Market",
        "Buy one of a row of face-up cards, which is then filled again.",
        (DECK, Part(("market", "shop", "display"), "row"), _COINS, _BOUGHT),
        """\
# Fill the market, then buy one card or none.
draw max(0, 4 - count($market)) from $deck to $market
ask for a $purchase from $market where $price <= player's $coins, optional
take $purchase's $price from $coins
move $purchase to $bought
""",
        traits=(Trait(("price", "asking_price"), Column("Cost", "numbers", "", (*COSTS, *RANKS))),),
        given=("purchase",),
        is_a_turn=True,
    ),
    "auction": Recipe(
        "Auction",
        "Everyone bids at once for a card, and the highest bid pays.",
        (
            DECK,
            Part(("lot", "on_sale"), "row"),
            _COINS,
            Part(("offered", "last_bid"), "counter", True),
            _BOUGHT,
        ),
        """\
# Sealed bids for the top card. A tie goes to the earliest seat.
draw 1 from $deck to $lot
if any($lot)
  all at once
    ask for a $bid from 0 to max(0, $coins)
    set $offered to $bid
  let $buyer be best(players, $offered)
  take $buyer's $offered from $buyer's $coins
  move $lot to $buyer's $bought
""",
        given=("bid", "buyer"),
    ),
    "categories": Recipe(
        "Score categories",
        "Everyone types in points for each category, and they are added up.",
        (
            Part(("Sets",), "counter", True),
            Part(("Goals",), "counter", True),
            Part(("Penalties",), "counter", True),
            _SCORE,
        ),
        """\
# Each category has its own counter, so that it is measured too.
all at once
  ask for $points_for_sets from 0 to 50
  ask for $points_for_goals from 0 to 50
  ask for $points_lost from 0 to 50
  add $points_for_sets to $Sets
  add $points_for_goals to $Goals
  add $points_lost to $Penalties
  add $points_for_sets + $points_for_goals - $points_lost to $score
""",
        given=("points for sets", "points for goals", "points lost"),
    ),
}
