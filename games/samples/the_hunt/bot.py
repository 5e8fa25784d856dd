"""A hunter who keeps the cards with the best prospects, and cashes in when it has enough."""

from collections.abc import Sequence
from functools import lru_cache

from games.engine import Action, Bot, Number, Offer, Param, Piece, View
from games.samples.the_hunt.animals import Quarry, quarry_of
from games.samples.the_hunt.hands import HAND_SIZE, Shape, lacking, shape_of, shapes_without_each
from games.samples.the_hunt.referee import LAY


class Hunter(Bot):
    params = {"nerve": Param(Number(0, 10_000), "10", "Least points worth cashing in")}

    def choose(self, view: View, offers: Sequence[Offer]) -> Action | None:
        usual, quarry = offers[0], quarry_of(view.rules)
        hand = view.cards(f"hand.{self.seat}")
        if usual.verb == "claim":
            return usual.action(claim=quarry.claims(hand)[0].key)
        values = {}
        if usual.verb == "discard":
            values["card"] = self._discard(quarry, hand, is_last_lap=not view.count("deck"))
            hand.remove(values["card"])
        held = quarry.held(shape_of(hand)) if len(offers) > 1 else []
        if held and held[0].points >= self.settings["nerve"]:
            usual = next(offer for offer in offers if offer.verb in ("call", LAY + held[0].key))
        return usual.action(**values)

    def _discard(self, quarry: Quarry, hand: list[Piece], is_last_lap: bool) -> Piece:
        if is_last_lap:
            kept = [[other for other in hand if other is not card] for card in hand]
            worth = [(quarry.claims(cards)[0].points, 0) for cards in kept]
        else:
            worth = [_prospects(quarry, shape) for shape in shapes_without_each(hand)]
        best = max(worth)
        return self.rng.choice([card for card, it in zip(hand, worth, strict=True) if it == best])


@lru_cache(maxsize=50_000)
def _prospects(quarry: Quarry, shape: Shape) -> tuple[int, int]:
    """The best and the sum of each animal's points, divided by 3 for each card that is lacking.

    They are scaled up to whole numbers, so that ties are exact.
    """
    lacks = lacking(shape, quarry.ace)
    each = [animal.points * 3 ** (HAND_SIZE - lacks[animal.needs]) for animal in quarry.animals]
    return max(each), sum(each)
