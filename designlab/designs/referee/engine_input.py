"""Handing a version's content to the referee engine."""

from collections.abc import Mapping

from msgspec.structs import replace

from designlab.designs.content import Content, Parameter
from designlab.designs.rules.placeholders import fill_card
from designlab.errors import Refusal
from games.engine import Design, Param, Plugin, design_problems, installed
from games.sheet import OWN_SHEET, sheet_data

SHEET = "sheet"
# Neither is ever named as a version's referee.
SHEETS = {SHEET, OWN_SHEET.key}


def has_own_sheet(content: Content) -> bool:
    """A sheet is kept, unused, while another referee is chosen."""
    return bool(content.sheet) and not content.referee


def plugin_of(content: Content) -> Plugin:
    key = content.referee or SHEET
    if has_own_sheet(content):
        return OWN_SHEET.for_sheet(design_of(content).sheet)
    if key in installed().plugins:
        return installed().plugins[key]
    reason = installed().unavailable.get(key, "It is not installed on this site.")
    raise Refusal(f"The referee “{key}” is unavailable. {reason}")


def design_of(content: Content, options: Mapping[str, str] | None = None) -> Design:
    """The table's `options` are filled into the cards. The engine is told of them separately."""
    played = design_without_sheet(with_values(content, options or {}))
    sheet = sheet_data(content.sheet, played) if has_own_sheet(content) else {}
    return Design({each.name: each.value for each in content.parameters}, played.lists, sheet)


def design_without_sheet(content: Content) -> Design:
    return Design(
        params={parameter.name: parameter.value for parameter in content.parameters},
        lists={
            card_list.name: [fill_card(card, content.parameters) for card in card_list.cards]
            for card_list in content.card_lists
        },
    )


def with_values(content: Content, values: Mapping[str, str]) -> Content:
    parameters = tuple(
        replace(each, value=values.get(each.name, each.value)) for each in content.parameters
    )
    return replace(content, parameters=parameters)


def referee_problems(content: Content) -> list[str]:
    """Why its referee cannot play this content. The plain sheet still can."""
    try:
        return design_problems(plugin_of(content), design_of(content))
    except Refusal as refusal:
        return [str(refusal)]


def table_options(content: Content) -> list[Parameter]:
    return [parameter for parameter in content.parameters if parameter.choices]


def params_read_by(plugin: Plugin) -> dict[str, Param]:
    return {
        name: param for referee in plugin.modes.values() for name, param in referee.params.items()
    }


def referee_title(key: str) -> str:
    plugin = installed().plugins.get(key or SHEET)
    return plugin.title if plugin else f"{key or SHEET} (unavailable)"
