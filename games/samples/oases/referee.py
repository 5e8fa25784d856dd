"""Legions or Oases on the app's own table. An action is drafted tap by tap, then paid for."""

from collections.abc import Mapping, Sequence
from random import Random

from games.engine import EVERYONE, Action, Board, Offer, Rules, Slot, Table, View, who
from games.samples.oases import battle, routes, turns
from games.samples.oases.board import draw_sand
from games.samples.oases.draft import Draft, spot_of
from games.samples.oases.ground import CHIP, Pile, Piles, Spot, add_chips, piles_of
from games.samples.oases.offers import offers_in, prompt_for, refusal_of
from games.samples.oases.turns import Legions, counted


class Digital(Legions):
    totals = (*Legions.totals, "lost_to_capture", "lost_to_siege")

    def problems(self, rules: Rules) -> Sequence[str]:
        params = rules.params
        if params["drop_radius"] > params["table_radius"]:
            return ["Parameter drop_radius cannot be more than table_radius."]
        # Each chip bars a disc of radius 1 at most, so below this there is always room.
        if params["oases"] * 100 > params["drop_radius"] ** 2:
            return [f"Parameter drop_radius is too small to drop {params['oases']} Oases in."]
        return super().problems(rules)

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {
            **super().slots(rules),
            "green": Slot("Oases", "data", EVERYONE, start=[]),
            "piles": Slot("Piles", "data", EVERYONE, start=[]),
            "draft": Slot("Action in the making", "data", EVERYONE),
        }

    def setup(self, table: Table) -> None:
        battle.drop_oases(table)
        table.say(f"{table.rules.params['oases']} Oases are dropped on the table.")
        table.wait(0)

    def offers(self, view: View) -> Sequence[Offer]:
        return offers_in(view)

    def refuse(self, view: View, action: Action) -> str | None:
        return refusal_of(view, action)

    def prompt(self, view: View) -> str:
        return prompt_for(view)

    def board(self, view: View) -> Board:
        return draw_sand(view, self.offers(view) if view.seat in view.awaited else ())

    def apply(self, table: Table, seat: int, action: Action) -> None:
        if action.verb == "give":
            _give(table, seat, spot_of(action.values["oasis"]))
            return
        if action.verb == "pass":
            table.say(f"{who(seat)} passes, keeping {counted(table.get(f'beads.{seat}'), 'bead')}.")
            self._pass(table)
        elif action.verb == "cancel":
            table.set("draft", None)
        elif action.verb in ("pick", "lay", "reach", "take"):
            _extend(Draft(table), action).store(table)
        else:
            self._act(table, seat, action.verb)
        # With no bead in hand, passing is the only move.
        while not table.finished and table.get(f"beads.{turns.mover(table)}") <= 0:
            self._pass(table)
        table.wait(turns.mover(table))

    def _act(self, table: Table, seat: int, verb: str) -> None:
        draft = Draft(table)
        if verb in ("spares", "gather"):
            kept = verb == "spares"
            draft.taken = [s for s, n in draft.chips_to_take.items() for _ in range(n - kept)]
        if verb not in turns.ACTIONS:
            verb = "destack" if draft.laid else "stack"
        turns.pay_for(table, verb)
        piles = _carry_out(table, seat, verb, draft)
        table.set("draft", None)
        battle.fight(table, piles)
        battle.settle(table, piles)
        self.check_for_win(table)

    def _pass(self, table: Table) -> None:
        piles = piles_of(table)
        table.set("draft", None)
        battle.wither(table, piles)
        battle.settle(table, piles)
        self.end_turn(table)

    def random_action(self, view: View, offer: Offer, rng: Random) -> Action:
        if "at" not in offer.fields:
            return super().random_action(view, offer, rng)
        x, y = chip = rng.choice(Draft(view).chain)
        spot = x + rng.randint(-3 * CHIP, 3 * CHIP), y + rng.randint(-3 * CHIP, 3 * CHIP)
        return offer.action(at=list(routes.step(chip, spot) if offer.verb == "lay" else spot))


def _give(table: Table, seat: int, oasis: Spot) -> None:
    params, other = table.rules.params, 1 - seat
    piles = piles_of(table) | {oasis: Pile(other, params["start_chips"])}
    battle.settle(table, piles)
    table.say(f"{who(seat)} gives {who(other)} an Oasis.")
    if len(piles) == 2 * params["start_oases"]:
        turns.begin_turn(table)
    table.wait(other)


def _extend(draft: Draft, action: Action) -> Draft:
    if action.verb == "pick":
        draft.pile = spot_of(action.values["pile"])
    elif action.verb == "take":
        draft.taken.append(spot_of(action.values["pile"]))
    elif action.verb == "reach":
        tap = tuple(action.values["at"])
        draft.laid += routes.toward_tap(draft.ground, draft.chain, tap, draft.chips_to_lay)
    elif spot := routes.snapped(draft.ground, draft.chain, tuple(action.values["at"])):
        draft.laid.append(spot)
    return draft


def _carry_out(table: Table, seat: int, verb: str, draft: Draft) -> Piles:
    if verb == "wait":
        table.say(f"{who(seat)} waits.")
        return draft.piles
    piles = draft.outcome()
    if verb == "found":
        add_chips(piles, draft.pile, 1 - table.rules.params["found_cost"])
        table.set("green", [*draft.ground.oases, draft.pile])
        table.say(f"{who(seat)} founds an Oasis.")
    elif verb == "stack":
        left = _oases(sum(spot not in piles for spot in draft.ground.oases if spot in draft.taken))
        height = piles[draft.pile].height
        table.say(f"{who(seat)} stacks a pile of {height}{left and f', leaving {left} vacant'}.")
    else:
        won = _oases(sum(spot in draft.ground.oases for spot in draft.laid))
        chips = counted(len(draft.laid), "chip")
        table.say(f"{who(seat)} de-stacks {chips}{won and f' and occupies {won}'}.")
    return piles


def _oases(number: int) -> str:
    return {0: "", 1: "an Oasis"}.get(number, f"{number} Oases")
