"""Turns, legs and the finish. With real dice, the camel cards stay secret on the real table."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.engine import (
    EVERYONE,
    TABLE,
    Action,
    Board,
    Card,
    Face,
    Number,
    Offer,
    Param,
    Pick,
    Referee,
    Rules,
    Slot,
    Table,
    Tone,
    View,
    listed,
    who,
)
from games.samples.camel_up import bets, payouts, track
from games.samples.camel_up.bets import PILES
from games.samples.camel_up.board import draw_board
from games.samples.camel_up.components import CAMELS, LISTS, component_problems, components_of
from games.samples.camel_up.offers import camels, turn_offers


class Digital(Referee):
    params = {
        "close_space": Param(Number(4, 13, blank="none"), "none", "Overall bets close at space"),
        "revokes": Param(Number(0, 20), "0", "Revokes for each player"),
        "revoke_fee": Param(Number(0, 99), "1", "Coins to revoke"),
        "spaces": Param(Number(8, 26), "16", "Spaces on the track", "setup"),
        "start_coins": Param(Number(0, 99), "3", "Coins to start with", "setup"),
    }
    lists = LISTS
    fixed = (CAMELS,)

    def problems(self, rules: Rules) -> Sequence[str]:
        return component_problems(rules)

    def face(self, list_name: str, card: Card) -> Face:
        tone: Tone = card.values.get("Colour", "plain")
        return Face(card.name, card.cells.get("Text", ""), tone)

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        starts = {"race": [], "unused": [], "rolled": {}, "leg": 0, "turn": 0, "revealing": None}
        public = {name: Slot(name, "data", EVERYONE, start=it) for name, it in starts.items()}
        return bets.SLOTS | public

    def setup(self, table: Table) -> None:
        for seat in range(table.rules.players):
            table.set(f"score.{seat}", table.rules.params["start_coins"])
        table.set("unused", list(components_of(table.rules).names))
        self.line_up(table)

    def line_up(self, table: Table) -> None:
        while table.get("unused"):
            self._place(table, table.chance("Which camel?", Pick(table.get("unused"))))
        self._begin_leg(table)
        self._await(table, 0)

    def _place(self, table: Table, camel: str) -> None:
        space = self._roll_die(table, camel)
        table.set("race", sorted([*table.get("race"), [space, camel]], key=lambda c: c[0]))
        table.say(f"{components_of(table.rules).names[camel]} starts on {space}.")

    def _roll_die(self, table: Table, camel: str) -> int:
        parts = components_of(table.rules)
        faces = sorted(set(parts.dice[camel])) if self.shared else parts.dice[camel]
        face: int = table.chance(f"What does {parts.names[camel]}’s die show?", Pick(faces))
        table.set("unused", [other for other in table.get("unused") if other != camel])
        table.set("rolled", table.get("rolled") | {camel: face})
        return face

    def _begin_leg(self, table: Table) -> None:
        table.say(f"Leg {table.add('leg')} begins.")
        table.set("unused", list(components_of(table.rules).names))
        table.set("rolled", {})
        table.set("bets_this_leg", 0)

    def _await(self, table: Table, seat: int) -> None:
        table.set("turn", seat)
        table.wait(TABLE if self.shared else seat)

    def offers(self, view: View) -> Sequence[Offer]:
        return turn_offers(view, view.get("turn"), self.shared)

    def apply(self, table: Table, seat: int, action: Action) -> None:
        seat = table.get("turn")
        table.add(f"took_{action.verb}")
        getattr(self, f"_{action.verb}")(table, seat, **action.values)
        if track.lead(table) > table.rules.params["spaces"]:
            self._end_race(table)
            return
        if not table.get("unused"):
            payouts.score_leg(table)
            self._begin_leg(table)
        self._await(table, table.left_of(seat))

    def _roll(self, table: Table, seat: int, camel: str = "") -> None:
        camel = camel or table.chance("Which die?", Pick(table.get("unused")))
        face, race = self._roll_die(table, camel), table.get("race")
        names, was_closed = components_of(table.rules).names, bets.is_closed(table)
        rank = [each for _, each in race].index(camel)
        start, after = race[rank][0], track.moved(race, rank, face, track.pushes(table))
        table.set("race", after)
        table.add(f"pyramid.{seat}")
        bets.show_holding(table, seat)
        riders = [names[each] for space, each in race[rank + 1 :] if space == start]
        end = next(space for space, each in after if each == camel)
        carried = f", carrying {listed(riders)}" if riders else ""
        table.say(f"{who(seat)} rolls {face} for {names[camel]}, who ends on {end}{carried}.")
        if tile := track.desert_tiles(table).get(start + face):
            paid = payouts.pay(table, tile[0], desert=1)
            table.say(f"{who(tile[0])} {paid} from their {tile[1]} on {start + face}.")
        if after[-1][1] != race[-1][1]:
            table.add("lead_changes")
        if bets.is_closed(table) and not was_closed:
            table.say("Overall bets are now closed.")

    def _leg_bet(self, table: Table, seat: int, camel: str) -> None:
        parts = components_of(table.rules)
        pays = parts.leg_tiles[bets.top_tiles(table)[camel]]
        table.set(f"leg_bets.{seat}", [*table.get(f"leg_bets.{seat}"), [camel, pays]])
        bets.show_holding(table, seat)
        table.say(f"{who(seat)} takes the {pays[0]} on {parts.names[camel]} for this leg.")

    def _desert(self, table: Table, seat: int, space: int, side: str) -> None:
        table.set(f"desert.{seat}", [space, side])
        table.say(f"{who(seat)} puts their {side} on {space}.")

    def _overall(self, table: Table, seat: int, pile: str, camel: str = "") -> None:
        card = str(table.get("took_overall"))
        table.set(pile, [*table.get(pile), [seat, card]])
        table.add("bets_this_leg")
        table.measure("leader_space_at_bet", track.lead(table))
        table.say(f"{who(seat)} puts a card on the {pile} pile.")
        if camel:
            table.set(f"backed.{seat}", table.get(f"backed.{seat}") | {card: camel})
            table.say(f"That card is {components_of(table.rules).names[camel]}.", to=seat)

    def _revoke(self, table: Table, seat: int, card: str) -> None:
        pile, place, _ = next(each for each in bets.cards_of(table, seat) if each[2] == card)
        table.set(pile, [each for each in table.get(pile) if each[1] != card])
        kept = {other: it for other, it in table.get(f"backed.{seat}").items() if other != card}
        table.set(f"backed.{seat}", kept)
        table.add(f"revoked.{seat}")
        fee = table.rules.params["revoke_fee"]
        payouts.pay(table, seat, fees=-fee)
        table.say(f"{who(seat)} pays {fee} to take back card {place} of the {pile} pile.")

    def _end_race(self, table: Table) -> None:
        payouts.score_leg(table)
        names, race = components_of(table.rules).names, table.get("race")
        table.say(f"{names[race[-1][1]]} wins the race, and {names[race[0][1]]} is last.")
        self.reveal(table)

    def reveal(self, table: Table) -> None:
        while due := payouts.next_card(table):
            pile, seat, card = due
            payouts.score_card(table, pile, seat, card, table.get(f"backed.{seat}")[card])
        payouts.finish(table)

    def status(self, view: View) -> str:
        return f"Leg {view.get('leg')}" if view.get("leg") else ""

    def prompt(self, view: View) -> str:
        if view.seat not in view.awaited:
            return ""
        return "Roll, or tap a leg bet or a space for your desert tile."

    def board(self, view: View) -> Board:
        is_asked = not view.finished and (self.shared or view.seat in view.awaited)
        return draw_board(view, self.offers(view) if is_asked else ())


class Real(Digital):
    shared = True

    def line_up(self, table: Table) -> None:
        if not table.get("unused"):
            self._begin_leg(table)
        self._await(table, 0)

    def reveal(self, table: Table) -> None:
        if due := payouts.next_card(table):
            table.set("revealing", due)
            table.wait(TABLE)
        else:
            payouts.finish(table)

    def offers(self, view: View) -> Sequence[Offer]:
        if not view.get("leg"):
            return [Offer("place", "Camel", {"camel": camels(view, view.get("unused"))})]
        if due := view.get("revealing"):
            shown = [view.get("revealed").get(card) for _, _, card in bets.cards_of(view, due[1])]
            left = [camel for camel in components_of(view.rules).names if camel not in shown]
            return [Offer("reveal", "Camel", {"camel": camels(view, left)}, window=due[2])]
        return super().offers(view)

    def apply(self, table: Table, seat: int, action: Action) -> None:
        values: dict[str, Any] = action.values
        if action.verb == "place":
            self._place(table, values["camel"])
            self.line_up(table)
        elif action.verb == "reveal":
            pile, owner, card = table.get("revealing")
            payouts.score_card(table, pile, owner, card, values["camel"])
            self.reveal(table)
        else:
            super().apply(table, seat, action)

    def prompt(self, view: View) -> str:
        if not view.get("leg"):
            return "Enter the starting camels, each stack from the bottom up."
        if due := view.get("revealing"):
            return f"Which camel did {who(due[1])} back {PILES[due[0]].lower()}?"
        return f"{who(view.get('turn'))}: tap the die rolled, a leg bet or a space."
