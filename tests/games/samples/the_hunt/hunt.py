"""The Hunt's versions, and tables with chosen hands."""

from games.engine import TABLE, WATCHER, Design, Game, MoveCard, with_names
from games.samples.the_hunt import PLUGIN

CASHING = {"1.0": "any_time", "2.0": "phase_end", "3.0": "call", "3.1": "call"}
NAMES = ["Ana", "Ben", "Cy", "Di"]


def design(version, **params):
    animals = [
        ("duck", "Duck", "two pairs", 5),
        ("rabbit", "Rabbit", "run of four", 5),
        ("quail", "Quail", "three of a kind", 10),
        ("elk", "Elk", "five of one suit", 20),
        ("half", "Half a Duck and a Quail", "full house", 25),
        ("moose", "Moose", "four of a kind", 35 if version == "3.1" else 30),
        ("pet", "Neighbor's Pet", "leftover pair", -5),
    ]
    cards = [
        {"key": key, "name": name, "cells": {"Needs": needs, "Points": str(points)}}
        for key, name, needs, points in animals
    ]
    usual = {"cashing": CASHING[version], "ace": "both", "target": "100", "max_phases": "50"}
    return Design(usual | params, {"Animals": cards})


def start(version, mode="digital", players=3, **params):
    return Game.start(PLUGIN, mode, design(version, **params), players, seed="s")


def dealer_holding(version, names, **params):
    """The first turn, with these six cards in the dealer's hand. Others keep five cards."""
    game = start(version, **params)
    for card in game.view(0).cards("hand.0"):
        game.edit(WATCHER, MoveCard("hand.0", "deck", str(card.id)))
    for name in names.split():
        for slot in ("deck", "hand.1", "hand.2"):
            for card in game.view(WATCHER).cards(slot):
                if card.name == name:
                    game.edit(WATCHER, MoveCard(slot, "hand.0", str(card.id)))
    for slot in ("hand.1", "hand.2"):
        while game.view(0).count(slot) < 5:
            game.edit(WATCHER, MoveCard("deck", slot))
    return game


def tap(game, verb, seat=TABLE, **values):
    offer = next(offer for offer in game.offers(seat) if offer.verb == verb)
    if "card" in values:
        hand = game.view(seat).cards(f"hand.{seat}")
        values["card"] = next(card for card in hand if card.name == values["card"])
    game.submit(seat, offer.action(**values))


def verbs(game, seat=TABLE):
    return [offer.verb for offer in game.offers(seat)]


def scores(game):
    return [game.view(TABLE).get(f"score.{seat}") for seat in range(game.rules.players)]


def lines(game):
    return [with_names(line.text, NAMES) for line in game.log(TABLE)]


def score_phase(game, *results):
    """On the scorepad, a phase that runs to the end of the pile."""
    if "dealer" in verbs(game):
        tap(game, "dealer", player=0)
    tap(game, "start")
    tap(game, "pile_empty")
    tap(game, "results", **{f"result_{seat}": key for seat, key in enumerate(results)})
