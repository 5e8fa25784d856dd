"""The Hunt with the app dealing. Laps of turns stand in for everyone passing cards at once.

A turn is one tap: the draw is automatic, and calling or laying down goes with the discard. Asking
about those afterwards would tell the table who holds an animal.
"""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from games.engine import (
    EVERYONE,
    OWNER,
    Action,
    Offer,
    Pick,
    Piece,
    Rules,
    Slot,
    Table,
    View,
    who,
)
from games.samples.the_hunt import deck, scoring
from games.samples.the_hunt.animals import Animal, Claim, quarry_of
from games.samples.the_hunt.deck import DECK
from games.samples.the_hunt.hands import HAND_SIZE, cards_for, shape_of, shapes_without_each
from games.samples.the_hunt.scoring import ANY_TIME, CALL, PHASE_END, Hunt

# Followed by the key of an animal.
LAY = "lay:"
SMALLEST_ANIMAL = 3

_IN_DECK_ORDER = attrgetter("id")


class Digital(Hunt):
    lists = {**Hunt.lists, DECK: deck.COLUMNS}
    supplies = {DECK: deck.CARDS}

    def problems(self, rules: Rules) -> Sequence[str]:
        needed = HAND_SIZE * rules.players + 1
        if sum(card.quantity for card in rules.lists[DECK]) < needed:
            return [f"{DECK} needs at least {needed} cards for {rules.players} players."]
        return super().problems(rules)

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {
            "lap": Slot("Lap", "data", EVERYONE, start=0),
            "deck": Slot("Dealer’s pile", "pile", start=DECK),
            "aside": Slot("Set aside", "pile"),
            **scoring.SLOTS,
            "hand": Slot("Hand", "hand", OWNER, each_seat=True),
            "pile": Slot("Draw pile", "pile", each_seat=True, hide_empty=True),
            "laid": Slot("Laid down", "row", EVERYONE, each_seat=True, hide_empty=True),
        }

    def setup(self, table: Table) -> None:
        table.then("deal")

    def deal(self, table: Table) -> None:
        seats, dealer = range(table.rules.players), table.get("dealer")
        for slot in ["aside", *(f"{name}.{s}" for name in ("hand", "pile", "laid") for s in seats)]:
            table.move_all(slot, "deck")
        table.shuffle("deck")
        for seat in [*seats] * HAND_SIZE:
            table.draw("deck", f"hand.{seat}")
        table.set("stage", "passing")
        table.set("lap", 0)
        table.say(f"Phase {table.add('phase')} begins. {who(dealer)} deals.")
        self._begin_turn(table, dealer)

    def _begin_turn(self, table: Table, seat: int) -> None:
        """Play on from this seat until someone has a choice, or the phase is over."""
        dealer, rules = table.get("dealer"), table.rules
        # Only the size of a hand, which everyone can see, decides whether its owner is asked.
        fewest = HAND_SIZE + 1 if rules.params["cashing"] == PHASE_END else SMALLEST_ANIMAL
        while seat != dealer or table.count("deck"):
            hand = f"hand.{seat}"
            if seat == dealer:
                table.add("lap")
            table.draw("deck" if seat == dealer else f"pile.{seat}", hand)
            if table.count(hand) >= fewest:
                table.wait(seat)
                return
            seat = (seat + 1) % rules.players
        table.say("The dealer’s pile has run out.")
        self._show_hands(table)

    def offers(self, view: View) -> Sequence[Offer]:
        hand = view.cards(f"hand.{view.seat}")
        hand.sort(key=_IN_DECK_ORDER)
        if view.get("stage") == "claiming":
            claims = {claim.key: claim.label for claim in _claims(view, view.seat)}
            best = next(iter(claims))
            pick = Pick(claims, label="What do you catch?", default=best)
            return [Offer("claim", "Catch", {"claim": pick})]
        if len(hand) <= HAND_SIZE:
            return [Offer("pass", "End your turn"), *_cash_as_it_is(view.rules, hand)]
        discard = Offer("discard", "Discard", {"card": Pick(hand)})
        if view.rules.params["cashing"] == PHASE_END:
            return [discard]
        return [discard, *_cash_after_discard(view.rules, hand)]

    def apply(self, table: Table, seat: int, action: Action) -> None:
        verb = action.verb
        if verb == "claim":
            claims = {claim.key: claim for claim in _claims(table, seat)}
            scoring.settle(table, seat, claims[action.values["claim"]])
            return
        left = (seat + 1) % table.rules.players
        if action.values:
            is_last = left == table.get("dealer")
            table.move(action.values["card"], "aside" if is_last else f"pile.{left}")
            if table.logged:
                went = "sets a card aside" if is_last else f"passes a card to {who(left)}"
                table.say(f"{who(seat)} {went}.")
        elif verb == "pass":
            table.say(f"{who(seat)} has no card to pass on.")
        if verb == "call":
            scoring.call_cash(table, seat)
            self._show_hands(table)
            return
        if verb.startswith(LAY):
            _lay_down(table, seat, verb.removeprefix(LAY))
        self._begin_turn(table, left)

    def _show_hands(self, table: Table) -> None:
        table.set("stage", "claiming")
        table.measure("laps_per_phase", table.get("lap"))
        for seat in range(table.rules.players):
            hand = table.cards(f"hand.{seat}")
            for card in hand:
                table.show(card)
            table.say(f"{who(seat)} shows {deck.spelled(hand) or 'an empty hand'}.")
            best, *others = _claims(table, seat)
            if others:
                table.wait(seat)
            else:
                scoring.settle(table, seat, best)
        table.then("add_up")

    def add_up(self, table: Table) -> None:
        scoring.close_phase(table)
        table.then("deal")

    def status(self, view: View) -> str:
        return f"Phase {view.get('phase')} · {who(view.get('dealer'))} deals"

    def prompt(self, view: View) -> str:
        if view.seat not in view.awaited:
            return ""
        if view.get("stage") == "claiming":
            return "The phase is over. Name your catch; the best one is first."
        hand, left = view.cards(f"hand.{view.seat}"), view.left_of(view.seat)
        last_lap = "" if view.count("deck") else "This is the last lap. "
        if len(hand) <= HAND_SIZE:
            return f"{last_lap}You hold {len(hand)} cards, so you discard none."
        goes = "It is set aside" if left == view.get("dealer") else f"It goes to {who(left)}"
        return f"{last_lap}You drew {hand[-1].name}. Discard one card. {goes}."


