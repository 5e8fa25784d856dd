"""A whole sheet of the first format, as text."""

import json
from typing import Any

from games.engine import Design
from games.sheet.first_format.declarations import declarations
from games.sheet.first_format.draft import Draft
from games.sheet.first_format.flow import Flow
from games.sheet.first_format.lines import UNFINISHED, comment
from games.sheet.first_format.parts import read_sheet


def converted(data: dict[str, Any], design: Design) -> str:
    """Raises `Unplayable` if it is no such sheet. What was unfinished becomes a marked mistake.

    `design` has the version's parameters and card lists, whose names the text must keep clear of.
    """
    return text_of(Draft(read_sheet(data), design))


def converted_or_quoted(data: Any, design: Design) -> str:
    """For what is stored already, which must be neither lost nor refused."""
    try:
        return converted(data, design)
    except Exception:
        whole = json.dumps(data, ensure_ascii=False, indent=1)
        lines = comment(f"This sheet could not be converted. It was:\n{whole}")
        return "\n".join([*lines, f"do {UNFINISHED}", ""])


def text_of(draft: Draft) -> str:
    flow = Flow(draft)
    rules, play = flow.paragraphs()
    needs = [*comment(flow.needs_people), "needs people"] if flow.needs_people else []
    records = comment("Results are kept under these first names.") + draft.records
    paragraphs = [[*declarations(draft), *needs], *draft.routines, *rules, play]
    paragraphs += [records] if draft.records else []
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"
