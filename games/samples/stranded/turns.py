"""Rounds, turns and the win, which are the same on a screen and at a real table."""

from collections.abc import Mapping, Sequence

from games.engine import EVERYONE, Card, Face, Piece, Referee, Rules, Slot, Table, View, who
from games.samples.stranded import gear
from games.samples.stranded.rules import (
    ENCOUNTERS,
    LISTS,
    LOOT,
    MATERIALS,
    PARAMS,
    RAFT,
    face_of,
    rule_problems,
)

ENDINGS = {"escaped": "A pirate escaped", "max_rounds": "Nobody escaped"}
MEASURES = {
    "rounds": "Rounds",
    "rounds_to_escape": "Rounds, when someone escapes",
    "first_player_wins": "The first player wins",
    "knockouts": "Knockouts",
    "thefts": "Thefts",
    "final_level": "A pirate’s Level at the end",
    **{f"{key}_last": f"{name} was the last material" for key, name in MATERIALS.items()},
    "beats": "Win rate against each Encounter",
    "level_after": "A pirate’s Level, in games that last so long",
}
LEVELS_MEASURED_EVERY = 5


def ask(table: Table, seat: int, stage: str) -> None:
    table.set("stage", stage)
    table.set("asked", seat)
    table.wait(seat)


def show_totals(table: Table, seat: int) -> None:
    """These two are only for the eye: the rules always count again."""
    whole = sum(gear.lacking(table.rules, []).values())
    short = sum(gear.lacking(table.rules, table.cards(f"board.{seat}")).values())
    table.set(f"attack.{seat}", gear.attack_of(table, seat))
    table.set(f"raft.{seat}", f"{whole - short}/{whole}")


def put_on_board(table: Table, seat: int, card: Piece) -> None:
    table.move(card, f"board.{seat}")
    if gear.slot_of(card) == RAFT:
        table.set(f"last_material.{seat}", card.values["Effect"])


class Turns(Referee):
    params = PARAMS
    lists = LISTS

    def problems(self, rules: Rules) -> Sequence[str]:
        return list(rule_problems(rules))

    def face(self, list_name: str, card: Card) -> Face:
        return face_of(list_name, card)

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        """A deck's slot has its list's name, so that any card can find its way back."""
        facts = ("round", "first", "turn", "stage", "asked", "foe", "victim")
        return {
            **{name: Slot(name, "data", EVERYONE) for name in facts},
            "met": Slot("Encounter", "row", EVERYONE, on_board=True),
            **{
                name: Slot(name, "pile", EVERYONE if self.shared else (), start=name, on_board=True)
                for name in (*LOOT.values(), *ENCOUNTERS.values())
            },
            "level": Slot("Level", "counter", EVERYONE, each_seat=True, start=1),
            "attack": Slot("Attack", "counter", EVERYONE, each_seat=True, start=1),
            "raft": Slot("Raft", "counter", EVERYONE, each_seat=True),
            "skips": Slot("Turns to miss", "counter", EVERYONE, each_seat=True, hide_empty=True),
            **{
                f"board.{seat}": Slot(f"{who(seat)}’s board", "row", EVERYONE, hide_empty=True)
                for seat in range(rules.players)
            },
        }

    def order(self, table: Table) -> list[int]:
        players = table.rules.players
        return [(table.get("first") + step) % players for step in range(players)]

    def begin_round(self, table: Table) -> None:
        table.say(f"Round {table.add('round')} begins.")
        for seat in self.order(table):
            table.then("begin_turn", seat=seat)
        table.then("end_round")

    def begin_turn(self, table: Table, seat: int) -> None:
        table.set("turn", seat)
        if table.get(f"skips.{seat}") > 0:
            table.add(f"skips.{seat}", -1)
            table.say(f"{who(seat)} misses a turn.")
            return
        ask(table, seat, "start")
        table.then("wind_up", seat=seat)
        table.then("launch", seat=seat)

    def wind_up(self, table: Table, seat: int) -> None:
        show_totals(table, seat)
        ask(table, seat, "end")

    def launch(self, table: Table, seat: int) -> None:
        if not gear.lacking(table.rules, table.cards(f"board.{seat}")):
            table.say(f"{who(seat)} launches a whole raft and escapes!")
            table.measure("rounds_to_escape", table.get("round"))
            table.measure("first_player_wins", seat == table.get("first"))
            for material in MATERIALS:
                table.measure(f"{material}_last", material == table.get(f"last_material.{seat}"))
            _finish(table, "escaped", [seat])

    def end_round(self, table: Table) -> None:
        played = table.get("round")
        if played % LEVELS_MEASURED_EVERY == 0:
            for seat in table.still_in:
                table.measure(f"level_after:Round {played:03}", table.get(f"level.{seat}"))
        if played >= table.rules.params["max_rounds"]:
            _finish(table, "max_rounds", [])
        else:
            table.then("begin_round")

    def status(self, view: View) -> str:
        return f"Round {view.get('round')}" if view.get("round") else "Setting up"


def _finish(table: Table, ending: str, winners: list[int]) -> None:
    table.measure("rounds", table.get("round"))
    for name in ("knockouts", "thefts"):
        table.measure(name, table.get(name) or 0)
    for seat in table.still_in:
        table.measure("final_level", table.get(f"level.{seat}"))
    table.finish(ending, winners)
