"""A piece of a sheet as sentences with fields in their gaps, and that form read back."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, takewhile
from typing import Any

import msgspec
from django.http import QueryDict
from msgspec.structs import astuple, replace

from designlab.errors import Refusal
from designlab.web.sheets.topics import HINTS
from games.sheet.data.choices import Choices
from games.sheet.data.grammar import CLAUSES, Gap, clauses_of, fields_of, gap_of, split
from games.sheet.data.parts import Sheet
from games.sheet.data.refs import BLANK, Comparison, Ref
from games.sheet.data.wording import ref_words

# The option that stands for whatever is typed beside it.
TYPED = "typed"
UNREADABLE = "That form could not be read. Reload the page and try again."


@dataclass
class Control:
    name: str
    gap: Gap
    hint: str
    # None if nothing is typed into it.
    text: str | None = None
    # Options as tokens and labels, by group.
    groups: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    chosen: str = ""


Sentence = list[tuple[str, Control | None]]


def sentences_of(piece: Any, prefix: str, choices: Choices) -> list[Sentence]:
    return [
        [
            (words, _control(piece, name, prefix, choices) if name else None)
            for words, name in split(clause)
        ]
        for clause in clauses_of(piece, choices.sheet)
    ]


def read_piece(blank: Any, prefix: str, form: QueryDict) -> Any:
    """Its gaps and conditions. What the form lacks stays as it is in `blank`."""
    changes: dict[str, Any] = {
        name: _read(gap_of(blank, name), prefix + name, form)
        for name in _all_fields(blank)
        if prefix + name in form
    }
    if hasattr(blank, "when"):
        tests = numbered(f"{prefix}when-", "test", form)
        changes["when"] = tuple(read_piece(Comparison(), each, form) for each in tests)
    return replace(blank, **changes)


def without_idle_settings(piece: Any, blank: Any, sheet: Sheet) -> Any:
    """Or a counter could be "in use" by a gap that the page no longer shows."""
    idle = set(_all_fields(piece)) - set(fields_of(piece, sheet))
    return replace(piece, **{name: getattr(blank, name) for name in idle})


def numbered(prefix: str, marker: str, form: QueryDict) -> Iterator[str]:
    return takewhile(lambda each: each + marker in form, (f"{prefix}{n}-" for n in count()))


def typed_in(form: QueryDict, name: str) -> str:
    return " ".join(str(form.get(name, "")).replace("\0", "").split())


def _all_fields(piece: Any) -> list[str]:
    return [name for clause in CLAUSES[type(piece)] for _, name in split(clause) if name]


def _control(piece: Any, name: str, prefix: str, choices: Choices) -> Control:
    value, gap = getattr(piece, name), gap_of(piece, name)
    control = Control(prefix + name, gap, HINTS.get(name, ""))
    if gap.takes == "text":
        control.text = value
    elif gap.takes in ("words", "lines"):
        control.text = (", " if gap.takes == "words" else "\n").join(value)
    elif gap.takes == "pick":
        control.groups = {"": [(str(pick), label) for pick, label in gap.picks.items()]}
        control.chosen = str(value)
    else:
        _offer_references(control, value, choices)
    return control


def _offer_references(control: Control, value: Ref, choices: Choices) -> None:
    gap, offered = control.gap, choices.for_gap(control.gap.takes)
    is_amount = gap.takes in ("number", "value")

    def option(ref: Ref) -> tuple[str, str]:
        item = choices.sheet.find(ref.of) if gap.takes == "ranking" else None
        return _token(ref), item.name if item else ref_words(ref, choices.sheet, is_amount)

    first = []
    if is_amount:
        first.append((TYPED, "a number or word…" if gap.takes == "value" else "a number…"))
    elif gap.blank or value == BLANK:
        first.append((_token(BLANK), gap.blank or ("choose…" if offered else "(none yet)")))
    if value.kind != "fixed" and not any(value in refs for refs in offered.values()):
        # What it refers to is gone. It stays until the designer chooses again.
        first.append(option(value))
    control.groups = {title: list(map(option, refs)) for title, refs in offered.items()}
    control.groups = {"": first + control.groups.pop("", []), **control.groups}
    control.chosen = _token(value)
    if is_amount and value.kind == "fixed":
        control.chosen, control.text = TYPED, value.of


def _token(ref: Ref) -> str:
    return msgspec.json.encode(astuple(ref)).decode()


def _read(gap: Gap, name: str, form: QueryDict) -> Any:
    given = str(form[name])
    if gap.takes == "text":
        return typed_in(form, name)
    if gap.takes in ("words", "lines"):
        pieces = given.replace("\0", "").split("," if gap.takes == "words" else "\n")
        return tuple(filter(None, (" ".join(piece.split()) for piece in pieces)))
    if given == TYPED and gap.takes != "pick":
        return Ref("fixed", typed_in(form, f"{name}-typed"))
    try:
        if gap.takes == "pick":
            return {str(pick): pick for pick in gap.picks}[given]
        fields = zip(Ref.__struct_fields__, msgspec.json.decode(given, type=list), strict=True)
        return msgspec.convert(dict(fields), Ref)
    except (KeyError, ValueError, msgspec.MsgspecError):
        raise Refusal(UNREADABLE) from None
