"""The smallest whole game: all play a card in secret, and the highest scores a die roll."""

from games.engine import (
    EVERYONE,
    OWNER,
    Bot,
    Design,
    Game,
    Number,
    Offer,
    Param,
    Pick,
    Plugin,
    Referee,
    Slot,
    who,
)


class HighCard(Referee):
    params = {"rounds": Param(Number(1, 3), "2", "Rounds")}
    lists = {"Cards": {"Power": Number(0, 99)}}

    def slots(self, rules):
        return {
            "round": Slot("Round", "counter", EVERYONE),
            "deck": Slot("Deck", "pile", start="Cards"),
            "discards": Slot("Discards", "pile", EVERYONE),
            "score": Slot("Score", "counter", EVERYONE, each_seat=True),
            "hand": Slot("Hand", "hand", OWNER, each_seat=True),
            "played": Slot("Played", "pile", OWNER, each_seat=True),
        }

    def setup(self, table):
        table.shuffle("deck")
        for seat in table.still_in * 3:
            table.draw("deck", f"hand.{seat}")
        table.then("begin_round")

    def begin_round(self, table):
        table.add("round")
        table.wait(*table.still_in)
        table.then("reveal")

    def offers(self, view):
        return [Offer("play", "Play", {"card": Pick(view.cards(f"hand.{view.seat}"))})]

    def apply(self, table, seat, action):
        table.move(action.values["card"], f"played.{seat}")
        table.say(f"You play {action.values['card'].name}.", to=seat)

    def reveal(self, table):
        best = max(table.still_in, key=lambda s: table.cards(f"played.{s}")[0].values["Power"])
        roll = table.chance("What did the die show?", Number(1, 6))
        table.add(f"score.{best}", roll)
        table.say(f"{who(best)} has the high card and scores {roll}.")
        table.measure("roll", roll)
        for seat in table.still_in:
            table.move_all(f"played.{seat}", "discards")
        table.then("begin_round" if table.get("round") < table.rules.params["rounds"] else "score")

    def score(self, table):
        scores = [table.get(f"score.{seat}") for seat in table.still_in]
        for seat, points in enumerate(scores):
            table.measure("points", points, seat)
        table.finish("played_out", [s for s in table.still_in if scores[s] == max(scores)], scores)


class Greedy(Bot):
    params = {"plays": Param(Pick(["high", "low"]), "high", "Which card it plays")}

    def choose(self, view, offers):
        best = max if self.settings["plays"] == "high" else min
        cards = offers[0].fields["card"].options
        return offers[0].action(card=best(cards, key=lambda card: card.values["Power"]))


def plugin_with(referee):
    return Plugin(
        key="high-card",
        title="High Card",
        players=range(2, 5),
        modes={"digital": referee, "real": referee},
        bots={"default": Greedy},
        endings={"played_out": "Played out"},
        measures={"roll": "Die roll", "points": "Points"},
    )


PLUGIN = plugin_with(HighCard())
CARDS = [{"key": f"k{n}", "name": f"Power {n}", "cells": {"Power": str(n)}} for n in range(1, 15)]
DESIGN = Design({"rounds": "2"}, {"Cards": CARDS})


def start(referee=None, players=2, seed="s", **more):
    return Game.start(
        plugin_with(referee or HighCard()), "digital", DESIGN, players, seed=seed, **more
    )


def play(game, moves=1_000):
    while moves and game.awaited:
        seat = game.awaited[0]
        game.submit(seat, game.bot_action(seat))
        moves -= 1
    return game
