"""One question as a field of a form, and what the field reads as the question's answer."""

from collections.abc import Iterable, Sequence
from typing import Any

from games.engine import Field, Number, Text, View
from games.engine.state.table_state import bit_of
from games.sheet.looks import Looks
from games.sheet.looks.stored import PLACES
from games.sheet.machine.answers import Answers, OrNone, Sets, Steps
from games.sheet.machine.choices import Choice
from games.sheet.machine.values import Card, CommaNumber, Item, Value, Words, text_of
from games.sheet.table.coding import ONE, from_thousandths, thousandths
from games.sheet.table.paused import Paused
from games.sheet.table.telling import words

# With more numbers than this to choose from, the number is typed.
MOST_NUMBERS = 12


class Asking:
    """`earlier` holds the answers to the questions before it."""

    def __init__(
        self, machine: Paused, choice: Choice, index: int, earlier: Sequence[Value], view: View
    ) -> None:
        self.machine, self.view = machine, view
        self.question = question = choice.option.questions[index]
        self.written = question.written
        self._is_alone = len(choice.option.questions) == 1
        self.least, self.most = int(not question.is_optional), 1
        self._numbers: Sequence[Any] | None = None
        self._tokens: dict[str, Value] = {}
        # Where each token's value stands in the question's own list.
        self._order: dict[str, int] = {}
        self._may_be_empty = False
        if question.source is None:
            return
        machine.steps_left = machine.most_steps
        with machine.blaming(question.line):
            answers = _without_none(choice.candidates(index, earlier))
            if question.amounts:
                self._list_items(answers, choice.items(index, earlier) or ())
            elif isinstance(answers, Sequence):
                self._list_answers(answers)

    def _list_items(self, sets: Answers, items: Sequence[Value]) -> None:
        if isinstance(sets, Sets):
            least, self.most = sets.least, sets.most
        else:
            usable = {item for each in sets for item in each}
            items = [item for item in items if item in usable]
            least, self.most = min(map(len, sets), default=1), max(map(len, sets), default=1)
        self._may_be_empty = not least
        self.least = 0 if self.question.is_optional else least
        self._give_tokens(items, keep_equals=True)

    def _list_answers(self, answers: Sequence[Value]) -> None:
        is_plain = isinstance(answers, range) and abs(answers.step) == 1
        is_typed = len(answers) > MOST_NUMBERS or (is_plain and not self._is_alone)
        if self.question.is_range and answers and is_typed:
            self._numbers = answers
        else:
            self._give_tokens(answers, keep_equals=False)

    def _give_tokens(self, values: Iterable[Value], keep_equals: bool) -> None:
        """Cards that the player cannot see come last, and their order tells nothing."""
        machine, hidden = self.machine, dict[Card, int]()
        for place, value in enumerate(values if keep_equals else dict.fromkeys(values)):
            if isinstance(value, Card) and not self._sees(value):
                hidden[value] = place
            else:
                token, count = _token_of(value), len(self._tokens)
                token = token if token and token not in self._tokens else f"{token}at{count}"
                self._tokens[token], self._order[token] = value, place
        backs = sorted(machine.scrambled(list(hidden)), key=lambda card: machine.state[card.base])
        for count, card in enumerate(backs, 1):
            self._tokens[f"back{count}"], self._order[f"back{count}"] = card, hidden[card]

    def _sees(self, card: Card) -> bool:
        return bool(self.machine.who_sees_card(card) & bit_of(self.view.seat))

    @property
    def _places(self) -> int:
        numbers = self._numbers
        is_whole = isinstance(numbers, range) or (
            isinstance(numbers, list | tuple) and all(isinstance(each, int) for each in numbers)
        )
        return 0 if is_whole else PLACES

    def field(self, looks: Looks) -> Field:
        if self.question.is_in_words:
            return Text(optional=self.question.is_optional, label=looks.asks(self.written))
        if self.question.source is None:
            return looks.number(self.written, places=PLACES)
        if self._numbers is not None:
            return self._number(looks, self._numbers)
        drawn = {token: self._drawn(value) for token, value in self._tokens.items()}
        return looks.pick(self.view, self.written, drawn, self.least, self.most)

    def _number(self, looks: Looks, numbers: Sequence[Any]) -> Number:
        is_range = isinstance(numbers, range | Steps)
        ends = [numbers[0], numbers[-1]] if is_range else numbers
        low, high = (thousandths(end) if self._places else end for end in (min(ends), max(ends)))
        return looks.number(self.written, low, high, self._places)

    def _drawn(self, value: Value) -> Any:
        if isinstance(value, Card) and not self._sees(value):
            return {"back": self.machine.engine.where[value.index]}
        if isinstance(value, tuple):
            return words.things_for(bit_of(self.view.seat), self.machine.things(value))
        return (
            value.shown if isinstance(value, CommaNumber) else self.machine.kit.coder.coded(value)
        )

    def read(self, given: Any) -> Value:
        """`given` has passed the field."""
        if self.question.is_in_words:
            return Words(given) if given else None
        if self.question.source is None or self._numbers is not None:
            return None if given is None else from_thousandths(given * ONE // 10**self._places)
        tokens = given if isinstance(given, list) else [] if given is None else [given]
        if not self.question.amounts:
            return self._tokens[tokens[0]] if tokens else None
        if not (tokens or self._may_be_empty):
            return None
        return tuple(self._tokens[token] for token in sorted(tokens, key=self._order.__getitem__))

    def sent(self, value: Value) -> Any:
        """What a form sends for this answer."""
        if value is None or self.question.is_in_words:
            return value and value.shown
        if self.question.source is None or self._numbers is not None:
            return thousandths(value) * 10**self._places // ONE
        left, tokens = dict(self._tokens), []
        for each in value if self.question.amounts else [value]:
            tokens.append(next(token for token, other in left.items() if other == each))
            del left[tokens[-1]]
        return tokens if self.question.amounts else tokens[0]


def _without_none(answers: Answers) -> Answers:
    if isinstance(answers, OrNone):
        return answers.answers
    return [each for each in answers if each is not None] if type(answers) is list else answers


def _token_of(value: Value) -> str:
    """Text has none of its own, since it may be words that were typed and are later erased."""
    if isinstance(value, Card):
        return str(value.index)
    if isinstance(value, Item):
        return f"{type(value).__name__.lower()}{value.index}"
    return "" if isinstance(value, Words | tuple) else text_of(value)
