"""A sheet's text as one mode plays it, and what its tree says that its program does not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from games.sheet.language import tree
from games.sheet.language.formulas import Name, Possession, folded
from games.sheet.language.limits import LONGEST_LINE, MOST_CHARACTERS, MOST_LINES
from games.sheet.language.parser import parse_sheet
from games.sheet.language.printer import formula_text, line_text
from games.sheet.language.tokens import typed_lines
from games.sheet.language.tree import every_line
from games.sheet.looks.outline import Outline
from games.sheet.machine.values import key_from
from games.sheet.table.passages import Passages
from games.sheet.table.personal import personal_options
from games.sheet.table.walking import (
    declarations,
    given_in,
    mentions,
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
        self.passages = Passages(sheet)
        # The lines of the `any time` options for which it matters who takes them.
        self.personal = personal_options(sheet)
        self.finishes = [
            line for line in every_line(sheet.lines) if isinstance(line.sentence, tree.Finish)
        ]
        self.endings: dict[str, Ending] = {}
        lines = self._padded(text) if is_pad else typed_lines(text.rstrip())
        # The sheet's own line for each one that is added to its text.
        self.origins: dict[int, int] = {}
        for line, finish in self._finishes_by_hand():
            label = finish.ending or _ranking_label(finish.rankings[0])
            name = f"ending by hand {len(self.endings)}"
            added = [f"to [{name}]", f" {line_text(tree.Line(finish))}"]
            is_new = all(folded(label) != folded(each.label) for each in self.endings.values())
            if is_new and has_room(lines, added):
                key = key_from(label)
                key += f"-{len(self.endings)}" * (key in self.endings)
                lines += added
                self.endings[key] = Ending(label, ("to", name), line.span.line)
                self.origins[len(lines)] = line.span.line
        self.text = "\n".join(lines)
        self.working = _working_counters(Outline(sheet))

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
        lines = typed_lines(text.rstrip())
        for rule in self.sheet.lines:
            is_rule = isinstance(rule.sentence, tree.Whenever | tree.AnyTime)
            if is_rule and mentions(rule, self.material):
                for line in every_line([rule]):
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


def has_room(lines: Sequence[str], added: Sequence[str]) -> bool:
    """A sheet that is near its limits must still play, with less added to it."""
    characters = sum(len(line) + 1 for line in (*lines, *added))
    is_within = len(lines) + len(added) <= MOST_LINES and characters <= MOST_CHARACTERS
    return is_within and max(map(len, added)) <= LONGEST_LINE


def _working_counters(outline: Outline) -> set[str]:
    """Beside the parts of a score, a counter that is only ever set is a step in working it out."""
    parts = {part.key for part, _ in outline.score_parts}
    return outline.worked_out - parts - {"score"} if parts else set()


def _ranking_label(ranking: tree.Ranking) -> str:
    by = ranking.by.text if isinstance(ranking.by, Name) else formula_text(ranking.by)
    return f"{ranking.direction.capitalize()} {by} wins"


def _is_material(owner: str, sentence: tree.Sentence) -> bool:
    return owner in ("card", "space") or not isinstance(sentence, tree.Value)
