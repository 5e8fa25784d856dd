"""Which secrets a formula depends on, for the current player or for the rest of the table.

Where it cannot tell, as for what a `to` block is given, it assumes that nothing is secret: a
warning that cries wolf teaches designers to ignore the others.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from games.sheet.checker.kinds import items_of, whats
from games.sheet.checker.terms import Body, Term
from games.sheet.machine.program import Holding


class Knowledge(NamedTuple):
    # The secret that the value gives away.
    tells: Holding | None = None
    # The place that its cards lie in unseen. Their number is public, and their columns are not.
    unseen: Holding | None = None
    # For players and teams.
    who: Literal["current", "other", ""] = ""


_PUBLIC = Knowledge()
_Knowns = tuple[Knowledge, ...]
_WITH_IT = ("where", "sum", "highest", "lowest", "best", "worst", "groups", "runs", "line")
_GIVING_ITEMS = ("where", "best", "worst", "groups", "runs", "first", "top", "item")
_COMPARING = ("=", "<>", "in", "not in")


@dataclass(eq=False)
class Sight:
    is_current_players: bool
    given: dict[str, Knowledge] = field(default_factory=dict)
    # What `show` has been used on earlier in the routine.
    shown: set[Holding] = field(default_factory=set)
    _bodies: dict[tuple[Body, _Knowns], Knowledge] = field(default_factory=dict)

    def as_another(self, name: str = "") -> "Sight":
        """For a block in which someone else is current: the one so named, if any."""
        given = {
            key: Knowledge(who="other" if known.who == "current" else "")
            for key, known in self.given.items()
        }
        if name:
            given[name] = Knowledge(who="current")
        return replace(self, given=given, _bodies={})

    def show(self, term: Term) -> None:
        known = self.of(term)
        self.shown |= {each for each in (known.unseen, known.tells) if each}
        self._bodies.clear()

    def of(self, term: Term, its: _Knowns = (), names: _Knowns = ()) -> Knowledge:
        known = self._of(term, its, names)
        tells, unseen = (None if each in self.shown else each for each in known[:2])
        return known._replace(tells=tells, unseen=unseen)

    def _of(self, term: Term, its: _Knowns, names: _Knowns) -> Knowledge:
        match term.op:
            case "it" | "argument":
                known = its if term.op == "it" else names
                return known[term.value] if term.value < len(known) else _PUBLIC
            case "given":
                return self.given.get(term.value, _PUBLIC)
            case "player":
                return Knowledge(who="current")
            case "players" | "others" | "everyone":
                return Knowledge(who="other")
            case "table":
                return self._held(term.value, Knowledge(who="other"))
        if term.op in _WITH_IT:
            source = self.of(term.arguments[0], its, names)
            inner = (*its, source._replace(tells=None))
            parts: _Knowns = (source, self.of(term.arguments[1], inner, names))
        else:
            parts = tuple(self.of(each, its, names) for each in term.arguments)
        return self._joined(term, parts)

    def _joined(self, term: Term, parts: _Knowns) -> Knowledge:
        tells = _first([part.tells for part in parts])
        if term.op.endswith("definition"):
            return self._defined(term.value, parts)
        if term.op == "part":
            held = [route for route in term.value.values() if isinstance(route, Holding)]
            known = self._held(held[0], parts[0]) if held else Knowledge(parts[0].unseen)
            return known._replace(tells=tells or known.tells)
        if term.op in _GIVING_ITEMS:
            return parts[0]._replace(tells=tells)
        if term.op in ("list", "if", "otherwise"):
            values = parts[1:] if term.op == "if" else parts
            is_other = any(each.who == "other" for each in values)
            unseen = _first([each.unseen for each in values])
            return Knowledge(tells, unseen, "other" if is_other else "")
        if term.op in ("left", "right"):
            return Knowledge(tells, who="other" if parts[0].who == "current" else "")
        is_by_name = term.op in _COMPARING and any(
            "text" in whats(items_of(each.kind)) for each in term.arguments
        )
        if is_by_name or term.op == "result":
            return Knowledge(tells or _first([part.unseen for part in parts]))
        return Knowledge(tells)

    def _defined(self, body: Body, parts: _Knowns) -> Knowledge:
        if (body, parts) not in self._bodies:
            self._bodies[body, parts] = self.of(body.term, parts[: body.its], parts[body.its :])
        return self._bodies[body, parts]

    def _held(self, holding: Holding, owner: Knowledge) -> Knowledge:
        is_hidden = owner.who == "other" or not self.is_current_players
        if holding.is_face_down or (holding.shape == "hand" and is_hidden):
            return Knowledge(unseen=holding)
        who = owner.who if holding.key == "team" and owner.who == "current" else ""
        return Knowledge(holding if holding.is_secret and is_hidden else None, who=who)


def _first(holdings: Sequence[Holding | None]) -> Holding | None:
    return next(filter(None, holdings), None)
