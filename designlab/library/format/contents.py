"""A version's content: its rules as Markdown, its lists as CSV, and the rest in its entry."""

import hashlib
import re
from collections.abc import Sequence
from typing import Any

from msgspec import structs, to_builtins

from designlab.designs.content import Art, CardList, Content, Parameter
from designlab.designs.models import Version
from designlab.designs.referee.engine_input import design_without_sheet
from designlab.designs.rules.rulebook import PICTURE_KEY
from designlab.designs.rules.sections import with_rules
from designlab.formats.sheet_text import stored_form
from designlab.library.format.card_files import read_cards, write_cards
from designlab.library.format.entries import TomlSection, decoded
from designlab.library.format.files import Files
from designlab.library.format.keys import checked_keys, inherited_keys
from games.engine import Unplayable
from games.sheet.first_format import converted

SAME = "same as parent"


def write_content(version: Version, files: Files) -> dict[str, Any]:
    content = version.content
    # Numbered, because two labels or list names can be the same once they are fit for a path.
    folders = {path.split("/")[1] for path in files if path.startswith("versions/")}
    folder = f"versions/{len(folders) + 1:02}-{_fit_for_path(version.label or 'draft')}"
    files[f"{folder}/rules.md"] = content.rules.encode()
    lists = []
    for number, cards in enumerate(content.card_lists, start=1):
        path = f"{folder}/{number}-{_fit_for_path(cards.name)}.csv"
        files[path] = write_cards(cards)
        lists.append({"name": cards.name, "file": path, "key": cards.key})
    if content.sheet:
        files[f"{folder}/sheet.txt"] = content.sheet.encode()
    values = {
        "referee": content.referee,
        "rules": f"{folder}/rules.md",
        "section_keys": content.section_keys,
        "lists": lists,
        "sheet": content.sheet and f"{folder}/sheet.txt",
        "parameters": [
            {key: value for key, value in to_builtins(parameter).items() if value}
            for parameter in content.parameters
        ],
        "art": to_builtins(content.art),
    }
    return {key: value for key, value in values.items() if value}


def read_content(entry: TomlSection, parent: Content | None, label: str) -> Content:
    def is_same(key: str) -> bool:
        if entry.values.get(key) != SAME:
            return False
        if not parent:
            raise entry.refusal(f"“{key}” is “{SAME}”, but this version has no parent.")
        return bool(entry.get(key, str))

    before = parent or Content()
    # New keys come from the label, so that links into a sample outlast its reloading.
    seed = hashlib.sha256((label or entry.where).encode()).hexdigest()
    ruled = before if is_same("rules") else _read_rules(entry, before, seed)
    content = structs.replace(
        ruled,
        card_lists=before.card_lists if is_same("lists") else _read_lists(entry, before, seed),
        parameters=before.parameters if is_same("parameters") else _read_parameters(entry),
        referee=before.referee if is_same("referee") else entry.get("referee", str, default=""),
        art=before.art if is_same("art") else tuple(map(_read_art, entry.entries("art"))),
    )
    sheet = before.sheet if is_same("sheet") else _read_sheet(entry, content)
    return structs.replace(content, sheet=sheet)


def _read_art(entry: TomlSection) -> Art:
    art = Art(entry.need("name", str), entry.need("key", str), tuple(entry.each("cards", str)))
    entry.finish()
    if not PICTURE_KEY.fullmatch(art.key):
        raise entry.refusal("“key” is not the name of a picture in the folder “files”.")
    return art


def _read_rules(entry: TomlSection, before: Content, seed: str) -> Content:
    ruled = with_rules(before, decoded(*entry.file("rules")) if "rules" in entry.values else "")
    given = checked_keys(entry.each("section_keys", str))
    # Headings added to an exported file by hand leave its keys unusable, so they are inherited.
    if len(given) == len(ruled.section_keys):
        return structs.replace(ruled, section_keys=given)
    kept = [key if key in before.section_keys else "" for key in ruled.section_keys]
    return structs.replace(ruled, section_keys=inherited_keys(kept, f"{seed} sections"))


def _read_lists(entry: TomlSection, before: Content, seed: str) -> tuple[CardList, ...]:
    earlier = {cards.name: cards for cards in before.card_lists}
    lists = []
    for each in entry.entries("lists"):
        name, key = each.need("name", str), each.get("key", str, default="")
        old = earlier.get(name, CardList("", name))
        [key] = inherited_keys([key or old.key], f"{seed} list {name}")
        if each.get("file", str) == SAME and name in earlier:
            cards = old
        else:
            cards = read_cards(*each.file("file"), old, f"{seed} cards {name}")
        lists.append(structs.replace(cards, key=key))
        each.finish()
    _check_unique(entry, "lists", [cards.name for cards in lists])
    checked_keys([cards.key for cards in lists])
    return tuple(lists)


def _read_parameters(entry: TomlSection) -> tuple[Parameter, ...]:
    parameters = []
    for each in entry.entries("parameters"):
        parameters.append(
            Parameter(
                name=each.need("name", str),
                value=str(each.get("value", str, int, default="")),
                label=each.get("label", str, default=""),
                choices=tuple(map(str, each.each("choices", str, int))),
            )
        )
        each.finish()
    _check_unique(entry, "parameters", [parameter.name for parameter in parameters])
    return tuple(parameters)


def _check_unique(entry: TomlSection, what: str, names: Sequence[str]) -> None:
    if len(set(names)) < len(names):
        raise entry.refusal(f"two {what} have the same name.")


def _fit_for_path(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name)[:40].strip("-.") or "unnamed"


def _read_sheet(version: TomlSection, content: Content) -> str:
    """0.1.0 wrote a sheet as TOML, which is converted with the help of the version's `content`."""
    if "sheet" not in version.values:
        return ""
    path, data = version.file("sheet")
    if not path.lower().endswith(".toml"):
        with version.blamed():
            return stored_form(decoded(path, data))
    entry = TomlSection.of_file(path, version.files)
    try:
        with entry.blamed():
            return stored_form(converted(entry.values, design_without_sheet(content)))
    except Unplayable as error:
        raise entry.refusal(str(error)) from error
