"""What a sheet's table looks like. All of it is drawn from one viewer's `View`."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from games.engine import Card, Face, Number, Pick, Screen, Table, View
from games.sheet.language.tree import Question, Sheet
from games.sheet.looks import dressing
from games.sheet.looks.faces import column_key, face_of
from games.sheet.looks.outline import Outline, label
from games.sheet.looks.questions import Questions, sends
from games.sheet.looks.reader import Reader

__all__ = ["Looks", "label"]


class Looks:
    """Values are written as `stored` describes."""

    label = staticmethod(label)

    def __init__(self, sheet: Sheet, code_columns: Collection[str]) -> None:
        self._outline = Outline(sheet)
        self._questions = Questions(self._outline)
        self._code_columns = {column_key(column) for column in code_columns}

    def face(self, list_name: str, card: Card) -> Face:
        return face_of(list_name, card, self._code_columns)

    def dressed(self, view: View, screen: Screen) -> Screen:
        return dressing.dressed(self._outline, view, screen)

    def words(self, view: View | Table, value: Any) -> str:
        """A `Table` names every card, even a hidden one."""
        return Reader(self._outline, view).words(value)

    def asks(self, question: Question) -> str:
        return self._questions.asks(question)

    def sends(self, questions: Sequence[Question]) -> str:
        return sends(questions)

    def number(
        self, question: Question, low: int | None = None, high: int | None = None, places: int = 0
    ) -> Number:
        """A box to type in. Its limits are scaled by `places`."""
        return self._questions.number(question, low, high, places)

    def pick(
        self,
        view: View,
        question: Question,
        answers: Mapping[str, Any],
        least: int = 1,
        most: int = 1,
        default: Any = None,
    ) -> Pick:
        """It reads as the tokens of `answers`. A card that can be seen has its id as its token."""
        return self._questions.pick(view, question, answers, least, most, default)
