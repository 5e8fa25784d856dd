"""Checking and changing a draft's sheet. One with mistakes is kept like any other."""

from django.db import transaction
from msgspec.structs import replace

from designlab.designs.content import Content
from designlab.designs.merge import Keep, Merged, merge_texts
from designlab.designs.models import Version
from designlab.designs.referee.engine_input import design_without_sheet
from designlab.designs.versions.drafts import edit_draft, lock_history
from designlab.formats.sheet_text import stored_form
from games.sheet.checker import Checked, Materials, check
from games.sheet.programs import check_and_lay_out


def materials_of(content: Content) -> Materials:
    return Materials.of(design_without_sheet(content))


def checked_sheet(content: Content) -> Checked:
    return check_and_lay_out(content.sheet, materials_of(content))


def quickly_checked(content: Content) -> Checked:
    """Without the faults that only show when a table is set up, such as too many cards."""
    return check(content.sheet, materials_of(content))


def replace_sheet(draft: Version, text: str) -> None:
    edit_draft(draft, lambda content: replace(content, sheet=stored_form(text)))


@transaction.atomic
def save_sheet(draft: Version, text: str, based_on: str, keep: Keep | None = None) -> Merged:
    """Save `text`, which was edited from `based_on`, together with what others have saved since.

    If the two clash and `keep` does not settle it, nothing is saved and the clashes come back.
    """
    mine, base = stored_form(text), stored_form(based_on)
    lock_history(draft.game)
    draft.refresh_from_db()
    merged = merge_texts(base, mine, draft.content.sheet, keep or "both")
    if merged.clashes and not keep:
        return merged
    if stored_form(merged.text) != draft.content.sheet:
        replace_sheet(draft, merged.text)
    return Merged(draft.content.sheet, ())
