"""Looking a name up: bare, or as `X's NAME`. A definition is handed back for its caller to read."""

from games.sheet.checker import kinds
from games.sheet.checker.checked import Meaning
from games.sheet.checker.declarations import BUILT_IN, is_built_in, sides_of
from games.sheet.checker.kinds import NONE, NUMBER, PLAYER, TEAM, TEXT, Kind, Sort, list_of, whats
from games.sheet.checker.scope import Reading, Scope
from games.sheet.checker.spelling import nearest
from games.sheet.checker.suggestions import parts_of, refuse_unknown, refuse_with_guess
from games.sheet.checker.terms import NOTHING, Routes, Term
from games.sheet.language import tree
from games.sheet.language.formulas import Name
from games.sheet.language.printer import name_text
from games.sheet.machine.program import Holding
from games.sheet.machine.values import read_cell

_OWN_COLUMNS = {
    "space": {"number": NUMBER, "column": NUMBER, "row": NUMBER},
    "face": {"name": NUMBER | TEXT, "number": NUMBER, "value": NUMBER | TEXT | NONE},
    "player": {"name": TEXT, "seat": NUMBER},
    "team": {"name": TEXT},
}
_CONSTANTS = {"yes": True, "no": False, "none": None, "nobody": None}
_CURRENT = Term("player", PLAYER)


def bare(scope: Scope, name: Name) -> Term | tree.Define:
    key = name.key
    if key in _CONSTANTS:
        return constant(_CONSTANTS[key])
    if key == "it":
        return it(scope, name)
    for each in reversed(scope.its):
        if not each.kind and key not in scope.given and is_anyones(scope.reading, key):
            # Nothing is known to come here yet, and perhaps nothing ever does.
            return _unowned(scope, name)
        routes = routes_of(scope, each.kind, key)
        is_column = any(
            isinstance(r, str) and w not in ("player", "team") for w, r in routes.items()
        )
        if is_column and not scope.is_unused and (other := _other_meaning(scope, key)):
            _refuse_either(scope, name, other)
        if routes and key not in scope.given:
            return part(scope, each, name, routes)
    if key in scope.given:
        scope.mention(name, Meaning("given", key, scope.within))
        kind = scope.reading.kind_at("given", scope.within, key) | NONE
        return scope.given[key] or Term("given", kind, value=key)
    if key != "name" and (routes := routes_of(scope, PLAYER, key)):
        return part(scope, _CURRENT, name, routes)
    # A starting value cannot see what is declared, so `pile deck from Deck` means the list.
    first, second = (_declared, _material) if scope.stage == "play" else (_material, _declared)
    return (
        _built_in(scope, name) or first(scope, name) or second(scope, name) or _unknown(scope, name)
    )


def it(scope: Scope, node: Name) -> Term:
    if scope.its:
        return scope.its[-1]
    message = (
        "There is no “it” here. “it” is each item after “where”, or in a function such as sum( )."
    )
    return scope.refuse(node, message)


def constant(value: object) -> Term:
    return Term("constant", kinds.kind_of_value(value), value=value)


def possession(scope: Scope, owner: Term, name: Name) -> Term:
    if routes := routes_of(scope, owner.kind, name.key):
        return part(scope, owner, name, routes)
    found = whats(owner.kind) - {"none"}
    if is_anyones(scope.reading, name.key) and (not found or scope.is_unused):
        return _unowned(scope, name)
    if owner is NOTHING:
        return NOTHING
    if found == {"list"}:
        return scope.refuse(
            name,
            f"This is a list, and only one item has a “{name.text}”. Take one with first( ),"
            f" or add them up, as in sum(hand, {name.text}).",
        )
    declared = scope.reading.checked.declarations.named.get(name.key)
    if isinstance(declared, Holding) and scope.stage == "play":
        scope.mention(name, Meaning("declared", name.key))
        if declared.owner == "table":
            return scope.refuse(name, f"“{name.text}” belongs to the table. Write it by itself.")
        whose = f"Each {declared.owner} has a “{name.text}”"
        return scope.refuse(name, f"{whose}, but this is {kinds.in_words(owner.kind)}.")
    if found and found <= kinds.ITEMS and (titles := _lists_with(scope.reading, name.key)):
        # A column that an item lacks is none. A table is given only the lists that its sheet
        # needs, and this needs one that has the column, or the name would be unknown there.
        if not any(sort.of in titles for sort in scope.reading.kind_at("lists")):
            scope.reading.widen(kinds.kind("heading", titles[0]), "lists")
        scope.mention(name, Meaning("column", name.key))
        return constant(None)
    subject = kinds.in_words(owner.kind) or "nothing"
    guess = nearest(name, parts_of(scope, owner.kind))
    return refuse_with_guess(scope, name, f"This is {subject}, which has no “{name.text}”.", guess)


