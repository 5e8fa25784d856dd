"""Whose turn it is, and which round."""

from games.engine import EVERYONE, Action, Offer, Pick, Slot, Table, View, who

SLOTS = {
    "round": Slot("Round", "data", EVERYONE, start=1),
    "turn": Slot("Turn", "data", EVERYONE, start=0),
    "turns_passed": Slot("Turns passed", "data", EVERYONE, start=0),
}


def offers(view: View) -> list[Offer]:
    # Two people who both tap "Next turn" mean the same turn.
    window = f"{view.get('round')}.{view.get('turns_passed')}"
    found = [Offer("next_turn", "Next turn", window=window)]
    if others := [seat for seat in range(view.rules.players) if seat != view.get("turn")]:
        player = Pick(others, label="Whose turn is it?", of="seat")
        found.append(Offer("give_turn", "Give the turn to…", {"player": player}, optional=True))
    return found


def next_turn(table: Table, action: Action) -> None:
    table.add("turns_passed")
    table.set("turn_passed_in", table.get("round"))
    table.set("turn", table.left_of(table.get("turn")))
    table.say(f"It is {who(table.get('turn'))}’s turn.")


def give_turn(table: Table, action: Action) -> None:
    seat = action.values["player"]
    if not _turns_were_passed(table):
        table.set("first_player", seat)
    table.set("turn", seat)
    table.say(f"The turn is given to {who(seat)}.")


def next_round(table: Table) -> None:
    """Whoever began the last round begins the next."""
    table.add("round")
    table.set("turn", table.get("first_player") or 0)


def measure(table: Table, points_this_round: bool) -> None:
    """A table that never marked a round or a turn has not counted them."""
    if ended := table.get("round") - 1:
        table.measure("rounds", ended + (points_this_round or _turns_were_passed(table)))
    if passed := table.get("turns_passed"):
        table.measure("turns_passed", passed)


def _turns_were_passed(table: Table) -> bool:
    return bool(table.get("turn_passed_in") == table.get("round"))


MOVES = {"next_turn": next_turn, "give_turn": give_turn}
