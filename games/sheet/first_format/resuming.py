"""Putting the new referee where an old table stood: at the move of the player in turn."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from games.engine import Table, listed, who
from games.engine.state.table_state import State
from games.sheet.first_format.log_names import LogNames
from games.sheet.machine import program
from games.sheet.machine.machine import Machine
from games.sheet.machine.measures import OPTION_USES
from games.sheet.machine.values import Value
from games.sheet.table import names
from games.sheet.table.referee import SheetReferee
from games.sheet.table.tap import tapping


class _Seeker(Machine):
    """It follows the flow without doing anything, since all of that has been done."""

    def _nothing(self, *arguments: Any, **named: Any) -> Any:
        return None

    assign = add = call = deal = draw = pick = shuffle = _nothing


def resume(table: Table, referee: SheetReferee, log: LogNames, old: State) -> None:
    for name, value in _working_values(log, old):
        if name:
            table.set(name, value)
    _tell_allies(table, old.values)
    with tapping(referee.script, table, referee.shared) as machine:
        layout = machine.layout
        seeker = _Seeker(layout, Random(0))
        seeker.state[:] = machine.state
        seeker.start(layout.program.flow)
        in_turn = layout.everyone[old.values["turn"]]
        for _ in layout.everyone:
            if seeker.player is not in_turn and seeker.leave("turn"):
                seeker.run()
        machine.stack = seeker.stack
        if layout.teams:
            machine.open_to_teams()
        machine.run()


def _working_values(log: LogNames, old: State) -> Iterator[tuple[str | None, Value]]:
    sheet, values = log.draft.sheet, old.values
    counts = names.COUNTS
    yield counts[program.TURN], values["turns"] + 1
    if log.draft.has_rounds:
        yield counts[program.ROUNDS_BEGUN], values["round"]
        yield counts[program.ROUND_PLAYED], values.get("played_in") or 0
    yield log.helper("starter"), {"player": values.get("first") or 0}
    yield log.helper("in turn"), {"player": values["turn"]}
    yield log.helper("a turn has passed"), 1_000 * bool(values["turns"])
    for seat in old.out:
        yield log.helper("out by", seat), values.get(f"out_by.{seat}")
    for button in sheet.buttons:
        if presses := values.get(f"presses.{button.key}"):
            yield names.TALLY + OPTION_USES + button.key, presses
    uses: dict[str, int] = {}
    for key, name in {card.key: card.name for card in log.draft.cards}.items():
        for seat in values.get(f"users:{key}") or ():
            uses[f"used:{seat}:{name}"] = uses.get(f"used:{seat}:{name}", 0) + 1
    yield from ((names.TALLY + name, count) for name, count in uses.items())


def _tell_allies(table: Table, values: Mapping[str, Any]) -> None:
    """They stood on each member's screen, and the converted sheet says them once."""
    for seat in range(table.rules.players):
        if allies := values.get(f"allies.{seat}"):
            table.say(f"{values[f'team.{seat}']}: {listed([who(seat), allies])}.", to=seat)
