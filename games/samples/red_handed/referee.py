"""The digital game, step by step through a round. A step with no choice asks for no tap."""

from collections.abc import Mapping

from games.engine import Action, Offer, Piece, Rules, Slot, Table, View, who
from games.samples.red_handed import house, offers, rules
from games.samples.red_handed.rules import (
    CLOSED_ROOM,
    DAGGER,
    KILLER,
    LOCK,
    RED_HANDED,
    called,
    has_lock_mark,
    kind,
    of_kind,
)

# A prowl is kept secret, as its verb, the prowler and the target, until the reveal.
NO_PROWL = (None, None, None)


class Digital(rules.RedHanded):
    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return house.SLOTS

    def offers(self, view: View) -> list[Offer]:
        return offers.offers(view)

    def status(self, view: View) -> str:
        return offers.status(view)

    def prompt(self, view: View) -> str:
        return offers.prompt(view)

    def setup(self, table: Table) -> None:
        table.say("Night falls on the house. Everyone is dealt a card.")
        table.shuffle("deck")
        for seat in table.still_in:
            _draw_to_hand(table, seat, "You are dealt {}.")
        table.then("begin_round", first=0)

    def apply(self, table: Table, seat: int, action: Action) -> None:
        match action.verb:
            case "take" | "draw":
                _pick_up(table, seat, from_doorstep=action.verb == "take")
            case "pass":
                _pass_the_other(table, seat, action.values.get("card"))
            case "switch" | "place" | "swap":
                table.set("prowl", [action.verb, seat, action.values["target"]])
            case "defend":
                _defend(table, seat, action.values.get("card"))
            case "tidy":
                _discard_the_rest(table, seat, action.values.get("card"))

    def begin_round(self, table: Table, first: int) -> None:
        table.set("first", first)
        table.set("prowl", NO_PROWL)
        table.set("attacker", None)
        table.say(f"Round {table.add('round')} begins with {who(first)}.")
        for seat in house.in_turn_order(table):
            table.then("turn", seat=seat)
        for step in ("refill", "lights_out", "reveal", "check_cards", "tidy", "end_round"):
            table.then(step)

    def turn(self, table: Table, seat: int) -> None:
        can_take = table.count(f"doorstep.{seat}") > 0
        # R3: being stuck with a doorstep card means taking it.
        can_draw = house.can_draw(table) and not (can_take and house.is_stuck(table, seat))
        if can_take and can_draw:
            _ask(table, "pick_up", seat)
        elif can_take or can_draw:
            _pick_up(table, seat, from_doorstep=can_take)
        else:
            table.say(f"{who(seat)} has no card to pick up, and waits.")

    def refill(self, table: Table) -> None:
        """R4."""
        for seat in house.in_turn_order(table):
            if not table.count(f"doorstep.{seat}") and not house.is_locked(table, seat):
                house.draw(table, f"doorstep.{seat}")

    def lights_out(self, table: Table) -> None:
        # Everyone who could prowl is awaited, killer or not. Targets are public, so this is too.
        if seats := [seat for seat in table.still_in if house.targets(table, seat)]:
            table.say("Lights out! Floorboards creak in the dark.")
            _ask(table, "lights_out", *seats)

    def reveal(self, table: Table) -> None:
        verb, prowler, target = table.get("prowl")
        with table.unseen():
            if verb == "switch":
                _switch(table, prowler, *target)
            elif verb:
                _attack(table, verb, prowler, target)
        table.say("Everyone checks their doorstep.")
        for seat in table.still_in:
            if found := table.cards(f"doorstep.{seat}"):
                table.say(f"You find {called(*found)}.", to=seat)
                table.move_all(f"doorstep.{seat}", f"hand.{seat}")
        if verb in ("place", "swap"):
            _meet_attack(table, target, has_choice=verb == "place")

    def check_cards(self, table: Table) -> None:
        held = {s: table.cards(f"hand.{s}") + table.cards(f"face_up.{s}") for s in table.still_in}
        killer = house.killer_seat(table)
        if killer is not None and of_kind(RED_HANDED, held[killer]):
            rules.end_caught(table, killer)
            return
        for seat, cards in held.items():
            daggers = len(of_kind(DAGGER, cards))
            if seat != killer and daggers > 1:
                rules.arrest(table, seat, "two daggers")
            elif seat != killer and daggers and of_kind(RED_HANDED, cards):
                rules.arrest(table, seat, "a dagger and Red Handed")
        for seat in table.out:
            table.move_all(f"hand.{seat}", "discards")
            table.move_all(f"face_up.{seat}", "discards")
        if len(table.still_in) < 2:
            rules.end_with_last(table, table.get("attacker") if killer is None else killer)

    def tidy(self, table: Table) -> None:
        for seat in table.still_in:
            table.move_all(f"face_up.{seat}", "discards")
            hand = table.cards(f"hand.{seat}")
            for card in of_kind(RED_HANDED, hand):
                table.move(card, f"face_up.{seat}")
                table.say(f"{who(seat)} must lay {called(card)} face up for the next round.")
            for card in of_kind(LOCK, hand) if any(map(has_lock_mark, hand)) else ():
                table.move(card, f"face_up.{seat}")
                table.say(f"{who(seat)} turns the key. Nobody can reach them next round.")
        _ask(table, "tidy", *(seat for seat in table.still_in if table.count(f"hand.{seat}") > 1))

    def end_round(self, table: Table) -> None:
        for seat in house.in_turn_order(table):
            if not table.count(f"hand.{seat}"):
                _draw_to_hand(table, seat, "Your hand is empty, so you draw {}.")
        params, killer = table.rules.params, house.killer_seat(table)
        if params["showdown"] == "on" and len(table.still_in) == 2 and killer is not None:
            table.then("showdown", killer=killer)
        elif table.get("last_round"):
            rules.end_home_free(table, killer)
        elif table.get("round") >= params["max_rounds"]:
            rules.end_drawn(table, killer)
        else:
            table.then("begin_round", first=table.left_of(table.get("first")))

    def showdown(self, table: Table, killer: int) -> None:
        """R9."""
        table.say(
            f"Showdown! {who(killer)} is the killer, alone with {who(table.left_of(killer))}."
        )
        table.move_all("discards", "deck")
        for seat in table.still_in:
            for card in table.cards(f"hand.{seat}") + table.cards(f"face_up.{seat}"):
                if kind(card) == KILLER:
                    table.show(card)
                else:
                    table.move(card, "deck")
        table.shuffle("deck")
        table.then("turn_up", killer=killer)

    def turn_up(self, table: Table, killer: int) -> None:
        card = table.draw("deck", "showdown")
        while card and kind(card) not in (DAGGER, RED_HANDED):
            card = table.draw("deck", "showdown")
        table.say(f"The cards turn up: {called(*table.cards('showdown'))}.")
        rules.end_showdown(table, killer, killer_won=card is not None and kind(card) == DAGGER)


