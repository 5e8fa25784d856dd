"""Fits tokens to `sentences.lark`. Where a keyword fits a word is that keyword, else a name."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import lark
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

from games.sheet.language.tokens import Token, Tokens

Start = Literal["line", "whole_formula"]
# The parser's stack of states.
_Stack = tuple[int, ...]

END = "$END"
# `draw a + 1 from` and `play rounds rounds` can only mean the name.
_NAMES_IF_NOTHING_ELSE = ("A", "AN", "ROUNDS")
# These are keywords even when a bracket touches them.
NEVER_FUNCTIONS = ("not", "until")


@dataclass(frozen=True, slots=True)
class Fit:
    """How far some tokens go towards a sentence or formula."""

    # The terminal of each token, up to the first that does not fit.
    terminals: tuple[str, ...]
    is_whole: bool
    stack: _Stack

    def expected(self) -> set[str]:
        """The terminals that could come next."""
        candidates = _table().states[self.stack[-1]]
        return {each for each in candidates if each.isupper() and _after(self.stack, each)}


@cache
def _source() -> str:
    text = files(__package__).joinpath("sentences.lark").read_text(encoding="utf-8")
    return re.sub(r"//.*", "", text)


@cache
def _terminals() -> frozenset[str]:
    return frozenset(re.findall(r"\b[A-Z][A-Z_]*\b", _source()))


@cache
def keywords() -> frozenset[str]:
    return frozenset(each.lower() for each in _terminals() if not each.startswith("T_"))


class _AlreadyCut(Lexer):
    def __init__(self, _settings: Any) -> None:
        pass

    def lex(self, tokens: Any) -> Any:  # type: ignore[override]
        return iter(tokens)


@cache
def _parser() -> lark.Lark:
    return lark.Lark(
        f"{_source()}\n%declare {' '.join(sorted(_terminals()))}\n",
        parser="lalr",
        lexer=_AlreadyCut,
        start=["line", "whole_formula"],
        maybe_placeholders=False,
    )


@cache
def _table() -> Any:
    return _parser().parse_interactive("", start="line").parser_state.parse_conf.parse_table


def _after(stack: _Stack, terminal: str) -> _Stack | None:
    """The stack once the terminal is taken, or None if it does not fit.

    One state's row is not enough: LALR merges what may follow a formula in any sentence, so
    `times` would seem to fit in `ask for 2 times from`.
    """
    table = _table()
    while (entry := table.states[stack[-1]].get(terminal)) is not None:
        action, target = entry
        if action is Shift:
            return (*stack, target)
        stack = stack[: len(stack) - len(target.expansion)]
        stack = (*stack, table.states[stack[-1]][target.origin.name][1])
        if terminal == END and stack[-1] in table.end_states.values():
            return stack
    return None


def _readings(tokens: Tokens, index: int) -> tuple[str, ...]:
    """The terminals that a token could be, the likeliest first."""
    if index == len(tokens):
        return (END,)
    token = tokens[index]
    if token.kind not in ("word", "T_NAME"):
        return (token.kind,) if token.kind.isupper() else ()
    readings = (token.word.upper(), "T_NAME") if token.word in keywords() else ("T_NAME",)
    following = tokens[index + 1] if index + 1 < len(tokens) else None
    is_called = following is not None and following.kind == "T_OPEN" and token.touches(following)
    return (
        ("T_FUNCTION", *readings) if is_called and token.word not in NEVER_FUNCTIONS else readings
    )


def _goes_on(stack: _Stack | None, tokens: Tokens, index: int) -> bool:
    return stack is not None and any(_after(stack, each) for each in _readings(tokens, index))


def fit(tokens: Tokens, start: Start = "line") -> Fit:
    stack: _Stack = (_table().start_states[start],)
    terminals: list[str] = []
    for index in range(len(tokens)):
        for terminal in _readings(tokens, index):
            following = _after(stack, terminal)
            if following is None:
                continue
            if (
                terminal in _NAMES_IF_NOTHING_ELSE
                and not _goes_on(following, tokens, index + 1)
                and _goes_on(_after(stack, "T_NAME"), tokens, index + 1)
                and index + 1 < len(tokens)
            ):
                continue
            stack = following
            terminals.append(terminal)
            break
        else:
            return Fit(tuple(terminals), False, stack)
    return Fit(tuple(terminals), _after(stack, END) is not None, stack)


def derivation(tokens: Tokens, fitted: Fit, start: Start) -> Any:
    """Lark's tree of tokens that fit whole. Each leaf's value is its token."""
    leaves: Any = [_leaf(*pair) for pair in zip(fitted.terminals, tokens, strict=True)]
    return _parser().parse(leaves, start=start)


def _leaf(terminal: str, token: Token) -> lark.Token:
    leaf = lark.Token(terminal, token.text)
    leaf.value = token
    return leaf
