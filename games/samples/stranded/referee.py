"""Stranded with the app dealing and rolling. A step rolls the die by itself, unless a rival is
near enough to attack instead."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from games.engine import (
    EVERYONE,
    OWNER,
    Action,
    Board,
    Number,
    Offer,
    Piece,
    Rules,
    Slot,
    Table,
    Text,
    View,
    listed,
    who,
)
from games.samples.stranded import gear, offers
from games.samples.stranded.board import draw_board
from games.samples.stranded.fights import Fights, foe_of, several
from games.samples.stranded.island import ISLAND, SQUARES, island_of, island_problems, pawns_of
from games.samples.stranded.rules import (
    BAG,
    BOOTS,
    D12,
    ENCOUNTERS,
    LAND,
    LISTS,
    LOOT,
    RAFT,
    die_of,
)
from games.samples.stranded.turns import ask, put_on_board, show_totals


class Digital(Fights):
    lists = {**LISTS, ISLAND: {SQUARES: Text(60)}}

    def problems(self, rules: Rules) -> Sequence[str]:
        return [*super().problems(rules), *island_problems(rules)]

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        piles = [f"{name} discards" for name in LISTS]
        return {
            **super().slots(rules),
            **{name: Slot(name, "pile", EVERYONE, on_board=True) for name in piles},
            "square": Slot("Square", "data", EVERYONE, each_seat=True),
            "hand": Slot("Hand", "hand", OWNER, each_seat=True),
        }

    def setup(self, table: Table) -> None:
        for name in LISTS:
            table.shuffle(name)
        rolling = table.still_in
        while len(rolling) > 1:
            rolls = {seat: _d12(table) for seat in rolling}
            table.say(listed(f"{who(seat)} rolls {roll}" for seat, roll in rolls.items()) + ".")
            rolling = [seat for seat in rolling if rolls[seat] == max(rolls.values())]
        table.set("first", rolling[0])
        table.say(f"{who(rolling[0])} starts.")
        for seat in self.order(table):
            show_totals(table, seat)
            table.then("land", seat=seat)
        table.then("salvage")
        table.then("begin_round")

    def land(self, table: Table, seat: int) -> None:
        ask(table, seat, "place")

    def salvage(self, table: Table) -> None:
        for seat in self.order(table) * table.rules.params["starting_loot"]:
            table.draw(LOOT[LAND], f"hand.{seat}")
        table.say("Everyone is dealt Land Loot to equip from.")
        table.set("stage", "salvage")
        table.wait(*table.still_in)

    def offers(self, view: View) -> Sequence[Offer]:
        return offers.offers_to(view)

    def refuse(self, view: View, action: Action) -> str | None:
        return offers.refusal(view, action)

    def status(self, view: View) -> str:
        if view.seat < 0 or not view.get("round"):
            return super().status(view)
        return f"{super().status(view)} · Raft {view.get(f'raft.{view.seat}')}"

    def prompt(self, view: View) -> str:
        return offers.prompt(view) if view.seat in view.awaited else ""

    def board(self, view: View) -> Board:
        return draw_board(view, self.offers(view) if view.seat in view.awaited else ())

    def random_action(self, view: View, offer: Offer, rng: Random) -> Action:
        if offer.verb == "place":
            return offer.action(square=list(rng.choice(offers.landings(view))))
        action = super().random_action(view, offer, rng)
        if offer.verb == "arrange":
            # Pirates who took their rafts apart at random would seldom finish a game.
            raft = [card for card in view.cards(f"board.{view.seat}") if gear.slot_of(card) == RAFT]
            cards = dict.fromkeys([*raft, *several(action.values["cards"])])
            return offer.action(cards=gear.fitted(view.rules, cards))
        return action

    def apply(self, table: Table, seat: int, action: Action) -> None:
        values = action.values
        match action.verb:
            case "place":
                table.set(f"square.{seat}", values["square"])
                table.say(f"{who(seat)} is washed ashore.")
            case "equip":
                _arrange(table, seat, offers.best_board(table, seat))
            case "arrange":
                _arrange(table, seat, several(values["cards"]))
            case "step":
                self._step(table, seat, values["way"])
            case "roll":
                self._roll(table, seat)
            case "attack":
                self.attack(table, seat, values["rival"])
                if table.get("stage") == "take":
                    for card in table.cards(f"hand.{table.get('victim')}"):
                        table.show(card, to=table.get("asked"))
            case "take_board" | "take_hand":
                _take(table, seat, values["card"])
            case "loot":
                _draw_loot(table, seat, table.get("foe")["terrain"], "takes")
            case "run":
                self.run_away(table, seat, _d12(table))
            case "give_in":
                self.suffer(table, seat)
            case "lose":
                self.lose(table, seat, several(values["cards"]))
            case "discard":
                self.discard(table, several(values["cards"]))
                table.say(f"{who(seat)} discards {gear.spelled(several(values['cards']))}.")

    def _step(self, table: Table, seat: int, way: str) -> None:
        island = island_of(table.rules)
        here = pawns_of(table)[seat]
        there = island.steps[here][way]
        table.set(f"square.{seat}", list(there))
        crossing = {"land": ", onto Land", "sea": ", into the Sea"}[island.terrain[there]]
        is_crossing = island.terrain[here] != island.terrain[there]
        table.say(f"{who(seat)} steps {way}{crossing * is_crossing}.")
        if offers.in_range(table, seat):
            ask(table, seat, "roll")
        else:
            self._roll(table, seat)

    def _roll(self, table: Table, seat: int) -> None:
        faces = die_of(table.rules.params["die_faces"])
        face = faces[table.chance("The Stranded die", Number(0, len(faces) - 1))]
        terrain = island_of(table.rules).terrain[pawns_of(table)[seat]]
        if face == BOOTS:
            table.say(f"{who(seat)} rolls Boots.")
            ask(table, seat, "boots")
        elif face == BAG:
            _draw_loot(table, seat, terrain, "rolls the Loot Bag and draws")
        elif card := _draw(table, ENCOUNTERS[terrain], "met"):
            table.say(f"{who(seat)} rolls Swords.")
            self.fight(table, seat, foe_of(card, terrain))
        else:
            table.say(f"{who(seat)} rolls Swords, but there is no Encounter to draw.")

    def wind_up(self, table: Table, seat: int) -> None:
        self.discard(table, table.cards("met"))
        super().wind_up(table, seat)

    def hand_size(self, sight: gear.Sight, seat: int) -> int:
        return sight.count(f"hand.{seat}")

    def lose_from_hand(self, table: Table, seat: int, count: int) -> None:
        if self.hand_size(table, seat) > count:
            ask(table, seat, "lose")
        else:
            self.lose(table, seat, table.cards(f"hand.{seat}"))

    def discard(self, table: Table, cards: Iterable[Piece]) -> None:
        for card in cards:
            table.move(card, f"{card.list_name} discards")


def _d12(table: Table) -> int:
    return int(table.chance("The d12", Number(D12[0], D12[-1])))


def _draw(table: Table, deck: str, to: str) -> Piece | None:
    if not table.count(deck) and table.count(f"{deck} discards"):
        table.move_all(f"{deck} discards", deck)
        table.shuffle(deck)
        table.say(f"The {deck} discards are shuffled into a new deck.")
    return table.draw(deck, to)


def _draw_loot(table: Table, seat: int, terrain: str, how: str) -> None:
    if card := _draw(table, LOOT[terrain], f"hand.{seat}"):
        table.say(f"{who(seat)} {how} {LOOT[terrain]}.", but=seat)
        table.say(f"{who(seat)} {how} {LOOT[terrain]}: {card.name}.", to=seat)
    else:
        table.say(f"{who(seat)} finds no {LOOT[terrain]} left to draw.")


def _arrange(table: Table, seat: int, chosen: list[Piece]) -> None:
    off = [card for card in table.cards(f"board.{seat}") if card not in chosen]
    on = [card for card in table.cards(f"hand.{seat}") if card in chosen]
    for card in off:
        table.move(card, f"hand.{seat}")
    for card in on:
        put_on_board(table, seat, card)
    if off and table.logged:
        table.say(f"{who(seat)} takes back {gear.spelled(off)}.")
    if on and table.logged:
        table.say(f"{who(seat)} lays out {gear.spelled(on)}.")
    show_totals(table, seat)
    table.wait(seat)


def _take(table: Table, seat: int, card: Piece) -> None:
    victim = table.get("victim")
    news = f"{who(seat)} takes {who(victim)}’s {card.name}."
    if table.where(card) == f"board.{victim}":
        table.say(news)
    else:
        table.say(f"{who(seat)} takes a card from {who(victim)}’s hand.")
        table.say(f"It is {card.name}.", to=[seat, victim])
    table.move(card, f"hand.{seat}")
    for seen in table.cards(f"hand.{victim}"):
        table.show(seen, to=())
    show_totals(table, victim)
