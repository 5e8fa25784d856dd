"""The words for keys that a playtest stores: its table options, their picks, and its measures."""

from typing import NamedTuple

from django.utils.text import capfirst

from designlab.designs.content import Content
from designlab.designs.referee.engine_input import params_read_by, plugin_of
from designlab.errors import Refusal
from games.engine import Pick, Plugin


class WordedOption(NamedTuple):
    label: str
    # The words for each pick, by the value that is stored.
    picks: dict[str, str]


def title_of(key: str) -> str:
    return capfirst(key.replace("_", " "))


def pick_title(pick: str) -> str:
    """A pick that no referee names is the designer's own text, and stays so unless it is a key."""
    return title_of(pick) if "_" in pick else pick


def options_of(content: Content) -> dict[str, WordedOption]:
    """For each parameter, by name. The designer's label comes before the referee's."""
    # A sheet has no words of its own for them.
    plugin = _plugin(content) if content.referee else None
    read = params_read_by(plugin) if plugin else {}
    options = {}
    for parameter in content.parameters:
        param = read.get(parameter.name)
        known = param.field.choices() if param and isinstance(param.field, Pick) else []
        labels = {choice.token: choice.label for choice in known}
        options[parameter.name] = WordedOption(
            parameter.label or (param.label if param else title_of(parameter.name)),
            {pick: pick_title(labels.get(pick, pick)) for pick in parameter.choices},
        )
    return options


def measure_labels(content: Content) -> dict[str, str]:
    plugin = _plugin(content)
    return dict(plugin.measures) if plugin else {}


def _plugin(content: Content) -> Plugin | None:
    try:
        return plugin_of(content)
    except Refusal:
        return None
