"""Turns, phases and rounds, and the buttons that run by themselves between them."""

from games.engine import Table, View, who
from games.sheet.data.parts import Button, Phase
from games.sheet.play import endings, pieces, teams
from games.sheet.play.effects import carry_out
from games.sheet.play.kit import Kit
from games.sheet.play.scope import Hands, Scope


def phase_of(kit: Kit, table: Table | View) -> Phase | None:
    return kit.sheet.phases[table.get("phase")] if kit.sheet.phases else None


def is_in_phase(kit: Kit, table: Table | View, button: Button) -> bool:
    return not button.phase.of or phase_of(kit, table) is kit.items[button.phase.of]


def begin(scope: Hands) -> None:
    table, sheet = scope.table, scope.kit.sheet
    teams.make_teams(scope)
    for counter in sheet.counters:
        start = pieces.within_limits(scope, counter, scope.number(counter.start) or 0)
        owners = {
            "player": [f".{seat}" for seat in range(table.rules.players)],
            "team": [f".{team.key}" for team in sheet.teams],
            "shared": [""],
        }
        for owner in owners[counter.kept]:
            table.set(f"counter.{counter.key}{owner}", start)
    for deck in sheet.decks:
        pieces.deal(scope, deck)
    pieces.refill_rows(scope)
    _run(scope, "setup")
    _run(scope, "round_start")
    _begin_turn(scope, table.get("turn"))


def tidy(scope: Hands) -> None:
    """What follows from any change: rows refill, players go out, the game may end."""
    if not scope.table.finished:
        pieces.refill_rows(scope)
        endings.check(Scope(scope.kit, scope.table, scope.player))


def settle(scope: Hands) -> None:
    """At the end of a move, the turn must not rest with someone who is out."""
    table = scope.table
    tidy(scope)
    while not table.finished and table.get("turn") in table.out:
        if scope.kit.sheet.play.turns == "none":
            table.set("turn", table.left_of(table.get("turn")))
        else:
            next_turn(scope)


def next_turn(scope: Hands) -> None:
    table, play = scope.table, scope.kit.sheet.play
    _run(scope, "turn_end")
    if table.finished:
        return
    table.add("turns")
    turn, first, players = table.get("turn"), table.get("first") or 0, table.rules.players
    following = table.left_of(turn)
    has_gone_round = (following - first) % players <= (turn - first) % players
    if not (has_gone_round and play.turns == "rounds"):
        _begin_turn(scope, following)
    elif play.phases_of == "round" and scope.kit.sheet.phases:
        next_phase(scope)
    else:
        next_round(scope)


def next_phase(scope: Hands) -> None:
    table, sheet = scope.table, scope.kit.sheet
    of_rounds = sheet.play.phases_of == "round" or sheet.play.turns == "none"
    if table.get("phase") + 1 >= len(sheet.phases):
        return next_round(scope) if of_rounds else next_turn(scope)
    table.say(f"Phase: {sheet.phases[table.add('phase')].name}.")
    if of_rounds:
        _begin_turn(scope, _first_in(table))


def next_round(scope: Hands) -> None:
    table = scope.table
    _run(scope, "round_end")
    if table.finished:
        return
    table.set("round_ended", True)
    endings.measure_counters(scope, "_after_each_round")
    endings.check(Scope(scope.kit, table, scope.player), round_is_over=True)
    if table.finished:
        return
    if scope.kit.sheet.play.starter_moves:
        table.set("first", table.left_of(table.get("first") or 0))
    table.say(f"Round {table.add('round')} begins.")
    table.set("phase", 0)
    table.set("turn", _first_in(table))
    _run(scope, "round_start")
    _begin_turn(scope, _first_in(table))


def give_turn(scope: Hands, seat: int) -> None:
    table = scope.table
    if not table.get("turns") and table.get("round") == 1:
        table.set("first", seat)
    _begin_turn(scope, seat)


def _first_in(table: Table) -> int:
    first: int = table.get("first") or 0
    return table.left_of(first) if first in table.out else first


def _begin_turn(scope: Hands, seat: int) -> None:
    table, play = scope.table, scope.kit.sheet.play
    if table.finished:
        return
    table.set("turn", seat)
    if play.turns != "none":
        if play.phases_of == "turn":
            table.set("phase", 0)
        table.say(f"It is {who(seat)}’s turn.")
        _run(scope, "turn_start")


def _run(scope: Hands, moment: str) -> None:
    kit, table = scope.kit, scope.table
    for button in kit.sheet.buttons:
        if button.runs == moment and not table.finished and is_in_phase(kit, table, button):
            own = Scope(kit, table, table.get("turn"))
            for planned in kit.plans[button.key] if own.holds(button.when) else ():
                if not carry_out(own, planned):
                    break
    tidy(scope)