def _ask(table: Table, phase: str, *seats: int) -> None:
    table.set("phase", phase)
    table.wait(*seats)


def _draw_to_hand(table: Table, seat: int, sentence: str) -> None:
    if card := house.draw(table, f"hand.{seat}"):
        table.say(sentence.format(called(card)), to=seat)


def _pick_up(table: Table, seat: int, from_doorstep: bool) -> None:
    if from_doorstep:
        table.say(f"{who(seat)} takes the card from their doorstep.", but=seat)
        table.say(
            f"You take {called(*table.cards(f'doorstep.{seat}'))} from your doorstep.", to=seat
        )
        table.move_all(f"doorstep.{seat}", f"hand.{seat}")
    else:
        wary = " leaves their doorstep card alone and" if table.count(f"doorstep.{seat}") else ""
        table.say(f"{who(seat)}{wary} draws from the deck.", but=seat)
        _draw_to_hand(table, seat, "You draw {}.")
    if table.count(f"hand.{seat}") > 1:
        _ask(table, "pass", seat)


def _pass_the_other(table: Table, seat: int, kept: Piece | None) -> None:
    other = next((card for card in table.cards(f"hand.{seat}") if card is not kept), None)
    if kept is None or other is None:
        return
    if house.is_stuck(table, seat):
        to, doorstep = seat, "your own doorstep"
        table.say(f"{who(seat)} is stuck, and lays a card on their own doorstep.", but=seat)
    else:
        to = table.left_of(seat)
        doorstep = f"{who(to)}’s doorstep"
        table.say(f"{who(seat)} slips a card onto {doorstep}.", but=seat)
    table.say(f"You keep {called(kept)} and lay {called(other)} on {doorstep}.", to=seat)
    table.move(other, f"doorstep.{to}")


def _switch(table: Table, prowler: int, one: int, other: int) -> None:
    """R7."""
    others_cards = table.cards(f"doorstep.{other}")
    table.move_all(f"doorstep.{one}", f"doorstep.{other}")
    for card in others_cards:
        table.move(card, f"doorstep.{one}")
    table.say(f"You switch the cards at {who(one)}’s and {who(other)}’s doors.", to=prowler)


def _attack(table: Table, verb: str, attacker: int, victim: int) -> None:
    hand, doorstep = f"hand.{attacker}", f"doorstep.{victim}"
    table.set("attacker", attacker)
    table.say(f"You creep to {who(victim)}’s door and leave the Killer card.", to=attacker)
    if verb == "swap":
        card = table.draw(doorstep, hand)
    else:
        card = table.draw("discards", hand, blind=True) or house.draw(table, hand)
    if card:
        table.say(f"You slip away with {called(card)}.", to=attacker)
    for killer_card in of_kind(KILLER, table.cards(hand)):
        table.move(killer_card, doorstep)


def _meet_attack(table: Table, victim: int, has_choice: bool) -> None:
    """R8: the victim buries the Killer card, and never counts as the killer."""
    table.say(f"A scream! The killer has come for {who(victim)}.")
    hand = table.cards(f"hand.{victim}")
    for card in of_kind(KILLER, hand):
        table.move(card, "deck")
    table.shuffle("deck")
    table.say("The Killer card is buried in the deck. Anyone could draw it next.")
    rooms = of_kind(CLOSED_ROOM, hand)
    if not rooms:
        rules.murder(table, victim)
    elif has_choice:
        # Asked even with one room, or the question would show that they hold two.
        _ask(table, "defend", victim)
    else:
        _defend(table, victim, rooms[0])


def _defend(table: Table, seat: int, room: Piece | None) -> None:
    if room is None:
        rules.murder(table, seat)
        return
    rules.survive_attack(table, seat)
    table.say(f"You give up {called(room)}.", to=seat)
    table.move(room, "discards")


def _discard_the_rest(table: Table, seat: int, kept: Piece | None) -> None:
    rest = [card for card in table.cards(f"hand.{seat}") if card is not kept]
    if kept and rest:
        table.say(f"You keep {called(kept)} and discard {called(*rest)}.", to=seat)
    for card in rest:
        table.move(card, "discards")
