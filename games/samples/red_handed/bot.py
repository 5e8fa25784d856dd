"""A cautious player that never bluffs."""

from collections.abc import Sequence

from games.engine import Action, Bot, Offer, Pick, Piece, View
from games.samples.red_handed.rules import (
    CLOSED_ROOM,
    DAGGER,
    KILLER,
    LOCK,
    OPEN_SPACE,
    RED_HANDED,
    has_lock_mark,
    kind,
)

_WORST_FIRST = (RED_HANDED, DAGGER, LOCK, OPEN_SPACE, CLOSED_ROOM, KILLER)


def worth(card: Piece) -> tuple[int, bool]:
    return _WORST_FIRST.index(kind(card)), has_lock_mark(card)


class Wary(Bot):
    def choose(self, view: View, offers: Sequence[Offer]) -> Action:
        # A prowl, when there is one, is the first offer.
        offer = offers[0]
        if offer.verb == "take":
            held = view.cards(f"hand.{self.seat}") + view.cards(f"face_up.{self.seat}")
            takes = any(kind(card) in (KILLER, DAGGER, RED_HANDED) for card in held)
            return Action("take" if takes else "draw")
        if isinstance(seats := offer.fields.get("target"), Pick):
            return offer.action(target=self.rng.sample(list(seats.options), seats.most))
        if isinstance(cards := offer.fields.get("card"), Pick):
            best = min if offer.verb == "defend" else max
            return offer.action(card=best(cards.options, key=worth))
        return offer.action()
