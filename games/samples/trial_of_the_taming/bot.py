"""A careful Aspirant, and a game master who keeps to the planned trials and checks."""

from collections.abc import Mapping

from games.engine import Action, Offer, View
from games.samples.seesaw.bot import SeesawBot
from games.samples.trial_of_the_taming.referee import STATS, checks_this_trial


class Aspirant(SeesawBot):
    stats = STATS

    def next_scene(self, view: View) -> Action:
        params = view.rules.params
        seat = min(view.still_in, key=lambda seat: checks_this_trial(view, seat))
        if checks_this_trial(view, seat) < params["checks_per_trial"]:
            return self.call(seat)
        return Action("next_trial" if view.get("trial") < params["trials"] else "graduate")

    def roll(self, view: View, offers: Mapping[str, Offer]) -> Action:
        own = STATS.value(view, self.seat, view.get("check")["stat"])
        declines = "roll_plain" in offers and own >= view.rules.params["edge_value"]
        return Action("roll_plain" if declines else "roll")
