"""From a sheet's text to a program that can be played."""

from dataclasses import replace
from functools import lru_cache

from games.engine import Unplayable
from games.sheet.checker import Checked, Materials, Retired, check
from games.sheet.compiler import compiled
from games.sheet.language.formulas import Span
from games.sheet.language.mistakes import Mistake
from games.sheet.language.tokens import typed_lines
from games.sheet.machine.faults import SheetFault
from games.sheet.machine.program import Program
from games.sheet.machine.setting_up import lay_out

MOST_MISTAKES_TOLD = 10


@lru_cache(maxsize=64)
def check_and_lay_out(text: str, materials: Materials) -> Checked:
    """As `check`, with what only shows on setting a table up, such as too many cards.

    What goes wrong only with the fewest or only with the most players is a warning.
    """
    checked = check(text, materials)
    if checked.mistakes:
        return checked
    counts, faults = {checked.players[0], checked.players[-1]}, {}
    program = None
    for count in sorted(counts):
        try:
            program = program or compiled(checked, False)
            lay_out(program, count)
        except SheetFault as fault:
            faults[count] = _as_mistake(fault, text)
    if len(faults) == len(counts):
        return replace(checked, mistakes=[faults[min(counts)]])
    warnings = [
        replace(fault, message=f"With {count} at the table: {fault.message}")
        for count, fault in faults.items()
    ]
    return replace(checked, warnings=[*warnings, *checked.warnings])


def _as_mistake(fault: SheetFault, text: str) -> Mistake:
    number = max(fault.line, 1)
    typed = "" if fault.cell else typed_lines(text)[number - 1]
    span = Span(number, len(typed) - len(typed.lstrip()), len(typed))
    return Mistake(fault.message, span, fault.cell)


@lru_cache(maxsize=64)
def program_for(
    text: str, materials: Materials, live: bool = False, retired: Retired = ()
) -> Program:
    """Raises `Unplayable`, with each mistake's line."""
    checked = check(text, materials, retired) if retired else check(text, materials)
    if checked.mistakes:
        raise Unplayable(*map(str, checked.mistakes[:MOST_MISTAKES_TOLD]))
    try:
        return compiled(checked, live)
    except SheetFault as fault:
        raise Unplayable(str(fault)) from fault
