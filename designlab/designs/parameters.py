"""A draft's parameters and its referee."""

import hashlib
import re
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from designlab.designs.content import Content, Parameter
from designlab.designs.drafts import edit_draft
from designlab.designs.models import Version
from designlab.designs.refereeing import params_read_by, plugin_of
from designlab.errors import Refusal

_NAME = re.compile(r"\w[\w -]*")


class ChangedElsewhere(Refusal):
    pass


def fingerprint(content: Content) -> str:
    return hashlib.sha256(msgspec.json.encode([content.referee, content.parameters])).hexdigest()


def set_parameters(
    draft: Version, parameters: Sequence[Parameter], referee: str, seen: str
) -> Content:
    """`seen` is the fingerprint of what the designer was looking at."""
    names: set[str] = set()
    for parameter in parameters:
        check_parameter(parameter)
        if parameter.name.casefold() in names:
            raise Refusal(f"Two parameters are called {parameter.name}. Rename one.")
        names.add(parameter.name.casefold())

    def change(content: Content) -> Content:
        changed = replace(content, parameters=tuple(parameters), referee=referee)
        if seen != fingerprint(content) != fingerprint(changed):
            now = ", ".join(f"{each.name} = {each.value}" for each in content.parameters)
            raise ChangedElsewhere(
                f"These were changed elsewhere while you were typing, to: {now or 'none'}. "
                "Yours are still below. Save again to replace those with yours."
            )
        return changed if referee == content.referee else _with_referees_defaults(changed)

    return edit_draft(draft, change)


def check_parameter(parameter: Parameter) -> None:
    if not _NAME.fullmatch(parameter.name):
        raise Refusal(
            "Name it with letters, digits, spaces, - or _, as in hand_size.", field="name"
        )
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
