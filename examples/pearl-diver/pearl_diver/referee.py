from collections.abc import Mapping, Sequence

from games.engine import (
    EVERYONE,
    Action,
    Number,
    Offer,
    Param,
    Pick,
    Referee,
    Rules,
    Slot,
    Table,
    View,
    who,
)


def pearls_in_haul(table: Table | View) -> int:
    return sum(card.values["Pearls"] for card in table.cards("haul"))


class PearlDiver(Referee):
    params = {"rounds": Param(Number(1, 20), "3", "Rounds")}
    lists = {"Finds": {"Pearls": Number(0, 99), "Bites": Pick(["yes", "no"])}}

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {
            "round": Slot("Round", "counter", EVERYONE),
            "sea": Slot("The sea", "pile", start="Finds"),
            "haul": Slot("Haul", "row", EVERYONE),
            "pearls": Slot("Pearls", "counter", EVERYONE, each_seat=True),
        }

    def setup(self, table: Table) -> None:
        table.then("begin_round")

    def begin_round(self, table: Table) -> None:
        table.add("round")
        for seat in table.still_in:
            table.then("begin_turn", seat=seat)
        table.then("end_round")

    def begin_turn(self, table: Table, seat: int) -> None:
        table.move_all("haul", "sea")
        table.shuffle("sea")
        table.wait(seat)

    def offers(self, view: View) -> Sequence[Offer]:
        surface = Offer("surface", f"Surface with {pearls_in_haul(view)}")
        return [Offer("dive", "Dive"), surface] if view.count("sea") else [surface]

    def apply(self, table: Table, seat: int, action: Action) -> None:
        card = table.draw("sea", "haul") if action.verb == "dive" else None
        if card is None:
            table.add(f"pearls.{seat}", pearls_in_haul(table))
            table.say(f"{who(seat)} surfaces with {pearls_in_haul(table)}.")
            table.measure("bitten", 0)
        elif card.values["Bites"] == "yes":
            table.say(f"{who(seat)} meets the {card.name} and drops the haul.")
            table.measure("bitten", 1)
        else:
            table.say(f"{who(seat)} finds the {card.name}.")
            table.wait(seat)

    def end_round(self, table: Table) -> None:
        if table.get("round") < table.rules.params["rounds"]:
            table.then("begin_round")
            return
        scores = [table.get(f"pearls.{seat}") for seat in table.still_in]
        table.finish("last_round", [s for s in table.still_in if scores[s] == max(scores)], scores)
