"""A draft's parameters and its referee."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from designlab.designs.content import Content, Parameter
from designlab.designs.models import Version
from designlab.designs.referee.engine_input import params_read_by, plugin_of, referee_title
from designlab.designs.referee.following_renames import Names, with_parameters_renamed
from designlab.designs.versions.drafts import edit_draft
from designlab.errors import Refusal
from games.sheet.language.formulas import folded

T = TypeVar("T")

NAME_CHARACTERS = 60
_NAME = re.compile(r"\w[\w -]*")


class Settings(Struct, frozen=True):
    parameters: tuple[Parameter, ...] = ()
    referee: str = ""


class Clash(NamedTuple):
    label: str
    mine: str
    theirs: str


class ChangedElsewhere(Refusal):
    """`merged` has every change from both places and, where they clash, the designer's own."""

    def __init__(self, merged: Settings, stored: Settings, clashes: list[Clash]) -> None:
        names = ", ".join(clash.label for clash in clashes)
        super().__init__(f"Also changed somewhere else: {names}.")
        self.merged, self.stored, self.clashes = merged, stored, clashes


def settings_of(content: Content) -> Settings:
    return Settings(content.parameters, content.referee)


def renames_in(rows: Sequence[tuple[str, Parameter]], seen: Settings) -> dict[str, str]:
    """New names by old. Each row has the name that it was shown with, and what it holds now."""
    values = {each.name: each.value for each in seen.parameters}
    typed = {parameter.name for _, parameter in rows}
    return {
        was: now.name
        for was, now in rows
        if was in values and was != now.name
        # Rows that were typed again in another order rename nothing.
        if now.value == values[was] or (was not in typed and now.name not in values)
    }


def set_parameters(
    draft: Version, typed: Settings, seen: Settings, renamed: Names | None = None
) -> Content:
    """`seen` is what the designer was looking at. What others have changed since is kept."""
    _check_all(typed.parameters)

    def change(content: Content) -> Content:
        stored = settings_of(content)
        merged, clashes = _merge(seen, typed, stored)
        if clashes:
            raise ChangedElsewhere(merged, stored, clashes)
        _check_all(merged.parameters)
        content = _with_renames(content, merged, renamed or {})
        changed = replace(content, parameters=merged.parameters, referee=merged.referee)
        return changed if merged.referee == content.referee else _with_referees_defaults(changed)

    return edit_draft(draft, change)


def rename_parameter(draft: Version, old: str, new: str) -> None:
    def change(content: Content) -> Content:
        names = {each.name: new for each in content.parameters if folded(each.name) == folded(old)}
        _check_all([replace(p, name=names.get(p.name, p.name)) for p in content.parameters])
        return with_parameters_renamed(content, names)

    edit_draft(draft, change)


def _with_renames(content: Content, merged: Settings, renamed: Names) -> Content:
    stored, names = ({p.name for p in side.parameters} for side in (content, merged))
    renames = {old: new for old, new in renamed.items() if old in stored and new in names}
    staying = (names - set(renames.values())) | renames.keys()
    parameters = tuple(each for each in content.parameters if each.name in staying)
    return with_parameters_renamed(replace(content, parameters=parameters), renames)


def _check_all(parameters: Sequence[Parameter]) -> None:
    names: set[str] = set()
    for parameter in parameters:
        check_parameter(parameter)
        if parameter.name.casefold() in names:
            raise Refusal(f"Two parameters are called {parameter.name}. Rename one.")
        names.add(parameter.name.casefold())


def _merge(seen: Settings, typed: Settings, stored: Settings) -> tuple[Settings, list[Clash]]:
    was, mine, theirs = (
        {each.name.casefold(): each for each in side.parameters} for side in (seen, typed, stored)
    )
    merged, clashes = [], []
    for name, named in (mine | theirs).items():
        own, other = mine.get(name), theirs.get(name)
        parameter, is_clash = _merge_one(was.get(name), own, other)
        merged += [parameter] if parameter else []
        clashes += [Clash(named.name, _in_words(own), _in_words(other))] if is_clash else []
    referee, is_clash = _pick(seen.referee, typed.referee, stored.referee)
    if is_clash:
        clashes.append(Clash("Referee", referee_title(referee), referee_title(stored.referee)))
    return Settings(tuple(merged), referee), clashes


def _merge_one(
    was: Parameter | None, mine: Parameter | None, theirs: Parameter | None
) -> tuple[Parameter | None, bool]:
    whole, is_clash = _pick(was, mine, theirs)
    if not (is_clash and was and mine and theirs):
        return whole, is_clash
    picks = [
        _pick(*field) for field in zip(astuple(was), astuple(mine), astuple(theirs), strict=True)
    ]
    merged = Parameter(*(value for value, _ in picks))
    if merged.choices and merged.value not in merged.choices:
        return mine, True
    return merged, any(is_clash for _, is_clash in picks)


def _pick(was: T, mine: T, theirs: T) -> tuple[T, bool]:
    """The one that was changed, and whether both were."""
    return (theirs, False) if mine in (was, theirs) else (mine, theirs != was)


def _in_words(parameter: Parameter | None) -> str:
    if not parameter:
        return "Removed"
    choices = f"Choices: {', '.join(parameter.choices)}" if parameter.choices else ""
    lines = [f"{parameter.name} = {parameter.value}", parameter.label, choices]
    return "\n".join(filter(None, lines))


def check_parameter(parameter: Parameter) -> None:
    # `\w` leaves out the vowel signs of Hindi and Thai.
    letters = "".join(c for c in parameter.name if not unicodedata.category(c).startswith("M"))
    if not _NAME.fullmatch(letters):
        raise Refusal(
            "Name it with letters, digits, spaces, - or _, as in hand_size.", field="name"
        )
    if len(parameter.name) > NAME_CHARACTERS:
        raise Refusal(f"A name has at most {NAME_CHARACTERS} characters.", field="name")
    if len(parameter.choices) == 1:
        raise Refusal("Give two or more choices, with commas between them.", field="choices")
    if parameter.choices and parameter.value not in parameter.choices:
        raise Refusal("The value is the usual choice, so it must be one of them.", field="value")


def _with_referees_defaults(content: Content) -> Content:
    known = {parameter.name for parameter in content.parameters}
    missing = [
        Parameter(name, param.default, param.label)
        for name, param in params_read_by(plugin_of(content)).items()
        if name not in known
    ]
    return replace(content, parameters=(*content.parameters, *missing))
