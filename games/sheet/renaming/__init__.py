"""Gives something a new name wherever a sheet and its cells use it, and changes nothing else."""

from collections.abc import Mapping
from typing import NamedTuple

from games.sheet.checker import Checked, Materials, check
from games.sheet.checker.checked import Meaning
from games.sheet.language.formulas import Name
from games.sheet.language.mistakes import Cell
from games.sheet.renaming.edits import cell_text, edited, edits_for
from games.sheet.renaming.records import with_record
from games.sheet.renaming.refusals import CannotRename, refuse_name, refuse_rewiring
from games.sheet.renaming.versions import renamed_materials

__all__ = [
    "CannotRename", "Meaning", "Renamed", "column_meaning", "list_meaning", "meaning_at",
    "name_of", "parameter_meaning", "renamed",
]  # fmt: skip


class Renamed(NamedTuple):
    text: str
    # Only those that changed, under the names that their list and column had before.
    cells: Mapping[Cell, str]


def parameter_meaning(name: str) -> Meaning:
    return Meaning("parameter", Name(name).key)


def list_meaning(name: str) -> Meaning:
    return Meaning("list", Name(name).key)


def column_meaning(name: str) -> Meaning:
    """The column of that name in every list that has one."""
    return Meaning("column", Name(name).key)


def meaning_at(text: str, materials: Materials, line: int, column: int) -> Meaning | None:
    """Of the name that a caret is in or beside. Lines count from 1, and characters from 0."""
    checked = check(text, materials)
    found = [(each.name, each.meaning) for each in checked.mentions if each.cell is None]
    # A place that is named after its shape has no name to be mentioned by.
    for key, name in checked.declarations.names.items():
        if key in ("pile", "hand", "row"):
            word = name.span._replace(end=min(name.span.end, name.span.start + len(key)))
            found.append((Name(key, span=word), Meaning("declared", key)))
    here = [
        (name.span.end == column, meaning.kind == "built in", meaning)
        for name, meaning in found
        if name.span.line == line and name.span.start <= column <= name.span.end
    ]
    return min(here)[2] if here else None


def name_of(text: str, materials: Materials, meaning: Meaning) -> str:
    """As it is spelt where it is declared, or else where it is first used."""
    checked = check(text, materials)
    declared = checked.declarations.names.get(meaning.key)
    spellings = {
        "declared": {meaning.key: declared.text} if declared else {},
        "parameter": materials.parameter_names,
        "list": materials.list_names,
        "column": {
            key: title for each in materials.columns.values() for key, title in each.items()
        },
    }
    used = (each.name.text for each in checked.mentions if each.meaning == meaning)
    return spellings.get(meaning.kind, {}).get(meaning.key) or next(used, meaning.key)


def renamed(
    text: str, materials: Materials, meaning: Meaning, new_name: str, keeps_results: bool = False
) -> Renamed:
    """`materials` are those from before. Raises `CannotRename`.

    With `keeps_results`, a counter or team gets a `record` line, so that what it measures can
    still be compared with earlier versions.
    """
    new, before = Name(new_name.strip()), check(text, materials)
    refuse_name(before, meaning, new)
    edits = (
        {} if _is_only_standards(before, meaning) else edits_for(before, text, meaning, new.text)
    )
    new_text = edited(text, edits.get(None, []))
    cells = {cell: edited(cell_text(materials, cell), edits[cell]) for cell in edits if cell}
    cells = {cell: each for cell, each in cells.items() if each != cell_text(materials, cell)}
    if not _is_only_standards(before, meaning):
        after = check(new_text, renamed_materials(materials, meaning, new.text, cells))
        refuse_rewiring(before, after, edits, meaning, new)
    return Renamed(with_record(new_text, before, meaning, new.text, keeps_results), cells)


def _is_only_standards(checked: Checked, meaning: Meaning) -> bool:
    """Whether the sheet knows this column from the built-in cards, and from no list of its own."""
    materials = checked.materials
    having = [name for name in checked.lists if meaning.key in materials.columns[name]]
    return meaning.kind == "column" and bool(having) and not set(having) & set(materials.lists)
