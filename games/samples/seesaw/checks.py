"""One check, from its roll to its shift. A game supplies what differs."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from games.engine import Number, Referee, Rules, Table, View, listed, who
from games.samples.seesaw.stats import Stats, shifts

DIE = Number(1, 6)
# How many of a character's rolls the measure of a stat over time follows.
ROLLS_FOLLOWED = 20
Check = dict[str, Any]
Shifting = Literal["always", "never", "ask"]


class Checks(Referee):
    """The check in hand has a `seat`, a `stat`, an `edge` and a `stage`: "edge" until the game
    master has said whether that applies, then "roll", then "shift" if the shift is their call."""

    stats: Stats
    # The word for the advantage that a roll may have, as it appears in measures.
    edge: str

    def dice(self, check: Check) -> int:
        return 1

    def target(self, table: Table | View, check: Check) -> int:
        return self.stats.value(table, check["seat"], check["stat"])

    def edge_name(self, table: Table | View, check: Check) -> str:
        raise NotImplementedError

    def shifting(self, rules: Rules, stat: str, success: bool) -> Shifting:
        raise NotImplementedError

    def ending(self, table: Table) -> str | None:
        """One that the rolls so far have brought about."""
        return None

    def finish(self, table: Table, ending: str) -> None:
        raise NotImplementedError

    def describe(self, table: Table | View, check: Check) -> str:
        edge = f" with {self.edge_name(table, check)}" if check["edge"] else ""
        return f"{check['stat']} {self.target(table, check)}{edge}"

    def roll(self, table: Table, check: Check, typed: Sequence[int]) -> None:
        seat, stat = check["seat"], check["stat"]
        dice = typed or [table.app_chance(DIE) for _ in range(self.dice(check))]
        success = min(dice) <= self.target(table, check)
        rolled = f"{who(seat)} rolls {listed(map(str, dice))} against {self.describe(table, check)}"
        table.say(f"{rolled}: {'success' if success else 'failure'}.")
        table.set("last", {"seat": seat, "die": min(dice), "success": success})
        table.add("successes" if success else "failures")
        table.add(f"rolls.{seat}")
        table.measure("success_rate", success)
        table.measure(f"success_{stat.lower()}{f'_{self.edge}' * check['edge']}", success)
        shifting = self.shifting(table.rules, stat, success)
        if shifting == "ask" and shifts(table.rules, trigger_of(table)):
            table.set("check", check | {"stage": "shift"})
        else:
            self.settle(table, seat, shifting == "always")

    def settle(self, table: Table, seat: int, does_shift: bool) -> None:
        table.set("check", None)
        for shift in shifts(table.rules, trigger_of(table)) if does_shift else ():
            if seat not in table.out:
                self.stats.move(table, seat, shift)
        if (rolls := table.get(f"rolls.{seat}")) <= ROLLS_FOLLOWED:
            left = self.stats.value(table, seat, self.stats.left)
            table.measure(f"{self.stats.left.lower()}:after roll {rolls:02}", left)

    def measure_session(self, table: Table) -> None:
        table.measure("rolls", table.get("successes") + table.get("failures"))
        table.measure("voluntary_shifts", table.get("voluntary") or 0, per=table.rules.players)
        for seat in range(table.rules.players):
            table.measure("rolls_by_seat", table.get(f"rolls.{seat}"), seat)
        for seat in table.out:
            table.measure("rolls_until_out", table.get(f"rolls.{seat}"))

    def fates(self, table: Table, still_in: str) -> dict[int, str]:
        fates = (self.stats.fate(table, seat) for seat in range(table.rules.players))
        return {seat: fate.name if fate else still_in for seat, fate in enumerate(fates)}


def trigger_of(table: Table | View) -> str:
    return "success" if table.get("last")["success"] else "failure"


def measures(stats: Stats, edge: str, with_edge: str) -> Mapping[str, str]:
    labels = {
        "rolls": "Rolls",
        "rolls_by_seat": "Rolls by each player",
        "rolls_until_out": "A player's rolls until out",
        "voluntary_shifts": "Voluntary shifts per player",
        "success_rate": "Share of rolls that succeed",
        stats.left.lower(): f"{stats.left} over time",
    }
    for stat in stats.names:
        labels[f"success_{stat.lower()}"] = f"Success rate: {stat}"
        labels[f"success_{stat.lower()}_{edge}"] = f"Success rate: {stat}, {with_edge}"
    return labels
