"""Full Dexterity. A real disc is flicked into slots, in either mode, and the app is told which."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from games.engine import Action, Card, Field, Mark, Number, Offer, Pick, Rules, Table, View, who
from games.samples.perfect_game.alley import Branch, bowler, facing, rows
from games.samples.perfect_game.drawing import INK, WIDTH, WOOD, WOOD_LINE, box, label
from games.samples.perfect_game.scoring import PINS

LANE, WEIGHT = "Lane", "Bot weight"
COLUMNS: dict[str, Field] = {
    "Low": Number(0, PINS),
    "High": Number(0, PINS),
    WEIGHT: Number(0, 1_000),
}


def slots_of(rules: Rules) -> dict[str, Card]:
    """From the centre outwards."""
    ordered = sorted(rows(rules, LANE), key=lambda slot: -slot.values["Low"])
    return {slot.key: slot for slot in ordered}


class Dexterity(Branch):
    needs = (LANE,)

    def problems(self, rules: Rules) -> Sequence[str]:
        slots = rows(rules, LANE)
        problems = [
            f"High of “{slot.name}” in {LANE} is less than its Low."
            for slot in slots
            if slot.values["High"] < slot.values["Low"]
        ]
        if not 2 <= len(slots) <= 11:
            problems.append(f"{LANE} needs 2 to 11 slots, counting the gutter.")
        elif not any(slot.values[WEIGHT] for slot in slots):
            problems.append(f"At least one slot in {LANE} needs a {WEIGHT} above 0.")
        return problems

    def offers(self, view: View) -> list[Offer]:
        slots, params = slots_of(view.rules), view.rules.params
        names = {key: slot.name for key, slot in slots.items()}
        flick = Offer("flick", "Where did the disc go?", {"slot": Pick(names)})
        if params["walls"] == "on":
            walls = {low.key: _wall(high, low) for high, low in pairwise(slots.values())}
            return [flick, Offer("divider", "It hit a divider", {"slot": Pick(walls)})]
        if params["straddle"] == "reflick":
            return [flick, Offer("reflick", "Across two wires")]
        under = Pick(names, label="Which slot is under it?")
        return [flick, Offer("straddle", "Across two wires", {"slot": under})]

    def apply(self, table: Table, action: Action) -> None:
        if action.verb != "flick":
            table.add("disputed_flicks")
        if action.verb == "reflick":
            table.say(f"{who(bowler(table))}’s disc lies across two wires, and is flicked again.")
            return
        slot = slots_of(table.rules)[action.values["slot"]]
        pins = slot.values["Low" if table.rules.params["band_value"] == "low" else "High"]
        place = f"the {slot.name} slot" if slot.values["High"] else "the gutter"
        how = {
            "flick": f"flicks into {place}",
            "divider": f"hits a divider, which counts as {place}",
            "straddle": f"stops across two wires, over {place}",
        }
        table.measure("gutter_rate", not slot.values["High"])
        self.bowl(table, pins, how[action.verb])

    def prompt(self, view: View) -> str:
        return f"{who(bowler(view))} flicks at {facing(view)}. A short disc is a gutter."

    def lane(self, view: View, can_tap: bool) -> tuple[int, Iterable[Mark]]:
        has_walls = view.rules.params["walls"] == "on"
        return 112 if has_walls else 76, _lane(view.rules, has_walls, can_tap)

    def take_measures(self, table: Table) -> None:
        table.measure("disputed_flicks", table.get("disputed_flicks") or 0)


def _wall(high: Card, low: Card) -> str:
    return f"{high.name} | {low.name}"


def _lane(rules: Rules, has_walls: bool, can_tap: bool) -> Iterator[Mark]:
    """The far end of the lane. Slots grow wider from the centre, and each wall ends in a knob."""
    slots = list(slots_of(rules).values())
    across = [*range(len(slots) - 1, 0, -1), *range(len(slots))]
    shares = [10 + depth for depth in across]
    edges = [round(WIDTH * sum(shares[:n]) / sum(shares)) for n in range(len(shares) + 1)]
    for depth, (left, right) in zip(across, pairwise(edges), strict=True):
        slot, middle = slots[depth], (left + right) // 2
        is_gutter, is_strike = not slot.values["High"], slot.values["Low"] == PINS
        tap = Action("flick", {"slot": slot.key}) if can_tap else None
        fill = "#b5b3ad" if is_gutter else "#f0b354" if is_strike else WOOD
        yield box(left, 0, right - left, 66, fill, tap=tap)
        name = "X" if is_strike else slot.name[:6]
        yield label(middle, 33, name, {1: 18, 2: 13, 3: 13}.get(len(name), 11), INK)
    for x, pair in zip(edges[1:], pairwise(across), strict=False):
        if not has_walls:
            yield box(x - 1, 0, 2, 66, WOOD_LINE)
            continue
        yield box(x - 2, 0, 4, 80, WOOD_LINE)
        yield Mark("circle", {"cx": x, "cy": 86, "r": 10, "fill": WOOD_LINE})
        if can_tap:
            tap = Action("divider", {"slot": slots[max(pair)].key})
            yield box(x - 16, 68, 32, 42, "none", tap=tap)
