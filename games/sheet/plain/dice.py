"""Ordinary dice. The common rolls take one tap, and so does repeating any other."""

from games.engine import EVERYONE, Action, Field, Number, Offer, Slot, Table, View

# How many dice, and of how many sides, by verb.
COMMON = {"roll_d6": (1, 6), "roll_2d6": (2, 6), "roll_d20": (1, 20)}
MOST_DICE = 100
MOST_SIDES = 1_000

SLOTS = {
    "last_roll": Slot("Last roll", "text", EVERYONE, hide_empty=True),
    "other_dice": Slot("Other dice", "data", EVERYONE),
}


def offers(view: View) -> list[Offer]:
    found = [Offer(verb, f"Roll {_name(*dice)}", optional=True) for verb, dice in COMMON.items()]
    if other := view.get("other_dice"):
        name = _name(*other)
        found.append(Offer("roll_again", f"Roll {name}", optional=True, window=name))
    fields: dict[str, Field] = {
        "dice": Number(1, MOST_DICE, label="How many dice?", default=1),
        "sides": Number(2, MOST_SIDES, label="How many sides?", default=6),
    }
    return [*found, Offer("roll", "Roll other dice", fields, optional=True)]


def roll(table: Table, action: Action) -> None:
    count, sides = _dice_of(table, action)
    if (count, sides) not in COMMON.values():
        table.set("other_dice", [count, sides])
    faces = [table.chance("What did the die show?", Number(1, sides)) for _ in range(count)]
    outcome = f"{' + '.join(map(str, faces))} = {sum(faces)}" if count > 1 else str(faces[0])
    # The number tells a new roll from the last one when they come out the same.
    told = f"Roll {table.add('rolls')}, {_name(count, sides)}: {outcome}"
    table.set("last_roll", told)
    table.say(f"{told}.")


def _dice_of(table: Table, action: Action) -> tuple[int, int]:
    if action.verb == "roll":
        return action.values["dice"], action.values["sides"]
    count, sides = COMMON.get(action.verb) or table.get("other_dice")
    return count, sides


def _name(count: int, sides: int) -> str:
    return f"{count}d{sides}" if count > 1 else f"d{sides}"


MOVES = dict.fromkeys([*COMMON, "roll_again", "roll"], roll)
