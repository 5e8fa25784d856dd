"""Writes formulas, names and texts so that they read back the same."""

import re
from decimal import Decimal

from games.sheet.language.formulas import (
    Binary,
    Call,
    Formula,
    Label,
    Name,
    Number,
    Possession,
    Text,
    Unary,
)
from games.sheet.language.grammar import NEVER_FUNCTIONS
from games.sheet.language.tokens import QUOTES, is_one_word, typed_lines

# The keywords that fit somewhere that a name does too.
_RESERVED = frozenset({
    "a", "an", "and", "from", "highest", "if", "in", "is", "its", "lowest", "mod", "not", "or",
    "otherwise", "rounds", "such", "to", "turns", "until", "where",
})  # fmt: skip

_NOT, _COMPARISON, _MINUS, _ATOM = 4, 5, 8, 9
_TIGHTNESS = {"otherwise": 0, "where": 1, "or": 2, "and": 3, "+": 6, "-": 6}
_TIGHTNESS |= dict.fromkeys(("*", "/", "mod"), 7)


def name_text(name: str) -> str:
    """The name, in square brackets unless it reads as itself everywhere without them."""
    return name if is_one_word(name) and name.casefold() not in _RESERVED else bracketed(name)


def bracketed(name: str) -> str:
    return f"[{_on_one_line(name).replace(']', ']]')}]"


def quoted(text: str) -> str:
    """Text as a formula, an ending or a measure has it. For options and `say`, see `label_text`."""
    return f'"{_escaped(text, QUOTES)}"'


def label_text(label: Label) -> str:
    parts = (
        _escaped(part, QUOTES + "{}") if isinstance(part, str) else f"{{{formula_text(part)}}}"
        for part in label.parts
    )
    return f'"{"".join(parts)}"'


def formula_text(formula: Formula) -> str:
    match formula:
        case Name(text):
            return name_text(text)
        case Number(value):
            return f"{Decimal(value).normalize():f}"
        case Text(text):
            return quoted(text)
        case Call(name, arguments):
            return call_text(name, arguments)
        case Possession(owner, name, arguments):
            whose = "its" if owner is None else f"{_operand(owner, _ATOM)}'s"
            return f"{whose} {call_text(name, arguments) if arguments else name_text(name.text)}"
        case Unary("not", operand):
            return f"not {_operand(operand, _NOT)}"
        case Unary("-", operand):
            return f"-{_operand(operand, _MINUS)}"
        case Unary(operator, operand):
            return f"{_operand(operand, _COMPARISON + 1)} {operator}"
        case Binary(operator, left, right):
            own = _tightness(formula)
            if operator == "or":
                return f"{_alternative(left, own)} or {_alternative(right, own + 1)}"
            before = _operand(left, own + 1 if own == _COMPARISON else own)
            return f"{before} {operator} {_operand(right, own + 1)}"


def call_text(name: Name, arguments: tuple[Formula, ...]) -> str:
    is_plain = is_one_word(name.text) and name.text.casefold() not in NEVER_FUNCTIONS
    return f"{name.text if is_plain else bracketed(name.text)}({listed(arguments)})"


def listed(formulas: tuple[Formula, ...]) -> str:
    return ", ".join(map(formula_text, formulas))


def _tightness(formula: Formula) -> int:
    if isinstance(formula, Binary):
        return _TIGHTNESS.get(formula.operator, _COMPARISON)
    if isinstance(formula, Unary):
        return {"not": _NOT, "-": _MINUS}.get(formula.operator, _COMPARISON)
    return _ATOM


def _operand(formula: Formula, least: int) -> str:
    text = formula_text(formula)
    return text if _tightness(formula) >= least else f"({text})"


def _alternative(formula: Formula, least: int) -> str:
    """Few readers know that `and` binds tighter than `or`, so brackets say it."""
    is_and = isinstance(formula, Binary) and formula.operator == "and"
    return _operand(formula, _ATOM if is_and else least)


def _escaped(text: str, marks: str) -> str:
    return re.sub(f"[{marks}]", r"\g<0>\g<0>", _on_one_line(text))


def _on_one_line(text: str) -> str:
    return " ".join(typed_lines(text))
