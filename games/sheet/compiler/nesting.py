"""What the sentences that hold a block have in common."""

from collections.abc import Sequence

from games.sheet.compiler.blocks import Blocks
from games.sheet.language import tree
from games.sheet.language.formulas import Formula
from games.sheet.language.tree import every_line
from games.sheet.machine.program import (
    AT,
    FLAGS,
    IN_RULE,
    PLAYER,
    PLAYERS,
)


class Nesting:
    def __init__(self, out: Blocks, lines: Sequence[tree.Line]) -> None:
        """`lines` are all the routine's, which number its sentences."""
        self.out = out
        self.numbers = {id(line): at for at, line in enumerate(every_line(lines), 1)}
        self.has_secrets = any(isinstance(n.sentence, tree.Secretly) for n in every_line(lines))

    def block(self, lines: Sequence[tree.Line], is_counted: bool = False) -> None:
        raise NotImplementedError

    def _test(self, formula: Formula | None) -> str:
        return self.out.code.test(self.out.term(formula)) if formula else ""

    def _players(self, condition: Formula | None) -> str:
        if condition is None:
            return f"s[{PLAYERS}]"
        test = self.out.player_code.test(self.out.term(condition))
        return f"tuple([i0 for i0 in m.scan(s[{PLAYERS}]) if {test}])"

    def _saved(self) -> list[str]:
        """Note the current player and the secrecy. Gives the code that brings them back."""
        out = self.out
        out.write(f"f[{out.own_slot('player')}] = p")
        restore = [f"p = f[{PLAYER}] = f[{out.own_slot('player')}]"]
        if self.has_secrets:
            out.write(f"f[{out.own_slot('flags')}] = f[{FLAGS}]")
            restore.append(f"f[{FLAGS}] = f[{out.own_slot('flags')}]")
        return restore

    def _call(self, call: str, purpose: str = "done", unless: str = "") -> None:
        out, after = self.out, self.out.label()
        out.write(*([f"if {unless}: return {after}"] if unless else []))
        out.write(f"f[{AT}] = {after}", f"return {call}")
        out.rest_at(after, purpose)
        out.begin(after)

    def _test_rules(self, purpose: str) -> None:
        if self.out.shared.checked.declarations.whenever:
            rules = self.out.shared.name_of(("whenever",))
            self._call(
                f"m.call({rules}, f[{FLAGS}] | {IN_RULE})", purpose, f"f[{FLAGS}] & {IN_RULE}"
            )
