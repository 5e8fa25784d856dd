"""Reading the editor's form, and what its buttons do to the steps and conditions in it."""

from contextlib import suppress
from dataclasses import replace as replace_in
from itertools import count
from typing import Any

import msgspec
from django.http import QueryDict
from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.web.sheets.gaps import (
    UNREADABLE,
    numbered,
    read_piece,
    typed_in,
    without_idle_settings,
)
from games.sheet.data import steps
from games.sheet.data.choices import Choices, known_at
from games.sheet.data.grammar import fields_of, gap_of
from games.sheet.data.parts import PARTS, Button, Item, Play, Sheet
from games.sheet.data.refs import BLANK, Comparison
from games.sheet.data.steps import STEPS, Step, name_given
from games.sheet.data.walking import with_answers_renamed

_FIRST_NAMES: dict[type, str] = {
    steps.AskNumber: "Number",
    steps.AskPlayer: "Target",
    steps.AskOption: "Choice",
    steps.AskCard: "Card",
    steps.Roll: "Roll",
    steps.Remember: "Value",
}


def piece_in(form: QueryDict, part: str, key: str, sheet: Sheet) -> Item | Play:
    blank = PARTS[part](key, typed_in(form, "name")) if part in PARTS else Play()
    piece = read_piece(blank, "", form)
    if isinstance(piece, Button):
        piece = _with_steps(piece, form)
    read: Item | Play = without_idle_settings(piece, blank, sheet)
    return read


def arranged(piece: Any, form: QueryDict, choices: Choices) -> Any:
    """`do` reads like "step:roll", "up:2", "if:2" or "drop_if:2:0". Without a step, "if:"."""
    do, *numbers = str(form.get("do", "")).split(":")
    # A button that names no step or condition of this form does nothing.
    with suppress(LookupError, ValueError, AttributeError, msgspec.MsgspecError):
        if do == "undo":
            return msgspec.json.decode(str(form["before"]), type=type(piece))
        if do == "step":
            step = _new_step(STEPS[numbers[0]], replace_in(choices, earlier=piece.steps))
            return replace(piece, steps=(*piece.steps, step))
        if do in ("if", "drop_if") and not numbers[0]:
            return _with_conditions(piece, numbers[1:], choices)
        if do in ("if", "drop_if", "up", "down", "drop"):
            return replace(piece, steps=_rearranged(piece, do, numbers, choices))
    return piece


def _rearranged(button: Button, do: str, numbers: list[str], choices: Choices) -> tuple[Step, ...]:
    listed, index = list(button.steps), int(numbers[0])
    step = listed.pop(index)
    if do in ("if", "drop_if"):
        choices = replace_in(choices, earlier=known_at(button, index, in_test=True))
        listed.insert(index, _with_conditions(step, numbers[1:], choices))
    elif do != "drop":
        listed.insert(max(index - 1, 0) if do == "up" else index + 1, step)
    return tuple(listed)


def _with_steps(button: Button, form: QueryDict) -> Button:
    """Renaming an answer carries over to the steps that use it."""
    read, renamed = [], {}
    for prefix in numbered("steps-", "do", form):
        if (kind := STEPS.get(str(form[prefix + "do"]))) is None:
            raise Refusal(UNREADABLE)
        step = read_piece(kind(), prefix, form)
        was = typed_in(form, prefix + "was")
        if was and not name_given(step) and not gap_of(step, "name").blank:
            step = replace(step, name=was)
        read.append(step)
        renamed[was] = name_given(step)
    kept = set(map(name_given, read))
    names = {old: new for old, new in renamed.items() if old and new and old not in kept}
    return with_answers_renamed(replace(button, steps=tuple(read)), names)


def _with_conditions(piece: Any, dropped: list[str], choices: Choices) -> Any:
    tests = list(piece.when)
    if dropped:
        del tests[int(dropped[0])]
    else:
        offered = choices.for_gap("value")
        answers = offered.get("Answers and rolls", [])[::-1]
        left = [*answers, *offered.get("Counters", []), *offered.get("The game", [])][0]
        tests.append(Comparison(left, "is" if answers else "at_least"))
    return replace(piece, when=tuple(tests))


def _new_step(kind: type[Step], choices: Choices) -> Step:
    """With the likeliest choice in each gap, so that it usually works as it comes."""
    step: Any = kind()
    for name in fields_of(step, choices.sheet):
        gap = gap_of(step, name)
        if getattr(step, name) == BLANK and not gap.blank:
            refs = [ref for refs in choices.for_gap(gap.takes).values() for ref in refs]
            liked = [r for r in refs if r.of == "d6" or r.of.endswith(_liked_zone(step, name))]
            is_ordinary = gap.takes == "die" and refs[0].of == "d4"
            order = [*liked, *refs] if is_ordinary or gap.takes != "die" else refs
            step = replace(step, **{name: order[0] if order else BLANK})
    if first := _FIRST_NAMES.get(kind):
        taken = set(map(name_given, choices.earlier or ()))
        names = (first if number == 1 else f"{first} {number}" for number in count(1))
        step = replace(step, name=next(name for name in names if name not in taken))
    made: Step = step
    return made


def _liked_zone(step: Step, name: str) -> str:
    if isinstance(step, steps.Draw):
        return ".hand" if name == "to" else ".pile"
    return ".discards" if name == "to" else ".hand"
