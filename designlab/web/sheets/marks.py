"""A sheet's mistakes and warnings, as the page lists them and as the browser marks them."""

from typing import Any, NamedTuple

from django.urls import reverse

from designlab.designs.models import Version
from designlab.designs.referee.sheet_editing import checked_sheet
from games.sheet.language.mistakes import Cell, Mistake


class Listed(NamedTuple):
    place: str
    address: str
    message: str


def findings_in(version: Version | None, *, may_edit: bool) -> dict[str, Any]:
    if not version or not version.content.sheet:
        return {"marks": []}
    checked = checked_sheet(version.content)
    return {
        "mistakes": [_listed(each, version, may_edit) for each in checked.mistakes],
        "warnings": [_listed(each, version, may_edit) for each in checked.warnings],
        "needs_people": checked.needs_people,
        "marks": [
            {**each.span._asdict(), "message": each.message, "fix": each.fix, "isWarning": is_mild}
            for is_mild, found in ((False, checked.mistakes), (True, checked.warnings))
            for each in found
            if not each.cell
        ],
    }


def _listed(mistake: Mistake, version: Version, may_edit: bool) -> Listed:
    if mistake.cell:
        address = _card_address(mistake.cell, version, may_edit)
        return Listed(str(mistake.cell), address, mistake.message)
    line = max(mistake.span.line, 1)
    return Listed(f"Line {line}", f"#line-{line}", mistake.message)


def _card_address(cell: Cell, version: Version, may_edit: bool) -> str:
    where = [version.game.slug, version.ref]
    cards = next((each for each in version.content.card_lists if each.name == cell.list_name), None)
    if cards and may_edit and version.is_draft:
        return reverse("edit_card", args=[*where, cards.key, cell.card_key])
    return reverse("version_cards", args=where)
