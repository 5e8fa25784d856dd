"""A character's two stats, and the list of shifts that move points between them."""

from collections.abc import Mapping

from msgspec import Struct

from games.engine import EVERYONE, Card, Field, Number, Pick, Rules, Slot, Table, View, who

TOTAL = 6
# One more point and the character is out.
BRINK = TOTAL - 1
SHIFTS = "Shifts"
TRIGGERS = ("success", "failure", "voluntary")


class Fate(Struct, frozen=True):
    """What becomes of a character whose stat reaches 6."""

    name: str
    # Follows the player's name.
    story: str


class Stats(Struct, frozen=True):
    """Only the left stat is stored, so that not even an override can break the total."""

    left: str
    right: str
    fates: Mapping[str, Fate]

    @property
    def names(self) -> tuple[str, str]:
        return self.left, self.right

    def columns(self) -> dict[str, Field]:
        return {"Trigger": Pick(TRIGGERS), "To": Pick(self.names), "N": Number(0, TOTAL)}

    def slots(self) -> dict[str, Slot]:
        label = f"{self.left}, of {TOTAL}"
        return {
            "stat": Slot(label, "counter", EVERYONE, each_seat=True, start=TOTAL // 2),
            "trail": Slot("Stats so far", "data", EVERYONE, each_seat=True, start=[TOTAL // 2]),
        }

    def value(self, table: Table | View, seat: int, stat: str) -> int:
        left: int = min(max(table.get(f"stat.{seat}"), 0), TOTAL)
        return left if stat == self.left else TOTAL - left

    def highest(self, table: Table | View, seat: int) -> str:
        return self.left if self.value(table, seat, self.left) > TOTAL // 2 else self.right

    def fate(self, table: Table | View, seat: int) -> Fate | None:
        return self.fates[self.highest(table, seat)] if seat in table.out else None

    def after(self, table: Table | View, seat: int, shift: Card) -> int:
        """The value of the stat that this shift would raise."""
        points: int = shift.values["N"]
        return min(self.value(table, seat, shift.values["To"]) + points, TOTAL)

    def move(self, table: Table, seat: int, shift: Card) -> None:
        stat, raised = shift.values["To"], self.after(table, seat, shift)
        left = raised if stat == self.left else TOTAL - raised
        table.set(f"stat.{seat}", left)
        table.set(f"trail.{seat}", [*table.get(f"trail.{seat}"), left])
        now = f"{self.left} {left}, {self.right} {TOTAL - left}"
        warning = f" One more point of {stat} and they are out." if raised == BRINK else ""
        table.say(f"{shift.name}: {who(seat)} is now {now}.{warning}")
        if raised == TOTAL:
            table.knock_out(seat)
            table.say(f"{who(seat)} {self.fates[stat].story}.")


def shifts(rules: Rules, trigger: str) -> list[Card]:
    return [row for row in rules.lists[SHIFTS] if row.quantity and row.values["Trigger"] == trigger]


def voluntary_shifts(rules: Rules) -> dict[str, Card]:
    """By the verb that takes each."""
    return {f"shift_{n}": shift for n, shift in enumerate(shifts(rules, "voluntary"), start=1)}
