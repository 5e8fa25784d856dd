"""Backs a leader who is near the finish, takes a leg bet that beats a roll, or else rolls."""

from collections.abc import Sequence
from fractions import Fraction

from games.engine import Action, Bot, Number, Offer, Param, Pick, View
from games.samples.camel_up import bets, track
from games.samples.camel_up.components import components_of
from games.samples.camel_up.odds import leg_odds

PYRAMID_PAY = 1


class Punter(Bot):
    params = {"back_from": Param(Number(1, 99), "11", "The space from which it backs the leader")}

    def choose(self, view: View, offers: Sequence[Offer]) -> Action:
        space, leader = view.get("race")[-1]
        if space >= self.settings["back_from"] and self._may_back(view, offers, leader):
            return Action("overall", {"pile": "winner", "camel": leader})
        pays = expected_pays(view)
        best = max(pays, key=pays.__getitem__, default=None)
        if best is not None and pays[best] > PYRAMID_PAY:
            return Action("leg_bet", {"camel": best})
        return Action("roll")

    def _may_back(self, view: View, offers: Sequence[Offer], leader: str) -> bool:
        cards = next((offer.fields["camel"] for offer in offers if offer.verb == "overall"), None)
        has_bet = any(seat == self.seat for seat, _ in view.get("winner"))
        return isinstance(cards, Pick) and leader in cards.options and not has_bet


def expected_pays(view: View) -> dict[str, Fraction]:
    """Of each camel's top leg tile."""
    parts, spaces = components_of(view.rules), view.rules.params["spaces"]
    unused = {camel: parts.dice[camel] for camel in view.get("unused")}
    odds = leg_odds(view.get("race"), unused, track.pushes(view), spaces)
    return {
        camel: Fraction(
            sum(pay * ways for pay, ways in zip(parts.leg_tiles[depth], odds[camel], strict=True)),
            sum(odds[camel]),
        )
        for camel, depth in bets.top_tiles(view).items()
    }
