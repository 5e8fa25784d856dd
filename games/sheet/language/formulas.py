"""The formulas of the tree. Two nodes are equal if they say the same, wherever they stand."""

import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')


def folded(text: str) -> str:
    """The form in which names and texts are compared."""
    return unicodedata.normalize("NFC", text.translate(_STRAIGHT_QUOTES).strip().casefold())


class Span(NamedTuple):
    """Characters `start:end` of one line of the text as typed. Lines count from 1."""

    line: int = 0
    start: int = 0
    end: int = 0


@dataclass(frozen=True, slots=True)
class Node:
    span: Span = field(default=Span(), compare=False, repr=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Name(Node):
    """Also `it`, `this`, `that`, `yes`, `no`, `none`, `nobody` and `player`.

    Its span takes in any square brackets, and its text leaves them out.
    """

    text: str

    @property
    def key(self) -> str:
        return " ".join(folded(self.text).split())


@dataclass(frozen=True, slots=True)
class Number(Node):
    """Never negative. It is an int if it is whole."""

    value: int | Decimal


@dataclass(frozen=True, slots=True)
class Text(Node):
    text: str


@dataclass(frozen=True, slots=True)
class Label(Node):
    """The text of an option or of `say`, with its `{F}` gaps."""

    parts: "tuple[str | Formula, ...]"


@dataclass(frozen=True, slots=True)
class Call(Node):
    """A function, or a definition with brackets."""

    name: Name
    arguments: "tuple[Formula, ...]"


@dataclass(frozen=True, slots=True)
class Possession(Node):
    """`X's NAME`, or `its NAME` with no owner. A definition may have arguments here too."""

    owner: "Formula | None"
    name: Name
    arguments: "tuple[Formula, ...]" = ()


@dataclass(frozen=True, slots=True)
class Unary(Node):
    operator: Literal["not", "-", "is empty", "is not empty"]
    operand: "Formula"


Operator = Literal[
    "otherwise", "where", "or", "and", "=", "<>", "<", "<=", ">", ">=", "in", "not in",
    "+", "-", "*", "/", "mod",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Binary(Node):
    operator: Operator
    left: "Formula"
    right: "Formula"


Formula = Name | Number | Text | Call | Possession | Unary | Binary
