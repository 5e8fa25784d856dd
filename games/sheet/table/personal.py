"""Whether it matters who takes an `any time` option. A shared device asks only if it does."""

from typing import Any

from games.sheet.language import tree
from games.sheet.language.formulas import Binary, Call, Name, Possession
from games.sheet.table.walking import children, declarations

_ALL_PLAYERS = ("players", "everyone")
_RELATIVE = ("player", "others")


def personal_options(sheet: tree.Sheet) -> set[int]:
    """Their lines."""
    options = (line for line in sheet.lines if isinstance(line.sentence, tree.AnyTime))
    return {line.span.line for line in options if _Search(sheet).in_line(line)}


class _Search:
    def __init__(self, sheet: tree.Sheet) -> None:
        own = (key for owner, key, _ in declarations(sheet) if owner in ("player", "team"))
        self._own = {"team", "seat", *own}
        self._named = {
            line.sentence.name.key: line
            for line in sheet.lines
            if isinstance(line.sentence, tree.Define | tree.To)
        }
        self._followed: set[tuple[str, bool]] = set()

    def in_line(self, line: tree.Line) -> bool:
        sentence = line.sentence
        if self._in_formulas(line.guard) or isinstance(sentence, tree.GoAgain | tree.DoCell):
            return True
        if isinstance(sentence, tree.ForEachPlayer | tree.AllAtOnce | tree.Deal | tree.Pass):
            return False
        if isinstance(sentence, tree.Finish) and sentence.rankings:
            return False
        has_own_player = isinstance(sentence, tree.As)
        return self._in_formulas(sentence) or (
            not has_own_player and any(map(self.in_line, line.block))
        )

    def _in_formulas(self, part: Any, is_of_each: bool = False) -> bool:
        """Where each player is `it`, a bare name is theirs and not the current player's."""
        match part:
            case Name(key=key) if key in self._named:
                return self._followed_to(key, is_of_each)
            case Name(key=key):
                return key in _RELATIVE or (key in self._own and not is_of_each)
            case Possession(owner=owner, arguments=arguments):
                return self._in_formulas((owner, arguments), is_of_each)
            case Binary("where", Name(key=key), rest) if key in _ALL_PLAYERS:
                return self._in_formulas(rest, True)
            case Call(arguments=(Name(key=key), *others)) if key in _ALL_PLAYERS:
                return self._in_formulas(tuple(others), True)
        return any(self._in_formulas(child, is_of_each) for child in children(part))

    def _followed_to(self, key: str, is_of_each: bool) -> bool:
        if (key, is_of_each) in self._followed:
            return False
        self._followed.add((key, is_of_each))
        line = self._named[key]
        if isinstance(line.sentence, tree.Define):
            return self._in_formulas(line.sentence.formula, is_of_each)
        return any(map(self.in_line, line.block))
