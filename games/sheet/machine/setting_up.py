"""Laying a table out: its items, and the starting values and bounds of the declarations."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from games.engine import Card as ListedCard
from games.engine import who
from games.sheet.language.formulas import Name
from games.sheet.machine.arithmetic import as_list, as_number, as_whole
from games.sheet.machine.faults import MOST_CARDS, MOST_SPACES, Fault
from games.sheet.machine.layout import Held, Layout
from games.sheet.machine.program import (
    BLANKS,
    BOX,
    HOLDER,
    PLAYERS,
    WHERE,
    BoardPlan,
    DiePlan,
    Holding,
    Owner,
    Program,
    Reckoning,
    table_base,
)
from games.sheet.machine.reader import FAULTS, Reader
from games.sheet.machine.storing import fitted
from games.sheet.machine.values import (
    Board,
    Card,
    Face,
    Item,
    Player,
    Row,
    Space,
    Team,
    Value,
    Words,
    kind_of,
    read_cell,
)

# A copy at a live table: its list, its row's key, and its home as a key and an owner's index.
Copy = tuple[str, str, str, int | None]


def lay_out(program: Program, players: int, copies: Sequence[Copy] | None = None) -> Layout:
    """Raises `SheetFault`. `copies` replaces the declared cards, since a patch can add some."""
    return _Setter(program).lay_out(players, copies)


class _Setter:
    def __init__(self, program: Program) -> None:
        self.program, base = program, table_base(program.widths)
        self.state: list[Value] = [(), 0, 0, 1, 0, 0, 0, ()]
        self.state += [None] * (base - BLANKS + program.widths["table"])
        nobody = Item("", 0, BLANKS, self._cells())
        self.layout = Layout(program, base, nobody, self.state)
        self.reader = Reader(self.layout, self.state)
        self.spaces: list[Space] = []

    def lay_out(self, players: int, copies: Sequence[Copy] | None) -> Layout:
        layout, program = self.layout, self.program
        layout.everyone = self.state[PLAYERS] = tuple(map(self._player, range(players)))
        layout.teams = tuple(
            Team(name, index, self._room("team"), self._cells(name=Words(name)))
            for index, name in enumerate(program.teams)
        )
        for name, cards in program.lists.items():
            layout.rows[name] = tuple(self._row(name, *each) for each in enumerate(cards))
        layout.dice += map(self._faces, program.dice)
        for plan in program.boards:
            with self._blaming(plan.line):
                layout.boards.append(self._board(plan))
        self._start("table", [None])
        self._start("player", layout.everyone)
        self._start("team", layout.teams)
        self._start("space", self.spaces)
        for player in layout.everyone if layout.teams else ():
            self.state[player.base] = layout.teams[player.index % len(layout.teams)]
        for row, home in self._declared_cards() if copies is None else self._copied(copies):
            self._add_card(row, home)
        self._start("card", layout.cards)
        return layout

    def _room(self, owner: Owner) -> int:
        base = len(self.state)
        self.state += [None] * self.program.widths[owner]
        return base

    def _cells(self, under: Sequence[Value] = (), **known: Value) -> tuple[Value, ...]:
        return tuple(
            known[key] if key in known else under[index] if under else None
            for index, key in enumerate(self.program.columns)
        )

    def _player(self, seat: int) -> Player:
        cells = self._cells(name=Words(who(seat)), seat=seat + 1)
        return Player(who(seat), seat, self._room("player"), cells)

    def _row(self, list_name: str, index: int, card: ListedCard) -> Row:
        typed = {Name(column).key: text for column, text in card.cells.items()}
        typed |= {"name": card.name, "quantity": str(card.quantity)}
        cells = tuple(read_cell(typed.get(key, "")) for key in self.program.columns)
        return Row(card.name, index, BLANKS, cells, list_name, card)

    def _faces(self, plan: DiePlan) -> tuple[Face, ...]:
        faces = []
        for index, (text, reckon) in enumerate(plan.faces):
            name = read_cell(text)
            with self._blaming(plan.line):
                value = self._reckoned(reckon, None) if reckon else name
            value = None if type(value) is Words and not reckon else value
            cells = self._cells(name=name, value=value, number=index + 1)
            faces.append(Face(text, index, BLANKS, cells, plan.name))
        return tuple(faces)

    def _board(self, plan: BoardPlan) -> Board:
        listed = [(row, row.listed.quantity) for row in self._rows_of(plan) if row.listed]
        count = width = sum(quantity for _, quantity in listed)
        height = 1
        if plan.size:
            width, height = map(as_whole, self._reckoned(plan.size, None))
        if width < 1 or height < 1:
            raise Fault("A track or grid needs at least one space.")
        if len(self.spaces) + width * height > MOST_SPACES:
            raise Fault(f"A sheet can have at most {MOST_SPACES:,} spaces.")
        if count > width * height:
            raise Fault(f"{plan.list_name} has {count:,} spaces, but this grid has fewer.")
        rows: list[Row | None] = [row for row, quantity in listed for _ in range(quantity)]
        rows += [None] * (width * height - count)
        board = Board(plan.name, bool(plan.size), plan.is_loop, width, height)
        board.spaces = tuple(self._space(board, *each) for each in enumerate(rows))
        return board

    def _rows_of(self, plan: BoardPlan) -> tuple[Row, ...]:
        return self.layout.rows[plan.list_name] if plan.list_name else ()

    def _space(self, board: Board, index: int, row: Row | None) -> Space:
        up, across = divmod(index, board.width)
        cells = self._cells(
            row.cells if row else (), number=index + 1, column=across + 1, row=up + 1
        )
        where = f"column {across + 1}, row {up + 1}" if board.height > 1 else f"space {index + 1}"
        name = row.name if row else where
        space = Space(name, len(self.spaces), self._room("space"), cells)
        space.list_name, space.listed = (row.list_name, row.listed) if row else ("", None)
        space.board, space.number, space.column, space.row = board, index + 1, across + 1, up + 1
        self.spaces.append(space)
        board.by_position[space.column, space.row] = space
        return space

    def _start(self, kind: Owner, owners: Sequence[Item | None]) -> None:
        holdings = [holding for holding in self.program.holdings if holding.owner == kind]
        for owner in owners:
            for holding in holdings:
                with self._blaming(holding.line):
                    self._hold(holding, owner)

    def _hold(self, holding: Holding, owner: Item | None) -> None:
        layout, index = self.layout, self.layout.index(holding, owner)
        self.reader.spend(1)
        layout.held[index] = Held(holding, owner)
        start = self._reckoned(holding.start, owner) if holding.start else None
        if holding.is_place:
            self.state[index] = ()
            if start:
                layout.starting_rows[index] = _as_rows(start)
            if isinstance(owner, Player):
                layout.holders[index] = owner
            return
        if holding.board is not None:
            start = layout.boards[holding.board].spaces[0]
        if holding.least or holding.most:
            least, most = (self._bound(each, owner) for each in (holding.least, holding.most))
            if least is not None and most is not None and least > most:
                raise Fault("Its lowest value is above its highest.")
            layout.bounds[index] = (least, most)
        self.state[index] = fitted(layout, index, start)

    def _bound(self, reckon: Reckoning | None, owner: Item | None) -> Value:
        return as_number(self._reckoned(reckon, owner)) if reckon else None

    def _reckoned(self, reckon: Reckoning, owner: Item | None) -> Value:
        player = owner if isinstance(owner, Player) else self.layout.everyone[0]
        return reckon(self.reader, self.state, [owner], player)

    def _declared_cards(self) -> Iterator[tuple[Row, int]]:
        for home, rows in self.layout.starting_rows.items():
            for row in rows:
                quantity = row.listed.quantity if row.listed else 0
                with self._blaming(self.layout.held[home].holding.line):
                    if len(self.layout.cards) + quantity > MOST_CARDS:
                        raise Fault(f"A sheet can have at most {MOST_CARDS:,} cards.")
                yield from [(row, home)] * quantity

    def _copied(self, copies: Sequence[Copy]) -> Iterator[tuple[Row, int]]:
        layout = self.layout
        rows = {
            (r.list_name, r.listed.key): r for rs in layout.rows.values() for r in rs if r.listed
        }
        homes = {
            (holding.key, owner.index if owner else None): index
            for index, (holding, owner) in layout.held.items()
        }
        for list_name, key, place, owner_index in copies:
            yield rows[list_name, key], homes.get((place, owner_index), BOX)

    def _add_card(self, row: Row, home: int) -> None:
        layout, base = self.layout, self._room("card")
        card = Card(row.name, len(layout.cards), base, row.cells, row.list_name, row.listed)
        layout.cards.append(card)
        layout.homes.append(home)
        self.state[home] += (card,)
        self.state[base + WHERE], self.state[base + HOLDER] = home, layout.holders.get(home)

    @contextmanager
    def _blaming(self, line: int) -> Iterator[None]:
        try:
            yield
        except FAULTS as error:
            raise self.reader.located(error, line) from error


def _as_rows(value: Value) -> tuple[Row, ...]:
    for item in as_list(value):
        if type(item) is not Row:
            raise Fault(f"A place starts from rows of a card list, but this is {kind_of(item)}.")
    return as_list(value)
