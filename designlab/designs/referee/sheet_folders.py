"""Bringing in the card lists and parameters that lie in a folder with a sheet."""

from collections.abc import Mapping

from msgspec.structs import replace

from designlab.designs.cards.fields import folded
from designlab.designs.cards.importing.plans import Decisions, Plan, plan_import, require_cards
from designlab.designs.cards.importing.targets import Destination
from designlab.designs.content import Content, Parameter
from designlab.designs.models import Version
from designlab.designs.referee.parameters import check_parameter
from designlab.errors import Refusal
from designlab.formats.spreadsheets import Workbook

_ASK = "Import it with import_cards, which can be told what to do."


def plan_list(draft: Version | None, workbook: Workbook, file_name: str, name: str) -> Plan:
    """A merge into the list of that name. Refused if there would be anything to ask."""
    lists = draft.content.card_lists if draft else ()
    key = next((one.key for one in lists if folded(one.name) == folded(name)), "")
    targets = {sheet.name: Destination(key, new_name=name) for sheet in workbook.sheets}
    decisions = Decisions(targets=targets, follows_last_import=True)
    plan = plan_import(draft, workbook, file_name, decisions)
    for question in plan.reading.questions:
        raise Refusal(f"{question.text} {_ASK}")
    require_cards(plan)
    if plan.open_conflicts or any(one.target.is_part and one.missing for one in plan.lists):
        raise Refusal(f"It disagrees with the draft’s list “{name}”. {_ASK}")
    return plan


def with_parameters(content: Content, values: Mapping[str, str]) -> Content:
    """Those that are there already keep their labels and choices."""
    parameters = {each.name.casefold(): each for each in content.parameters}
    for name, value in values.items():
        parameter = parameters.get(name.casefold(), Parameter(name, value))
        parameters[name.casefold()] = parameter = replace(parameter, value=value)
        try:
            check_parameter(parameter)
        except Refusal as refusal:
            raise Refusal(f"“{name}”: {refusal}") from refusal
    return replace(content, parameters=tuple(parameters.values()))
