"""Questions, `choose`, `all at once` and `wait until`: where the code pauses."""

from collections.abc import Sequence
from typing import Any

from games.sheet.compiler.autoplay import Way, write_autoplay
from games.sheet.compiler.doubts import write_given
from games.sheet.compiler.nesting import Nesting
from games.sheet.compiler.questions import opening_questions, option_of
from games.sheet.compiler.source import Namespace
from games.sheet.language import tree
from games.sheet.language.formulas import Formula
from games.sheet.machine.program import (
    PLAYER,
    Move,
)


class Moves(Nesting):
    def _reached(self, move: str, *listing: str) -> tuple[str, str]:
        """The blocks at which a move is reached and at which it waits. `listing` goes between."""
        out = self.out
        reach = waiting = out.label()
        out.rest_at(reach, "reach")
        out.begin(reach)
        if listing or out.shared.checked.declarations.whenever:
            self._test_rules("tested")
            out.write(*listing)
            out.begin(waiting := out.label())
        out.rest_at(waiting, "waiting", move)
        return reach, waiting

    def _declare(
        self, move: str, labels: Sequence[str], options: Sequence[str], **more: Any
    ) -> None:
        line, all_in = self.out.origin[0], more.pop("all_in", "")

        def make(made: Namespace) -> Move:
            reach, waiting, skipped = (made[label] for label in labels)
            chosen = tuple(made[option] for option in options)
            return Move(line, reach, waiting, skipped, chosen, all_in=made.get(all_in), **more)

        self.out.source.later(make, move)

    def _ways(self, lines: Sequence[tree.Line], after: str) -> list[Way]:
        """Those of the move that `lines` open with."""
        if questions := opening_questions(lines):
            return [Way(None, questions, after)]
        return [Way(n, opening_questions(n.block), self.out.label()) for n in lines[0].block]

    def _options(self, ways: Sequence[Way], after: str) -> tuple[list[str], int]:
        """Their names in the code, and how many lines of its own block the move takes."""
        out = self.out
        options = [option_of(out, *way) for way in ways]
        for head, questions, block in ways:
            if head:
                out.begin(block)
                write_given(out, [each.name.key for each in questions], "m.secrecy()")
                self.block(head.block[len(questions) :])
                out.write(f"return {after}")
        out.begin(after)
        if not ways[0].head:
            write_given(out, [each.name.key for each in ways[0].questions], "m.secrecy()")
        return options, 1 if ways[0].head else len(ways[0].questions)

    def _move(self, lines: Sequence[tree.Line]) -> int:
        out, move, after = self.out, self.out.source.name("k"), self.out.label()
        reach, waiting = self._reached(move)
        write_autoplay(out, ways := self._ways(lines, after), after)
        out.write(f"return m.offer({move}, f)")
        options, count = self._options(ways, after)
        is_choice = isinstance(lines[0].sentence, tree.Choose)
        self._declare(move, (reach, waiting, after), options, is_choice=is_choice)
        return count

    def _wait(self, condition: Formula) -> None:
        out, move, end = self.out, self.out.source.name("k"), self.out.label()
        holds = f"if {self._test(condition)}: return {end}"
        out.rest_at(head := out.label(), "again")
        out.begin(head)
        out.write(holds, "m.keep_waiting()")
        _, waiting = self._reached(move)
        out.write(holds, f"return m.offer({move}, f)")
        self._declare(move, (head, waiting, end), ())
        out.begin(end)

    def _all_at_once(self, condition: Formula | None, lines: Sequence[tree.Line]) -> None:
        out, move, restore = self.out, self.out.source.name("k"), self._saved()
        all_in, after, end = out.label(), out.label(), out.label()
        asked, answers = out.own_slot("asked"), out.own_slot("answers")
        reach, waiting = self._reached(
            move, f"f[{asked}], f[{answers}] = {self._players(condition)}, ()"
        )
        out.write(f"return m.offer({move}, f)")
        out.begin(all_in)
        out.write(f"if not f[{asked}]: return {end}")
        out.write(f"f[{PLAYER}], f[{asked}] = f[{asked}][0], f[{asked}][1:]")
        out.write(f"return m.take_own_answer({move}, f)")
        options, count = self._options(self._ways(lines, after), after)
        self.block(lines[count:], is_counted=True)
        out.write(f"return {all_in}")
        is_choice = isinstance(lines[0].sentence, tree.Choose)
        more = {"all_in": all_in, "asked_slot": asked, "answers_slot": answers}
        self._declare(move, (reach, waiting, after), options, is_choice=is_choice, **more)
        out.begin(end)
        out.write(f"f[{answers}] = None", *restore)
