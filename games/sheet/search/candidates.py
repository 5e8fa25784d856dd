"""The complete answers that a bot weighs: all that differ, or a sample if there are very many."""

from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import NamedTuple

from games.sheet.machine.choices import Choice
from games.sheet.machine.values import Card, Value


class Answer(NamedTuple):
    choice: Choice
    values: Sequence[Value]


# Gives what a card counts as, so that answers which the seat cannot tell apart are weighed once.
CardKey = Callable[[Card], Hashable]
TRIES = 4


def key_of(answer: Answer, card_key: CardKey) -> Hashable:
    def key(value: Value) -> Hashable:
        if type(value) is tuple:
            keys = list(map(key, value))
            return frozenset((each, keys.count(each)) for each in keys)
        return card_key(value) if type(value) is Card else value

    return (answer.choice.option, answer.choice.player, *map(key, answer.values))


def candidates(
    choices: Sequence[Choice], most: int, card_key: CardKey, rng: Random
) -> dict[Hashable, Answer]:
    """Each option gets an even share, so that one with few answers is never crowded out."""
    found: dict[Hashable, Answer] = {}
    by_size = sorted(choices, key=lambda choice: choice.size)
    for done, choice in enumerate(by_size):
        share = max(1, (most - len(found)) // (len(by_size) - done))
        own: dict[Hashable, Answer] = {}
        if choice.size <= share * TRIES:
            answers = [Answer(choice, values) for values in choice.every_answer()]
            rng.shuffle(answers)
        else:
            answers = [Answer(choice, choice.sample(rng)) for _ in range(share * TRIES)]
        for answer in answers:
            if len(own) < share:
                own.setdefault(key_of(answer, card_key), answer)
        found |= own
    return found
