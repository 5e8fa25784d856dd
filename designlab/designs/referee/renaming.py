"""Renaming whatever a name on the sheet stands for, everywhere in the draft."""

from django.db import transaction

from designlab.designs.cards.lists import rename_column, rename_list
from designlab.designs.models import Version
from designlab.designs.referee.following_renames import lists_in_use, with_uses_renamed
from designlab.designs.referee.parameters import rename_parameter
from designlab.designs.referee.sheet_editing import materials_of
from designlab.designs.versions.drafts import edit_draft, lock_history
from designlab.errors import Refusal
from designlab.formats.sheet_text import stored_form
from games.sheet.renaming import meaning_at, name_of


@transaction.atomic
def rename_in_sheet(draft: Version, based_on: str, line: int, column: int, new_name: str) -> str:
    """The name is at that place in the text `based_on`. Gives the sheet's new text."""
    lock_history(draft.game)
    draft.refresh_from_db()
    content, new_name = draft.content, " ".join(new_name.split())
    if content.sheet != stored_form(based_on):
        raise Refusal("The sheet has just been changed somewhere else. Look at it, and try again.")
    if not new_name:
        raise Refusal("Type the new name.")
    materials = materials_of(content)
    if not (meaning := meaning_at(content.sheet, materials, line, column)):
        raise Refusal("There is no name there that can be renamed.")
    old = name_of(content.sheet, materials, meaning)
    if meaning.kind == "parameter":
        rename_parameter(draft, old, new_name)
    elif meaning.kind == "list":
        rename_list(draft, old, new_name)
    elif meaning.kind == "column":
        rename_column(draft, lists_in_use(content), old, new_name)
    else:
        # Its measures must still compare with those of the version before.
        has_past = bool(draft.parent and draft.parent.content.sheet)
        edit_draft(draft, lambda now: with_uses_renamed(now, meaning, new_name, has_past))
    if draft.content == content and new_name != old:
        raise Refusal(f"“{old}” is built in, so it cannot be renamed.")
    return draft.content.sheet
