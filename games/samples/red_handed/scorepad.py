"""For a game with real cards: one form a round, holding only what everyone saw."""

from collections.abc import Mapping
from typing import Any

from games.engine import (
    EVERYONE,
    TABLE,
    Action,
    Field,
    Offer,
    Pick,
    Rules,
    Slot,
    Table,
    View,
    listed,
    who,
)
from games.samples.red_handed import rules
from games.samples.red_handed.rules import LOCK, RED_HANDED

# Each card that can lie face up: its value on the pad, and its name.
_FACE_UP = {RED_HANDED: ("red_handed", "Red Handed"), LOCK: ("lock", "Lock")}


class Scorepad(rules.RedHanded):
    shared = True

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {
            "round": Slot("Rounds recorded", "data", EVERYONE, start=0),
            "first": Slot("First player", "data", EVERYONE, start=0),
            "red_handed": Slot("Red Handed face up", "data", EVERYONE, start=[]),
            "lock": Slot("Lock up", "data", EVERYONE, start=[]),
            "face_up": Slot("Face up", "text", EVERYONE, each_seat=True, hide_empty=True),
        }

    def setup(self, table: Table) -> None:
        table.say("Shuffle, and deal everyone one card.")
        table.wait(TABLE)

    def status(self, view: View) -> str:
        played = view.get("round")
        return f"Ended in round {played}" if view.finished else f"Round {played + 1}"

    def prompt(self, view: View) -> str:
        if len(view.still_in) == 1:
            return f"Only {who(view.still_in[0])} is left. Were they the killer?"
        if _may_be_showdown(view):
            return (
                "Two are left. If either holds the Killer card, it is a showdown. If not, play on."
            )
        reminders = [
            f" {who(seat)} has {'the Lock up' if name == 'lock' else 'Red Handed face up'}."
            for name in ("red_handed", "lock")
            for seat in view.get(name)
        ]
        return f"{who(view.get('first'))} starts this round.{''.join(reminders)}"

    def offers(self, view: View) -> list[Offer]:
        seats, played, params = view.still_in, view.get("round"), view.rules.params
        # Two people who both record a round must not record two.
        window = str(played)
        if len(seats) == 1:
            hint = "They hold the Killer card, or attacked this round."
            return [
                Offer("killer_last", "Yes, the killer", help=hint),
                Offer("lone_survivor", "No, a lone survivor"),
            ]
        killer = Pick(seats, label="The killer", of="seat")
        if played < params["max_rounds"]:
            hint = "Mark only what happened. For a quiet round, mark nothing."
            offers = [
                Offer(
                    "round", f"Record round {played + 1}", _round_form(view), False, window, hint
                ),
                Offer("caught", "Caught red-handed", {"killer": killer}, window=window),
            ]
        else:
            offers = [Offer("draw", "Call it a draw")]
        if _may_be_showdown(view):
            first = Pick(
                {"dagger": "A dagger", "red_handed": "Red Handed"}, label="Turned up first"
            )
            hint = "Shuffle all but the Killer card, and turn them up one by one."
            offers.append(
                Offer("showdown", "Showdown", {"killer": killer, "first": first}, help=hint)
            )
        if played and params["mode"] == "survival":
            holder = Pick(seats, 0, label="Holding the Killer card, if anyone", of="seat")
            hint = "The deck has run out. Record that last round first."
            offers.append(Offer("home_free", "Home free", {"killer": holder}, help=hint))
        return offers

    def refuse(self, view: View, action: Action) -> str | None:
        if action.verb != "round":
            return None
        killed, survived, suspects = (_seats(action, n) for n in ("killed", "survived", "suspects"))
        if killed and survived:
            return "The killer attacks only once a round: mark a murder or an escape, not both."
        if killed and killed[0] in suspects:
            return f"{who(killed[0])} was murdered, so cannot also be a suspect."
        for seat in _seats(action, "red_handed") + _seats(action, "lock"):
            if seat in killed + suspects:
                return f"{who(seat)} is out and discards everything, so has no card face up."
        return None

    def apply(self, table: Table, seat: int, action: Action) -> None:
        killer: Any = action.values.get("killer")
        match action.verb:
            case "round":
                _record_round(table, action)
            case "caught":
                table.add("round")
                rules.end_caught(table, killer)
            case "killer_last":
                rules.end_with_last(table, table.still_in[0])
            case "lone_survivor":
                rules.end_with_last(table, None)
            case "showdown":
                rules.end_showdown(table, killer, killer_won=action.values["first"] == "dagger")
            case "home_free":
                rules.end_home_free(table, killer)
            case "draw":
                rules.end_drawn(table, None)


def _may_be_showdown(view: View) -> bool:
    return len(view.still_in) == 2 and view.rules.params["showdown"] == "on"


def _round_form(view: View) -> dict[str, Field]:
    seats = view.still_in
    fields: dict[str, Field] = {}
    if view.rules.params["prowl"] in ("place", "swap"):
        targets = [seat for seat in seats if seat not in view.get("lock")]
        fields["killed"] = Pick(targets, 0, label="Murdered", of="seat")
        fields["survived"] = Pick(targets, 0, label="Attacked, but lived", of="seat")
    fields["suspects"] = Pick(seats, 0, len(seats), label="Out as a suspect", of="seat")
    for card_kind, (name, title) in _FACE_UP.items():
        # A card that lay face up all round is discarded now, so cannot go up again.
        free = rules.copies(view.rules, card_kind) - len(view.get(name))
        if free > 0:
            fields[name] = Pick(seats, 0, free, label=f"{title} goes face up", of="seat")
    return fields


def _seats(action: Action, name: str) -> list[int]:
    picked = action.values.get(name)
    return picked if isinstance(picked, list) else [] if picked is None else [picked]


def _record_round(table: Table, action: Action) -> None:
    number = table.add("round")
    is_quiet = not any(_seats(action, name) for name in action.values)
    table.say(f"Round {number} passes quietly." if is_quiet else f"Round {number} ends.")
    for seat in _seats(action, "killed"):
        rules.murder(table, seat)
    for seat in _seats(action, "survived"):
        rules.survive_attack(table, seat)
    for seat in _seats(action, "suspects"):
        rules.arrest(table, seat, "damning cards")
    _lay_face_up(table, action)
    if table.still_in:
        table.set("first", table.left_of(table.get("first")))
        table.wait(TABLE)
    else:
        rules.end_with_last(table, None)


def _lay_face_up(table: Table, action: Action) -> None:
    for name, _ in _FACE_UP.values():
        table.set(name, _seats(action, name))
    for seat in range(table.rules.players):
        titles = listed(title for name, title in _FACE_UP.values() if seat in table.get(name))
        if titles != table.get(f"face_up.{seat}"):
            table.set(f"face_up.{seat}", titles)
        if titles:
            table.say(f"Face up before {who(seat)} for the next round: {titles}.")
