"""Terms as Python expressions. Where the checker is sure of a kind, the code does not test it.

In the code, `m` is the machine, `s` its state, `f` the frame and `p` the current player. `i0`,
`i1`… are the `it`s, and `a0`, `a1`… a definition's names.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from games.sheet.checker.kinds import ITEMS, items_of, whats
from games.sheet.checker.terms import Body, Term
from games.sheet.compiler.lookups import Lookups, is_only
from games.sheet.machine import program
from games.sheet.machine.program import PLAYERS

_PLAIN = {
    "player": "p",
    "owner": "f[0]",
    "players": f"s[{PLAYERS}]",
    "others": f"tuple([o for o in s[{PLAYERS}] if o is not p])",
    "everyone": "m.layout.everyone",
    "teams": "m.layout.teams",
    "round": f"s[{program.ROUND}]",
    "turn": f"s[{program.TURN}]",
}
_INDEXED = {"team": "teams[{}]", "die": "dice[{}]", "board": "boards[{}].spaces"}
_OF_NUMBERS = {
    "*": "multiply",
    "/": "divide",
    "mod": "modulo",
    "abs": "abs",
    "round()": "round_nearest",
    "roundup": "round_up",
    "rounddown": "round_down",
}
_SUMS = ("+", "-", "negative", "sum")
_TESTS = ("and", "or", "not", "any", "=", "<>", "<", "<=", ">", ">=", "in", "not in")


def _its_used(term: Term) -> set[int]:
    """A definition is handed every `it`, but may use only some."""
    if term.op == "it":
        return {term.value}
    arguments = term.arguments
    if term.op.endswith("definition"):
        its = term.value.its
        used = _its_of(term.value) | ({its - 1} if term.op == "guarded definition" else set())
        arguments = tuple(each for at, each in enumerate(arguments) if at in used or at >= its)
    return set().union(*map(_its_used, arguments))


@lru_cache(maxsize=1_024)
def _its_of(body: Body) -> frozenset[int]:
    return frozenset(_its_used(body.term))


def _is_steady(term: Term, it: int) -> bool:
    """It does not depend on this `it`, and cannot fault, so it may be worked out needlessly."""
    if term.op == "part":
        return is_only(term.arguments[0], *term.value, "none")
    if term.op == "it":
        return bool(term.value < it)
    return term.op in ("constant", "given", "argument", "table", "player", "round", "first", "top")


@dataclass(frozen=True)
class Expressions(Lookups):
    # Straight inside a `where`: code that is the same for every item, and is worked out once.
    lifted: list[str] | None = None

    def number(self, term: Term) -> str:
        """It may be past the limit, so it is for calculating and comparing."""
        if is_only(term, "number", "none") and (name := self._lift(term, Expressions.number)):
            return name
        arguments = term.arguments
        match term.op:
            case "+" | "-":
                return f"({self.number(arguments[0])} {term.op} {self.number(arguments[1])})"
            case "negative":
                return f"(-{self.number(arguments[0])})"
            case "sum":
                return f"sum({self._numbers(term)})"
            case "constant" if term.value is None:
                return "0"
        if is_only(term, "number"):
            return self.value(term)
        return (
            f"({self.value(term)} or 0)"
            if is_only(term, "number", "none")
            else f"as_number({self.value(term)})"
        )

    def whole(self, term: Term) -> str:
        is_whole = term.op == "count" or (term.op == "constant" and type(term.value) is int)
        return self.value(term) if is_whole else f"as_whole({self.value(term)})"

    def items(self, term: Term) -> str:
        if whats(term.kind) == {"list"}:
            return self.value(term)
        return (
            f"({self.value(term)} or ())"
            if is_only(term, "list", "none")
            else f"as_list({self.value(term)})"
        )

    def sequence(self, term: Term) -> str:
        """Like `items`, for code that only looks through it, so it need not be a tuple."""
        if term.op != "where":
            return self.items(term)
        source, test = term.arguments
        inner = replace(self._inner, lifted=[])
        passes = inner.test(test)
        lifted = "".join(
            f" for h{self.depth}_{at} in [{code}]" for at, code in enumerate(inner.lifted or ())
        )
        return f"[{self._it}{lifted} {self._for_each(source)} if {passes}]"

    def player(self, term: Term) -> str:
        return (
            self.value(term)
            if is_only(term, "player", "none")
            else f"as_player({self.value(term)})"
        )

    def test(self, term: Term) -> str:
        """Only whether it is true or false means anything."""
        op, arguments = term.op, term.arguments
        match op:
            case "and" | "or":
                return f"({self.test(arguments[0])} {op} {self.test(arguments[1])})"
            case "not":
                return f"(not {self.test(arguments[0])})"
            case "any":
                return self.sequence(arguments[0])
            case "<" | "<=" | ">" | ">=":
                return f"({self.number(arguments[0])} {op} {self.number(arguments[1])})"
            case "=" | "<>":
                return f"({'not ' * (op == '<>')}{self._equal(*arguments)})"
            case "in" | "not in":
                return f"({'not ' * (op == 'not in')}{self._is_in(*arguments)})"
        return (
            f"as_condition({self.value(term)})" if "text" in whats(term.kind) else self.value(term)
        )

    def value(self, term: Term) -> str:
        op, arguments, constant = term.op, term.arguments, self.shared.source.constant
        if op in _PLAIN:
            return _PLAIN[op]
        if name := self._lift(term, Expressions.value):
            return name
        if op in _SUMS:
            return f"limited({self.number(term)})"
        if op in _TESTS:
            return f"bool({self.test(term)})"
        if op in _OF_NUMBERS:
            return f"{_OF_NUMBERS[op]}({', '.join(map(self.number, arguments))})"
        if op in _INDEXED:
            return "m.layout." + _INDEXED[op].format(term.value)
        match op:
            case "constant":
                return constant(term.value)
            case "given":
                return self._given(term.value)
            case "argument" | "it":
                return f"{op[0]}{term.value}"
            case "rows":
                return f"m.layout.rows[{constant(term.value)}]"
            case "table":
                return self._held(self.address(term), [term.value])
            case "part":
                return self._part(arguments[0], term.value)
            case "definition" | "guarded definition":
                return self._once(term, self._definition(term, "value"))
            case "result":
                cells, column = self._formula_cells(term.value), self.shared.column(term.value)
                return f"m.result({cells}, {column}, p, {', '.join(map(self._face, arguments))})"
            case "is empty" | "is not empty":
                return f"({'not ' * (op == 'is not empty')}{self._is_empty(arguments[0])})"
            case "otherwise":
                left, right = map(self.value, arguments)
                if is_only(arguments[0], "list", "none", "text", *ITEMS):
                    return f"({left} or {right})"
                return f"(lambda v: {right} if is_empty(v) else v)({left})"
            case "where":
                return f"tuple({self.sequence(term)})"
        return self._function(op, arguments, term)

    def _function(self, name: str, arguments: Sequence[Term], term: Term) -> str:
        match name:
            case "count":
                return f"len({self.sequence(arguments[0])})"
            case "first" if arguments[0].op == "where":
                return f"next(({self.sequence(arguments[0])[1:-1]}), None)"
            case "first" | "top":
                return f"{'first' if name == 'first' else 'last'}_of({self.items(arguments[0])})"
            case "item":
                return f"m.item({self.items(arguments[0])}, {self.value(arguments[1])})"
            case "list":
                return f"({''.join(f'*m.scan({self.items(each)}), ' for each in arguments)})"
            case "highest" | "lowest":
                return (
                    f"{'max' if name == 'highest' else 'min'}({self._numbers(term)}, default=None)"
                )
            case "best" | "worst":
                items, key = (
                    f"m.scan({self.sequence(arguments[0])})",
                    self._inner.number(arguments[1]),
                )
                function = "max" if name == "best" else "min"
                return f"{function}({items}, key=lambda {self._it}: {key}, default=None)"
            case "groups" | "runs" | "line":
                source = self.value(arguments[0]) if name == "line" else self.items(arguments[0])
                key = (self._inner.number if name == "runs" else self._inner.value)(arguments[1])
                return f"m.{name}({source}, lambda {self._it}: {key})"
            case "if":
                yes, no = map(self.value, arguments[1:])
                return f"({yes} if {self.test(arguments[0])} else {no})"
            case "min" | "max":
                numbers = (
                    f"*m.numbers(m.scan({self.items(each)}) or (0,))"
                    if "list" in whats(each.kind)
                    else self.number(each)
                    for each in arguments
                )
                return f"limited({name}(({', '.join(numbers)},)))"
            case "left" | "right":
                return f"m.beside({self.value(arguments[0])}, {1 if name == 'left' else -1})"
            case "at":
                column, row = map(self.value, arguments[1:])
                return (
                    f"m.at(m.layout.boards[{arguments[0].value}], {column}, {row})"
                    if arguments[0].op == "board"
                    else "None"
                )
            case "owner()" | "neighbours":
                return f"m.{name.removesuffix('()')}({self.value(arguments[0])})"
        raise NotImplementedError(name)

    @property
    def _it(self) -> str:
        return f"i{self.depth}"

    @property
    def _inner(self) -> "Expressions":
        return replace(self, depth=self.depth + 1, lifted=None)

    def _lift(self, term: Term, form: Callable[["Expressions", Term], str]) -> str:
        if (
            self.lifted is None
            or self.shared.tracks_doubt
            or term.op in ("constant", "it", "argument", "player")
        ):
            return ""
        if not all(_is_steady(each, self.depth - 1) for each in term.walk()):
            return ""
        self.lifted.append(form(replace(self, lifted=None), term))
        return f"h{self.depth - 1}_{len(self.lifted) - 1}"

    def _once(self, term: Term, code: str) -> str:
        """A definition that is the same for every item is worked out when it is first needed."""
        if self.lifted is None or self.depth - 1 in _its_used(term):
            return code
        self.lifted.append("[]")
        kept = f"h{self.depth - 1}_{len(self.lifted) - 1}"
        return f"({kept} or {kept}.append({code}) or {kept})[0]"

    def _for_each(self, source: Term) -> str:
        return f"for {self._it} in m.scan({self.sequence(source)})"

    def _numbers(self, term: Term) -> str:
        return f"[{self._inner.number(term.arguments[1])} {self._for_each(term.arguments[0])}]"

    def _is_empty(self, term: Term) -> str:
        if is_only(term, "list", "none", "text", *ITEMS):
            return f"(not {self.value(term)})"
        return f"is_empty({self.value(term)})"

    def _equal(self, left: Term, right: Term) -> str:
        if is_only(left, "number", "none") and is_only(right, "number", "none"):
            return f"{self.number(left)} == {self.number(right)}"
        for sorts in (("text", "none"), ("none", *ITEMS)):
            if is_only(left, *sorts) and is_only(right, *sorts):
                return f"{self._face(left)} == {self._face(right)}"
        return f"m.equal({self._face(left)}, {self._face(right)})"

    def _is_in(self, item: Term, items: Term) -> str:
        if is_only(items, "list"):
            for sorts in ({"number"}, {"text"}, ITEMS):
                if is_only(item, *sorts, "none") and whats(items_of(items.kind)) <= sorts:
                    value = self.number(item) if "number" in sorts else self.value(item)
                    return f"{value} in m.scan({self._face(items)})"
        return f"m.is_in({self._face(item)}, {self._face(items)})"
