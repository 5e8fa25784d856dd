"""The code for names: given ones, columns, places, values, definitions and formula cells."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from games.sheet.checker.kinds import NONE, whats
from games.sheet.checker.terms import Body, Routes, Term
from games.sheet.compiler.shared import Shared
from games.sheet.machine import values
from games.sheet.machine.knowing import EVERY_SEAT
from games.sheet.machine.program import BLANKS, Holding

_CLASSES = {
    "card": values.Card,
    "row": values.Row,
    "space": values.Space,
    "face": values.Face,
    "player": values.Player,
    "team": values.Team,
}
_FEW_CALLS = 8


def is_only(term: Term, *sorts: str) -> bool:
    return whats(term.kind) <= set(sorts)


@lru_cache(maxsize=1_024)
def _calls_in(body: Body) -> int:
    """Definitions that use each other twice over can take very long without examining an item."""
    used = (term.value for term in body.term.walk() if term.op.endswith("definition"))
    return sum(1 + _calls_in(each) for each in used)


@dataclass(frozen=True)
class Lookups:
    shared: Shared
    # Gives a given name's index in the frame.
    slot_of: Callable[[str], int] | None = None
    doubt_slot_of: Callable[[str], int] | None = None
    # How many `it`s there are.
    depth: int = 0
    # In `such that`, the question's own name, which is `q` in the code.
    candidate: str = ""

    def value(self, term: Term) -> str:
        raise NotImplementedError

    def address(self, term: Term) -> str:
        """The index of a place or a value in the state."""
        if term.op == "table":
            return str(self.shared.table_base + term.value.offset)
        if term.op == "part":
            owner, routes = term.arguments[0], term.value
            return (
                self._sure_address(owner, routes)
                or f"m.address({self.value(owner)}, {self._routes(routes)})"
            )
        return self._definition(term, "address") if term.op.endswith("definition") else str(BLANKS)

    def _part(self, owner: Term, routes: Routes) -> str:
        if is_only(owner, *routes, "none") and all(isinstance(r, str) for r in routes.values()):
            key = str(next(iter(routes.values())))
            return f"{self._or_nobody(owner)}.cells[{self.shared.column(key)}]"
        if address := self._sure_address(owner, routes):
            return self._held(address, list(routes.values()))
        part = f"m.part({self._face(owner)}, {self._routes(routes)})"
        if self._is_secret(routes.values()):
            # Whose it is cannot be told here, so it counts as known to nobody.
            return f"m.read_name({part}, {EVERY_SEAT})"
        return part

    def _given(self, key: str) -> str:
        assert self.slot_of
        assert self.doubt_slot_of
        if key == self.candidate:
            return "q"
        code = f"f[{self.slot_of(key)}]"
        return (
            f"m.read_name({code}, f[{self.doubt_slot_of(key)}])"
            if self.shared.tracks_doubt
            else code
        )

    def _is_secret(self, routes: Iterable[str | Holding]) -> bool:
        return any(isinstance(r, Holding) and r.key in self.shared.doubt_slots for r in routes)

    def _held(self, address: str, routes: Iterable[str | Holding]) -> str:
        return f"m.read_secret({address})" if self._is_secret(routes) else f"s[{address}]"

    def _face(self, term: Term) -> str:
        """A value of which more is used than how many cards it has."""
        is_card = self.shared.tracks_doubt and any(sort.what == "card" for sort in term.kind)
        return f"m.read_face({self.value(term)})" if is_card else self.value(term)

    def _sure_address(self, owner: Term, routes: Routes) -> str:
        holding = next(iter(routes.values()))
        is_sure = is_only(owner, *routes, "none") and all(r is holding for r in routes.values())
        if not (is_sure and isinstance(holding, Holding)):
            return ""
        item = self._or_nobody(owner)
        if holding.owner == "team" and "player" in routes:
            if "team" in routes:
                return ""
            item = f"(s[{item}.base] or m.layout.nobody)"
        return f"{item}.base + {holding.offset}" if holding.offset else f"{item}.base"

    def _or_nobody(self, owner: Term) -> str:
        code = self._face(owner)
        return f"({code} or m.layout.nobody)" if owner.kind >= NONE else code

    def _routes(self, routes: Routes) -> str:
        return self.shared.source.constant(
            {
                _CLASSES[what]: ("cell", self.shared.column(route))
                if isinstance(route, str)
                else ("team" if (what, route.owner) == ("player", "team") else "held", route.offset)
                for what, route in routes.items()
            }
        )

    def _definition(self, term: Term, form: str) -> str:
        shared, body = self.shared, term.value
        key = (body, term.op, form)
        if key not in shared.compiled:
            names = [*(f", i{n}" for n in range(body.its)), *(f", a{n}" for n in range(body.names))]
            origin = (body.line, None)
            function = shared.source.function(
                shared.name_of(key), "m, s, p" + "".join(names), origin
            )
            if term.op == "guarded definition":
                blank = BLANKS if form == "address" else None
                function.write(f"if i{body.its - 1} is None: return {blank}", origin)
            if _calls_in(body) > _FEW_CALLS:
                function.write("m.spend(1)", origin)
            inner = type(self)(shared, depth=body.its)
            function.write(
                f"return {(inner.address if form == 'address' else inner.value)(body.term)}", origin
            )
        values = "".join(f", {self.value(each)}" for each in term.arguments)
        return f"{shared.name_of(key)}(m, s, p{values})"

    def _formula_cells(self, column: str) -> str:
        shared, key = self.shared, ("result", column)
        if key not in shared.compiled:
            name, bodies = shared.name_of(key), shared.checked.formula_cells[column]
            names = {body: self._formula_cell(body) for body in dict.fromkeys(bodies.values())}
            shared.source.later(
                lambda made: {row: made[names[b]] for row, b in bodies.items()}, name
            )
        return shared.name_of(key)

    def _formula_cell(self, body: Body) -> str:
        code = type(self)(self.shared).value(body.term)
        return self.shared.source.expression(code, (body.line, body.cell), "m, s, p, a0, a1")
