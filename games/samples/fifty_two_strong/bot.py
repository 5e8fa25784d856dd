"""An adventurer who attacks whenever it can, as cheaply as it can."""

from collections.abc import Sequence

from games.engine import Action, Bot, Offer, View
from games.samples.fifty_two_strong.cards import attacks, value
from games.samples.fifty_two_strong.quest import COLUMNS


class Adventurer(Bot):
    def choose(self, view: View, offers: Sequence[Offer]) -> Action | None:
        hand, heights = view.cards("hand"), view.get("heights")
        if offers[0].verb == "discard":
            needed = {value(card) for n in range(COLUMNS) for card in view.cards(f"column_{n}")}
            spare = max(hand, key=lambda card: (value(card) not in needed, value(card)))
            return Action("discard", {"card": spare})
        ways = [(column, attack) for column, each in attacks(view).items() for attack in each]
        if not ways:
            return Action(offers[0].verb)
        column, attack = min(
            ways, key=lambda way: (sum(card in hand for card in way[1]), -heights[way[0]], way[0])
        )
        return Action("attack", {"column": column, "cards": list(attack)})
