"""The reasons not to rename: a name that is taken, or a mention whose meaning would change."""

from collections.abc import Iterator

from games.sheet.checker import Checked
from games.sheet.checker.checked import Meaning
from games.sheet.checker.declarations import is_built_in
from games.sheet.checker.functions import FORMS
from games.sheet.checker.kinds import items_of, whats
from games.sheet.checker.materials import STANDARD_NAME
from games.sheet.checker.terms import Body, Term
from games.sheet.language import tree
from games.sheet.language.formulas import Name
from games.sheet.language.mistakes import Cell
from games.sheet.renaming.edits import Edits, moved

_SORTS = {
    "declared": "something that the sheet declares",
    "to": "a “to” block",
    "given": "a name that is given there",
    "column": "a column",
    "parameter": "a parameter",
    "list": "a card list",
    "built in": "a built-in name",
}
# A cell as its list, card and column; then a line and a character.
_Position = tuple[tuple[str, ...], int, int]


class CannotRename(ValueError):
    """Its text says why, for the designer."""


def refuse_name(checked: Checked, meaning: Meaning, new: Name) -> None:
    """What can be told without trying."""
    materials, declarations = checked.materials, checked.declarations
    if not new.key or "\n" in new.text or "\r" in new.text:
        raise CannotRename("Type the new name, on one line.")
    if _is_fixed(checked, meaning):
        raise CannotRename(f"“{meaning.key}” is built in, so it keeps its name.")
    if new.key == meaning.key:
        return
    declared = declarations.named.get(meaning.key) if meaning.kind == "declared" else None
    hides_function = isinstance(declared, tree.Define) and declared.parameters and new.key in FORMS
    if hides_function or (meaning.kind in ("declared", "given") and is_built_in(new.key)):
        raise CannotRename(f"“{new.text}” is built in. Choose another name.")
    taken = {
        "declared": new.key in declarations.named,
        "to": new.key in declarations.procedures,
        "parameter": new.key in materials.parameter_names,
        "list": new.key in {Name(name).key for name in materials.lists},
        "column": any({meaning.key, new.key} <= set(each) for each in materials.columns.values()),
    }
    used = (each for each in checked.mentions if each.meaning == meaning._replace(key=new.key))
    is_merged = any(used) and any(each.meaning == meaning for each in checked.mentions)
    if taken.get(meaning.kind) or is_merged:
        raise CannotRename(f"“{new.text}” is already {_SORTS[meaning.kind]}. Choose another name.")
    _refuse_special(checked, meaning)


def _is_fixed(checked: Checked, meaning: Meaning) -> bool:
    materials = checked.materials
    own_lists = [materials.columns.get(name, {}) for name in materials.lists]
    match meaning.kind:
        case "given":
            return meaning.key in ("this", "that")
        case "declared":
            return meaning.key == "team" and bool(checked.declarations.teams)
        case "list":
            return materials.list_names.get(meaning.key, "") == STANDARD_NAME not in materials.lists
        case "column":
            is_own = any(meaning.key in columns for columns in own_lists)
            is_standard = meaning.key in ("rank", "suit") and STANDARD_NAME in checked.lists
            return meaning.key in ("name", "quantity") or (is_standard and not is_own)
    return meaning.kind == "built in"


def _refuse_special(checked: Checked, meaning: Meaning) -> None:
    materials = checked.materials
    having = [name for name in checked.lists if meaning.key in materials.columns[name]]
    is_read = any(each.meaning == meaning for each in checked.mentions)
    if meaning.kind == "column" and is_read and having[1:] and set(having) - set(materials.lists):
        raise CannotRename(
            "The built-in Standard cards have this column too, and the sheet reads it from both."
        )
    declared = checked.declarations.named.get(meaning.key) if meaning.kind == "declared" else None
    if isinstance(declared, tree.Teams) and any(map(_compares_team_with_text, _terms(checked))):
        raise CannotRename(
            "The sheet compares a team with text, which would no longer match. Write the team’s"
            " name without quotes there, or change the name and the text yourself."
        )


def _terms(checked: Checked) -> Iterator[Term]:
    waiting = [term for routine in checked.routines.values() for term in routine.terms.values()]
    waiting += [body.term for cells in checked.formula_cells.values() for body in cells.values()]
    seen: set[Term] = set()
    while waiting:
        if (term := waiting.pop()) not in seen:
            seen.add(term)
            yield term
            waiting += [
                *term.arguments,
                *([term.value.term] if isinstance(term.value, Body) else []),
            ]


def _compares_team_with_text(term: Term) -> bool:
    if term.op not in ("=", "<>", "in", "not in"):
        return False
    left, right = (_team_or_text(each) for each in term.arguments)
    return ("team" in left and "text" in right) or ("text" in left and "team" in right)


def _team_or_text(term: Term) -> frozenset[str]:
    is_teams_name = term.op == "part" and term.value.get("team") == "name"
    return frozenset({"team"}) if is_teams_name else whats(items_of(term.kind))


def refuse_rewiring(
    before: Checked, after: Checked, edits: Edits, meaning: Meaning, new: Name
) -> None:
    """Every name must mean what it did. One that meant nothing may come to mean something."""

    def key(kind: str, old: str) -> str:
        return new.key if (kind, old) == meaning[:2] else old

    def place(cell: Cell | None, is_before: bool) -> tuple[str, ...]:
        if cell is None:
            return ()
        list_key, column = Name(cell.list_name).key, Name(cell.column).key
        if is_before:
            list_key, column = key("list", list_key), key("column", column)
        return list_key, cell.card_key, column

    found: dict[_Position, set[tuple[str, str]]] = {}
    for name, cell, means in after.mentions:
        found.setdefault((place(cell, False), *name.span[:2]), set()).add(means[:2])
    expected: dict[_Position, set[tuple[str, str]]] = {}
    for name, cell, means in before.mentions:
        position = (place(cell, True), *moved(name.span, edits.get(cell, [])))
        same = (means.kind, new.key if means == meaning else means.key)
        expected.setdefault(position, set()).add(same)
    known = {
        (place(each.cell, True), *moved(each.span, edits.get(each.cell, [])))
        for each in before.mistakes
    }
    for name, cell, _ in after.mentions:
        position = (place(cell, False), *name.span[:2])
        was = expected.get(position)
        if was and was != found[position] and position not in known:
            old = min(was - found[position] or was)[0]
            now = min(found[position] - was or found[position])[0]
            raise CannotRename(
                f"{_where(cell, name.span.line)}, “{name.text}” would then mean {_SORTS[now]}"
                f" in place of {_SORTS[old]}. Choose another name."
            )
    for mistake in after.mistakes:
        position = (place(mistake.cell, False), *mistake.span[:2])
        is_at_new_name = any(each == new.key for _, each in expected.get(position, ()))
        if not before.mistakes or (is_at_new_name and position not in known):
            where = _where(mistake.cell, mistake.span.line)
            raise CannotRename(f"{where}, that name would be a mistake: {mistake.message}")


def _where(cell: Cell | None, line: int) -> str:
    return f"In {cell}" if cell else f"On line {line}"
