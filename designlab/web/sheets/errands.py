"""What the editor can ask for along with a save: a rename, a recipe or a new parameter."""

from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict

from designlab.designs.content import Parameter
from designlab.designs.models import Version
from designlab.designs.referee import sheet_editing
from designlab.designs.referee.parameters import Settings, set_parameters, settings_of
from designlab.designs.referee.renaming import rename_in_sheet
from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal
from designlab.formats.sheet_text import stored_form
from designlab.web.sheets.forms import NewParameterForm, RecipeForm, RenameForm
from games.sheet.starters import RECIPES, with_recipe


def run_errand(sent: QueryDict, draft: Version, typed: str) -> dict[str, Any]:
    """It names lines of `typed`, so one that is sent twice finds them changed and does nothing."""
    try:
        with transaction.atomic():
            lock_history(draft.game)
            draft.refresh_from_db()
            if draft.content.sheet != stored_form(typed):
                raise Refusal("The sheet has just changed. Look at it, then try again.")
            return {"done": True, **_run(sent, draft)}
    except Refusal as refusal:
        draft.refresh_from_db()
        return {"refusal": str(refusal)}


def _run(sent: QueryDict, draft: Version) -> dict[str, Any]:
    match sent["do"]:
        case "rename":
            _rename(draft, **_cleaned(RenameForm(sent)))
        case "parameter":
            _add_parameter(draft, **_cleaned(NewParameterForm(sent)))
        case "recipe":
            return {"line": _add_recipe(draft, **_cleaned(RecipeForm(sent)))}
        case _:
            raise Refusal("That is not something that can be done to a sheet.")
    return {}


def _cleaned(form: forms.Form) -> dict[str, Any]:
    for errors in form.errors.values():
        raise Refusal(str(errors[0]))
    return form.cleaned_data


def _rename(draft: Version, line: int, column: int, name: str) -> None:
    rename_in_sheet(draft, draft.content.sheet, line, column, name)


def _add_parameter(draft: Version, name: str, value: str) -> None:
    seen = settings_of(draft.content)
    set_parameters(draft, Settings((*seen.parameters, Parameter(name, value)), seen.referee), seen)


def _add_recipe(draft: Version, recipe: str, before: int | None, depth: int) -> int:
    if recipe not in RECIPES:
        raise Refusal("Choose one of the recipes.")
    materials = sheet_editing.materials_of(draft.content)
    inserted = with_recipe(recipe, draft.content.sheet, materials, before, depth)
    sheet_editing.replace_sheet(draft, inserted.text)
    # What is added next then follows the recipe, and does not split it.
    return inserted.last_line
