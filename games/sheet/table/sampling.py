"""Random play at a live table, drawn as a simulation draws it."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from games.engine import TABLE, Action, Field, Number, View
from games.sheet.machine.answers import sample, size_of
from games.sheet.machine.choices import Choice, any_of
from games.sheet.machine.values import Value, Words
from games.sheet.table.forms import Form
from games.sheet.table.paused import Paused

# For a question that takes any number.
GUESSES = range(20)
TRIES = 100


def bot_action(machine: Paused, forms: Sequence[Form], view: View, rng: Random) -> Action | None:
    """One draw from everyone's complete answers says whether this seat's `any time` comes now.

    Every seat's bot makes the same draw, so together they play uniformly.
    """
    own = {choice: form for form in forms for choice in form.choices}
    if not own:
        return None
    choice = any_of(machine.choices, machine.luck("bots"))
    if choice not in own:
        if view.seat != TABLE and view.seat not in view.awaited:
            return None
        choice = any_of([each for each in own if not each.option.routine] or list(own), rng)
    return any_action(own[choice], choice, rng)


def any_action(form: Form, choice: Choice, rng: Random) -> Action:
    with form.machine.blaming(choice.option.line):
        if all(question.source for question in choice.option.questions):
            return form.action(choice, choice.sample(rng))
        for _ in range(TRIES):
            answers = _guessed(choice, rng)
            if choice.first_illegal(answers) is None:
                return form.action(choice, answers)
    return Action(form.verb)


def modest(field: Field) -> Field:
    """Any number at all would soon take a counter past the largest."""
    if not isinstance(field, Number):
        return field
    most = GUESSES[-1] * 10**field.places
    return replace(field, low=max(field.low, -most), high=min(field.high, most))


def _guessed(choice: Choice, rng: Random) -> list[Value]:
    """No bot sits at such a table, but the engine's own checks fill in every form."""
    answers: list[Value] = []
    for index, question in enumerate(choice.option.questions):
        if question.source:
            candidates = choice.candidates(index, answers)
            answers.append(sample(candidates, rng) if size_of(candidates) else None)
        else:
            guess = rng.choice(GUESSES)
            answers.append(Words(f"Word {guess}") if question.is_in_words else guess)
    return answers
