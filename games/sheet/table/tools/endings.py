"""Finishing a game by hand, and the scores of one that did not reach its end."""

from collections.abc import Iterator

from games.engine import TABLE, Action, Field, Pick, View
from games.sheet.machine.machine import ENDINGS
from games.sheet.machine.measures import by_seat
from games.sheet.machine.program import Holding
from games.sheet.machine.values import Amount
from games.sheet.table.live import Live
from games.sheet.table.paused import Paused
from games.sheet.table.tools.tool import PREFIX, Given, Tool, tool

# Their keys have a dot, which no key of a sheet's own ending has.
ALL_WIN, ALL_LOSE, NAMED = "everyone.wins", "nobody.wins", "winners.named"
TOGETHER = {ALL_WIN: "Everyone wins", ALL_LOSE: "Nobody wins"}
LABELS = TOGETHER | {NAMED: "Winners named by the table"}
ENDING = ("finish", "name-winners", "end-round")


def tools(machine: Paused, view: View) -> Iterator[Tool]:
    own = {key: ending.label for key, ending in machine.script.endings.items()}
    how = Pick(own | TOGETHER, label="How did it end?")
    yield tool("finish", "Finish", {"how": how}, _finish, finishes=True)
    seats = range(view.rules.players)
    if len(seats) > 1:
        fields: dict[str, Field] = {"winners": Pick(seats, 1, len(seats), "Who won?", of="seat")}
        named = {k: text for k, text in machine.layout.program.endings.items() if k not in ENDINGS}
        if named:
            fields["how"] = Pick(named, 0, label="How did it end? (optional)")
        yield tool("name-winners", "Name the winners", fields, _name_winners, finishes=True)


def refusal(machine: Paused, view: View, action: Action) -> str | None:
    """On a scorepad, the numbers of those who have answered would be dropped."""
    move = machine.stop.move
    is_half_answered = move and move.all_in and machine.stack[-1][move.answers_slot]
    if is_half_answered and view.seat == TABLE and action.verb.removeprefix(PREFIX) in ENDING:
        return "Some players’ answers are in. Enter the others’ first, so that they all count."
    return None


def _finish(machine: Live, given: Given) -> None:
    everyone = machine.layout.everyone
    if given["how"] in TOGETHER:
        winners = everyone if given["how"] == ALL_WIN else ()
        machine.finish(given["how"], winners, scores_so_far(machine))
    else:
        routine = machine.layout.program.routines[machine.script.endings[given["how"]].routine]
        machine.stack.append(routine.frame(machine.turn or machine.user or everyone[0], 0))


def _name_winners(machine: Live, given: Given) -> None:
    winners = [machine.layout.everyone[seat] for seat in sorted(given["winners"])]
    machine.finish(given.get("how") or NAMED, winners, scores_so_far(machine))


def scoring_counter(machine: Paused) -> Holding | None:
    """`score`, or else the counter that decides who wins, or else each player's first."""
    counters = {
        holding.key: holding
        for holding in machine.layout.program.holdings
        if holding.shape == "counter" and holding.owner in ("player", "team")
    }
    own = [key for key, holding in counters.items() if holding.owner == "player"]
    keys = ["score", *machine.script.ranked_by(), *own]
    return next((counters[key] for key in keys if key in counters), None)


def scores_so_far(machine: Paused) -> list[Amount | None] | None:
    counter = scoring_counter(machine)
    return by_seat(machine, counter) if counter else None
