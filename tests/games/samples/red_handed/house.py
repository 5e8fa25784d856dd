"""Red Handed's versions, and tables with the cards laid out by hand."""

from msgspec.structs import replace

from games.engine import WATCHER, Action, Design, Game, with_names
from games.samples.red_handed import PLUGIN
from games.samples.red_handed.referee import NO_PROWL, Digital

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
OPEN_SPACES = ["Landing", "Gallery", "Balcony", "Hall", "Kitchen", "Lounge", "Stairwell", "Laundry"]


def card(name, kind, quantity=1, lock_mark=""):
    cells = {"Kind": kind, "Lock mark": lock_mark, "Floor": "", "Text": "", "Source": ""}
    return {"key": name.lower(), "name": name, "quantity": quantity, "cells": cells}


def version(daggers, prowl, showdown, mode="last_one_standing", max_rounds="100"):
    cards = [
        card("Killer", "killer"),
        card("Red Handed", "red handed"),
        card("Dagger", "dagger", daggers),
        card("Lock", "lock"),
        card("Bathroom", "closed room", lock_mark="yes"),
        card("Study", "closed room", lock_mark="yes"),
        card("Wine Cellar", "closed room"),
        *(card(name, "open space") for name in OPEN_SPACES[: 10 - daggers]),
    ]
    params = {"prowl": prowl, "showdown": showdown, "mode": mode, "max_rounds": max_rounds}
    return Design(params, {"Cards": cards})


VERSIONS = {
    "1.0": version(3, "none", "off"),
    "2.0": version(2, "switch", "on"),
    "3.3": version(2, "place", "on"),
    "3.3 swap": version(2, "swap", "on"),
    "3.3 survival": version(2, "place", "on", "survival"),
    "3.3 swap survival": version(2, "swap", "on", "survival"),
}
STEPS = ["refill", "lights_out", "reveal", "check_cards", "tidy", "end_round"]


def laid_out(step, seats, label="3.3", deck=None, discards="", out=(), options=None, **values):
    """A game at a step of round 1. Each seat is "hand / doorstep / face up".

    The deck is in order, top first. If it is given, the cards not named are out of play.
    """

    class LaidOut(Digital):
        def setup(self, table):
            def put(names, slot):
                for name in filter(None, map(str.strip, names.split(","))):
                    table.move(next(c for c in table.cards("deck") if c.name == name), slot)

            for seat, cards in enumerate(seats):
                for names, slot in zip(
                    cards.split("/"), ["hand", "doorstep", "face_up"], strict=False
                ):
                    put(names, f"{slot}.{seat}")
            put(discards, "discards")
            if deck is not None:
                put(deck, "showdown")
                table.move_all("deck", "")
                for each in reversed(table.cards("showdown")):
                    table.move(each, "deck")
            for seat in out:
                table.knock_out(seat)
            for name, value in ({"round": 1, "first": 0, "prowl": NO_PROWL} | values).items():
                table.set(name, value)
            if step == "turn":
                for seat in table.still_in:
                    table.then("turn", seat=seat)
            if step == "turn_up":
                table.then(step, killer=0)
            for later in STEPS[STEPS.index(step) if step in STEPS else 0 :]:
                table.then(later)

    plugin = replace(PLUGIN, modes={"digital": LaidOut()})
    return Game.start(plugin, "digital", VERSIONS[label], len(seats), options=options, seed="s")


def at(game, slot):
    return sorted(card.name for card in game.view(WATCHER).cards(slot))


def choices(game, seat):
    return [choice.label for choice in game.offers(seat)[0].fields["card"].choices()]


def verbs(game, seat):
    return [offer.verb for offer in game.offers(seat)]


def pick(game, seat, name):
    offer = game.offers(seat)[0]
    card = next(card for card in offer.fields["card"].options if card.name == name)
    game.submit(seat, offer.action(card=card))


def prowl(game, killer, verb, target):
    for seat in game.awaited:
        game.submit(seat, Action(verb, {"target": target}) if seat == killer else Action("hide"))
    return game


def story(game, viewer):
    return [with_names(line.text, NAMES) for line in game.log(viewer)]
