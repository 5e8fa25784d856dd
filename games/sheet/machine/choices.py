"""An option as it is open to one player now, with its complete answers."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from games.sheet.machine.answers import ANYTHING, Answers, OrNone, Sets, sample, size_of
from games.sheet.machine.program import Frame, Option, Question
from games.sheet.machine.reader import Reader
from games.sheet.machine.values import Player, Value

# Some answers, the frame that has them, and the untried answers to the next question.
_Partial = tuple[tuple[Value, ...], Frame, Iterator[Value]]


class Choice:
    """It lasts until the state changes. Its methods can raise the reader's FAULTS."""

    __slots__ = ("by_group", "frame", "option", "player", "reader", "size")

    def __init__(self, reader: Reader, option: Option, frame: Frame, player: Player) -> None:
        self.reader, self.option, self.frame, self.player = reader, option, frame, player
        # How many complete answers there are.
        self.size = 1
        # For a group of several questions, each answer is a tuple.
        self.by_group: list[Answers] = []
        for group in option.groups:
            answers: Answers
            if len(group) == 1:
                answers = answers_to(reader, option.questions[group[0]], frame, player)
            else:
                answers = list(self._completions(group, frame))
            self.by_group.append(answers)
            self.size *= size_of(answers)
            if not self.size:
                break

    def label(self) -> tuple[Value, ...]:
        label = self.option.label
        return label(self.reader, self.reader.state, self.frame, self.player) if label else ()

    def sample(self, rng: Random) -> Sequence[Value]:
        """One complete answer, each as likely as any other."""
        drawn = [sample(answers, rng) for answers in self.by_group]
        return drawn if len(drawn) == len(self.option.questions) else self._in_order(drawn)

    def every_answer(self) -> Iterator[Sequence[Value]]:
        groups = self.option.groups
        if len(groups) == len(self.option.questions):
            return product(*self.by_group)
        return (self._in_order(drawn) for drawn in product(*self.by_group))

    def _in_order(self, by_group: Sequence[Value]) -> Sequence[Value]:
        values: dict[int, Value] = {}
        for group, drawn in zip(self.option.groups, by_group, strict=True):
            values |= zip(group, drawn if len(group) > 1 else [drawn], strict=True)
        return [values[index] for index in range(len(values))]

    def items(self, index: int, earlier: Sequence[Value]) -> Sequence[Value] | None:
        """What a question's `from` gives, after the `earlier` answers of its move."""
        source, frame = self.option.questions[index].source, self._after(index, earlier)
        return source(self.reader, self.reader.state, frame, self.player) if source else None

    def candidates(self, index: int, earlier: Sequence[Value]) -> Answers:
        """A question's answers that lead to a complete one. Only its group's `earlier` matter."""
        question, frame = self.option.questions[index], self._after(index, earlier)
        answers = answers_to(self.reader, question, frame, self.player)
        later = [each for each in self._group_of(index) if each > index]
        if not later or question.source is None:
            return answers
        return [
            value
            for value in self._listed(answers)
            if next(self._completions(later, _with(frame, question, value)), None)
        ]

    def first_illegal(self, values: Sequence[Value]) -> int | None:
        """The first question that these do not answer. A free answer's kind is not checked."""
        for index, (question, value) in enumerate(zip(self.option.questions, values, strict=True)):
            reader, frame = self.reader, self._after(index, values)
            if value is None and question.is_optional:
                continue
            if question.source is None and question.sieve:
                answers = question.sieve(reader, reader.state, frame, self.player, [value])
            else:
                answers = answers_to(reader, question, frame, self.player)
            if (value is None and question.is_range) or value not in answers:
                return index
        return None

    def _group_of(self, index: int) -> tuple[int, ...]:
        return next(group for group in self.option.groups if index in group)

    def _after(self, index: int, earlier: Sequence[Value]) -> Frame:
        frame = self.frame.copy()
        for each in self._group_of(index):
            if each < index:
                frame[self.option.questions[each].slot] = earlier[each]
        return frame

    def _completions(self, group: Sequence[int], frame: Frame) -> Iterator[tuple[Value, ...]]:
        """It keeps a stack of its own, since a move can have more questions than Python nests."""
        questions = [self.option.questions[index] for index in group]

        def opened(given: tuple[Value, ...], frame: Frame) -> _Partial:
            answers = answers_to(self.reader, questions[len(given)], frame, self.player)
            return given, frame, iter(self._listed(answers))

        stack = [opened((), frame)]
        while stack:
            given, frame, values = stack[-1]
            left = len(group) - len(given)
            for value in values:
                if left == 1:
                    yield (*given, value)
                elif value is ANYTHING:
                    # What depends on a free answer can be checked only once it is typed.
                    yield given + (ANYTHING,) * left
                else:
                    after = _with(frame, questions[len(given)], value)
                    stack.append(opened((*given, value), after))
                    break
            else:
                stack.pop()

    def _listed(self, answers: Answers) -> Answers:
        self.reader.spend(size_of(answers))
        return answers


def answers_to(reader: Reader, question: Question, frame: Frame, player: Player) -> Answers:
    if question.source is None:
        return OrNone(ANYTHING) if question.is_optional else ANYTHING
    state = reader.state
    answers = question.source(reader, state, frame, player)
    if question.amounts:
        least, most = question.amounts(reader, state, frame, player)
        # Counting sets takes time in proportion to the square of their length.
        reader.spend(len(answers) + max(min(most, len(answers)), 0) ** 2 // 100)
        answers = Sets(answers, least, most)
    if question.sieve:
        reader.spend(size_of(answers))
        answers = question.sieve(reader, state, frame, player, answers)
    return OrNone(answers) if question.is_optional else answers


def any_of(choices: Sequence[Choice], rng: Random) -> Choice:
    """A choice, as likely as its share of all the complete answers."""
    if len(choices) > 1:
        luck = rng.randrange(sum([choice.size for choice in choices]))
        for choice in choices:
            if (luck := luck - choice.size) < 0:
                return choice
    return choices[0]


def _with(frame: Frame, question: Question, value: Value) -> Frame:
    frame = frame.copy()
    frame[question.slot] = value
    return frame
