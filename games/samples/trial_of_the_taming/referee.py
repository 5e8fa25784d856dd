"""Trials, the Expert Edge and graduation, on the seesaw."""

from collections.abc import Mapping, Sequence

from games.engine import (
    EVERYONE,
    Action,
    Number,
    Offer,
    Param,
    Pick,
    Rules,
    Slot,
    Table,
    Text,
    View,
    listed,
    who,
)
from games.samples.seesaw.checks import Check, Shifting, measures
from games.samples.seesaw.referee import Seesaw
from games.samples.seesaw.stats import SHIFTS, Fate, Stats
from games.samples.trial_of_the_taming import identities

STATS = Stats(
    "RIDER",
    "BEAST",
    {
        "RIDER": Fate("betrayed", "betrays the squad and joins the Staff"),
        "BEAST": Fate("lost the Bond", "loses the Bond, and their creature rejects them"),
    },
)
ENDINGS = {"squad_wins": "The squad wins", "all_out": "Every Aspirant is out"}
MEASURES = {
    "graduated": "Share who graduate",
    "betrayed": "Share who betray the squad",
    "lost_bond": "Share who lose the Bond",
    "squad_wins": "The squad wins",
    **measures(STATS, "edge", "with the Edge"),
}
GUTS_ON = {"every_failure": "Every failure", "gm_call": "When the GM says"}
PRIDE_ON = {
    "every_success": "Every success",
    "rider_success": "Every RIDER success",
    "gm_call": "When the GM says",
}


class Digital(Seesaw):
    stats = STATS
    edge = "edge"
    params = {
        "guts_on": Param(Pick(GUTS_ON), "every_failure", "What brings Guts"),
        "pride_on": Param(Pick(PRIDE_ON), "every_success", "What brings Pride"),
        "edge_value": Param(Number(1, 6), "4", "What the Edge counts a stat as"),
        "voluntary_per_trial": Param(
            Number(0, 99, blank="unlimited"), "unlimited", "Voluntary shifts in a trial"
        ),
        "trials": Param(Number(1, 20), "3", "Trials"),
        "checks_per_trial": Param(Number(1, 20), "4", "Checks for each Aspirant in a trial"),
    }
    lists = {**identities.LISTS, SHIFTS: STATS.columns()}

    def problems(self, rules: Rules) -> Sequence[str]:
        return identities.problems(rules)

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {
            **super().slots(rules),
            "trial": Slot("Trial", "data", EVERYONE, start=0),
            "edges": Slot("Edges", "data", EVERYONE, each_seat=True),
            "rolls_before": Slot("Rolls in earlier trials", "data", EVERYONE, each_seat=True),
            "shifted": Slot("Voluntary shifts in this trial", "data", EVERYONE, each_seat=True),
        }

    def setup(self, table: Table) -> None:
        if not self.shared:
            self.tell_story(table, Action("identities"))
        self.carry_on(table)

    def target(self, table: Table | View, check: Check) -> int:
        return table.rules.params["edge_value"] if check["edge"] else super().target(table, check)

    def edge_name(self, table: Table | View, check: Check) -> str:
        edges = table.get(f"edges.{check['seat']}")
        return f"the Edge ({edges[check['stat']]})"

    def edge_warning(self, view: View, check: Check) -> str:
        own = super().target(view, check)
        hurts = own > self.target(view, check)
        return f" The Edge hurts here: the real {check['stat']} is {own}." if hurts else ""

    def roll_offers(self, view: View, check: Check) -> list[Offer]:
        plain = f"Roll {self.describe(view, check | {'edge': False})}"
        if check["edge"]:
            return [Offer("roll", "Roll with the Edge"), Offer("roll_plain", plain)]
        return [Offer("roll", plain)]

    def shifting(self, rules: Rules, stat: str, success: bool) -> Shifting:
        when = rules.params["pride_on" if success else "guts_on"]
        if when == "gm_call":
            return "ask"
        return "never" if when == "rider_success" and stat != "RIDER" else "always"

    def count_shift(self, table: Table, seat: int) -> None:
        table.add(f"shifted.{seat}")

    def shift_obstacle(self, view: View, seat: int) -> str | None:
        limit = view.rules.params["voluntary_per_trial"]
        if limit is not None and (view.get(f"shifted.{seat}") or 0) >= limit:
            return f"{who(seat)} has no voluntary shift left in this trial."
        return None

    def story_offers(self, view: View) -> list[Offer]:
        offers = [Offer("next_trial", "Next trial"), Offer("graduate", "End and graduate")]
        if view.get("trial") >= view.rules.params["trials"]:
            offers.reverse()
        if (last := view.get("last")) and not last["success"]:
            note = Text(label=f"What goes wrong for {who(last['seat'])}?")
            offers.append(Offer("setback", "Note the setback", {"words": note}))
        return offers

    def tell_story(self, table: Table, action: Action) -> None:
        match action.verb:
            case "identity":
                identities.enrol(table, identities.unnamed(table)[0], action.values)
            case "identities":
                identities.roll_the_rest(table)
            case "next_trial":
                self._open_trial(table)
            case "graduate":
                self.finish(table, "squad_wins")
            case "setback":
                table.say(f"Setback for {who(table.get('last')['seat'])}: {action.values['words']}")
                table.set("last", None)
        if not table.get("trial") and not identities.unnamed(table):
            self._open_trial(table)

    def _open_trial(self, table: Table) -> None:
        table.say(f"Trial {table.add('trial')} begins.")
        table.set("last", None)
        for seat in table.still_in:
            table.set(f"rolls_before.{seat}", table.get(f"rolls.{seat}"))
            table.set(f"shifted.{seat}", 0)

    def finish(self, table: Table, ending: str) -> None:
        players, graduates = table.rules.players, table.still_in
        if graduates:
            table.say(f"{listed(map(who, graduates))} graduate{'s' * (len(graduates) == 1)}.")
        betrayed = sum(STATS.highest(table, seat) == "RIDER" for seat in table.out)
        table.measure("graduated", len(graduates), per=players)
        table.measure("betrayed", betrayed, per=players)
        table.measure("lost_bond", len(table.out) - betrayed, per=players)
        table.measure("squad_wins", bool(graduates))
        self.measure_session(table)
        squad = range(players) if graduates else ()
        table.finish(ending, squad, roles=self.fates(table, "graduated"))

    def status(self, view: View) -> str:
        if view.finished or not view.get("trial"):
            return ""
        params = view.rules.params
        checks = sum(checks_this_trial(view, seat) for seat in view.still_in)
        planned = params["checks_per_trial"] * len(view.still_in)
        trials = max(params["trials"], view.get("trial"))
        return f"Trial {view.get('trial')} of {trials} · {checks} of {planned} checks"


class Real(Digital):
    shared = True

    def offers(self, view: View) -> Sequence[Offer]:
        return super().offers(view) if view.get("trial") else identities.offers(view)

    def prompt(self, view: View) -> str:
        if view.get("trial"):
            return super().prompt(view)
        return f"{who(identities.unnamed(view)[0])}, roll once for each."


def checks_this_trial(view: View, seat: int) -> int:
    return int(view.get(f"rolls.{seat}") - view.get(f"rolls_before.{seat}"))
