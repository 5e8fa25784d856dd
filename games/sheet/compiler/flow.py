"""A routine's lines in order, with their branches and calls."""

from collections.abc import Sequence
from dataclasses import replace

from games.sheet.compiler.doing import write_doing
from games.sheet.compiler.doubts import branching, governing, write_sentence_start
from games.sheet.compiler.loops import Loops
from games.sheet.compiler.moves import Moves
from games.sheet.language import tree
from games.sheet.language.tree import every_line
from games.sheet.machine.program import (
    FLAGS,
    PLAYER,
    SECRETLY,
)

_PAUSING = (tree.Ask, tree.WaitUntil, tree.Do, tree.DoCell)
# Python nests each `elif`, and gives up on a long chain of them.
_MOST_BRANCHES = 20


def _runs_through(lines: Sequence[tree.Line]) -> bool:
    return sum(
        isinstance(line.sentence, tree.Otherwise) for line in every_line(lines)
    ) < _MOST_BRANCHES and all(
        isinstance(line.sentence, tree.If | tree.Otherwise)
        or not (line.block or isinstance(line.sentence, _PAUSING))
        for line in every_line(lines)
    )


class Flow(Loops, Moves):
    def block(self, lines: Sequence[tree.Line], is_counted: bool = False) -> None:
        out, at = self.out, 0
        # A few plain sentences in a branch cannot make a sheet run long, and go uncounted.
        if is_counted or len(lines) > 4 or any(line.block for line in lines):
            out.write(f"m.steps_left -= {len(lines) or 1}")
        with out.inside(out.around):
            while at < len(lines):
                self._turn_to(lines[at])
                write_sentence_start(out)
                at += self._sentences(lines[at:])

    def branches(self, lines: Sequence[tree.Line]) -> None:
        """An `if` and its `otherwise`s, or a `whenever`."""
        out, end = self.out, self.out.label()
        is_native = _runs_through(lines)
        for at, line in enumerate(lines):
            self._turn_to(line)
            assert isinstance(line.sentence, tree.If | tree.Otherwise | tree.Whenever)
            later = [inner for each in lines[at:] for inner in each.block]
            test, doubt = branching(out, self._test(line.sentence.condition) or "True", later)
            with out.inside(replace(out.around, doubt_slot=doubt)):
                if is_native:
                    with out.under(f"{'elif' if at else 'if'} {test}:"):
                        self.block(line.block)
                else:
                    following = out.label() if at + 1 < len(lines) else end
                    out.write(f"if not {test}: return {following}")
                    self.block(line.block)
                    out.write(f"return {end}")
                    out.begin(following)

    def _turn_to(self, line: tree.Line) -> None:
        self.out.origin = (line.span.line, self.out.routine.cell)
        self.out.number = self.numbers[id(line)]

    def _sentences(self, lines: Sequence[tree.Line]) -> int:
        """Compile the first line, with any that belong to it. Gives how many that was."""
        line, count = lines[0], 1
        if isinstance(line.sentence, tree.If):
            while count < len(lines) and isinstance(lines[count].sentence, tree.Otherwise):
                count += 1
            self.branches(lines[:count])
        elif isinstance(line.sentence, tree.Ask | tree.Choose):
            count = self._move(lines)
        elif line.guard is None:
            self._sentence(line)
        else:
            self._guarded(line)
        return count

    def _guarded(self, line: tree.Line) -> None:
        out = self.out
        test, doubt = branching(out, self._test(line.guard), [line])
        with out.inside(replace(out.around, doubt_slot=doubt)):
            if _runs_through([line]):
                with out.under(f"if {test}:"):
                    self._sentence(line)
            else:
                out.write(f"if not {test}: return {(after := out.label())}")
                self._sentence(line)
                out.begin(after)

    def _sentence(self, line: tree.Line) -> None:
        out, code, term = self.out, self.out.code, self.out.term
        match sentence := line.sentence:
            case tree.TakeTurns() | tree.OneTurnEach():
                self._turns(sentence, line.block)
            case tree.PlayRounds() | tree.Repeat():
                self._passes(sentence, line.block)
            case tree.ForEach(name, items):
                self._for_each(
                    f"f[{out.slot(name.key)}]", code.items(term(items)), line.block, name.key
                )
            case tree.ForEachPlayer(condition):
                restore = self._saved()
                self._for_each(f"p = f[{PLAYER}]", self._players(condition), line.block)
                out.write(*restore)
            case tree.As(player):
                restore, after = self._saved(), out.label()
                who, doubt = governing(out, code.player(term(player)), line.block)
                out.write(f"v = {who}", f"if v is None: return {after}", f"p = f[{PLAYER}] = v")
                with out.inside(replace(out.around, doubt_slot=doubt)):
                    self.block(line.block)
                out.begin(after)
                out.write(*restore)
            case tree.Secretly():
                restore = self._saved()
                out.write(f"f[{FLAGS}] |= {SECRETLY}", branching(out, "None", line.block)[0])
                self.block(line.block)
                out.write(*restore)
            case tree.AllAtOnce(condition):
                self._all_at_once(condition, line.block)
            case tree.WaitUntil(condition):
                self._wait(condition)
            case tree.Do(name, arguments):
                values = "".join(f", {code.value(term(each))}" for each in arguments)
                self._call(f"m.call({out.shared.name_of(('to', name.key))}, f[{FLAGS}]{values})")
            case tree.DoCell(cell, argument):
                assert cell.owner
                cells, column = (
                    out.shared.name_of(("cells", cell.name.key)),
                    out.shared.column(cell.name.key),
                )
                that = code.value(term(argument)) if argument else None
                self._call(
                    f"m.call_cell({cells}, {column}, {code.value(term(cell.owner))}, {that})"
                )
            case _:
                write_doing(out, sentence)
