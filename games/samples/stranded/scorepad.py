"""Stranded at a real table. Boards are public, so they are kept card by card; hands are counted.

Cards that are on no board stay in their deck's slot. Players vouch for distances.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from games.engine import (
    EVERYONE,
    TABLE,
    Action,
    Field,
    Number,
    Offer,
    Pick,
    Piece,
    Rules,
    Slot,
    Table,
    View,
    who,
)
from games.samples.stranded import fights, gear
from games.samples.stranded.fights import Fights
from games.samples.stranded.rules import CONSEQUENCES, D12, ENCOUNTERS, LOOT, is_on
from games.samples.stranded.turns import ask, put_on_board, show_totals

FACES = {
    "bag land": "Bag on Land",
    "swords land": "Swords on Land",
    "bag sea": "Bag at Sea",
    "swords sea": "Swords at Sea",
    "boots": "Boots",
}
COSTS = {"knockout": "Knockout"} | {key: text.format("n") for key, text in CONSEQUENCES.items()}


class Scorepad(Fights):
    shared = True

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        dealt = rules.params["starting_loot"]
        hand = Slot("Hand", "counter", EVERYONE, each_seat=True, start=dealt)
        return {**super().slots(rules), "hand": hand}

    def setup(self, table: Table) -> None:
        for seat in table.still_in:
            show_totals(table, seat)
        table.set("stage", "seating")
        table.wait(TABLE)

    def salvage(self, table: Table, seat: int) -> None:
        ask(table, seat, "salvage")

    def offers(self, view: View) -> Sequence[Offer]:
        seat, foe = view.get("asked"), view.get("foe")
        match view.get("stage"):
            case "seating":
                first = Pick(view.still_in, label="Who rolled highest on the d12?", of="seat")
                return [Offer("first", "First player", {"player": first})]
            case "salvage":
                return [*_board_changes(view), self._done(view)]
            case "start":
                return [*_roll_or_attack(view), *_board_changes(view)]
            case "boots":
                return _roll_or_attack(view)
            case "meet":
                cards = gear.unlike(view.cards(ENCOUNTERS[foe["terrain"]]))
                met = [Offer("meet", "Encounter", {"card": Pick(cards)})] if cards else []
                level = Number(0, 99, label="Its level")
                return [*met, Offer("level", "Another Encounter", {"level": level})]
            case "spoils":
                return fights.SPOILS
            case "flee":
                roll = Pick(D12, label="What did the d12 show?")
                return [Offer("run", "Run Away", {"roll": roll}), fights.GIVE_IN]
            case "cost":
                cost: dict[str, Field] = {
                    "effect": Pick(COSTS, label="What does it cost?", default="knockout"),
                    "n": Number(1, 99, label="n", default=1),
                }
                return [Offer("cost", "Take the loss", cost)]
            case "lose":
                return [fights.offer_to_lose(fights.at_stake(view, seat), foe["n"])]
            case "take":
                cards = gear.unlike(view.cards(f"board.{view.get('victim')}"))
                shown = [Offer("take_board", "Take from their board", {"card": Pick(cards)})]
                hidden = [Offer("take_hand", "A card from their hand")]
                return shown * bool(cards) + hidden * (self.hand_size(view, view.get("victim")) > 0)
        return [self._done(view), *_board_changes(view)]

    def _excess(self, sight: gear.Sight, seat: int) -> int:
        return max(0, self.hand_size(sight, seat) - gear.hand_limit_of(sight, seat))

    def _done(self, view: View) -> Offer:
        label = "Ready" if view.get("stage") == "salvage" else "End turn"
        excess = self._excess(view, view.get("asked"))
        return Offer("done", f"{label}, discarding {excess}" if excess else label)

    def refuse(self, view: View, action: Action) -> str | None:
        if action.verb != "equip":
            return None
        return gear.misfit(
            view.rules, view.cards(f"board.{view.get('asked')}"), action.values["card"]
        )

    def prompt(self, view: View) -> str:
        stage = view.get("stage")
        if stage == "seating":
            dealt = view.rules.params["starting_loot"]
            return f"Put the pawns on the coast, and deal {dealt} Land Loot each."
        task = fights.fight_prompt(view) or {
            "salvage": "Tap each card that goes on your board.",
            "start": "Step 1 space, then roll.",
            "boots": "You may step again. Then roll.",
            "meet": "Draw an Encounter.",
            "cost": "Read its Consequences.",
        }.get(stage, "Change your board if you wish.")
        return f"{who(view.get('asked'))}: {task}"

    def apply(self, table: Table, seat: int, action: Action) -> None:
        seat, values = table.get("asked"), action.values
        match action.verb:
            case "first":
                table.set("first", values["player"])
                table.say(f"{who(values['player'])} starts.")
                for each in self.order(table):
                    table.then("salvage", seat=each)
                table.then("begin_round")
            case "equip" | "stow":
                self._change_board(table, seat, values["card"], action.verb == "equip")
            case "done":
                if excess := self._excess(table, seat):
                    self.lose_from_hand(table, seat, excess)
            case "roll":
                _rolled(table, seat, values["face"])
            case "attack":
                self.attack(table, seat, values["rival"])
            case "take_board" | "take_hand":
                self._take(table, seat, values.get("card"))
            case _:
                self._in_fight(table, seat, action.verb, values)

    def _in_fight(self, table: Table, seat: int, verb: str, values: Mapping[str, Any]) -> None:
        foe = table.get("foe")
        match verb:
            case "meet":
                self.fight(table, seat, fights.foe_of(values["card"], foe["terrain"]))
            case "level":
                self.fight(table, seat, foe | {"name": "Another Encounter", **values})
            case "loot":
                _draw_loot(table, seat, foe["terrain"])
            case "run":
                self.run_away(table, seat, values["roll"])
            case "give_in":
                self.suffer(table, seat)
            case "cost":
                effect = values["effect"] if values["effect"] in CONSEQUENCES else None
                table.set("foe", foe | {"effect": effect, "n": values["n"]})
                self.suffer(table, seat)
            case "lose":
                self.lose(table, seat, fights.several(values["cards"]))

    def suffer(self, table: Table, seat: int) -> None:
        if "effect" in table.get("foe"):
            super().suffer(table, seat)
        else:
            ask(table, seat, "cost")

    def _change_board(self, table: Table, seat: int, card: Piece, goes_on: bool) -> None:
        if goes_on:
            put_on_board(table, seat, card)
        else:
            self.discard(table, [card])
        table.add(f"hand.{seat}", -1 if goes_on else 1)
        table.say(f"{who(seat)} {'lays out' if goes_on else 'takes back'} {card.name}.")
        show_totals(table, seat)
        table.wait(seat)

    def _take(self, table: Table, seat: int, card: Piece | None) -> None:
        victim = table.get("victim")
        if card:
            self.discard(table, [card])
        else:
            table.add(f"hand.{victim}", -1)
        table.add(f"hand.{seat}")
        table.say(f"{who(seat)} takes {card.name if card else 'a card'} from {who(victim)}.")
        show_totals(table, victim)

    def hand_size(self, sight: gear.Sight, seat: int) -> int:
        return int(sight.get(f"hand.{seat}"))

    def lose_from_hand(self, table: Table, seat: int, count: int) -> None:
        count = min(count, self.hand_size(table, seat))
        table.add(f"hand.{seat}", -count)
        table.say(f"{who(seat)} discards {count or 'nothing'} from the hand.")

    def discard(self, table: Table, cards: Iterable[Piece]) -> None:
        for card in cards:
            table.move(card, card.list_name)


def _roll_or_attack(view: View) -> list[Offer]:
    roll = Offer("roll", "What did the die show?", {"face": Pick(FACES)})
    rivals = [seat for seat in view.still_in if seat != view.get("asked")]
    attack = Offer("attack", "Attack", {"rival": Pick(rivals, label="Whom?", of="seat")})
    return [roll, attack] if is_on(view.rules, "pvp") else [roll]


def _board_changes(view: View) -> list[Offer]:
    seat = view.get("asked")
    loot = gear.unlike(card for deck in LOOT.values() for card in view.cards(deck))
    spare = list(filter(gear.slot_of, loot)) if view.get(f"hand.{seat}") > 0 else []
    changes = (("equip", "Lay out", spare), ("stow", "Take back", view.cards(f"board.{seat}")))
    return [
        Offer(verb, label, {"card": Pick(gear.unlike(cards))})
        for verb, label, cards in changes
        if cards
    ]


def _rolled(table: Table, seat: int, shown: str) -> None:
    face, _, terrain = shown.partition(" ")
    table.say(f"{who(seat)} rolls {FACES[shown]}.")
    if face == "boots":
        ask(table, seat, "boots")
    elif face == "bag":
        _draw_loot(table, seat, terrain)
    else:
        table.set("foe", {"terrain": terrain})
        ask(table, seat, "meet")


def _draw_loot(table: Table, seat: int, terrain: str) -> None:
    table.add(f"hand.{seat}")
    table.say(f"{who(seat)} draws {LOOT[terrain]}.")
