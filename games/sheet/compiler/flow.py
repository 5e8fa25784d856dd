"""The sentences that have a block, pause or call: turns, rounds, loops, moves and `do`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from games.sheet.compiler.autoplay import Way, write_autoplay
from games.sheet.compiler.blocks import Blocks
from games.sheet.compiler.doing import write_doing
from games.sheet.compiler.doubts import branching, every_line, write_given, write_sentence_start
from games.sheet.compiler.questions import opening_questions, option_of
from games.sheet.compiler.source import Namespace
from games.sheet.language import tree
from games.sheet.language.formulas import Formula
from games.sheet.machine.program import (
    AT,
    DIRECTION,
    FLAGS,
    IN_RULE,
    PLAYER,
    PLAYERS,
    ROUND,
    SECRETLY,
    TURN,
    TURNS_PASSED,
    Move,
)

_PAUSING = (tree.Ask, tree.WaitUntil, tree.Do, tree.DoCell)
# Python nests each `elif`, and gives up on a long chain of them.
_MOST_BRANCHES = 20
_CHECK_STEPS = "if m.steps_left < 0: m.spent()"


def _runs_through(lines: Sequence[tree.Line]) -> bool:
    return sum(
        isinstance(line.sentence, tree.Otherwise) for line in every_line(lines)
    ) < _MOST_BRANCHES and all(
        isinstance(line.sentence, tree.If | tree.Otherwise)
        or not (line.block or isinstance(line.sentence, _PAUSING))
        for line in every_line(lines)
    )


class Flow:
    def __init__(self, out: Blocks, lines: Sequence[tree.Line]) -> None:
        """`lines` are all the routine's, which number its sentences."""
        self.out = out
        self.numbers = {id(line): at for at, line in enumerate(every_line(lines), 1)}
        self.has_secrets = any(isinstance(n.sentence, tree.Secretly) for n in every_line(lines))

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
                out.write(f"v = {code.player(term(player))}", f"if v is None: return {after}")
                out.write(f"p = f[{PLAYER}] = v")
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

    def _turns(
        self, sentence: tree.TakeTurns | tree.OneTurnEach, lines: Sequence[tree.Line]
    ) -> None:
        out, still_in = self.out, f"s[{PLAYERS}]"
        restore, next_slot = self._saved(), out.own_slot("next")
        whose, given = f"f[{out.own_slot('turn')}]", f"f[{next_slot}]"
        head, turn_end, end = out.label(), out.label(), out.label()
        first = f"{out.code.player(out.term(sentence.first))} or p" if sentence.first else "p"
        if isinstance(sentence, tree.TakeTurns):
            out.write(f"{whose} = {given} = {first}")
            out.begin(head)
            out.write(
                f"p = {given} if {given} in {still_in} else m.beside({whose}, s[{DIRECTION}])"
            )
            out.write(f"if p is None: return {end}")
        else:
            waiting = f"f[{out.own_slot('waiting')}]"
            out.write(f"{waiting} = m.seated_from({first}, s[{DIRECTION}])", f"{given} = None")
            out.begin(head)
            out.write(f"p = {given}")
            with out.under(f"while p not in {still_in}:"):
                out.write(
                    f"if not {waiting}: return {end}", f"p, {waiting} = {waiting}[0], {waiting}[1:]"
                )
        out.write(_CHECK_STEPS, f"f[{PLAYER}] = {whose} = p", f"{given} = None")
        if isinstance(sentence, tree.TakeTurns) and sentence.until:
            out.write(f"if {self._test(sentence.until)}: return {end}")
        out.write("m.begin_turn()" if out.shared.is_live else f"s[{TURN}] += 1")
        with out.inside(replace(out.around, next_turn_slot=next_slot)):
            with out.inside(replace(out.around, turn_end=turn_end)):
                self.block(lines, is_counted=True)
            out.begin(turn_end)
            out.write(f"p = f[{PLAYER}] = {whose}", *restore[1:])
            self._test_rules("next")
        out.write(f"if {given} is None: s[{TURNS_PASSED}] += 1", f"return {head}")
        out.begin(end)
        out.write(*restore)

    def _passes(self, sentence: tree.PlayRounds | tree.Repeat, lines: Sequence[tree.Line]) -> None:
        out, is_rounds = self.out, isinstance(sentence, tree.PlayRounds)
        restore, head, end = self._saved(), out.label(), out.label()
        if sentence.count:
            left = f"f[{out.own_slot('left')}]"
            out.write(f"{left} = {out.code.whole(out.term(sentence.count))}")
        out.write(*([f"s[{ROUND}] = 0"] if is_rounds else []))
        out.begin(head)
        out.write(_CHECK_STEPS)
        if sentence.count:
            out.write(f"if {left} <= 0: return {end}", f"{left} -= 1")
        if sentence.until:
            out.write(f"if {self._test(sentence.until)}: return {end}")
        if is_rounds:
            out.write("m.begin_round()")
            with out.inside(replace(out.around, round_end=(round_end := out.label()))):
                self.block(lines, is_counted=True)
            out.begin(round_end)
            out.write(*restore, "m.end_round()")
            self._test_rules("next")
        else:
            with out.inside(replace(out.around, repeat_end=end)):
                self.block(lines, is_counted=True)
        out.write(f"return {head}")
        out.begin(end)
        out.write(*restore)

    def _for_each(self, target: str, items: str, lines: Sequence[tree.Line], *given: str) -> None:
        out, head, end = self.out, self.out.label(), self.out.label()
        fixed, done = f"f[{out.own_slot('items')}]", f"f[{out.own_slot('done')}]"
        out.write(f"{fixed}, {done} = {items}, 0")
        write_given(out, given)
        out.begin(head)
        out.write(_CHECK_STEPS, f"if {done} >= len({fixed}): return {end}")
        out.write(f"{target} = {fixed}[{done}]", f"{done} += 1")
        self.block(lines, is_counted=True)
        out.write(f"return {head}")
        out.begin(end)
        out.write(f"{fixed} = None")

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
        out.write("m.spend(10)", holds)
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
