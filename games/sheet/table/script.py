"""A sheet's text as one mode plays it, and what its tree says that its program does not."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from games.sheet.checker.checked import RoutineKey
from games.sheet.language import tree
from games.sheet.language.formulas import Name, Possession
from games.sheet.language.parser import parse_cell, parse_sheet
from games.sheet.language.printer import formula_text, line_text
from games.sheet.language.tokens import typed_lines
from games.sheet.looks.outline import Outline
from games.sheet.machine.values import key_from
from games.sheet.table.personal import personal_options
from games.sheet.table.walking import (
    declarations,
    given_in,
    lines_in,
    mentions,
    nodes_in,
    with_their_users,
)

# What a scorepad runs when the sheet's own flow needs cards.
PAD_FLOW = ["scorepad", " play rounds", "  take turns", "   choose", '    "Next turn"']
_TOGETHER = ("everyone", "nobody", "none")


class Ending(NamedTuple):
    """A `finish` that can be run from anywhere, by hand."""

    label: str
    routine: tuple[str, str]
    line: int


class Script:
    def __init__(self, text: str, is_pad: bool) -> None:
        """A pad leaves cards and boards to the real table, with the rules that mention them."""
        self.sheet = sheet = parse_sheet(text)
        self.is_pad = is_pad
        declared = list(declarations(sheet))
        self.material = with_their_users(sheet, [k for o, k, s in declared if _is_material(o, s)])
        self._secret = with_their_users(sheet, ["team", *(k for _, k, s in declared if _hides(s))])
        # The lines of the `any time` options for which it matters who takes them.
        self.personal = personal_options(sheet)
        self.finishes = [
            line for line in lines_in(sheet.lines) if isinstance(line.sentence, tree.Finish)
        ]
        self.endings: dict[str, Ending] = {}
        lines = self._padded(text) if is_pad else list(typed_lines(text))
        # The sheet's own line for each one that is added to its text.
        self.origins: dict[int, int] = {}
        for line, finish in self._finishes_by_hand():
            label = finish.ending or _ranking_label(finish.rankings[0])
            if (key := key_from(label)) not in self.endings:
                name = f"ending by hand {len(self.endings)}"
                lines += [f"to [{name}]", f" {line_text(tree.Line(finish))}"]
                self.endings[key] = Ending(label, ("to", name), line.span.line)
                self.origins[len(lines)] = line.span.line
        self.text = "\n".join(lines)
        self.working = _working_counters(Outline(sheet))
        self.loops_round, self.dice_at = cache(self._loops_round), cache(self._dice_at)

    def _loops_round(self, routine: RoutineKey, number: int) -> list[str]:
        """The names of the `for each` loops round this line, the innermost first."""
        return [
            line.sentence.name.key
            for line in lines_in(self._source_of(routine).lines)
            if isinstance(line.sentence, tree.ForEach)
            and any(inner.span.line == number for inner in lines_in(line.block))
        ][::-1]

    def _source_of(self, routine: RoutineKey) -> tree.Sheet:
        return parse_cell(routine[2]) if routine[0] == "cell" else self.sheet

    def has_secret_label(self, routine: RoutineKey, number: int) -> bool:
        """Whether a gap in the label of the option on this line reads something hidden."""
        sheet = self._source_of(routine)
        return any(
            line.span.line == number
            and isinstance(line.sentence, tree.Option | tree.AnyTime)
            and mentions(line.sentence, self._secret)
            for line in lines_in(sheet.lines)
        )

    def _dice_at(self, routine: RoutineKey, number: int) -> list[str]:
        """The names that hold dice at this line, and are used again before they are next given."""
        sheet = self._source_of(routine)
        top = [line for line in sheet.lines if line.span.line <= number][-1:]
        is_own = top and isinstance(top[0].sentence, tree.Declaration)
        flow = [line for line in sheet.lines if not isinstance(line.sentence, tree.Declaration)]
        lines = list(lines_in(top if is_own else flow))
        rolled = [
            line.sentence.name.key
            for line in lines
            if isinstance(line.sentence, tree.Roll) and line.span.line < number
        ]
        later = [line for line in lines if line.span.line >= number]
        return [key for key in dict.fromkeys(rolled) if _is_used_next(key, later)]

    def is_cooperative(self) -> bool:
        """Whether it has endings, and none of them has rivals."""
        winners = [getattr(line.sentence, "winners", None) for line in self.finishes]
        return bool(winners) and all(isinstance(w, Name) and w.key in _TOGETHER for w in winners)

    def ranked_by(self) -> list[str]:
        """The names by which its endings rank the players."""
        firsts = (getattr(line.sentence, "rankings", ())[:1] for line in self.finishes)
        ranked = (ranking.by for first in firsts for ranking in first)
        names = (by.name if isinstance(by, Possession) else by for by in ranked)
        return [name.key for name in names if isinstance(name, Name)]

    def scores_without_material(self) -> bool:
        """Whether its scorepad has no use for the cards and boards."""
        blocks = [line for line in self.sheet.lines if isinstance(line.sentence, tree.Scorepad)]
        return self.is_pad or any(not mentions(block, self.material) for block in blocks)

    def _padded(self, text: str) -> list[str]:
        """Lines are blanked rather than removed, so that a fault names the right one."""
        lines = list(typed_lines(text))
        for rule in self.sheet.lines:
            is_rule = isinstance(rule.sentence, tree.Whenever | tree.AnyTime)
            if is_rule and mentions(rule, self.material):
                for line in lines_in([rule]):
                    lines[line.span.line - 1] = ""
        return lines + PAD_FLOW

    def _finishes_by_hand(self) -> Iterator[tuple[tree.Line, tree.Finish]]:
        out_of_reach = set(self.material) if self.is_pad else set()
        for line in self.sheet.lines:
            out_of_reach |= given_in(line)
        for line in self.finishes:
            finish = line.sentence
            assert isinstance(finish, tree.Finish)
            ties = [tie for tie in finish.rankings[1:] if not mentions(tie, out_of_reach)]
            finish = replace(finish, rankings=(*finish.rankings[:1], *ties))
            if (finish.ending or finish.rankings) and not mentions(finish, out_of_reach):
                yield line, finish


@lru_cache(maxsize=64)
def script_of(text: str, is_pad: bool = False) -> Script:
    return Script(text, is_pad)


def _working_counters(outline: Outline) -> set[str]:
    """Beside the parts of a score, a counter that is only ever set is a step in working it out."""
    parts = {part.key for part, _ in outline.score_parts}
    return outline.worked_out - parts - {"score"} if parts else set()


def _is_used_next(key: str, lines: Iterable[tree.Line]) -> bool:
    for line in lines:
        given = line.sentence.name if isinstance(line.sentence, tree.Roll | tree.Let) else None
        named = [
            n for n in nodes_in((line.sentence, line.guard)) if isinstance(n, Name) and n.key == key
        ]
        if named:
            return any(name is not given for name in named)
    return False


def _ranking_label(ranking: tree.Ranking) -> str:
    by = ranking.by.text if isinstance(ranking.by, Name) else formula_text(ranking.by)
    return f"{ranking.direction.capitalize()} {by} wins"


def _is_material(owner: str, sentence: tree.Sentence) -> bool:
    return owner in ("card", "space") or not isinstance(sentence, tree.Value)


def _hides(sentence: tree.Sentence) -> bool:
    if isinstance(sentence, tree.Place):
        return sentence.shape != "row" and not sentence.is_face_up
    return isinstance(sentence, tree.Value) and sentence.is_secret
