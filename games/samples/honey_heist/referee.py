"""The second die, the goal and the gang's endings, on the seesaw."""

from collections.abc import Mapping

from games.engine import (
    EVERYONE,
    Action,
    Field,
    Number,
    Offer,
    Param,
    Pick,
    Rules,
    Slot,
    Table,
    Text,
    View,
    who,
)
from games.samples.seesaw.checks import Check, Shifting, measures
from games.samples.seesaw.referee import Seesaw
from games.samples.seesaw.stats import SHIFTS, Fate, Stats

STATS = Stats(
    "Bear",
    "Criminal",
    {"Bear": Fate("wild", "runs wild"), "Criminal": Fate("traitor", "betrays the gang")},
)
ENDINGS = {
    "honey": "The gang gets the honey",
    "foiled": "The heist is foiled",
    "all_out": "Every bear is out",
}
MEASURES = {
    **measures(STATS, "skilled", "skilled"),
    "gang_wins": "The gang wins",
    "bears_out": "Bears out",
    "traitors": "Bears who betray the gang",
    "wild": "Bears who run wild",
}
SHIFT = {"gm_call": "When the GM says", "every_roll": "After every roll"}
SCENARIO = "scenario"


class Digital(Seesaw):
    stats = STATS
    edge = "skilled"
    params = {
        "shift": Param(Pick(SHIFT), "gm_call", "When a point moves"),
        "goal": Param(
            Number(1, 100, blank="none"), "none", "Successes to win, or failures to lose"
        ),
    }
    lists = {SHIFTS: STATS.columns()}

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        scenario = Slot("The heist", "text", EVERYONE, hide_empty=True)
        return {**super().slots(rules), SCENARIO: scenario}

    def setup(self, table: Table) -> None:
        for seat in table.still_in:
            table.set(f"about.{seat}", f"Bear {chr(ord('A') + seat)}")
        goal = table.rules.params["goal"]
        terms = f" {goal} successes get the honey, and {goal} failures foil it." if goal else ""
        table.say(f"The heist begins.{terms}")
        self.carry_on(table)

    def dice(self, check: Check) -> int:
        return 2 if check["edge"] else 1

    def edge_name(self, table: Table | View, check: Check) -> str:
        return "skill or role"

    def shifting(self, rules: Rules, stat: str, success: bool) -> Shifting:
        return "ask" if rules.params["shift"] == "gm_call" else "always"

    def ending(self, table: Table) -> str | None:
        goal = table.rules.params["goal"]
        if goal is None or max(table.get("successes"), table.get("failures")) < goal:
            return None
        return "honey" if table.get("successes") >= table.get("failures") else "foiled"

    def story_offers(self, view: View) -> list[Offer]:
        fields: dict[str, Field] = {
            "subject": Pick(_subjects(view), label="Whose details?"),
            "words": Text(label="In a few words"),
        }
        describe = Offer("describe", "Describe", fields, optional=True, aside=True)
        if view.rules.params["goal"] is not None:
            return [describe]
        return [Offer("honey", "End: honey"), Offer("foiled", "End: foiled"), describe]

    def tell_story(self, table: Table, action: Action) -> None:
        if action.verb in ENDINGS:
            self.finish(table, action.verb)
        else:
            subject, words = action.values["subject"], action.values["words"]
            table.set(subject, words)
            table.say(f"{_subjects(table)[subject]}: {words}")

    def finish(self, table: Table, ending: str) -> None:
        fates = self.fates(table, "in")
        table.say(f"{ENDINGS[ending]}.")
        self.measure_session(table)
        table.measure("gang_wins", ending == "honey")
        table.measure("bears_out", len(table.out))
        table.measure("traitors", list(fates.values()).count("traitor"))
        table.measure("wild", list(fates.values()).count("wild"))
        table.finish(ending, fates if ending == "honey" else (), roles=fates)

    def status(self, view: View) -> str:
        goal = view.rules.params["goal"]
        of = f" of {goal}" if goal else ""
        return f"Successes {view.get('successes')}{of} · Failures {view.get('failures')}{of}"


class Real(Digital):
    shared = True


def _subjects(table: Table | View) -> dict[str, str]:
    """What can be described, by the slot that holds its details."""
    return {f"about.{seat}": who(seat) for seat in table.still_in} | {SCENARIO: "The heist"}
