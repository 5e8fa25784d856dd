"""Reading a formula into a term: operators, definitions and formula cells."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from games.sheet.checker import functions, kinds, names
from games.sheet.checker.cells import cells_of
from games.sheet.checker.checked import Meaning
from games.sheet.checker.declarations import is_built_in
from games.sheet.checker.doubts import doubt_comparison
from games.sheet.checker.kinds import NONE, NUMBER, items_of, list_of
from games.sheet.checker.scope import Scope
from games.sheet.checker.suggestions import refuse_function
from games.sheet.checker.terms import NOTHING, Body, Term
from games.sheet.checker.wanted import expect_condition, expect_number
from games.sheet.language import formulas, tree
from games.sheet.language.formulas import Formula, Name
from games.sheet.language.mistakes import Mistake
from games.sheet.language.parser import parse_formula
from games.sheet.language.printer import name_text
from games.sheet.machine.program import Holding
from games.sheet.machine.values import Words

DEEPEST_DEFINITION = 50
MOST_BODIES = 5_000


def term_of(scope: Scope, formula: Formula) -> Term:
    match formula:
        case formulas.Number(value):
            return names.constant(value)
        case formulas.Text(text):
            return names.constant(Words(text) or None)
        case Name():
            found = names.bare(scope, formula)
            return found if isinstance(found, Term) else _defined(scope, formula, found, ())
        case formulas.Possession():
            return _possession(scope, formula)
        case formulas.Call():
            return _call(scope, formula)
        case formulas.Unary("not", operand):
            return Term("not", NUMBER, (condition(scope, operand),))
        case formulas.Unary("-", operand):
            return Term("negative", NUMBER, (number(scope, operand),))
        case formulas.Unary(operator, operand):
            return Term(operator, NUMBER, (term_of(scope, operand),))
        case formulas.Binary():
            return _binary(scope, formula)


def number(scope: Scope, formula: Formula) -> Term:
    return expect_number(scope, formula, term_of(scope, formula))


def condition(scope: Scope, formula: Formula) -> Term:
    return expect_condition(scope, formula, term_of(scope, formula))


def refuse_if_taken(scope: Scope, name: Name) -> None:
    """For a name that is being given."""
    declarations = scope.reading.checked.declarations
    scope.mention(name, Meaning("given", name.key, scope.within))
    if is_built_in(name.key):
        scope.refuse(name, f"“{name.text}” is built in. Choose another name here.")
    elif declared := declarations.names.get(name.key):
        other, held = name_text(f"new_{name.text}"), declarations.named[name.key]
        advice = "."
        if isinstance(held, Holding) and not held.is_place:
            advice = f", and then write “set {name_text(name.text)} to {other}”."
        scope.refuse(
            name,
            f"“{name.text}” is declared on line {declared.span.line}, so it cannot name something"
            f" else. Use another name here, such as “{other}”{advice}",
        )


def refuse_parameters(scope: Scope, parameters: Sequence[Name]) -> None:
    for at, name in enumerate(parameters):
        refuse_if_taken(scope, name)
        if name.key in [each.key for each in parameters[:at]]:
            scope.refuse(name, f"“{name.text}” is given twice here.")


def read_unused(scope: Scope, definition: tree.Define) -> None:
    anything = kinds.joined(map(kinds.kind, kinds.ITEMS))
    arguments = [Term("constant", kinds.NEVER)] * len(definition.parameters)
    _body(replace(scope, is_unused=True), definition.name, definition, [anything], arguments)


def _binary(scope: Scope, formula: formulas.Binary) -> Term:
    operator = formula.operator
    if operator == "where":
        left = term_of(scope, formula.left)
        items = items_of(left.kind)
        return Term(
            operator, list_of(items), (left, condition(scope.with_it(items), formula.right))
        )
    read = condition if operator in ("and", "or") else number
    if operator in ("otherwise", "=", "<>", "in", "not in"):
        read = term_of
    left, right = read(scope, formula.left), read(scope, formula.right)
    if operator in ("=", "<>", "in", "not in"):
        doubt_comparison(scope, formula, left, right)
    kind = (left.kind - NONE) | right.kind if operator == "otherwise" else NUMBER
    return Term(operator, kind, (left, right))


def _possession(scope: Scope, formula: formulas.Possession) -> Term:
    name = formula.name
    owner = term_of(scope, formula.owner) if formula.owner else names.it(scope, name)
    definition = scope.reading.checked.declarations.named.get(name.key)
    if isinstance(definition, tree.Define) and not names.routes_of(scope, owner.kind, name.key):
        scope.mention(name, Meaning("declared", name.key))
        return _defined(scope, name, definition, formula.arguments, owner)
    if formula.arguments:
        return scope.refuse(name, f"“{name.text}” is not a definition, so it takes no brackets.")
    return names.possession(scope, owner, name)


def _call(scope: Scope, call: formulas.Call) -> Term:
    name = call.name
    definition = scope.reading.checked.declarations.named.get(name.key)
    is_function = name.key in functions.FORMS
    if isinstance(definition, tree.Define) and (definition.parameters or not is_function):
        scope.mention(name, Meaning("declared", name.key))
        return _defined(scope, name, definition, call.arguments)
    if not is_function:
        return refuse_function(scope, name, functions.FORMS)
    least, most, form = functions.FORMS[name.key]
    if not least <= len(call.arguments) <= most:
        return scope.refuse(call, f"This is written {name.key}({form}).")
    if name.key == "result":
        return _result(scope, call)
    return functions.applied(scope, name.key, call.arguments, term_of)


def _defined(
    scope: Scope,
    name: Name,
    definition: tree.Define,
    given: Sequence[Formula],
    owner: Term | None = None,
) -> Term:
    arguments = [term_of(scope, each) for each in given]
    if len(arguments) != len(definition.parameters):
        wanted = ", ".join(each.text for each in definition.parameters)
        form = f"{name.text}({wanted})" if wanted else f"{name.text}, with no brackets"
        return scope.refuse(name, f"This is written {form}.")
    its = [*scope.its, *([owner] if owner else [])]
    # An `it` hides any outer one of the same kind.
    its = [each for at, each in enumerate(its) if all(each.kind != i.kind for i in its[at + 1 :])]
    if not scope.is_unused:
        scope.reading.used_definitions.add(definition.name.key)
    it_kinds = [each.kind - NONE if each is owner else each.kind for each in its]
    if (body := _body(scope, name, definition, it_kinds, arguments)) is None:
        return NOTHING
    if owner and owner.kind >= NONE:
        return Term("guarded definition", body.term.kind | NONE, (*its, *arguments), body)
    return Term("definition", body.term.kind, (*its, *arguments), body)


def _body(
    scope: Scope,
    name: Name,
    definition: tree.Define,
    its: Sequence[kinds.Kind],
    arguments: Sequence[Term],
) -> Body | None:
    reading, within = scope.reading, ("define", definition.name.key)
    key = (within, scope.stage, scope.is_unused, *its, None, *(each.kind for each in arguments))
    if key not in reading.bodies:
        if not _may_open(scope, name, within):
            return None
        given = {
            parameter.key: Term("argument", argument.kind, value=at)
            for at, (parameter, argument) in enumerate(
                zip(definition.parameters, arguments, strict=True)
            )
        }
        own_its = tuple(Term("it", kind, value=at) for at, kind in enumerate(its))
        inner = replace(scope, within=within, given=given, its=own_its, cell=None)
        refuse_parameters(inner, definition.parameters)
        with _opened(scope, within):
            term = term_of(inner, definition.formula)
        reading.bodies[key] = Body(term, len(its), len(arguments), definition.span.line)
    return reading.bodies[key]


def _result(scope: Scope, call: formulas.Call) -> Term:
    reading, target = scope.reading, call.arguments[0]
    if isinstance(target, Name) and scope.its:
        target = formulas.Possession(None, target, span=target.span)
    if not isinstance(target, formulas.Possession):
        return scope.refuse(target, "This is written result(card's COLUMN).")
    this = term_of(scope, target.owner) if target.owner else names.it(scope, target.name)
    that = term_of(scope, call.arguments[1]) if call.arguments[1:] else names.constant(None)
    column = target.name.key
    within = ("result", column)
    if scope.is_unused:
        names.possession(scope, this, target.name)
        return NOTHING
    if not _may_open(scope, target.name, within):
        return NOTHING
    reading.widen(this.kind - NONE, "given", within, "this")
    reading.widen(that.kind, "given", within, "that")
    given = {
        key: Term("argument", reading.kind_at("given", within, key), value=at)
        for at, key in enumerate(("this", "that"))
    }
    bodies = reading.checked.formula_cells.setdefault(column, {})
    with _opened(scope, within):
        for text, cell, rows in cells_of(scope, this, target.name, "result"):
            inner = Scope(reading, within, given, cell=cell)
            if isinstance(formula := parse_formula(text), Mistake):
                reading.mistakes[replace(formula, cell=cell)] = None
                continue
            body = Body(term_of(inner, formula), 0, 2, 1, cell)
            bodies |= dict.fromkeys(rows, body)
            reading.widen(body.term.kind, *within)
    return Term("result", reading.kind_at(*within) | NONE, (this, that), column)


def _may_open(scope: Scope, name: Name, within: tuple[str, str]) -> bool:
    reading = scope.reading
    if within in reading.open_bodies:
        scope.refuse(name, f"“{name.text}” uses itself, so it could never be worked out.")
    elif len(reading.open_bodies) >= DEEPEST_DEFINITION or len(reading.bodies) >= MOST_BODIES:
        scope.refuse(name, f"Definitions can use each other only {DEEPEST_DEFINITION} deep.")
    else:
        return True
    return False


@contextmanager
def _opened(scope: Scope, within: tuple[str, str]) -> Iterator[None]:
    scope.reading.open_bodies.append(within)
    try:
        yield
    finally:
        scope.reading.open_bodies.pop()
