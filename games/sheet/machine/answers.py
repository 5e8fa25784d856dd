"""The answers to one question. Long ranges and sets of cards are counted, never listed."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from math import comb
from random import Random
from typing import Any

from games.sheet.machine.faults import Fault
from games.sheet.machine.values import Amount, Value, exact


class Steps(Sequence[Amount]):
    """A range that has fractions in it."""

    def __init__(self, low: Amount, step: Amount, length: int) -> None:
        self.low, self.step, self.length = low, step, length

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: Any) -> Any:
        return exact(self.low + range(self.length)[index] * self.step)

    def __contains__(self, value: Value) -> bool:
        steps, rest = divmod(value - self.low, self.step)
        return not rest and 0 <= steps < self.length


def numbers_from(low: Amount, high: Amount, step: Amount = 1) -> Sequence[Amount]:
    if not step:
        raise Fault("A range cannot go by 0.")
    if type(low) is type(high) is type(step) is int:
        return range(low, high + (1 if step > 0 else -1), step)
    return Steps(low, step, int((high - low) // step) + 1 if (high - low) * step >= 0 else 0)


class Sets:
    """Every way to take from `least` to `most` of the items, in their order."""

    def __init__(self, items: Sequence[Value], least: int, most: int) -> None:
        self.items, self.least, self.most = items, max(least, 0), min(most, len(items))
        self._counts: list[int] = []
        for count in range(self.least, self.most + 1):
            fewer = self._counts[-1] if self._counts else 0
            self._counts.append(
                fewer * (len(items) - count + 1) // count if fewer else comb(len(items), count)
            )
        self.size = sum(self._counts)

    def __iter__(self) -> Iterator[Value]:
        counts = range(self.least, self.most + 1)
        return chain.from_iterable(combinations(self.items, count) for count in counts)

    def __contains__(self, value: Value) -> bool:
        if type(value) is not tuple or not self.least <= len(value) <= self.most:
            return False
        rest = iter(self.items)
        return all(item in rest for item in value)

    def sample(self, rng: Random) -> Value:
        luck, count = rng.randrange(self.size), self.least
        while luck >= self._counts[count - self.least]:
            luck, count = luck - self._counts[count - self.least], count + 1
        return tuple(self.items[i] for i in sorted(rng.sample(range(len(self.items)), count)))


class OrNone:
    def __init__(self, answers: "Answers") -> None:
        self.answers, self.size = answers, size_of(answers) + 1

    def __iter__(self) -> Iterator[Value]:
        return chain(self.answers, [None])

    def __contains__(self, value: Value) -> bool:
        return value is None or value in self.answers

    def sample(self, rng: Random) -> Value:
        return sample(self.answers, rng) if rng.randrange(self.size) else None


class Anything:
    """The answers to a question with no `from`. It counts as one, since only people give them."""

    size = 1

    def __iter__(self) -> Iterator[Value]:
        yield self

    def __contains__(self, value: Value) -> bool:
        return True

    def sample(self, rng: Random) -> Value:
        raise Fault("Only a person can answer a question that has no “from”.")


ANYTHING = Anything()
Answers = Sequence[Value] | Sets | OrNone | Anything
_COUNTED = (Sets, OrNone, Anything)


def size_of(answers: Answers) -> int:
    return answers.size if isinstance(answers, _COUNTED) else len(answers)


def sample(answers: Answers, rng: Random) -> Value:
    if isinstance(answers, _COUNTED):
        return answers.sample(rng)
    return answers[int(rng.random() * len(answers))]
