from collections.abc import Sequence

from games.engine import Action, Bot, Number, Offer, Param, View
from pearl_diver.referee import pearls_in_haul


class Diver(Bot):
    params = {"greed": Param(Number(0, 999), "6", "Pearls worth surfacing with")}

    def choose(self, view: View, offers: Sequence[Offer]) -> Action:
        wants_more = pearls_in_haul(view) < self.settings["greed"]
        return offers[0 if wants_more else -1].action()
