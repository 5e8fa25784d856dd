"""A bot that runs the dice and tells no story. It plays whichever part its seat has."""

from collections.abc import Mapping, Sequence

from games.engine import Action, Bot, Offer, View
from games.samples.seesaw.stats import BRINK, Stats, voluntary_shifts


class SeesawBot(Bot):
    stats: Stats

    def next_scene(self, view: View) -> Action:
        """The game master's move between checks."""
        raise NotImplementedError

    def wants_to_step_back(self) -> bool:
        return True

    def roll(self, view: View, offers: Mapping[str, Offer]) -> Action:
        return Action("roll")

    def choose(self, view: View, offers: Sequence[Offer]) -> Action | None:
        if self.seat not in view.awaited:
            return None
        by_verb = {offer.verb: offer for offer in offers}
        if "stay" in by_verb:
            return Action("stay")
        if "shift" in by_verb:
            return Action("shift" if self.rng.random() < 1 / 2 else "no_shift")
        if "edge" in by_verb:
            return Action("edge" if self.rng.random() < 1 / 3 else "plain")
        if "call" in by_verb:
            return self.next_scene(view)
        return self._step_back(view, by_verb) or self.roll(view, by_verb)

    def call(self, seat: int) -> Action:
        return Action("call", {"who": seat, "stat": self.rng.choice(self.stats.names)})

    def _step_back(self, view: View, offers: Mapping[str, Offer]) -> Action | None:
        stats = self.stats
        if stats.value(view, self.seat, stats.highest(view, self.seat)) < BRINK:
            return None
        for verb, shift in voluntary_shifts(view.rules).items():
            if verb in offers and 1 < stats.after(view, self.seat, shift) < BRINK:
                return Action(verb) if self.wants_to_step_back() else None
        return None
