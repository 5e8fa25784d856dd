"""The log of a game that may have stopped short of an end."""

from games.balance.arena import GameLog
from games.engine import Game

CUT_SHORT = "The replay stops here. The game went on for far longer."


def stopped(game: Game, fault: str = "") -> GameLog:
    entries = game.entries()
    if game.result is None:
        words = f"The game stops here, at a fault. {fault}" if fault else CUT_SHORT
        entries[-1]["effects"] = [*entries[-1].get("effects", ()), ["say", words]]
    return GameLog(game.header, entries)
