"""The Hunt with real cards: the table reports how each phase ended and what everyone caught."""

from collections.abc import Mapping, Sequence
from random import Random

from games.engine import TABLE, Action, Field, Offer, Pick, Rules, Slot, Table, Text, View, who
from games.samples.the_hunt import deck, scoring
from games.samples.the_hunt.animals import NOTHING, Claim, quarry_of
from games.samples.the_hunt.hands import HAND_SIZE, LEFTOVER_PAIR, NEEDS
from games.samples.the_hunt.scoring import ANY_TIME, CALL, Hunt

_HOW_TO_TYPE = "Type five different cards, such as 7s 7h 10d Qc As."
_CHECK = Offer(
    "check", "Check a hand", {"cards": Text(60, label="Cards")}, optional=True, help=_HOW_TO_TYPE
)


class Scorepad(Hunt):
    shared = True

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return scoring.SLOTS

    def setup(self, table: Table) -> None:
        table.set("stage", "seating")
        table.wait(TABLE)

    def offers(self, view: View) -> Sequence[Offer]:
        stage, phase = view.get("stage"), view.get("phase")
        if stage == "seating":
            return [Offer("dealer", "First dealer", {"player": _player(view, "Who deals first?")})]
        if stage == "dealing":
            return [Offer("start", f"Start phase {phase + 1}", window=str(phase)), _CHECK]
        if stage == "passing":
            return [*_while_passing(view), _CHECK]
        results = {key: claim.label for key, claim in _results(view.rules).items()}
        fields: dict[str, Field] = {
            f"result_{seat}": Pick(results, label=who(seat), default=NOTHING)
            for seat in range(view.rules.players)
        }
        return [Offer("results", f"Score phase {phase}", fields, window=str(phase)), _CHECK]

    def refuse(self, view: View, action: Action) -> str | None:
        if action.verb == "check":
            cards = deck.typed_cards(action.values["cards"]) or []
            if not len(cards) == len({card.key for card in cards}) == HAND_SIZE:
                return _HOW_TO_TYPE
        caller = view.get("caller")
        if action.verb == "results" and caller is not None:
            claim = _results(view.rules)[action.values[f"result_{caller}"]]
            if claim.animal is None:
                return f"{who(caller)} called, so must catch an animal. If not, undo the call."
        return None

    def apply(self, table: Table, seat: int, action: Action) -> None:
        values = action.values
        match action.verb:
            case "dealer":
                table.set("dealer", values["player"])
                table.set("stage", "dealing")
                table.say(f"{who(values['player'])} deals first.")
            case "start":
                table.set("stage", "passing")
                table.set("began", table.seconds)
                table.say(f"Phase {table.add('phase')} begins. {who(table.get('dealer'))} deals.")
            case "lay":
                animal = quarry_of(table.rules).animal(values["animal"])
                scoring.lay_down(table, values["player"], animal)
            case "call":
                scoring.call_cash(table, values["player"])
                _stop_passing(table)
            case "pile_empty":
                table.say("The dealer’s pile has run out.")
                _stop_passing(table)
            case "results":
                _score_phase(table, values)
            case "check":
                _check(table, values["cards"])
        table.wait(TABLE)

    def status(self, view: View) -> str:
        if view.get("stage") == "seating":
            return ""
        phase = view.get("phase") + (view.get("stage") == "dealing")
        return f"Phase {phase} · {who(view.get('dealer'))} deals"

    def prompt(self, view: View) -> str:
        return {
            "seating": "Sit in seat order, each player to the left of the one before.",
            "dealing": f"{who(view.get('dealer'))} shuffles and deals five cards each.",
            "passing": "Pass cards, and tap when the phase ends.",
            "claiming": "Everyone shows their hand. A pair left over takes a Pet.",
        }[view.get("stage")]

    def random_action(self, view: View, offer: Offer, rng: Random) -> Action:
        if offer.verb == "check":
            return offer.action(cards=deck.spelled(rng.sample(deck.CARDS, HAND_SIZE)))
        return super().random_action(view, offer, rng)


def _player(view: View, label: str) -> Pick:
    return Pick(range(view.rules.players), label=label, of="seat")


def _while_passing(view: View) -> list[Offer]:
    window, cashing = str(view.get("phase")), view.rules.params["cashing"]
    empty = Offer("pile_empty", "The pile ran out", window=window)
    if cashing == CALL:
        return [
            Offer("call", "Cash!", {"player": _player(view, "Who called?")}, window=window),
            empty,
        ]
    if cashing == ANY_TIME:
        animals = {animal.key: Claim(animal).label for animal in quarry_of(view.rules).animals}
        fields: dict[str, Field] = {
            "player": _player(view, "Who laid it?"),
            "animal": Pick(animals, label="Which animal?"),
        }
        return [Offer("lay", "Lay down an animal", fields, window=window), empty]
    return [empty]


def _results(rules: Rules) -> dict[str, Claim]:
    """One animal at most, and a Pet only where two cards are left over to be a pair."""
    quarry = quarry_of(rules)
    small = [a for a in quarry.animals if NEEDS[a.needs] + NEEDS[LEFTOVER_PAIR] <= HAND_SIZE]
    claims = [Claim(animal) for animal in [None, *quarry.animals]]
    claims += [Claim(animal, pet) for pet in quarry.pets for animal in [None, *small]]
    return {claim.key: claim for claim in claims}


def _stop_passing(table: Table) -> None:
    table.set("stage", "claiming")
    if table.seconds is not None and table.get("began") is not None:
        table.measure("seconds_per_phase", table.seconds - table.get("began"))


def _score_phase(table: Table, values: Mapping[str, str]) -> None:
    results = _results(table.rules)
    for seat in range(table.rules.players):
        scoring.settle(table, seat, results[values[f"result_{seat}"]])
    scoring.close_phase(table)
    if not table.finished:
        table.set("stage", "dealing")


def _check(table: Table, typed: str) -> None:
    cards = deck.typed_cards(typed) or []
    claims = quarry_of(table.rules).claims(cards)
    catches = " or ".join(claim.label for claim in claims if claim.animal)
    pet = f"no animal, and is left with {claims[0].label}" if claims[0].pet else "nothing"
    table.say(f"{deck.spelled(cards)} catches {catches or pet}.")
