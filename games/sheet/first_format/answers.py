"""The names under which one button keeps its answers, rolls and drawn cards."""

from collections.abc import Sequence

from games.sheet.first_format.lines import Lines, block
from games.sheet.first_format.names import key_of
from games.sheet.first_format.scope import Kind, Scope, Term, either, owned

_NOUNS = {"card": "card", "player": "player"}


class Answers:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._names: dict[tuple[str, Kind, bool], str] = {}
        # Names that a step may fail to give, which must not keep an earlier press's value.
        self.unsure: list[str] = []
        self._notes: list[str] = []

    def name_for(self, old: str, kind: Kind, is_own: bool = False) -> str:
        if (old, kind, is_own) not in self._names:
            taken = {key_of(name.strip("[]")) for name in self._names.values()}
            name = self.scope.draft.names.give(old or "result", _NOUNS.get(kind, "given"), taken)
            self._names[old, kind, is_own] = name
        return self._names[old, kind, is_own]

    def give(self, old: str, term: Term, is_sure: bool) -> None:
        """From here on the old name means this. If the step is skipped, it means what it did."""
        earlier = self.scope.answers.get(old)
        if not is_sure:
            if earlier and earlier.formula == term.formula:
                term = term._replace(may_be_blank=term.may_be_blank or earlier.may_be_blank)
            else:
                self.unsure.append(term.formula)
                term = either(term, earlier) if earlier else term._replace(may_be_blank=True)
        self.scope.answers[old] = term

    def keep_for(self, each: str, old: str, term: Term, is_sure: bool) -> Lines:
        """The line that keeps one player's own answer for later steps."""
        note = self.scope.draft.own_helper(f"{old} kept")
        may_be_blank = term.may_be_blank or not is_sure
        self.scope.own_answers[old] = Term(note, term.kind, may_be_blank)
        if not is_sure:
            self._notes.append(note)
        return [f"set {note if each == 'player' else owned(each, note)} to {term.formula}"]

    def clearing(self, is_in_flow: bool) -> Lines:
        """The lines to begin with. A `to` gives its names afresh, but the flow does not."""
        names = dict.fromkeys(self.unsure if is_in_flow else ())
        notes = [f"set {note} to none" for note in dict.fromkeys(self._notes)]
        return [*(f"let {name} be none" for name in names), *block("for each player", notes)]

    def given_for(self, old_names: Sequence[str]) -> list[str]:
        names = self._names.items()
        return [name for (old, _, is_own), name in names if old in old_names and not is_own]
