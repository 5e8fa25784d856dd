"""Working out formulas against a flat state, within the budget of steps."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import TracebackType
from typing import NoReturn, TypeVar

from games.sheet.machine.arithmetic import as_list, as_number, as_player, as_whole, same
from games.sheet.machine.faults import MOST_STEPS, TOO_TANGLED, Fault, SheetFault
from games.sheet.machine.layout import Layout
from games.sheet.machine.program import BLANKS, HOLDER, PLAYERS, Reckoning
from games.sheet.machine.values import (
    Amount,
    Board,
    Card,
    CommaNumber,
    Item,
    Player,
    Row,
    Space,
    Team,
    Value,
    Words,
    kind_of,
)

Code = TypeVar("Code")
Items = TypeVar("Items", bound=Sequence[Value])
# By the class of an item: "cell", "held" or "team" (held by a player's team), and the index there.
Routes = Mapping[type, tuple[str, int]]
# A value of a kind that the checker did not foresee can come from a change made by hand.
FAULTS = (Fault, TypeError, AttributeError, RecursionError)
DEEPEST_LIST = 4


class Reader:
    __slots__ = ("layout", "most_steps", "state", "steps_left")

    def __init__(self, layout: Layout, state: list[Value]) -> None:
        self.layout = layout
        self.state = state
        self.steps_left = self.most_steps = MOST_STEPS

    def located(self, error: Exception, line: int = 1) -> SheetFault:
        """One of FAULTS, with the line of the innermost generated code that it came through."""
        program, cell = self.layout.program, None
        trace: TracebackType | None = error.__traceback__
        while trace:
            if trace.tb_frame.f_globals is program.namespace:
                line, cell = program.origins[trace.tb_lineno]
            trace = trace.tb_next
        message = str(error) if isinstance(error, Fault) else "A value here is of the wrong kind."
        if isinstance(error, RecursionError):
            message = TOO_TANGLED
        return SheetFault(message, line, cell)

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            self.spent()

    def spent(self) -> NoReturn:
        raise Fault(
            f"The referee took {MOST_STEPS:,} steps without a move for anyone to make."
            " Something here repeats for ever, or lists too many answers."
        )

    def read_face(self, value: Value) -> Value:
        """Only a game notes who could see a card that is read. Setting up has no use for it."""
        return value

    def keep_waiting(self) -> None:
        """A `wait until` may come round again with no move, since `whenever` could end it."""
        self.steps_left -= 10
        if self.steps_left < 0:
            raise Fault(
                "This would wait for ever: its condition does not hold, and nobody has an"
                " “any time” option here that could change that."
            )

    def scan(self, items: Items) -> Items:
        self.steps_left -= len(items)
        if self.steps_left < 0:
            self.spent()
        return items

    def part(self, item: Value, routes: Routes) -> Value:
        """`X's NAME`, where the kind of X is known only now."""
        route = routes.get(type(item))
        if route and route[0] == "cell":
            return item.cells[route[1]]
        if route is None and isinstance(item, Item):
            return None
        return self.state[self.address(item, routes)]

    def address(self, item: Value, routes: Routes) -> int:
        if item is None:
            return BLANKS
        route, offset = routes.get(type(item), ("", 0))
        if route == "team":
            item = self.state[item.base] or self.layout.nobody
        elif route != "held":
            hint = " Use first( ), sum( ) or “for each”." if type(item) is tuple else ""
            raise Fault(f"This is {kind_of(item)}, which has no such thing of its own.{hint}")
        return int(item.base + offset)

    def equal(self, left: Value, right: Value) -> bool:
        if type(left) is not tuple and type(right) is not tuple:
            return same(left, right)
        left, right = as_list(left), as_list(right)
        return len(left) == len(right) and all(map(self.equal, self.scan(left), right))

    def is_in(self, value: Value, items: Value) -> bool:
        if isinstance(items, (Words, CommaNumber)):
            items = tuple(Words(part) for part in items.shown.split(","))
        if type(value) is tuple and not all(type(item) is tuple for item in as_list(items)):
            raise Fault("One item is needed before “in”, but this is a list. Use any( ).")
        return any(self.equal(value, item) for item in self.scan(as_list(items)))

    def result(
        self, cells: Mapping[tuple[str, str], Reckoning], column: int, player: Player, *given: Value
    ) -> Value:
        """`given` is `this` and `that`."""
        reckon = code_in(cells, column, given[0])
        self.spend(1)
        return reckon(self, self.state, player, *given) if reckon else None

    def item(self, items: Sequence[Value], number: Value) -> Value:
        index = as_whole(number) - 1
        return items[index] if 0 <= index < len(items) else None

    def numbers(self, values: Iterable[Value]) -> list[Amount]:
        return [as_number(value) for value in values]

    def groups(self, items: Sequence[Value], key: Callable[[Value], Value]) -> tuple[Value, ...]:
        found: dict[Value, list[Value]] = {}
        for item in self.scan(items):
            self._weigh(item)
            self._weigh(value := key(item))
            found.setdefault(value or 0, []).append(item)
        return tuple(map(tuple, found.values()))

    def runs(self, items: Sequence[Value], key: Callable[[Value], Amount]) -> tuple[Value, ...]:
        first: dict[Amount, Value] = {}
        for item in self.scan(items):
            self._weigh(item)
            first.setdefault(key(item), item)
        found: list[list[Value]] = []
        ending_at: dict[Amount, list[Value]] = {}
        for number in sorted(first):
            if (run := ending_at.pop(number - 1, None)) is None:
                found.append(run := [])
            run.append(first[number])
            ending_at[number] = run
        return tuple(map(tuple, found))

    def _weigh(self, value: Value, depth: int = 1) -> None:
        """Lists of lists share their items, so they could grow huge in few steps."""
        if type(value) is tuple:
            if depth >= DEEPEST_LIST:
                raise Fault(f"Lists can be inside each other only {DEEPEST_LIST} deep.")
            for item in self.scan(value):
                self._weigh(item, depth + 1)

    def beside(self, value: Value, direction: int) -> Player | None:
        """The nearest player who is still in."""
        if (player := as_player(value)) is None:
            return None
        everyone, still_in = self.layout.everyone, self.state[PLAYERS]
        nearest = everyone[(player.index + direction) % len(everyone)]
        if still_in is everyone:
            return nearest
        for distance in range(1, len(everyone) + 1):
            other = everyone[(player.index + distance * direction) % len(everyone)]
            if other in still_in:
                return other
        return None

    def seated_from(self, first: Player, direction: int) -> tuple[Player, ...]:
        """Those still in, once round."""
        everyone, still_in = self.layout.everyone, self.state[PLAYERS]
        order = everyone[first.index :] + everyone[: first.index]
        if direction < 0:
            order = order[:1] + order[:0:-1]
        return order if still_in is everyone else tuple(p for p in order if p in still_in)

    def players_in(self, value: Value) -> list[Player]:
        """In seat order. A team is all its members."""
        named = self.scan(as_list(value))
        for each in named:
            if not (each is None or isinstance(each, (Player, Team))):
                raise Fault(f"Players or teams are needed here, but this is {kind_of(each)}.")
        teams = [each for each in named if type(each) is Team]
        everyone, state = self.layout.everyone, self.state
        return [p for p in everyone if p in named or (teams and state[p.base] in teams)]

    def owner(self, card: Value) -> Player | None:
        if card is None or type(card) is Row:
            return None
        if type(card) is not Card:
            raise Fault(f"owner( ) needs one card, but this is {kind_of(card)}.")
        holder: Player | None = self.state[card.base + HOLDER]
        return holder

    def at(self, board: Board, column: Value, row: Value) -> Space | None:
        spaces = board.by_position
        return spaces.get((column, row)) or spaces.get((as_whole(column), as_whole(row)))

    def neighbours(self, value: Value) -> tuple[Space, ...]:
        if (space := as_space(value)) is None:
            return ()
        board, column, row = space.board, space.column, space.row
        columns = {column - 1, column + 1}
        if board.is_loop:
            columns = {(each - 1) % board.width + 1 for each in columns} - {column}
        spots = [(column, row - 1), *((each, row) for each in sorted(columns)), (column, row + 1)]
        return tuple(filter(None, (self.at(board, *spot) for spot in spots)))

    def line(self, value: Value, key: Callable[[Value], Value]) -> int:
        if (space := as_space(value)) is None or (wanted := key(space)) is None:
            return 0
        longest, is_item = 1, isinstance(wanted, Item)
        for rays in space.board.lines_through(space):
            length = 1
            for ray in rays:
                for other in ray:
                    found = key(other)
                    if found is not wanted and (
                        is_item or found is None or not self.equal(found, wanted)
                    ):
                        break
                    length += 1
            if length > longest:
                longest = length
        self.steps_left -= longest
        return longest


def first_of(items: Sequence[Value]) -> Value:
    return items[0] if items else None


def last_of(items: Sequence[Value]) -> Value:
    return items[-1] if items else None


def as_space(value: Value) -> Space | None:
    if value is None or type(value) is Space:
        return value
    raise Fault(f"One space of a track or grid is needed here, but this is {kind_of(value)}.")


def code_in(cells: Mapping[tuple[str, str], Code], column: int, item: Value) -> Code | None:
    """An item's cell, compiled. `cells` has one column's, by the list's name and the row's key."""
    if item is not None and not isinstance(item, Item):
        raise Fault(f"One card or space is needed here, but this is {kind_of(item)}.")
    if item is None or item.listed is None or item.cells[column] is None:
        return None
    if code := cells.get((item.list_name, item.listed.key)):
        return code
    raise Fault("The sheet never brings a card of that list here, so its cell cannot be run.")
