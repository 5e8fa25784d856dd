"""The built-in functions: what each takes and gives."""

from collections.abc import Callable, Sequence

from games.sheet.checker import kinds
from games.sheet.checker.kinds import NONE, NUMBER, PLAYER, items_of, list_of
from games.sheet.checker.scope import Scope
from games.sheet.checker.terms import Term, holdings_of
from games.sheet.checker.wanted import expect_condition, expect_number, expect_one
from games.sheet.language.formulas import Formula

MANY = 1_000
# The fewest and the most arguments, and how they are written.
FORMS = {
    **dict.fromkeys(("count", "any", "first", "top"), (1, 1, "LIST")),
    "item": (2, 2, "LIST, NUMBER"),
    "list": (0, MANY, "A, B, …"),
    **dict.fromkeys(("sum", "highest", "lowest"), (1, 2, "LIST, FORMULA")),
    **dict.fromkeys(("best", "worst"), (1, 2, "LIST, FORMULA")),
    **dict.fromkeys(("groups", "runs"), (1, 2, "LIST, FORMULA")),
    "if": (2, 3, "CONDITION, A, B"),
    **dict.fromkeys(("min", "max"), (1, MANY, "A, B, …")),
    **dict.fromkeys(("abs", "round", "roundup", "rounddown"), (1, 1, "NUMBER")),
    "result": (1, 2, "card's COLUMN, FORMULA"),
    **dict.fromkeys(("left", "right"), (1, 1, "PLAYER")),
    "owner": (1, 1, "CARD"),
    "at": (3, 3, "GRID, COLUMN, ROW"),
    "neighbours": (1, 1, "SPACE"),
    "line": (2, 2, "SPACE, FORMULA"),
}
_OVER_ITEMS = ("sum", "highest", "lowest", "best", "worst", "groups", "runs", "line")

Read = Callable[[Scope, Formula], Term]


def applied(scope: Scope, name: str, given: Sequence[Formula], read: Read) -> Term:
    if name in _OVER_ITEMS:
        return _over_items(scope, name, given, read)
    terms = tuple(read(scope, each) for each in given)
    pairs = list(zip(given, terms, strict=True))
    kind = NUMBER
    match name:
        case "list":
            kind = list_of(kinds.joined(items_of(term.kind) for term in terms))
        case "first" | "top" | "item":
            kind = items_of(terms[0].kind) | NONE
            if any(holding.is_face_down for holding in holdings_of(terms[0])):
                message = "A face-down pile shows no order. Use “draw”, or declare it “, face up”."
                scope.refuse(given[0], message)
            elif may_be_face_down(scope, terms[0]):
                message = (
                    "These can be the cards of a face-down pile, which shows no order, so this"
                    " need not be the card that “draw” would take. Draw it, with “as” and a name."
                )
                scope.doubt(given[0], message)
            for pair in pairs[1:]:
                expect_number(scope, *pair)
        case "if":
            expect_condition(scope, *pairs[0])
            terms += (Term("constant", NONE),) * (3 - len(terms))
            kind = terms[1].kind | terms[2].kind
        case "min" | "max":
            for formula, term in pairs:
                scope.expect(formula, items_of(term.kind), "A number is", "number")
        case "abs" | "round" | "roundup" | "rounddown":
            expect_number(scope, *pairs[0])
        case "left" | "right" | "owner":
            expect_one(scope, *pairs[0], *(("card", "row") if name == "owner" else ("player",)))
            kind = PLAYER | NONE
        case "at":
            if terms[0].op != "board" and terms[0].kind:
                scope.refuse(given[0], "The name of a grid is needed here.")
            for pair in pairs[1:]:
                expect_number(scope, *pair)
            kind = items_of(terms[0].kind) | NONE
        case "neighbours":
            kind = list_of(_spaces(expect_one(scope, *pairs[0], "space")))
    return Term(f"{name}()" if name in ("round", "owner") else name, kind, terms)


def may_be_face_down(scope: Scope, term: Term) -> bool:
    """Whether it can be a whole face-down pile, perhaps under a given name."""
    if term.op == "given":
        return bool(scope.reading.kind_at("face down", scope.within, term.value))
    if term.op in ("if", "otherwise"):
        return any(may_be_face_down(scope, each) for each in term.arguments[-2:])
    return any(holding.is_face_down for holding in holdings_of(term))


def _over_items(scope: Scope, name: str, given: Sequence[Formula], read: Read) -> Term:
    source = read(scope, given[0])
    items = items_of(source.kind)
    if name == "line":
        items = _spaces(expect_one(scope, given[0], source, "space"))
    inner = scope.with_it(items)
    key = read(inner, given[1]) if given[1:] else inner.its[-1]
    if given[1:] and name not in ("groups", "line"):
        expect_number(scope, given[1], key)
    elif name not in ("groups", "line"):
        hint = f"Say which of their numbers, as in {name}(hand, Value)."
        scope.expect(given[0], items, "Numbers are", "number", hint=hint)
    kind = NUMBER if name in ("sum", "line") else NUMBER | NONE
    if name in ("best", "worst"):
        kind = items | NONE
    elif name in ("groups", "runs"):
        kind = list_of(list_of(items))
    return Term(name, kind, (source, key))


def _spaces(term: Term) -> kinds.Kind:
    return frozenset(sort for sort in term.kind if sort.what == "space" and not sort.depth)
