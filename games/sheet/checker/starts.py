"""Reading the formulas of the declarations."""

from dataclasses import replace

from games.sheet.checker import kinds, names, wanted
from games.sheet.checker.checked import Meaning
from games.sheet.checker.formulas import number, term_of
from games.sheet.checker.kinds import Sort, items_of
from games.sheet.checker.scope import Reading, Scope
from games.sheet.checker.spelling import did_you_mean, nearest
from games.sheet.checker.terms import Term
from games.sheet.language import tree
from games.sheet.language.formulas import Formula, Name
from games.sheet.machine.program import Holding


def read_declarations(reading: Reading) -> None:
    declarations, starts = reading.checked.declarations, reading.checked.starts
    scope = Scope(reading, stage="shape")
    for key, name in declarations.names.items():
        sentence = declarations.holdings.get(declarations.named[key])  # type: ignore[arg-type]
        if sentence is None or getattr(sentence, "name", None):
            scope.mention(name, Meaning("declared", key))
    for board in declarations.boards:
        if board.source:
            _board_list(scope, board.source)
        for size in (board.width, board.height) if isinstance(board, tree.Grid) else ():
            starts[id(size)] = number(scope, size)
    for die in declarations.dice:
        for value in filter(None, (face.value for face in die.faces)):
            starts[id(value)] = number(scope, value)
    for holding, sentence in declarations.holdings.items():
        owner = Term("owner", kinds.kind(holding.owner))
        own = replace(scope, its=(owner,)) if holding.owner != "table" else scope
        if isinstance(sentence, tree.Place):
            _place(own, holding, sentence)
        elif isinstance(sentence, tree.Value):
            _value(own, holding, sentence)
        elif isinstance(sentence, tree.Pawn):
            scope.mention(sentence.board, Meaning("declared", sentence.board.key))


def refuse_names_of_columns(reading: Reading) -> None:
    """`X's NAME` could not tell a card's own value from its column."""
    declarations = reading.checked.declarations
    for holding in declarations.holdings:
        if holding.owner != "table" and names.column_kind(reading, holding.owner, holding.key):
            Scope(reading).refuse(
                declarations.names[holding.key],
                f"Each {holding.owner} has a “{holding.name}” already. Choose another name.",
            )


def _board_list(scope: Scope, name: Name) -> None:
    if title := scope.reading.checked.materials.list_names.get(name.key):
        scope.mention(name, Meaning("list", name.key))
        names.use_list(scope.reading, Sort("space", title))
    else:
        _refuse_list(scope, name)


def _refuse_list(scope: Scope, name: Name) -> Term:
    guess = nearest(name, scope.reading.checked.materials.list_names.values())
    message = f"This version has no card list named “{name.text}”.{did_you_mean(guess)}"
    return scope.refuse(name, message, guess)


def _place(scope: Scope, holding: Holding, sentence: tree.Place) -> None:
    reading = scope.reading
    if source := sentence.source:
        term = reading.checked.starts[id(source)] = _rows(scope, source)
        items = items_of(term.kind)
        scope.expect(source, items, "A card list is", "row")
        cards = frozenset(Sort("card", sort.of) for sort in items if sort.what == "row")
        reading.widen(cards, "held", holding.key)
    if sentence.refill:
        scope.mention(sentence.refill, Meaning("declared", sentence.refill.key))
        reading.widen(reading.kind_at("held", sentence.refill.key), "held", holding.key)


def _rows(scope: Scope, source: Formula) -> Term:
    if not isinstance(source, Name):
        return term_of(scope, source)
    if isinstance(scope.reading.checked.declarations.named.get(source.key), tree.Define):
        return names.card_list(scope, source) or term_of(scope, source)
    return names.card_list(scope, source) or _refuse_list(scope, source)


def _value(scope: Scope, holding: Holding, sentence: tree.Value) -> None:
    starts = scope.reading.checked.starts
    for bound in filter(None, (sentence.least, sentence.most)):
        starts[id(bound)] = number(replace(scope, stage="bound"), bound)
        scope.reading.widen(kinds.NUMBER, "held", holding.key)
    if start := sentence.start:
        term = starts[id(start)] = term_of(replace(scope, stage="start"), start)
        scope.reading.widen(kinds.without_lists(term.kind), "held", holding.key)
        if holding.shape == "counter":
            wanted.expect_number(scope, start, term)
