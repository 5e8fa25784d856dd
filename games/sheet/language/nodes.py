"""Makes the tree's nodes from the grammar's rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

import lark

from games.sheet.language import formulas, tree
from games.sheet.language.formulas import Formula, Label, Name, Node, Span
from games.sheet.language.grammar import Start, derivation, fit
from games.sheet.language.limits import DECIMAL_PLACES, DEEPEST_FORMULA, LARGEST_NUMBER
from games.sheet.language.mistakes import Mistake
from games.sheet.language.tokens import Token, Tokens, span_of


class Unfitting(Exception):
    """The tokens are not a sentence, or not a formula."""

    def __init__(self, tokens: Tokens, start: Start) -> None:
        self.tokens, self.start = tokens, start


class Refused(Exception):
    """The tokens fit the grammar and are wrong all the same."""

    def __init__(self, message: str, span: Span, fix: str | None = None) -> None:
        self.mistake = Mistake(message, span, fix=fix)


@dataclass(slots=True)
class _Part:
    """A terminal and its token, or a rule and its node. A clause is left as its own parts."""

    kind: str
    value: Any
    first: Token
    last: Token
    depth: int = 0


class _Parts:
    def __init__(self, parts: list[_Part]) -> None:
        self.parts = parts
        self.span = span_of(parts[0].first, parts[-1].last)
        self.nodes: list[Any] = [part.value for part in parts if isinstance(part.value, Node)]

    def word(self, index: int) -> Any:
        return self.parts[index].kind.lower()

    def all(self, kind: str) -> list[Any]:
        return [part.value for part in self.parts if part.kind == kind]

    def has(self, kind: str) -> bool:
        return bool(self.all(kind))

    def after(self, *terminals: str) -> Any:
        return self._beside(terminals, 1)

    def before(self, *terminals: str) -> Any:
        return self._beside(terminals, -1)

    def _beside(self, terminals: tuple[str, ...], step: int) -> Any:
        for index, part in enumerate(self.parts):
            if part.kind in terminals and isinstance(self.parts[index + step].value, Node):
                return self.parts[index + step].value
        return None

    def clause(self, rule: str, count: int = 1) -> list[Any]:
        """The nodes of a clause, filled up with None."""
        found = self.all(rule)
        if len(found) > 1:
            raise Refused("This line says the same kind of thing twice. Keep one.", found[1].span)
        return [*(found[0].nodes if found else ()), *[None] * count][:count]

    def text(self) -> str:
        return "".join(token.text for token in self.all("T_TEXT"))

    def operator(self) -> Any:
        signs = [part.value for part in self.parts if isinstance(part.value, Token)]
        return " ".join(sign.word or sign.text for sign in signs)


def node_of(tokens: Tokens, start: Start) -> Any:
    """The `Line` or `Formula` that the tokens spell. Raises `Unfitting` or `Refused`."""
    fitted = fit(tokens, start)
    if not fitted.is_whole:
        raise Unfitting(tokens, start)
    root = derivation(tokens, fitted, start)
    made: dict[int, _Part] = {}
    # Leaves first and without recursion, so that depth is refused before it can do harm.
    for branch in root.iter_subtrees():
        parts = [
            _Part(child.type, child.value, child.value, child.value)
            if isinstance(child, lark.Token)
            else made[id(child)]
            for child in branch.children
        ]
        made[id(branch)] = _made(str(branch.data), parts)
    return made[id(root)].value


def _made(rule: str, parts: list[_Part]) -> _Part:
    whole = _Parts(parts)
    depth = max(part.depth for part in parts) + (rule in ("binary", "unary", "call", "possession"))
    if depth > DEEPEST_FORMULA:
        raise Refused(
            f"This formula goes more than {DEEPEST_FORMULA} steps deep. "
            "Give a part of it a name with “define” or “let”.",
            whole.span,
        )
    value: Any = whole
    if rule in ("bracketed", "whole_formula"):
        value = whole.nodes[0]
    elif rule in _PLAIN:
        value = _PLAIN[rule](*whole.nodes, span=whole.span)
    elif rule in _MAKERS:
        value = replace(_MAKERS[rule](whole), span=whole.span)
    return _Part(rule, value, parts[0].first, parts[-1].last, depth)


def _name(parts: _Parts) -> Name:
    text = parts.parts[0].value.text
    if not text:
        raise Refused("Write a name between the square brackets.", parts.span)
    return Name(text)


def _number(token: Token) -> int | Decimal:
    value = Decimal(token.text)
    if value > LARGEST_NUMBER:
        raise Refused(f"A number can be at most {LARGEST_NUMBER:,}.", token.span)
    rounded = value.quantize(Decimal(10) ** -DECIMAL_PLACES, ROUND_HALF_UP)
    if rounded != value:
        fix = f"{rounded.normalize():f}"
        raise Refused(f"A number has at most three decimal places. Write {fix}.", token.span, fix)
    return int(value) if value == int(value) else value.normalize()


def _label(parts: _Parts) -> Label:
    (token,) = parts.all("T_TEXT")
    filled = (part if isinstance(part, str) else _gap(part) for part in token.parts)
    return Label(tuple(filled), span=token.span)


def _gap(tokens: Tokens) -> Formula:
    if len(tokens) == 2:
        raise Refused(
            "Write what to fill in between { and }, such as {score}. "
            "To show the braces themselves, write each twice.",
            span_of(*tokens),
        )
    formula: Formula = node_of(tokens[1:-1], "whole_formula")
    return formula


def _players(parts: _Parts) -> tree.Players:
    counts = [_number(token) for token in parts.all("T_NUMBER")]
    if not all(isinstance(count, int) for count in counts):
        raise Refused("Players come in whole numbers, as in “players 2 to 4”.", parts.span)
    return tree.Players(int(counts[0]), int(counts[-1]))


def _place(parts: _Parts) -> tree.Place:
    (source,), (refill,) = parts.clause("source"), parts.clause("refill")
    name = parts.nodes[0] if parts.nodes else None
    return tree.Place(parts.word(0), name, source, parts.has("face_up"), refill)


def _value(parts: _Parts) -> tree.Value:
    (start,), (least, most) = parts.clause("start"), parts.clause("bounds", 2)
    return tree.Value(parts.word(0), parts.nodes[0], start, parts.has("secret"), least, most)


def _question(parts: _Parts) -> tree.Question:
    ends = [index for index, part in enumerate(parts.parts) if part.kind in ("FROM", "SUCH")]
    *amounts, name = _Parts(parts.parts[: min(ends, default=None)]).nodes
    amount, most = [*amounts, None, None][:2]
    source, condition = parts.after("FROM"), parts.after("THAT")
    return tree.Question(
        name, amount, most, source, condition, parts.has("OPTIONAL"), parts.has("WORDS")
    )


def _finish(parts: _Parts) -> tree.Finish:
    rankings = tuple(parts.all("ranking"))
    return tree.Finish(parts.text(), None if rankings else parts.nodes[0], rankings)


def _possession(parts: _Parts) -> formulas.Possession:
    owner, name, *arguments = [None, *parts.nodes] if parts.has("ITS") else parts.nodes
    assert name is not None
    return formulas.Possession(owner, name, tuple(each for each in arguments if each))


def _line(parts: _Parts) -> tree.Line:
    sentence, guard = parts.nodes[0], parts.after("IF")
    if isinstance(sentence, tree.Otherwise):
        return tree.Line(tree.Otherwise(guard, span=parts.span))
    return tree.Line(sentence, guard)


# Rules whose nodes are the fields of their class, in order.
_PLAIN: dict[str, Callable[..., Node]] = {
    "pawn": tree.Pawn, "whenever": tree.Whenever, "scorepad": tree.Scorepad,
    "needs_people": tree.NeedsPeople, "one_turn_each": tree.OneTurnEach,
    "give_turn": tree.GiveTurn, "go_again": tree.GoAgain, "reverse_order": tree.ReverseOrder,
    "stop_repeating": tree.StopRepeating, "for_each": tree.ForEach,
    "for_each_player": tree.ForEachPlayer, "as_player": tree.As, "if": tree.If,
    "otherwise": tree.Otherwise, "secretly": tree.Secretly, "do_cell": tree.DoCell,
    "knock_out": tree.KnockOut, "bring_back": tree.BringBack, "set": tree.Set, "add": tree.Add,
    "take": tree.Take, "let": tree.Let, "draw": tree.Draw, "deal": tree.Deal, "pass": tree.Pass,
    "shuffle": tree.Shuffle, "gather": tree.Gather, "roll": tree.Roll, "advance": tree.Advance,
    "show": tree.Show, "ask": tree.Ask, "pick": tree.Pick, "choose": tree.Choose,
    "all_at_once": tree.AllAtOnce, "wait_until": tree.WaitUntil, "range": tree.Range,
    "grid": tree.Grid,
}  # fmt: skip

_MAKERS: dict[str, Callable[[_Parts], Node]] = {
    "line": _line,
    "players": _players,
    "place": _place,
    "value": _value,
    "track": lambda p: tree.Track(p.nodes[0], p.nodes[1], p.has("LOOP")),
    "each_has": lambda p: tree.EachHas(p.word(1)),
    "die": lambda p: tree.Die(p.nodes[0], tuple(p.nodes[1:])),
    "face": lambda p: tree.DieFace(p.text(), *p.nodes),
    "teams": lambda p: tree.Teams(tuple(p.nodes), p.has("SECRET")),
    "define": lambda p: tree.Define(p.nodes[0], tuple(p.nodes[1:-1]), p.nodes[-1]),
    "to": lambda p: tree.To(p.nodes[0], tuple(p.nodes[1:])),
    "any_time": lambda p: tree.AnyTime(_label(p)),
    "record": lambda p: tree.Record(p.word(1), *(token.text for token in p.all("T_TEXT"))),
    "take_turns": lambda p: tree.TakeTurns(p.after("FROM"), p.after("UNTIL")),
    "play_rounds": lambda p: tree.PlayRounds(p.after("PLAY"), p.after("UNTIL")),
    "end": lambda p: tree.End(p.word(1)),
    "repeat": lambda p: tree.Repeat(p.before("TIMES", "TIME"), p.after("UNTIL")),
    "do": lambda p: tree.Do(p.nodes[0], tuple(p.nodes[1:])),
    "finish": _finish,
    "ranking": lambda p: tree.Ranking(p.word(0), p.nodes[0]),
    "move": lambda p: tree.Move(p.nodes[0], p.nodes[1], p.has("UNDER")),
    "say": lambda p: tree.Say(_label(p), *p.nodes),
    "measure": lambda p: tree.Measure(p.text(), p.after("AS"), p.after("FOR")),
    "option": lambda p: tree.Option(_label(p)),
    "question": _question,
    "one": lambda p: formulas.Number(1),
    "binary": lambda p: formulas.Binary(p.operator(), *p.nodes),
    "unary": lambda p: formulas.Unary(p.operator(), *p.nodes),
    "number": lambda p: formulas.Number(_number(p.parts[0].value)),
    "text": lambda p: formulas.Text(p.text()),
    "call": lambda p: formulas.Call(p.nodes[0], tuple(p.nodes[1:])),
    "possession": _possession,
    "name": _name,
    "function": _name,
}
