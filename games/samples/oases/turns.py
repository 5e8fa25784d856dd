"""What both modes share: parameters, taking turns, the totals, and who wins."""

from collections.abc import Mapping, Sequence

from games.engine import (
    EVERYONE,
    Card,
    Face,
    Number,
    Param,
    Pick,
    Referee,
    Rules,
    Slot,
    Table,
    View,
    who,
)
from games.samples.oases import clock

SEATS = (0, 1)
COLOURS = ("White", "Black")
# Each action's verb, and the measure that counts it.
ACTIONS = {"stack": "stacks", "destack": "destacks", "found": "oases_founded", "wait": "waits"}

ENDINGS = {
    "eradication": "One colour was wiped out",
    "draw": "Both colours vanished at once",
    "max_turns": "The turns ran out",
}
MEASURES = {
    "turns": "Turns",
    "eradication": "Games ending in a wipe-out",
    "white_wins": "White's wins",
    "chips": "Chips at the end of a turn",
    "oases": "Oases held at the end of a turn",
    "final_chips": "Chips at the end",
    "final_oases": "Oases held at the end",
    "stacks": "Stack actions",
    "destacks": "De-stack actions",
    "waits": "Wait actions",
    "oases_founded": "Oases founded",
    "beads_held_back": "Beads held back in a turn",
    "lost_in_battle": "Chips lost to capture or siege",
    "lost_to_capture": "Chips lost to capture",
    "lost_to_siege": "Chips lost to siege",
    "lost_to_attrition": "Chips lost to attrition",
}


class Legions(Referee):
    params = {
        "oases": Param(Number(2, 30), "10", "Oases dropped", "setup"),
        "start_oases": Param(Number(1, 15), "3", "Oases that each side starts on", "setup"),
        "start_chips": Param(Number(1, 20), "3", "Chips on a starting Oasis", "setup"),
        "beads": Param(Number(clock.FIRST_BEADS, clock.WELLS), "11", "Beads in all", "setup"),
        "found_cost": Param(Number(1, 50), "5", "Chips needed to found an Oasis"),
        "min_spend": Param(Number(0, clock.WELLS), "1", "Fewest beads spent in a turn"),
        "siege": Param(Pick(["true", "false"]), "true", "Stacks can be besieged"),
        "attrition": Param(Pick(["both", "mover"]), "both", "Who suffers attrition"),
        "max_turns": Param(Number(1, 200), "40", "Most turns in a game"),
        "slack": Param(Number(1, 20, places=2), "0.05", "Slack in touching", "setup"),
        "drop_radius": Param(Number(20, 300, places=1), "6", "Radius of the drop zone", "setup"),
        "table_radius": Param(Number(20, 300, places=1), "9", "Radius of the table", "setup"),
    }
    lists = {clock.CLOCK: clock.COLUMNS}
    # The totals that this mode can know, measured at the end.
    totals: Sequence[str] = (*ACTIONS.values(), "lost_in_battle", "lost_to_attrition")

    def problems(self, rules: Rules) -> Sequence[str]:
        needed = 2 * rules.params["start_oases"]
        if rules.params["oases"] < needed:
            return [f"Parameter oases must be at least {needed}, for both sides to start on."]
        return ()

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {
            "turn": Slot("Turn", "data", EVERYONE, start=0),
            "spent": Slot("Beads spent this turn", "data", EVERYONE, start=0),
            "chips": Slot("Chips", "counter", EVERYONE, each_seat=True),
            "oases": Slot("Oases", "counter", EVERYONE, each_seat=True),
            **clock.slots(rules),
        }

    def roles(self, rules: Rules) -> Mapping[int, str]:
        return dict(enumerate(COLOURS))

    def face(self, list_name: str, card: Card) -> Face:
        return Face(card.name, card.cells.get("Text", ""), "green", str(card.values["Well"]))

    def status(self, view: View) -> str:
        turn = view.get("turn")
        beads = "" if view.finished else f" · {counted(view.get(f'beads.{mover(view)}'), 'bead')}"
        return f"Turn {turn}/{view.rules.params['max_turns']}{beads}" if turn else "Setting up"

    def end_turn(self, table: Table) -> None:
        """Call it after attrition."""
        table.measure("beads_held_back", table.get(f"beads.{mover(table)}"))
        for seat in SEATS:
            table.measure("chips", table.get(f"chips.{seat}"), seat)
            table.measure("oases", table.get(f"oases.{seat}"), seat)
        self.check_for_win(table)
        if table.finished:
            return
        if table.get("turn") < table.rules.params["max_turns"]:
            begin_turn(table)
            return
        held = [(table.get(f"oases.{seat}"), table.get(f"chips.{seat}")) for seat in SEATS]
        table.say("The turns have run out. More Oases wins, then more chips.")
        self._finish(table, "max_turns", [s for s in SEATS if held[s] > held[1 - s]])

    def check_for_win(self, table: Table) -> None:
        left = [seat for seat in SEATS if table.get(f"chips.{seat}") > 0]
        if len(left) == 1:
            table.say(f"{who(1 - left[0])} has no chips left.")
            self._finish(table, "eradication", left)
        elif not left:
            table.say("Both colours vanish at once.")
            self._finish(table, "draw", [])

    def _finish(self, table: Table, ending: str, winners: list[int]) -> None:
        table.measure("turns", table.get("turn"))
        table.measure("eradication", ending != "max_turns")
        table.measure("white_wins", winners == [0])
        for name in self.totals:
            table.measure(name, table.get(name) or 0)
        for seat in SEATS:
            table.measure("final_chips", table.get(f"chips.{seat}"), seat)
            table.measure("final_oases", table.get(f"oases.{seat}"), seat)
        table.finish(ending, winners, [table.get(f"oases.{seat}") for seat in SEATS])


def mover(table: Table | View) -> int:
    turn: int = table.get("turn")
    return (turn - 1) % 2


def begin_turn(table: Table) -> None:
    turn = table.add("turn")
    table.set("spent", 0)
    taken = clock.take_beads(table, mover(table))
    table.say(f"Turn {turn}. {who(mover(table))} takes {counted(taken, 'bead')}.")


def pay_for(table: Table, action: str) -> int:
    """Spend the mover's bead, and give the well that it went into."""
    table.add("spent")
    table.add(ACTIONS[action])
    return clock.spend_bead(table, mover(table))


def beads_owed(view: View) -> int:
    """How many more the mover must spend before passing."""
    short: int = view.rules.params["min_spend"] - view.get("spent")
    return max(0, min(short, view.get(f"beads.{mover(view)}")))


def refuse_early_pass(view: View) -> str | None:
    owed = beads_owed(view)
    return f"Spend {counted(owed, 'more bead')} before passing. Waiting counts." if owed else None


def suffering_attrition(table: Table | View) -> Sequence[int]:
    return SEATS if table.rules.params["attrition"] == "both" else [mover(table)]


def lose_chips(table: Table, seat: int, chips: int, cause: str) -> None:
    """Count and tell a loss to "capture", "siege", "attrition", or "battle" for either of two."""
    if chips:
        if cause != "attrition":
            table.add("lost_in_battle", chips)
        if cause != "battle":
            table.add(f"lost_to_{cause}", chips)
        how = "in battle" if cause == "battle" else f"to {cause}"
        table.say(f"{who(seat)} loses {counted(chips, 'chip')} {how}.")


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"
