"""What the text round a waiting line says about it."""

from collections.abc import Iterable
from functools import cache

from games.sheet.checker.checked import RoutineKey
from games.sheet.language import tree
from games.sheet.language.formulas import Name
from games.sheet.language.parser import parse_cell
from games.sheet.language.tree import every_line
from games.sheet.table.walking import (
    declarations,
    mentions,
    nodes_in,
    with_their_users,
)


class Passages:
    """A line is named by its routine and its number, since it may be in a cell."""

    def __init__(self, sheet: tree.Sheet) -> None:
        self._sheet = sheet
        declared = {key: sentence for _, key, sentence in declarations(sheet)}
        hidden = [key for key, sentence in declared.items() if _hides(sentence)]
        self._secret = with_their_users(sheet, ["team", *hidden])
        # If so, which row's or space's cell is being run may be a secret too.
        self.has_secret_notes = any(
            isinstance(each, tree.Value) and each.shape == "note" and each.is_secret
            for each in declared.values()
        )
        self.dice_at, self._round = cache(self._dice_at), cache(self._blocks_round)

    def loops_round(self, routine: RoutineKey, number: int) -> list[tuple[str, bool]]:
        """Each `for each` round it, the innermost first: its name, and if its list is secret."""
        loops = (each for each in self._round(routine, number) if isinstance(each, tree.ForEach))
        return [(loop.name.key, mentions(loop.items, self._secret)) for loop in loops]

    def is_plainly_in_a_turn(self, routine: RoutineKey, number: int) -> bool:
        """Whether the current player there is the one whose turn it is."""
        for sentence in self._round(routine, number):
            if isinstance(sentence, tree.As | tree.ForEachPlayer | tree.AllAtOnce):
                return False
            if isinstance(sentence, tree.TakeTurns | tree.OneTurnEach):
                return True
        return False

    def has_secret_label(self, routine: RoutineKey, number: int) -> bool:
        """Whether a gap in the label of the option on this line reads something hidden."""
        return any(
            line.span.line == number
            and isinstance(line.sentence, tree.Option | tree.AnyTime)
            and mentions(line.sentence, self._secret)
            for line in every_line(self._source_of(routine).lines)
        )

    def _source_of(self, routine: RoutineKey) -> tree.Sheet:
        return parse_cell(routine[2]) if routine[0] == "cell" else self._sheet

    def _blocks_round(self, routine: RoutineKey, number: int) -> list[tree.Sentence]:
        """The innermost first. An `all at once` waits on its own line."""
        return [
            line.sentence
            for line in every_line(self._source_of(routine).lines)
            if line.block and any(inner.span.line == number for inner in every_line([line]))
        ][::-1]

    def _dice_at(self, routine: RoutineKey, number: int) -> list[str]:
        """The names that hold open dice there, and are used again before they are next given."""
        top = self._source_of(routine).lines
        own = [line for line in top if line.span.line <= number][-1:]
        flow = [line for line in top if not isinstance(line.sentence, tree.Declaration)]
        lines = list(every_line(own if own and own[0] not in flow else flow))
        if any(isinstance(line.sentence, tree.Secretly) for line in lines):
            return []
        rolled = [
            line.sentence.name.key
            for line in lines
            if isinstance(line.sentence, tree.Roll) and line.span.line < number
        ]
        later = [line for line in lines if line.span.line >= number]
        return [key for key in dict.fromkeys(rolled) if _is_used_next(key, later)]


def _is_used_next(key: str, lines: Iterable[tree.Line]) -> bool:
    for line in lines:
        given = line.sentence.name if isinstance(line.sentence, tree.Roll | tree.Let) else None
        nodes = nodes_in((line.sentence, line.guard))
        if named := [node for node in nodes if isinstance(node, Name) and node.key == key]:
            return any(name is not given for name in named)
    return False


def _hides(sentence: tree.Sentence) -> bool:
    if isinstance(sentence, tree.Place):
        return sentence.shape != "row" and not sentence.is_face_up
    return isinstance(sentence, tree.Value) and sentence.is_secret