def _claims(table: Table | View, seat: int) -> list[Claim]:
    claims = quarry_of(table.rules).claims(table.cards(f"hand.{seat}"))
    # Whoever called must catch something, unless a patch has since taken their animal away.
    return [claim for claim in claims if claim.animal or seat != table.get("caller")] or claims


def _cash_as_it_is(rules: Rules, hand: list[Piece]) -> list[Offer]:
    held, cashing = quarry_of(rules).held(shape_of(hand)), rules.params["cashing"]
    if cashing == ANY_TIME:
        return [Offer(LAY + animal.key, f"Lay down {Claim(animal).label}") for animal in held]
    return [Offer("call", "Call “Cash!”")] if held and cashing == CALL else []


def _cash_after_discard(rules: Rules, hand: list[Piece]) -> list[Offer]:
    quarry = quarry_of(rules)
    spare: dict[Animal, list[Piece]] = {}
    for card, shape in zip(hand, shapes_without_each(hand), strict=True):
        for animal in quarry.held(shape):
            spare.setdefault(animal, []).append(card)
    if not spare:
        return []
    animals = sorted(spare, key=lambda animal: -animal.points)
    if rules.params["cashing"] == CALL:
        cards = [card for card in hand if any(card in each for each in spare.values())]
        advice = f"It ends the phase for everyone. You can catch {Claim(animals[0]).label}."
        return [Offer("call", "Discard and call “Cash!”", {"card": Pick(cards)}, help=advice)]
    return [
        Offer(
            LAY + each.key, f"Discard and lay down {Claim(each).label}", {"card": Pick(spare[each])}
        )
        for each in animals
    ]


def _lay_down(table: Table, seat: int, key: str) -> None:
    quarry = quarry_of(table.rules)
    animal = quarry.animal(key)
    cards = cards_for(animal.needs, table.cards(f"hand.{seat}"), quarry.ace)
    for card in cards:
        table.move(card, f"laid.{seat}")
    scoring.lay_down(table, seat, animal, deck.spelled(cards))
