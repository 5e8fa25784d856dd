"""Legions or Oases with real chips. The players judge what touches; the app runs the clock."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from games.engine import (
    EVERYONE,
    TABLE,
    Action,
    Board,
    Field,
    Number,
    Offer,
    Rules,
    Slot,
    Table,
    View,
    who,
)
from games.samples.oases import clock, turns
from games.samples.oases.board import draw_scorepad
from games.samples.oases.turns import COLOURS, SEATS, Legions, counted

LABELS = {"stack": "Stack", "destack": "De-stack", "found": "Found", "wait": "Wait"}
TOLD = {"stack": "stacks", "destack": "de-stacks", "found": "founds an Oasis", "wait": "waits"}
MOST = 999


class Scorepad(Legions):
    shared = True

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        in_play = Slot("Oases in play", "data", EVERYONE, start=rules.params["oases"])
        return {**super().slots(rules), "in_play": in_play}

    def setup(self, table: Table) -> None:
        params = table.rules.params
        for seat in SEATS:
            table.set(f"oases.{seat}", params["start_oases"])
            table.set(f"chips.{seat}", params["start_oases"] * params["start_chips"])
        table.say(
            f"Drop {params['oases']} green chips. Starting with {who(0)}, take turns to stack "
            f"{params['start_chips']} of your opponent’s chips on one, until each side has "
            f"{params['start_oases']}. Put beads at 12, 1 and 2."
        )
        turns.begin_turn(table)
        table.wait(TABLE)

    def offers(self, view: View) -> Sequence[Offer]:
        turn = str(view.get("turn"))
        report: dict[str, Field] = {
            **{f"lost_{s}": _number(f"{COLOURS[s]} lost", 0) for s in SEATS},
            **{f"oases_{s}": _number(f"{COLOURS[s]} Oases", view.get(f"oases.{s}")) for s in SEATS},
        }
        cut_off: dict[str, Field] = {
            f"cut_off_{seat}": _number(f"{COLOURS[seat]} groups cut off", 0)
            for seat in turns.suffering_attrition(view)
        }
        what = "Enter the chips that the last action cost, and the Oases that each side holds now."
        why = "Each lone chip or group with no link to an Oasis of its colour loses one chip."
        return [
            *(Offer(verb, label, window=turn) for verb, label in LABELS.items()),
            Offer("report", "Losses and Oases", report, window=turn, help=what),
            Offer("pass", "Pass", cut_off, window=turn, help=why),
        ]

    def refuse(self, view: View, action: Action) -> str | None:
        if action.verb == "report":
            return _refuse_report(view, action.values)
        if action.verb == "pass":
            return turns.refuse_early_pass(view) or _refuse_cut_off(view, action.values)
        return _refuse_action(view, action.verb)

    def apply(self, table: Table, seat: int, action: Action) -> None:
        if action.verb == "report":
            _report(table, action.values)
            self.check_for_win(table)
        elif action.verb == "pass":
            table.say(f"{who(turns.mover(table))} passes.")
            for side in turns.suffering_attrition(table):
                _lose(table, side, action.values[f"cut_off_{side}"], "attrition")
            self.end_turn(table)
        else:
            _act(table, action.verb)
        table.wait(TABLE)

    def prompt(self, view: View) -> str:
        seat = turns.mover(view)
        beads = view.get(f"beads.{seat}")
        if beads <= 0:
            return f"{who(seat)} has no beads left. Enter any losses, then pass."
        growth = " It grows the Oases first." if clock.coming_growth(view) else ""
        return f"{who(seat)}’s next bead goes into well {clock.next_well(view)}.{growth}"

    def board(self, view: View) -> Board:
        return draw_scorepad(view, () if view.finished else self.offers(view))

    def random_action(self, view: View, offer: Offer, rng: Random) -> Action:
        """Small changes, as at a real table."""
        values = {
            name: max(0, (field.default or 0) + rng.randint(-1, 1))
            for name, field in offer.fields.items()
            if isinstance(field, Number)
        }
        return offer.action(**values)


def _number(label: str, default: int) -> Number:
    return Number(0, MOST, label=label, default=default)


def _refuse_action(view: View, verb: str) -> str | None:
    seat = turns.mover(view)
    chips, oases = view.get(f"chips.{seat}"), view.get(f"oases.{seat}")
    if view.get(f"beads.{seat}") <= 0:
        return f"{who(seat)} has no bead to spend, and must pass."
    cost = view.rules.params["found_cost"]
    if verb == "found" and chips - oases < cost:
        return f"Founding takes {cost} chips on bare ground. {who(seat)} has too few."
    if verb in ("stack", "destack") and chips + oases * clock.coming_growth(view) < 2:
        return f"{who(seat)} has only one chip, which cannot move."
    return None


def _refuse_report(view: View, values: Mapping[str, Any]) -> str | None:
    for seat in SEATS:
        chips, lost = view.get(f"chips.{seat}"), values[f"lost_{seat}"]
        if lost > chips:
            return f"{who(seat)} has only {counted(chips, 'chip')} to lose."
        if values[f"oases_{seat}"] > chips - lost > 0:
            left = counted(chips - lost, "chip")
            return f"{who(seat)} cannot hold {values[f'oases_{seat}']} Oases with {left}."
    if sum(values[f"oases_{seat}"] for seat in SEATS) > view.get("in_play"):
        return f"There are only {view.get('in_play')} Oases on the table."
    if not any(
        values[f"lost_{s}"] or values[f"oases_{s}"] != view.get(f"oases.{s}") for s in SEATS
    ):
        return "Enter a loss, or another number of Oases."
    return None


def _refuse_cut_off(view: View, values: Mapping[str, Any]) -> str | None:
    for seat in turns.suffering_attrition(view):
        chips, oases = view.get(f"chips.{seat}"), view.get(f"oases.{seat}")
        groups = values[f"cut_off_{seat}"]
        if groups > max(0, chips - oases):
            return f"{who(seat)} has too few chips off the Oases for {counted(groups, 'group')}."
        if chips > 0 and not oases and not groups:
            return f"{who(seat)} holds no Oasis, so at least one group is cut off."
    return None


def _act(table: Table, verb: str) -> None:
    seat, growth = turns.mover(table), clock.coming_growth(table)
    turns.pay_for(table, verb)
    for side in SEATS if growth else ():
        table.add(f"chips.{side}", growth * table.get(f"oases.{side}"))
    if verb == "found":
        table.add(f"chips.{seat}", 1 - table.rules.params["found_cost"])
        table.add(f"oases.{seat}")
        table.add("in_play")
    table.say(f"{who(seat)} {TOLD[verb]}.")


def _report(table: Table, values: Mapping[str, Any]) -> None:
    for seat in SEATS:
        _lose(table, seat, values[f"lost_{seat}"], "battle")
        held = min(values[f"oases_{seat}"], table.get(f"chips.{seat}"))
        if held != table.get(f"oases.{seat}"):
            table.set(f"oases.{seat}", held)
            table.say(f"{who(seat)} now holds {held or 'no'} {'Oasis' if held == 1 else 'Oases'}.")


def _lose(table: Table, seat: int, chips: int, cause: str) -> None:
    table.add(f"chips.{seat}", -chips)
    turns.lose_chips(table, seat, chips, cause)