def routes_of(scope: Scope, kind: Kind, key: str) -> Routes:
    reading, routes = scope.reading, Routes()
    held = reading.checked.declarations.named.get(key) if scope.stage == "play" else None
    owner = held.owner if isinstance(held, Holding) else ""
    for what in sorted(whats(kind) & kinds.ITEMS):
        if column_kind(reading, what, key):
            routes[what] = key
        elif isinstance(held, Holding) and (what, owner) in _OWNERS:
            routes[what] = held
    return routes


_OWNERS = {
    *((o, o) for o in ("player", "team", "card", "space")),
    ("player", "team"),
    ("row", "card"),
}


def part(scope: Scope, owner: Term, name: Name, routes: Routes) -> Term:
    reading, found = scope.reading, list[Kind]()
    for what, route in routes.items():
        if isinstance(route, Holding):
            scope.mention(name, Meaning("declared", name.key))
            found.append(holding_kind(reading, route))
            found += [NONE] if what != route.owner else []
        else:
            is_own = route in _OWN_COLUMNS.get(what, ())
            scope.mention(name, Meaning("built in" if is_own else "column", name.key))
            found.append(column_kind(reading, what, route))
    found += [NONE] if whats(owner.kind) - set(routes) else []
    return Term("part", kinds.joined(found), (owner,), routes)


def holding_kind(reading: Reading, holding: Holding) -> Kind:
    if holding.is_place:
        # A change by hand can bring any card, so the list is never known to stay empty.
        return list_of(reading.kind_at("held", holding.key) | kinds.kind("card"))
    if holding.shape in ("counter", "flag"):
        return NUMBER
    if reading.checked.declarations.teams and holding.key == "team":
        return TEAM | NONE
    start = board_kind(reading, holding.board) if holding.board is not None else NONE
    return reading.kind_at("held", holding.key) | start | NONE


def board_kind(reading: Reading, index: int) -> Kind:
    source = reading.checked.declarations.boards[index].source
    return kinds.kind(
        "space", reading.checked.materials.list_names.get(source.key, "") if source else ""
    )


def column_kind(reading: Reading, what: str, key: str) -> Kind:
    """Empty if no item of this sort has the column."""
    if own := _OWN_COLUMNS.get(what, {}).get(key):
        return own
    what = "card" if what == "row" else what
    if (what, key) not in reading.column_kinds:
        materials = reading.checked.materials
        names = [name for name in lists_of(reading, what) if key in materials.columns[name]]
        texts = {
            materials.cell(name, card, key) for name in names for card in materials.cards(name)
        }
        found = kinds.joined(kinds.kind_of_value(read_cell(text)) for text in texts)
        reading.column_kinds[what, key] = found | NONE if names else found
    return reading.column_kinds[what, key]


def lists_of(reading: Reading, what: str) -> list[str]:
    """The lists that the sheet takes cards or spaces from."""
    return sorted(sort.of for sort in reading.kind_at("lists") if sort.what == what)


def is_anyones(reading: Reading, key: str) -> bool:
    """Whether any card, space, face, player or team has something of this name."""
    declared = reading.checked.declarations.named.get(key)
    is_held = isinstance(declared, Holding) and declared.owner != "table"
    return is_held or any(column_kind(reading, what, key) for what in kinds.ITEMS)


def card_list(scope: Scope, name: Name) -> Term | None:
    if (title := scope.reading.checked.materials.list_names.get(name.key)) is None:
        return None
    scope.mention(name, Meaning("list", name.key))
    use_list(scope.reading, Sort("card", title))
    return Term("rows", list_of(kinds.kind("row", title)), value=title)


def use_list(reading: Reading, sort: Sort) -> None:
    if sort not in reading.kind_at("lists"):
        reading.widen(frozenset({sort}), "lists")
        reading.column_kinds.clear()


