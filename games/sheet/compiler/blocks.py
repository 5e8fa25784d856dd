"""One routine's code, as blocks that each give the next. A frame can rest only at a stop."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from games.sheet.checker.checked import CheckedRoutine
from games.sheet.checker.terms import Term
from games.sheet.compiler.expressions import Expressions
from games.sheet.compiler.shared import Shared
from games.sheet.compiler.source import Function, Namespace, Origin
from games.sheet.language import tree
from games.sheet.language.formulas import Formula, Label
from games.sheet.machine.program import DOUBT, FIRST_NAME, PLAYER, Routine, Stop


@dataclass(frozen=True)
class Around:
    """The innermost of each that is written round a sentence."""

    turn_end: str = ""
    round_end: str = ""
    repeat_end: str = ""
    next_turn_slot: int | None = None
    doubt_slot: int | None = None
    # The lines that `stop repeating` would cut short without the table seeing.
    repeated: Sequence[tree.Line] = ()


class Blocks:
    def __init__(self, shared: Shared, routine: CheckedRoutine) -> None:
        self.shared, self.source = shared, shared.source
        self.origin: Origin = (routine.head.span.line if routine.head else 1, routine.cell)
        self.around = Around()
        # Of the sentence that is being compiled.
        self.number = 0
        self._slots: dict[str, int] = {}
        self._stops: list[tuple[str, int, str, str, Around]] = []
        self.code = Expressions(shared, self.slot, self.doubt_slot)
        # For a formula in which each player is `it`.
        self.player_code = replace(self.code, depth=1)
        if routine.key[0] in ("flow", "scorepad") and shared.tracks_doubt:
            for name in ("#told", *(f"#doubt {key}" for key in shared.doubt_slots)):
                self._slots[name] = FIRST_NAME + len(self._slots)
        self.take_up(routine)
        self.start = self.label()
        self._function = self._opened(self.start)

    def take_up(self, routine: CheckedRoutine, prefix: str = "") -> None:
        """All `whenever` rules share one frame, in which a prefix keeps their names apart."""
        self.routine, self._prefix = routine, prefix
        for name in routine.names:
            self.slot(name)

    def slot(self, name: str) -> int:
        return self._slots.setdefault(self._prefix + name, FIRST_NAME + len(self._slots))

    def doubt_slot(self, name: str) -> int:
        return self._slots.setdefault(DOUBT + self._prefix + name, FIRST_NAME + len(self._slots))

    def own_slot(self, purpose: str) -> int:
        """For what the current sentence must remember."""
        return self._slots.setdefault(f"#{self.number} {purpose}", FIRST_NAME + len(self._slots))

    def term(self, formula: Formula) -> Term:
        return self.routine.term(formula)

    def parts(self, label: Label) -> str:
        parts = (
            self.source.constant(part)
            if isinstance(part, str)
            else self.code.value(self.term(part))
            for part in label.parts
        )
        return f"({''.join(f'{part}, ' for part in parts)})"

    def label(self) -> str:
        return self.source.name("b")

    def write(self, *codes: str) -> None:
        for code in codes:
            self._function.write(code, self.origin)

    def begin(self, label: str) -> None:
        """The block before it runs on into it."""
        self.write(f"return {label}")
        self._function = self._opened(label)

    def rest_at(self, label: str, purpose: str, move: str = "") -> None:
        self._stops.append((f"{self.number} {purpose}", self.origin[0], label, move, self.around))

    @contextmanager
    def under(self, head: str) -> Iterator[None]:
        """No block may begin inside it."""
        self.write(head)
        with self._function.indented():
            self.write("pass")
            yield

    @contextmanager
    def inside(self, around: Around) -> Iterator[None]:
        """Afterwards, code belongs again to the sentence whose block this is."""
        outer = (self.around, self.origin, self.number)
        self.around = around
        yield
        self.around, self.origin, self.number = outer

    def finished(self, made: Namespace, key: tuple[str, ...]) -> Routine:
        routine = Routine(key, made[self.start], tuple(self._slots), cell=self.routine.cell)
        for name, line, label, move, around in self._stops:
            ends = (made.get(around.turn_end), made.get(around.round_end), around.next_turn_slot)
            routine.stops[name] = Stop(name, line, made[label], made.get(move), *ends)
        return routine

    def _opened(self, label: str) -> Function:
        function = self.source.function(label, "m, s, f", self.origin)
        function.write(f"p = f[{PLAYER}]", self.origin)
        return function
