"""Python source in the making. Nothing that a user typed is ever part of it.

Text, names and decimals become constants in its namespace, and the code has only their numbers.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from games.sheet.language.mistakes import Cell
from games.sheet.machine import answers, arithmetic, reader

Origin = tuple[int, Cell | None]
Namespace = dict[str, Any]

_HELPERS: Sequence[Callable[..., Any]] = (
    *(abs, bool, int, len, max, min, next, sum, tuple),
    *(arithmetic.as_condition, arithmetic.as_list, arithmetic.as_number, arithmetic.as_player),
    *(arithmetic.as_whole, arithmetic.divide, arithmetic.is_empty, arithmetic.limited),
    *(arithmetic.modulo, arithmetic.multiply),
    *(arithmetic.round_down, arithmetic.round_nearest, arithmetic.round_up),
    *(answers.numbers_from, reader.first_of, reader.last_of),
)


class Function:
    def __init__(self, name: str, parameters: str, origin: Origin) -> None:
        self.name = name
        self.lines = [(f"def {name}({parameters}):", origin)]
        self._depth = 1

    def write(self, code: str, origin: Origin) -> None:
        self.lines.append((" " * self._depth + code, origin))

    @contextmanager
    def indented(self) -> Iterator[None]:
        self._depth += 1
        yield
        self._depth -= 1


class Source:
    def __init__(self) -> None:
        self.namespace: Namespace = {helper.__name__: helper for helper in _HELPERS}
        self.namespace["__builtins__"] = {}
        self._functions: list[Function] = []
        self._count = 0
        self._later: list[tuple[str, Callable[[Namespace], Any]]] = []

    def name(self, letter: str) -> str:
        self._count += 1
        return f"{letter}{self._count}"

    def constant(self, value: Any) -> str:
        if value is None or type(value) in (int, bool):
            return f"({value!r})" if value and value < 0 else repr(value)
        self.namespace[name := self.name("k")] = value
        return name

    def later(self, make: Callable[[Namespace], Any], name: str = "") -> str:
        """A constant that is made from the compiled functions, and from earlier ones like it."""
        self._later.append((name := name or self.name("k"), make))
        return name

    def function(self, name: str, parameters: str, origin: Origin) -> Function:
        self._functions.append(function := Function(name, parameters, origin))
        return function

    def expression(self, code: str, origin: Origin, parameters: str = "m, s, f, p") -> str:
        function = self.function(self.name("e"), parameters, origin)
        function.write(f"return {code}", origin)
        return function.name

    def lines(self) -> list[tuple[str, Origin]]:
        return [line for function in self._functions for line in function.lines]

    def load(self, text: str) -> None:
        exec(compile(text, "<sheet>", "exec"), self.namespace)
        for name, make in self._later:
            self.namespace[name] = make(self.namespace)
