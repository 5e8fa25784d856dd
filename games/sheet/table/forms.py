"""The choices that are open now, as offers; and a sent form, as a complete answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.engine import TABLE, Action, Field, Offer, Pick, View
from games.sheet.language.printer import formula_text
from games.sheet.looks import Looks, label
from games.sheet.machine.choices import Choice
from games.sheet.machine.program import Option
from games.sheet.machine.values import Value, key_from
from games.sheet.table import names
from games.sheet.table.asking import Asking
from games.sheet.table.live import filled
from games.sheet.table.paused import Paused

# A key made from a name has no hyphen.
WHO = "for-whom"


@dataclass
class Form:
    machine: Paused
    view: View
    verb: str
    # Several, if a shared device has to ask who takes an `any time` option.
    choices: list[Choice]

    @property
    def option(self) -> Option:
        return self.choices[0].option

    @property
    def field_names(self) -> list[str]:
        keys = [key_from(question.name) for question in self.option.questions]
        return [key if key not in keys[:n] else f"{key}-{n}" for n, key in enumerate(keys)]

    def offer(self, looks: Looks) -> Offer:
        choice, move = self.choices[0], self.machine.stop.move
        assert move
        fields: dict[str, Field] = {}
        if len(self.choices) > 1:
            fields[WHO] = Pick(
                [each.player.index for each in self.choices], label="Who?", of="seat"
            )
        narrows = []
        for index, name in enumerate(self.field_names):
            if field := self._fixed_field(looks, index):
                fields[name] = field
            else:
                narrows.append(name)
                fields[name] = Pick((), label=looks.asks(self.option.questions[index].written))
        title = _label(self.machine, choice) or looks.sends(
            [question.written for question in self.option.questions]
        )
        is_for_one = self.view.seat == TABLE and move.all_in and not self.option.routine
        return Offer(
            self.verb,
            f"{choice.player.name}: {title}" if is_for_one else title,
            fields,
            optional=bool(self.option.routine and move.options),
            window=self._window(),
            narrows=tuple(narrows),
            is_question=not self.option.label,
            for_seat=choice.player.index if is_for_one else None,
        )

    def _fixed_field(self, looks: Looks, index: int) -> Field | None:
        """None if it depends on a field before it."""
        question, blanks = self.option.questions[index], [None] * index
        if question.source and all(group[0] != index for group in self.option.groups):
            return None
        first, *others = (self._asking(c, index, blanks).field(looks) for c in self.choices)
        return first if all(other == first for other in others) else None

    def _window(self) -> str:
        """An `any time` answer is honest whatever was moved meanwhile, unless play has jumped."""
        name = names.JUMPS if self.option.routine else names.window(self.choices[0].player.index)
        return str(self.machine.engine.values.get(name, 0))

    def _asking(self, choice: Choice, index: int, earlier: Sequence[Value]) -> Asking:
        return Asking(self.machine, choice, index, earlier, self.view)

    def narrowed(self, looks: Looks, name: str, earlier: Mapping[str, Any]) -> Field:
        index = self.field_names.index(name)
        choice, answers = self.read(earlier, index)
        return self._asking(choice, index, answers).field(looks)

    def read(
        self, given: Mapping[str, Any], count: int | None = None
    ) -> tuple[Choice, list[Value]]:
        """The answers to its first `count` questions. `given` has passed their fields."""
        seat = given.get(WHO, self.choices[0].player.index)
        choice = next(each for each in self.choices if each.player.index == seat)
        answers: list[Value] = []
        for index, name in enumerate(self.field_names[:count]):
            answers.append(self._asking(choice, index, answers).read(given.get(name)))
        return choice, answers

    def refusal(self, given: Mapping[str, Any]) -> str | None:
        choice, answers = self.read(given)
        self.machine.steps_left = self.machine.most_steps
        with self.machine.blaming(self.option.line):
            index = choice.first_illegal(answers)
            if index is None:
                return None
            written, title = (
                self.option.questions[index].written,
                label(self.option.questions[index].name),
            )
            if written.such_that:
                return f"{title}: that does not fit the rule “{formula_text(written.such_that)}”."
            if step := getattr(written.source, "step", None):
                return f"{title}: it goes in steps of {formula_text(step)}."
        return f"{title}: that is not one of the choices now."

    def action(self, choice: Choice, answers: Sequence[Value]) -> Action:
        """The action that gives this complete answer."""
        given = {WHO: choice.player.index} if len(self.choices) > 1 else {}
        for index, name in enumerate(self.field_names):
            given[name] = self._asking(choice, index, answers).sent(answers[index])
        return Action(self.verb, given, self._window())


def forms_for(machine: Paused, view: View) -> list[Form]:
    """Those of this seat, or with TABLE everyone's. The machine has listed its choices."""
    forms: dict[str, Form] = {}
    is_shared = view.seat == TABLE
    alike: dict[tuple[int, str], Form] = {}
    for choice in machine.choices:
        option = choice.option
        if not (is_shared or choice.player.index == view.seat):
            continue
        if option.routine and (first := alike.get((option.line, _label(machine, choice)))):
            if option.line in machine.script.personal:
                first.choices.append(choice)
            continue
        verb = next(verb for verb in _verbs(machine, choice, is_shared) if verb not in forms)
        forms[verb] = Form(machine, view, verb, [choice])
        if option.routine:
            alike[option.line, _label(machine, choice)] = forms[verb]
    return list(forms.values())


def _label(machine: Paused, choice: Choice) -> str:
    with machine.blaming(choice.option.line):
        return filled(choice.label())


def _verbs(machine: Paused, choice: Choice, is_shared: bool) -> Iterator[str]:
    """From what is written, so that a move is the same one after an edit elsewhere."""
    with machine.blaming(choice.option.line):
        written = "".join(part for part in choice.label() if type(part) is str)
    verb = key_from(written) if choice.option.label else "answer"
    move = machine.stop.move
    if choice.option.routine:
        verb = f"any-time-{verb}"
    elif is_shared and move and move.all_in:
        verb = f"{verb}-for-{choice.player.index}"
    yield verb
    yield from (f"{verb}-{number}" for number in range(2, len(machine.choices) + 2))
