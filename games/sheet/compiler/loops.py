"""Turns, rounds, `repeat` and `for each`."""

from collections.abc import Sequence
from dataclasses import replace

from games.sheet.compiler.doubts import governing, has_move, write_given, write_sentence_start
from games.sheet.compiler.nesting import Nesting
from games.sheet.language import tree
from games.sheet.machine.program import (
    DIRECTION,
    PLAYER,
    PLAYERS,
    ROUND,
    TURN,
    TURNS_PASSED,
)

_CHECK_STEPS = "if m.steps_left < 0: m.spent()"


class Loops(Nesting):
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
        # Rounds are announced, so everyone knows how many there were.
        unseen, doubt = () if is_rounds or has_move(lines) else lines, out.around.doubt_slot
        if sentence.count:
            left = f"f[{out.own_slot('left')}]"
            count, doubt = governing(out, out.code.whole(out.term(sentence.count)), unseen)
            out.write(f"{left} = {count}")
        out.write(*([f"s[{ROUND}] = 0"] if is_rounds else []))
        out.begin(head)
        out.write(_CHECK_STEPS)
        if sentence.count:
            out.write(f"if {left} <= 0: return {end}", f"{left} -= 1")
        if sentence.until:
            write_sentence_start(out)
            with out.inside(replace(out.around, doubt_slot=doubt)):
                test, doubt = governing(out, self._test(sentence.until), unseen)
            out.write(f"if {test}: return {end}")
        if is_rounds:
            out.write("m.begin_round()")
            with out.inside(replace(out.around, round_end=(round_end := out.label()))):
                self.block(lines, is_counted=True)
            out.begin(round_end)
            out.write(*restore, "m.end_round()")
            self._test_rules("next")
        else:
            with out.inside(replace(out.around, repeat_end=end, doubt_slot=doubt, repeated=unseen)):
                self.block(lines, is_counted=True)
        out.write(f"return {head}")
        out.begin(end)
        out.write(*restore)

    def _for_each(self, target: str, items: str, lines: Sequence[tree.Line], *given: str) -> None:
        out, head, end = self.out, self.out.label(), self.out.label()
        fixed, done = f"f[{out.own_slot('items')}]", f"f[{out.own_slot('done')}]"
        items, doubt = governing(out, items, lines)
        out.write(f"{fixed}, {done} = {items}, 0")
        write_given(out, given)
        out.begin(head)
        out.write(_CHECK_STEPS, f"if {done} >= len({fixed}): return {end}")
        out.write(f"{target} = {fixed}[{done}]", f"{done} += 1")
        with out.inside(replace(out.around, doubt_slot=doubt)):
            self.block(lines, is_counted=True)
        out.write(f"return {head}")
        out.begin(end)
        out.write(f"{fixed} = None")
