"""Trick or Treat with real cards: the table taps each roll and how it came out.

A Search is offered beside the next roll, so that a turn without one needs no tap to end it.
"""

from collections.abc import Mapping, Sequence

from games.engine import (
    EVERYONE,
    TABLE,
    Action,
    Field,
    Number,
    Offer,
    Pick,
    Rules,
    Slot,
    Table,
    View,
    who,
)
from games.samples.trick_or_treat import race
from games.samples.trick_or_treat.cards import FREE_STEAL, goals, power, suits_of

FACES = {1: "1 Draw", 2: "2 Ask", 3: "3 Ask", 4: "4 Fortify", 5: "5 Steal", 6: "6 Draw"}
STAGES = {2: "ask", 3: "ask", 4: "fortify", 5: "steal"}


class Scorepad(race.Race):
    shared = True

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {**super().slots(rules), "searcher": Slot("Who may Search", "data", EVERYONE)}

    def setup(self, table: Table) -> None:
        table.wait(TABLE)

    def offers(self, view: View) -> Sequence[Offer]:
        stage, window = view.get("stage"), str(view.get("turns"))
        if stage in race.DRAFTING:
            return [race.draft_offer(view)]
        if stage == "fortify":
            return [Offer("fortify", "Fortified"), Offer("no_set", "No Fortify")]
        if stage in ("ask", "steal"):
            others = [seat for seat in range(view.rules.players) if seat != view.get("up")]
            outcomes = {
                f"{how} {s}": f"{how} {who(s)}" for s in others for how in ("Hit", "Missed")
            }
            outcome = Offer(stage, stage.capitalize(), {"outcome": Pick(outcomes)})
            return [outcome, _ending(view)] if stage == "steal" else [outcome]
        if stage == "limit":
            return [*_search_offers(view), _ending(view)]
        roll = Offer("roll", "Roll", {"face": Pick(FACES)}, window=window)
        return [roll, *race.buy_offers(view, window), *_search_offers(view), _ending(view)]

    def refuse(self, view: View, action: Action) -> str | None:
        is_early = action.verb == "finish" and view.get("stage") != "limit"
        if is_early and not race.complete(view, list(action.values.values())):
            return "Nobody has their whole suit in these counts, so the game goes on."
        return None

    def apply(self, table: Table, seat: int, action: Action) -> None:
        up, values = table.get("up"), action.values
        match action.verb:
            case "suit" | "court":
                if race.draft(table, action):
                    table.set("stage", "roll")
            case "roll":
                _roll(table, up, values["face"])
            case "buy":
                table.add("turns")
                race.buy_draw(table, up)
                _end_action(table, up)
            case "fortify":
                race.earn(table, up, table.rules.params["fortify_tp"], "for Fortifying")
                _end_action(table, up)
            case "no_set":
                table.say(f"{who(up)} does not Fortify.")
                _end_action(table, up)
            case "ask" | "steal":
                how, other = values["outcome"].split()
                table.measure(f"{action.verb}_success", how == "Hit")
                (_ask if action.verb == "ask" else _steal)(table, up, int(other), how == "Hit")
            case "search":
                _search(table, table.get("searcher"))
            case "finish":
                race.finish(table, list(values.values()))
        table.wait(TABLE)

    def status(self, view: View) -> str:
        if view.get("stage") in race.DRAFTING or view.finished:
            return super().status(view)
        return f"Turn {view.get('turns') + (view.get('stage') == 'roll')} · {who(view.get('up'))}"

    def prompt(self, view: View) -> str:
        name = who(view.get("up"))
        return {
            "suit": f"Which suit did {name} draft?",
            "court": f"Which character is {name}?",
            "roll": f"What did {name} roll?",
            "ask": f"Whom did {name} Ask, and did they have the cards?",
            "steal": f"Whom did {name} try to Steal from?",
            "fortify": f"Did {name} discard four cards of one rank?",
            "limit": "That was the last turn. Count the suits.",
        }[view.get("stage")]


def _search_offers(view: View) -> list[Offer]:
    seat, cost = view.get("searcher"), view.rules.params["search_cost"]
    if seat is None or not race.can_pay(view, seat, cost):
        return []
    return [Offer("search", f"{who(seat)} Searched ({cost} TP)")]


def _ending(view: View) -> Offer:
    suits = suits_of(view.rules)
    fields: dict[str, Field] = {
        f"held_{seat}": Number(0, len(suits[goal]), label=f"{goal} that {who(seat)} holds")
        for seat, goal in enumerate(goals(view))
    }
    label = "Count the suits" if view.get("stage") == "limit" else "A suit is complete"
    return Offer("finish", label, fields)


def _roll(table: Table, seat: int, face: int) -> None:
    table.add("turns")
    table.say(f"{who(seat)} rolls a {face}.")
    if face in STAGES:
        table.set("stage", STAGES[face])
    else:
        race.earn(table, seat, power(table, seat, "Draw TP"), "for the Draw")
        _end_action(table, seat)


def _ask(table: Table, seat: int, other: int, is_hit: bool) -> None:
    outcome = "gets the cards" if is_hit else "fails, so draws one card"
    table.say(f"{who(seat)} Asks {who(other)} and {outcome}.")
    if not is_hit:
        race.earn(table, seat, power(table, seat, "Failed Ask TP"), "for the failed Ask")
    _end_action(table, seat)


def _steal(table: Table, seat: int, victim: int, is_hit: bool) -> None:
    if not is_hit:
        table.say(f"{who(seat)} tries to Steal from {who(victim)}, and misses.")
        _end_action(table, None)
        return
    table.say(f"{who(seat)} Steals from {who(victim)}.")
    race.pay_for_steal(table, seat, victim)
    _remind_to_draw(table, victim, "Robbed draws")
    if race.fire_steal_power(table, seat):
        _remind_to_draw(table, seat, "Steal draws")
        if power(table, seat, "Steal earns") == FREE_STEAL:
            table.say(f"{who(seat)} has a free Steal.")
            return
    _end_action(table, seat)


def _remind_to_draw(table: Table, seat: int, column: str) -> None:
    if count := power(table, seat, column):
        table.say(f"{who(seat)} draws {count}.")


def _search(table: Table, seat: int) -> None:
    race.spend(table, seat, table.rules.params["search_cost"])
    table.add("searches")
    table.set("searcher", None)
    table.say(f"{who(seat)} Searches.")


def _end_action(table: Table, searcher: int | None) -> None:
    table.set("searcher", searcher)
    if table.get("turns") >= table.rules.params["max_turns"]:
        table.set("stage", "limit")
    else:
        table.set("stage", "roll")
        race.pass_turn(table)
