"""The circle of twelve wells. Its beads are the players' actions, and the game's sense of time."""

from collections.abc import Mapping

from games.engine import EVERYONE, Field, Number, Pick, Rules, Slot, Table, View

CLOCK = "Clock"
WELLS = 12
GROW, ADD_BEAD = "grow", "add_bead"
# They begin at 12, 1 and 2 o'clock.
FIRST_BEADS, FIRST_LEAD = 3, 2

COLUMNS: dict[str, Field] = {
    "Well": Number(1, WELLS),
    "Effect": Pick([GROW, ADD_BEAD]),
    "N": Number(0, 10),
}


def slots(rules: Rules) -> Mapping[str, Slot]:
    return {
        "lead": Slot("Lead bead", "data", EVERYONE, start=FIRST_LEAD),
        "circle": Slot("Beads in the circle", "data", EVERYONE, start=FIRST_BEADS),
        "spares": Slot("Spare beads", "data", EVERYONE, start=rules.params["beads"] - FIRST_BEADS),
        "beads": Slot("Beads", "data", EVERYONE, each_seat=True, start=0),
    }


def next_well(table: Table | View) -> int:
    lead: int = table.get("lead")
    return lead % WELLS + 1


def filled_wells(view: View) -> list[int]:
    """The lead comes first."""
    return [(view.get("lead") - back - 1) % WELLS + 1 for back in range(view.get("circle"))]


def effect_at(rules: Rules, well: int, effect: str) -> int:
    return sum(
        row.values["N"]
        for row in rules.lists[CLOCK]
        if row.quantity and row.values["Well"] == well and row.values["Effect"] == effect
    )


def coming_growth(table: Table | View) -> int:
    """The chips that each occupied Oasis gains from the next bead, before that bead's action."""
    return effect_at(table.rules, next_well(table), GROW)


def take_beads(table: Table, seat: int) -> int:
    taken: int = table.get("circle") - 1
    table.set("circle", 1)
    table.add(f"beads.{seat}", taken)
    return taken


def spend_bead(table: Table, seat: int) -> int:
    """Gives its well. Growth is left to the caller, who knows the chips."""
    table.add(f"beads.{seat}", -1)
    well = _place_bead(table)
    if growth := effect_at(table.rules, well, GROW):
        table.say(f"A bead reaches {well}: every occupied Oasis grows by {growth}.")
    for _ in range(min(effect_at(table.rules, well, ADD_BEAD), table.get("spares"))):
        table.add("spares", -1)
        table.say(f"A bead reaches {well}: a new bead goes into well {_place_bead(table)}.")
    return well


def _place_bead(table: Table) -> int:
    well = next_well(table)
    table.set("lead", well)
    table.add("circle")
    return well