def _lists_with(reading: Reading, column: str) -> list[str]:
    lists = reading.checked.materials.columns
    return sorted(title for title, columns in lists.items() if column in columns)


def _unowned(scope: Scope, name: Name) -> Term:
    is_declared = isinstance(scope.reading.checked.declarations.named.get(name.key), Holding)
    scope.mention(name, Meaning("declared" if is_declared else "column", name.key))
    return NOTHING


def _other_meaning(scope: Scope, key: str) -> str:
    checked = scope.reading.checked
    if key in scope.given:
        return "a name that is given here"
    if key in checked.declarations.named and scope.stage == "play":
        return f"declared on line {checked.declarations.names[key].span.line}"
    if is_built_in(key) or key == "seat":
        return "built in"
    return "a parameter" if key in checked.materials.parameter_names else ""


def _refuse_either(scope: Scope, name: Name, other: str) -> None:
    held = scope.reading.checked.declarations.named.get(name.key)
    is_players = isinstance(held, Holding) and held.owner in ("player", "team")
    written, renamed = name_text(name.text), name_text(f"chosen_{name.key}")
    otherwise = f"or “player's {written}”"
    if not is_players:
        otherwise = f"and if the other is needed here, give it a name such as “{renamed}”"
    message = (
        f"“{name.text}” is a column, and is also {other}."
        f" Write “its {written}” for the column, {otherwise}."
    )
    # No fix is offered: in `Suit = suit`, the same one on both sides would always hold.
    scope.refuse(name, message)


def _built_in(scope: Scope, name: Name) -> Term | None:
    key = name.key
    if sides := sides_of(key):
        term = Term("constant", list_of(NUMBER), value=tuple(range(1, sides + 1)))
    elif key in BUILT_IN:
        many = list_of(TEAM if key == "teams" else PLAYER)
        term = Term(key, {"player": PLAYER, "round": NUMBER, "turn": NUMBER}.get(key, many))
    else:
        return None
    scope.mention(name, Meaning("built in", key))
    if key == "player":
        scope.reading.current_players.append((name, scope.within))
    return term


def _declared(scope: Scope, name: Name) -> Term | tree.Define | None:
    reading, declarations = scope.reading, scope.reading.checked.declarations
    if (found := declarations.named.get(name.key)) is None:
        return None
    scope.mention(name, Meaning("declared", name.key))
    if isinstance(found, tree.Define):
        return found
    if isinstance(found, tree.Teams):
        return Term("team", TEAM, value=declarations.teams.index(declarations.names[name.key]))
    if scope.stage == "shape" or (scope.stage != "play" and isinstance(found, Holding)):
        return scope.refuse(
            name,
            "A declaration sees only parameters, card lists and built-in names."
            f" To use “{name.text}”, write a “set” sentence at the start of the flow.",
        )
    if isinstance(found, tree.Die):
        return Term("die", list_of(kinds.FACE), value=declarations.dice.index(found))
    if not isinstance(found, Holding):
        index = declarations.boards.index(found)
        return Term("board", list_of(board_kind(reading, index)), value=index)
    if found.owner != "table":
        whose = f"Each {found.owner} has its own “{name.text}”"
        return scope.refuse(name, f"{whose}. Say whose, as in “{found.owner}'s {name.text}”.")
    return Term("table", holding_kind(reading, found), value=found)


def _material(scope: Scope, name: Name) -> Term | None:
    materials = scope.reading.checked.materials
    if (title := materials.parameter_names.get(name.key)) is None:
        return card_list(scope, name)
    scope.mention(name, Meaning("parameter", name.key))
    scope.reading.parameter_stages.setdefault(title, set()).add(scope.stage)
    return constant(read_cell(materials.parameters[title]))


def _unknown(scope: Scope, name: Name) -> Term:
    if name.key in ("this", "that"):
        return scope.refuse(name, f"“{name.text}” has a meaning only inside a card’s cell.")
    if name.key in scope.reading.checked.declarations.procedures:
        return scope.refuse(name, f"“{name.text}” is a block of sentences. Write: do {name.text}")
    if is_anyones(scope.reading, name.key):
        scope.mention(name, Meaning("column", name.key))
        return scope.refuse(
            name, f"“{name.text}” is a column. Say whose, as in “card's {name.text}”."
        )
    return refuse_unknown(scope, name)
