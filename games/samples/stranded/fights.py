"""Encounters and attacks. Each mode says what happens to a hand, which only one of them can see."""

from collections.abc import Iterable
from typing import Any

from games.engine import Offer, Pick, Piece, Table, View, who
from games.samples.stranded import gear
from games.samples.stranded.rules import consequence_text, is_on
from games.samples.stranded.turns import Turns, ask, show_totals

# An Encounter: its "name", "terrain", "level", "effect" and "n".
Foe = dict[str, Any]
BOARD_LOSSES = {"lose_wood": "wood", "lose_gear": "attack"}
SPOILS = (Offer("loot", "Take 1 Loot"), Offer("no_loot", "Leave it"))
GIVE_IN = Offer("give_in", "Take the loss")


def foe_of(card: Piece, terrain: str) -> Foe:
    cells = {column.lower(): value for column, value in card.values.items()}
    return {"name": card.name, "terrain": terrain, **cells}


def at_stake(sight: gear.Sight, seat: int) -> list[Piece]:
    effect = BOARD_LOSSES[sight.get("foe")["effect"]]
    return [card for card in sight.cards(f"board.{seat}") if card.values["Effect"] == effect]


def offer_to_lose(cards: list[Piece], count: int) -> Offer:
    count = min(count, len(cards))
    return Offer("lose", "Lose", {"cards": Pick(cards, count, count, "Lose which?")})


def several(picked: Any) -> list[Piece]:
    """A `Pick` of at most one gives no list."""
    return picked if isinstance(picked, list) else [picked] if picked else []


def fight_prompt(view: View) -> str:
    foe = view.get("foe")
    match view.get("stage"):
        case "spoils":
            return f"{foe['name']} is beaten."
        case "flee":
            news = f"{foe['name']} is too strong."
            cost = f" At stake: {consequence_text(foe['effect'], foe['n'])}." if "n" in foe else ""
            return news + cost
        case "lose":
            return f"{foe['name']} wins. {consequence_text(foe['effect'], foe['n'])}."
        case "take":
            return f"Keep one of {who(view.get('victim'))}’s cards."
    return ""


class Fights(Turns):
    def hand_size(self, sight: gear.Sight, seat: int) -> int:
        raise NotImplementedError

    def lose_from_hand(self, table: Table, seat: int, count: int) -> None:
        raise NotImplementedError

    def discard(self, table: Table, cards: Iterable[Piece]) -> None:
        raise NotImplementedError

    def fight(self, table: Table, seat: int, foe: Foe) -> None:
        attack = gear.attack_of(table, seat)
        table.set("foe", foe)
        table.measure(f"beats:{foe['name']}", attack > foe["level"])
        meets = f"{who(seat)} meets {foe['name']}: {attack} against {foe['level']}"
        if attack > foe["level"]:
            table.say(f"{meets} wins. Up to Level {table.add(f'level.{seat}')}.")
            show_totals(table, seat)
            ask(table, seat, "spoils")
        else:
            table.say(f"{meets} is not enough.")
            ask(table, seat, "flee")

    def run_away(self, table: Table, seat: int, roll: int) -> None:
        if roll >= table.rules.params["run_target"]:
            table.say(f"{who(seat)} rolls {roll} and gets away.")
        else:
            table.say(f"{who(seat)} rolls {roll} and is caught.")
            self.suffer(table, seat)

    def suffer(self, table: Table, seat: int) -> None:
        foe = table.get("foe")
        effect, n = foe["effect"], foe["n"]
        if effect == "discard":
            self.lose_from_hand(table, seat, n)
        elif effect in BOARD_LOSSES:
            cards = at_stake(table, seat)
            if len(cards) > n and len(gear.unlike(cards)) > 1:
                ask(table, seat, "lose")
            else:
                self.lose(table, seat, cards[-n:])
        elif effect == "lose_level":
            table.set(f"level.{seat}", max(1, table.get(f"level.{seat}") - n))
            table.say(f"{who(seat)} is left at Level {table.get(f'level.{seat}')}.")
        elif effect == "skip_turn":
            table.add(f"skips.{seat}", n)
            table.say(f"{who(seat)} will miss {n} turn{'s' * (n > 1)}.")
        else:
            self._knock_out(table, seat)

    def lose(self, table: Table, seat: int, cards: list[Piece]) -> None:
        self.discard(table, cards)
        table.say(f"{who(seat)} loses {gear.spelled(cards) or 'nothing'}.")

    def _knock_out(self, table: Table, seat: int) -> None:
        table.add("knockouts")
        table.set(f"level.{seat}", 1)
        table.say(f"{who(seat)} is knocked out, and goes back to Level 1.")
        self.lose_from_hand(table, seat, self.hand_size(table, seat))
        if is_on(table.rules, "knockout_clears_board"):
            self.lose(table, seat, table.cards(f"board.{seat}"))

    def attack(self, table: Table, seat: int, rival: int) -> None:
        own, theirs = gear.attack_of(table, seat), gear.attack_of(table, rival)
        victor, victim = (seat, rival) if own > theirs else (rival, seat)
        outcome = "A tie changes nothing" if own == theirs else f"{who(victor)} wins"
        table.say(f"{who(seat)} attacks {who(rival)}, {own} against {theirs}. {outcome}.")
        may_take = own > theirs or (own < theirs and is_on(table.rules, "defender_takes"))
        if may_take and self.hand_size(table, victim) + table.count(f"board.{victim}"):
            table.set("victim", victim)
            table.add("thefts")
            ask(table, victor, "take")
