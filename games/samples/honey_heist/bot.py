"""Bears that roll in seat order, and a game master who judges the heist by its rolls."""

from games.engine import Action, Number, Param, View
from games.samples.honey_heist.referee import STATS
from games.samples.seesaw.bot import SeesawBot


class Bear(SeesawBot):
    stats = STATS
    params = {"stop_after": Param(Number(1, 1_000), "20", "Rolls in a heist with no goal")}

    def next_scene(self, view: View) -> Action:
        successes, failures, last = view.get("successes"), view.get("failures"), view.get("last")
        has_goal = view.rules.params["goal"] is not None
        if has_goal or successes + failures < self.settings["stop_after"]:
            return self.call(view.left_of(last["seat"]) if last else view.still_in[0])
        return Action("honey" if successes > failures else "foiled")

    def wants_to_step_back(self) -> bool:
        return self.rng.random() < 1 / 2
