"""A pirate who fishes for a raft, robs the weak and runs from the strong."""

from collections.abc import Sequence

from games.engine import Action, Bot, Offer, Pick, Piece, View
from games.samples.stranded import gear
from games.samples.stranded.island import island_of, pawns_of
from games.samples.stranded.offers import in_range, landings
from games.samples.stranded.rules import LAND, RAFT, SEA


class Pirate(Bot):
    def choose(self, view: View, offers: Sequence[Offer]) -> Action | None:
        by_verb = {offer.verb: offer for offer in offers}
        if "equip" in by_verb:
            return by_verb["equip"].action()
        offer = offers[0]
        match offer.verb:
            case "place":
                return offer.action(square=list(self.rng.choice(landings(view))))
            case "step":
                return offer.action(way=self._way(view))
            case "roll" if prey := self._prey(view):
                return by_verb["attack"].action(rival=self.rng.choice(prey))
            case "discard" | "lose":
                pick = _pick(offer)
                return offer.action(cards=_worst_first(list(pick.options))[: pick.least])
            case "take_board" | "take_hand":
                takes = {card: each for each in offers for card in _pick(each).options}
                wanted = [card for card in takes if card.values["Effect"] in self._lacks(view)]
                card = wanted[0] if wanted else _worst_first(list(takes))[-1]
                return takes[card].action(card=card)
        return offer.action()

    def _lacks(self, view: View) -> dict[str, int]:
        return gear.lacking(view.rules, view.cards(f"board.{self.seat}"))

    def _way(self, view: View) -> str:
        lacks, island = self._lacks(view), island_of(view.rules)
        goal = LAND if "lashing" in lacks and "paddle" not in lacks else SEA
        steps = island.steps[pawns_of(view)[self.seat]]
        away = {way: island.distance_to(goal, square) for way, square in steps.items()}
        least = min(away.values())
        return self.rng.choice([way for way in away if away[way] == least])

    def _prey(self, view: View) -> list[int]:
        own, lacks = gear.attack_of(view, self.seat), self._lacks(view)
        return [
            rival
            for rival in in_range(view, self.seat)
            if gear.attack_of(view, rival) < own
            and any(card.values["Effect"] in lacks for card in view.cards(f"board.{rival}"))
        ]


def _worst_first(cards: list[Piece]) -> list[Piece]:
    """Junk, then gear from the weakest, then materials."""
    kinds = {"": 0, RAFT: 2}
    return sorted(cards, key=lambda c: (kinds.get(gear.slot_of(c), 1), gear.size_of(c)))


def _pick(offer: Offer) -> Pick:
    [pick] = (field for field in offer.fields.values() if isinstance(field, Pick))
    return pick
