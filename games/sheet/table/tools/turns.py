"""Ending a turn or a round, giving the turn, and knocking out, by hand."""

from collections.abc import Iterator

from games.engine import View
from games.sheet.machine.program import ROUNDS_BEGUN, TURN
from games.sheet.table import names
from games.sheet.table.live import Live
from games.sheet.table.paused import Paused
from games.sheet.table.telling.events import Did, Said
from games.sheet.table.tools.tool import Given, Tool, tool, whom


def tools(machine: Paused, view: View) -> Iterator[Tool]:
    """Two people who both end the turn mean the same turn."""
    turn, this_round = view.get(names.TURN), str(machine.state[ROUNDS_BEGUN])
    if turn is not None:
        window = f"{this_round}.{machine.state[TURN]}"
        yield tool("end-turn", "End the turn", {}, _end_turn, window=window)
        if others := [seat for seat in view.still_in if seat != turn]:
            yield tool("give-turn", "Give the turn to…", whom(others), _give_turn, window=window)
    if view.get(names.IN_ROUND):
        title = f"End round {view.get(names.ROUND)}"
        yield tool("end-round", title, {}, end_round, window=this_round)
    if len(view.still_in) > 1:
        yield tool("knock-out", "Knock out…", whom(view.still_in), _knock_out)
    if view.out:
        yield tool("bring-back", "Bring back…", whom(view.out), _bring_back)


def _end_turn(machine: Live, given: Given) -> None:
    assert machine.turn
    machine.note(Said, f"{machine.turn.name}’s turn is ended.")
    machine.leave("turn")


def _give_turn(machine: Live, given: Given) -> None:
    player = machine.layout.everyone[given["player"]]
    machine.note(Did, player, "is given the turn")
    machine.give_turn(player)
    machine.leave("turn")


def end_round(machine: Live, given: Given) -> None:
    machine.note(Said, f"Round {machine.table.get(names.ROUND)} is ended.")
    machine.leave("round")


def _knock_out(machine: Live, given: Given) -> None:
    """Unlike the sentence, it does not leave play waiting for someone who has gone."""
    player, frame, move = (
        machine.layout.everyone[given["player"]],
        machine.stack[-1],
        machine.stop.move,
    )
    machine.knock_out([player])
    if move and move.all_in:
        frame[move.asked_slot] = tuple(
            each for each in frame[move.asked_slot] if each is not player
        )
    if not (player is machine.turn and machine.leave("turn")):
        machine.reach_afresh()


def _bring_back(machine: Live, given: Given) -> None:
    machine.knock_out([machine.layout.everyone[given["player"]]], is_out=False)
    machine.reach_afresh()
