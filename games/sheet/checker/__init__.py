"""The checker: what each name means, what kind each formula is, and what is wrong."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import lru_cache

from games.sheet.checker import names
from games.sheet.checker.checked import Checked, CheckedRoutine, Meaning, RoutineKey
from games.sheet.checker.declarations import Declarations, declarations_of
from games.sheet.checker.formulas import read_unused
from games.sheet.checker.kinds import Kind
from games.sheet.checker.materials import Materials
from games.sheet.checker.scope import Reading, Scope
from games.sheet.checker.sentences import Sentences, add_cell, given_in
from games.sheet.checker.starts import read_declarations, refuse_names_of_columns
from games.sheet.checker.suggestions import excused_names
from games.sheet.checker.warnings import warnings_of
from games.sheet.language import tree
from games.sheet.language.formulas import Span
from games.sheet.language.mistakes import Cell, Mistake
from games.sheet.language.parser import parse_sheet
from games.sheet.machine.faults import TOO_TANGLED
from games.sheet.machine.machine import ENDINGS
from games.sheet.machine.measures import automatic_measures

__all__ = ["Checked", "Materials", "Retired", "check"]

# Cells that a paused table is still inside, though a patch has changed them: a column's key and
# the old text.
Retired = tuple[tuple[str, str], ...]
MOST_READINGS = 40


@lru_cache(maxsize=64)
def check(text: str, materials: Materials, retired: Retired = ()) -> Checked:
    """Any text gives one. It is shared, so never change it."""
    sheet = parse_sheet(text)
    declarations = declarations_of(sheet)
    kinds: dict[Hashable, Kind] = {}
    given = {name.key: name.span.line for name in reversed(list(given_in(sheet.lines)))}
    excused = excused_names(sheet, materials)
    for _ in range(MOST_READINGS):
        reading = Reading(Checked(sheet, materials, declarations), kinds, given, excused)
        try:
            _read(reading, retired)
        except RecursionError:
            break
        if not reading.has_grown:
            return _summed_up(reading)
    reading.mistakes[Mistake(TOO_TANGLED, Span(1))] = None
    return _summed_up(reading)


def _routines(declarations: Declarations) -> Iterator[CheckedRoutine]:
    if declarations.flow or not declarations.scorepad:
        yield CheckedRoutine(("flow",), tuple(declarations.flow))
    if line := declarations.scorepad:
        yield CheckedRoutine(("scorepad",), line.block, line)
    for kind, lines in (("whenever", declarations.whenever), ("any time", declarations.any_time)):
        for number, line in enumerate(lines, 1):
            yield CheckedRoutine((kind, str(number)), line.block, line)
    for key, line in declarations.procedures.items():
        yield CheckedRoutine(("to", key), line.block, line)


def _read(reading: Reading, retired: Retired) -> None:
    checked, scope = reading.checked, Scope(reading)
    read_declarations(reading)
    checked.routines = {routine.key: routine for routine in _routines(checked.declarations)}
    reading.unread = list(reversed(checked.routines))
    for column, text in retired:
        add_cell(reading, column, text, Cell("its list", "", "a card as it was", column))
    done: set[RoutineKey] = set()
    # A caller is read before what it calls, so that kinds go all the way in one reading.
    while reading.unread:
        if (key := reading.unread.pop()) not in done:
            done.add(key)
            Sentences(reading, checked.routines[key]).read()
    for name, line in checked.declarations.procedures.items():
        assert isinstance(line.sentence, tree.To)
        scope.mention(line.sentence.name, Meaning("to", name))
    for name, declared in checked.declarations.named.items():
        if isinstance(declared, tree.Define) and name not in reading.used_definitions:
            read_unused(scope, declared)
    refuse_names_of_columns(reading)


def _summed_up(reading: Reading) -> Checked:
    checked, materials = reading.checked, reading.checked.materials
    declarations = checked.declarations

    def twins(cell: Cell | None) -> list[Cell] | list[None]:
        return reading.twins.get(cell, [cell]) if cell else [None]

    def in_order(*found: Mistake) -> list[Mistake]:
        spread = dict.fromkeys(replace(m, cell=cell) for m in found for cell in twins(m.cell))
        return sorted(spread, key=lambda each: (str(each.cell or ""), each.span))

    checked.mistakes = in_order(*checked.sheet.mistakes, *declarations.mistakes, *reading.mistakes)
    checked.warnings = in_order(
        *reading.doubts, *(() if checked.mistakes else warnings_of(checked))
    )
    mentions = reading.mentions.values()
    checked.mentions = [each._replace(cell=cell) for each in mentions for cell in twins(each.cell)]
    checked.lists = sorted({sort.of for sort in reading.kind_at("lists")})
    checked.parameters = sorted(reading.parameter_stages)
    checked.setup_parameters = sorted(
        name
        for name, stages in reading.parameter_stages.items()
        if "shape" in stages or stages == {"start"}
    )
    has_places = any(each.is_place and each.owner == "card" for each in declarations.holdings)
    checked.fixed_lists = checked.lists if has_places else names.lists_of(reading, "space")
    titles = {
        (key, title) for name in checked.lists for key, title in materials.columns[name].items()
    }
    read = {each.meaning.key for each in mentions if each.meaning.kind == "column"}
    run = {*checked.run_cells, *checked.formula_cells}
    checked.columns = sorted(title for key, title in titles if key in read - {"name", "quantity"})
    checked.code_columns = sorted(title for key, title in titles if key in run)
    teams = [name.text for name in declarations.teams]
    automatic = automatic_measures(list(declarations.holdings), teams, declarations.key_of)
    checked.measures, checked.endings = automatic | checked.measures, ENDINGS | checked.endings
    checked.needs_people = declarations.needs_people or _asks_freely(checked)
    return checked


def _asks_freely(checked: Checked) -> bool:
    """In what bots would play, which a scorepad is only if there is no flow."""
    routines = checked.routines
    main = "flow" if ("flow",) in routines else "scorepad"
    reached = {key for key in routines if key[0] in (main, "whenever", "any time")}
    called: set[RoutineKey] = set()
    while more := {call for key in reached for call in routines[key].calls} - called:
        called |= more
        reached |= {key for key in routines if key[:2] in more}
    return any(routines[key].has_free_question for key in reached)
