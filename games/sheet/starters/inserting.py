"""Putting a recipe into a sheet's text, with the declarations that it lacks."""

from collections.abc import Iterator, Sequence
from string import Template
from typing import NamedTuple

from games.sheet.checker.materials import Materials
from games.sheet.language import tree
from games.sheet.language.parser import parse_sheet
from games.sheet.language.structure import NEEDS_BLOCK
from games.sheet.language.tokens import typed_lines
from games.sheet.language.tree import Line
from games.sheet.starters.recipe_names import Naming
from games.sheet.starters.recipes import RECIPES, Recipe

STEP = "  "
_TURNS = (tree.TakeTurns, tree.OneTurnEach, tree.ForEachPlayer, tree.As, tree.To, tree.AnyTime)
# Their blocks hold declarations or options, and no other sentences.
_CLOSED = (tree.EachHas, tree.Choose)


class Inserted(NamedTuple):
    text: str
    # Where the recipe's first sentence is now.
    line: int
    # And the last of those that are in no block of the recipe's own.
    last_line: int


class _Spot(NamedTuple):
    # How many typed lines come before it.
    at: int
    # The lines whose blocks it is in, the outermost first.
    within: tuple[Line, ...] = ()


def with_recipe(
    key: str, text: str, materials: Materials, before: int | None = None, depth: int = 0
) -> Inserted:
    """It goes before that line at that depth if it can, and otherwise where it suits."""
    recipe, sheet = RECIPES[key], parse_sheet(text)
    typed = typed_lines(text.rstrip()) if text.strip() else []
    naming = Naming(recipe, sheet, materials)
    flow = [line for line in sheet.lines if not isinstance(line.sentence, tree.Declaration)]
    spot = _chosen_spot(sheet, typed, before, depth) or _usual_spot(recipe, sheet, flow, typed)

    body = Template(recipe.text).substitute(naming.names).splitlines()
    if recipe.is_a_turn and not any(isinstance(line.sentence, _TURNS) for line in spot.within):
        body = ["one turn each", *(STEP + line for line in body)]
    indent = _indent_in(spot.within[-1], typed) if spot.within else ""
    # Where two go to one spot, they stay in this order.
    additions = [
        *_declarations(naming, sheet, typed, spot),
        (_setup_index(spot, flow, typed), naming.setup),
        (spot.at, [indent + line for line in body]),
    ]
    first = spot.at + sum(len(new) for index, new in additions[:-1] if index <= spot.at)
    for index, new in sorted(additions, key=lambda addition: addition[0])[::-1]:
        typed[index:index] = new
    comments = next(place for place, line in enumerate(body) if not line.startswith("#"))
    last = max(place for place, line in enumerate(body) if not line.startswith((" ", "#")))
    return Inserted("\n".join(typed) + "\n", first + comments + 1, first + last + 1)


def _chosen_spot(
    sheet: tree.Sheet, typed: list[str], before: int | None, depth: int
) -> _Spot | None:
    if before is None:
        return None
    within: list[Line] = []
    block = sheet.lines
    while len(within) < depth and (earlier := [x for x in block if x.span.line < before]):
        if not isinstance(earlier[-1].sentence, (*NEEDS_BLOCK, tree.Option)):
            break
        within.append(earlier[-1])
        block = earlier[-1].block
    if within and isinstance(within[-1].sentence, _CLOSED):
        return None
    earlier = [line for line in block if line.span.line < before]
    later = list(block[len(earlier) :])
    # Nothing may come between an `if` and its `otherwise`, or `all at once` and its move.
    opens = bool(within) and not earlier and isinstance(within[-1].sentence, tree.AllAtOnce)
    while later and (opens or isinstance(later[0].sentence, tree.Otherwise)):
        earlier.append(later.pop(0))
        opens = opens and bool(later) and isinstance(later[0].sentence, tree.Ask)
    if earlier:
        return _Spot(_end_of(earlier[-1]), tuple(within))
    if within:
        return _Spot(within[-1].span.line, tuple(within))
    return _Spot(later[0].span.line - 1 if later else len(typed))


def _usual_spot(recipe: Recipe, sheet: tree.Sheet, flow: list[Line], typed: list[str]) -> _Spot:
    pads = tuple(line for line in sheet.lines if isinstance(line.sentence, tree.Scorepad))
    # A sheet with no flow plays its scorepad, and would stop doing so if it were given one.
    within = pads[:1] if not flow else ()
    lines: Sequence[Line] = within[0].block if within else flow
    if not lines:
        return _Spot(within[0].span.line if within else len(typed), within)
    # What stands after an ending, or after a loop that only an ending leaves, never runs.
    stop = lines[0] if recipe.comes_first else next(filter(_never_passed, lines), None)
    return _Spot(_start_of(stop, typed) if stop else _end_of(lines[-1]), within)


def _never_passed(line: Line) -> bool:
    match line.sentence:
        case tree.Finish():
            return line.guard is None
        case tree.TakeTurns(until=None):
            return True
        case tree.PlayRounds(None, None) | tree.Repeat(None, None):
            return True
    return False


def _declarations(
    naming: Naming, sheet: tree.Sheet, typed: list[str], spot: _Spot
) -> Iterator[tuple[int, list[str]]]:
    heads = (tree.Players, tree.Place, tree.Value, tree.Track, tree.Grid, tree.Die, tree.Teams)
    index = min(sheet.lines[0].span.line - 1 if sheet.lines else len(typed), spot.at)
    for line in sheet.lines:
        if not isinstance(line.sentence, heads) or _end_of(line) > spot.at:
            break
        index = _end_of(line)
    # One with a mistake in it counts too.
    if not any(line.lower().split()[:1] == ["players"] for line in typed):
        yield index, ["players 2 to 4"]
    yield index, naming.for_the_table
    shared = next((x for x in sheet.lines if x.sentence == tree.EachHas("player")), None)
    if shared:
        indent = _indent_in(shared, typed)
        yield _end_of(shared), [indent + line for line in naming.for_each_player]
    elif naming.for_each_player:
        yield index, ["each player has", *(STEP + line for line in naming.for_each_player)]
    yield _end_of(shared) if shared else index, naming.definitions


def _setup_index(spot: _Spot, flow: list[Line], typed: list[str]) -> int:
    """Shuffling and dealing happen once, before whichever loop the recipe is in."""
    if not spot.within:
        return spot.at
    outermost = spot.within[0]
    if isinstance(outermost.sentence, tree.Scorepad):
        return outermost.span.line
    if isinstance(outermost.sentence, tree.Declaration):
        return _start_of(flow[0], typed) if flow else len(typed)
    place = next(place for place, line in enumerate(flow) if line is outermost)
    while place and isinstance(flow[place].sentence, tree.Otherwise):
        place -= 1
    return _start_of(flow[place], typed)


def _start_of(line: Line, typed: list[str]) -> int:
    """A comment stays with the line under it."""
    index = line.span.line - 1
    while index and typed[index - 1].lstrip().startswith("#"):
        index -= 1
    return index


def _end_of(line: Line) -> int:
    return _end_of(line.block[-1]) if line.block else line.span.line


def _indent_in(parent: Line, typed: list[str]) -> str:
    text = typed[(parent.block[0] if parent.block else parent).span.line - 1]
    return text[: len(text) - len(text.lstrip())] + ("" if parent.block else STEP)
