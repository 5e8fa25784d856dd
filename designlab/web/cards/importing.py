from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from designlab.designs.cards.fields import stamp
from designlab.designs.cards.importing import undoing
from designlab.designs.cards.importing.plans import (
    CARDS,
    Decisions,
    ListPlan,
    Plan,
    apply_import,
    discard_upload,
    keep_upload,
    plan_import,
)
from designlab.designs.diff import diff_card_lists
from designlab.designs.mappings import memories_for, recalled_encoding
from designlab.designs.models import CardUpload, Version
from designlab.errors import Refusal
from designlab.formats.cards.card_files import guess_sheets
from designlab.formats.mapping import TableMapping
from designlab.formats.spreadsheets import Workbook, read_workbook
from designlab.formats.text import pasted_as_file
from designlab.web.cards.browsing import list_address
from designlab.web.cards.decisions import mapped_by, posted_decisions, posted_mappings
from designlab.web.cards.editing import draft_for
from designlab.web.cards.forms import CardsUploadForm
from designlab.web.forms import posted, refusals_on
from designlab.web.imports.forms import ChoicesForm
from designlab.web.imports.mapping import MappingStep, PostedMapping


@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    draft = draft_for(request, slug, ref)
    form = CardsUploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            file = form.cleaned_data["file"]
            data = file.read() if file else pasted_as_file(form.cleaned_data["pasted"])
            read_workbook(data)
            kept = keep_upload(draft, data, file.name if file else "")
            return redirect("preview_cards", slug, draft.ref, kept.pk)
    context = {"game": draft.game, "version": draft, "form": form}
    context["imports"] = undoing.undoable_imports(draft)
    return render(request, "cards/import.html", context)


@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest, slug: str, ref: str, upload_id: UUID) -> HttpResponse:
    draft = draft_for(request, slug, ref)
    if not (kept := draft.card_uploads.filter(pk=upload_id).first()):
        messages.info(request, "That import has been saved already, or has expired.")
        return redirect(list_address(draft))
    form = ChoicesForm(request.POST.dict())
    data = bytes(kept.data)
    encoding = form.ask_encoding(data, recalled_encoding(memories_for(draft.game, CARDS), data))
    workbook = read_workbook(data, encoding)
    mappings = posted_mappings(request.POST, workbook)
    context: dict[str, Any] = {"game": draft.game, "version": draft, "upload": kept, "form": form}
    context["draft_stamp"] = stamp(draft.content.card_lists)
    plan, decisions = None, Decisions()
    try:
        decisions = posted_decisions(request.POST, workbook, mappings, context["draft_stamp"])
        context["usual_answer"] = decisions.usual_answer
        plan = plan_import(draft, workbook, kept.file_name, decisions)
        if "save" in request.POST and not any(posted.refusal for posted in mappings.values()):
            return _save(request, draft, kept, plan, form.chosen_encoding)
    except Refusal as refusal:
        context["refusal"] = refusal
    if plan:
        context |= _plan_context(plan, mappings)
    else:
        context |= _refused_context(workbook, decisions, mappings)
    return render(request, "cards/preview.html", context | {"workbook": workbook})


def _save(
    request: HttpRequest, draft: Version, kept: CardUpload, plan: Plan, encoding: str
) -> HttpResponse:
    if request.POST.get("previewed") != plan.stamp:
        raise Refusal("This differs from the preview that you saw. Check it, then save again.")
    apply_import(draft, plan, encoding)
    discard_upload(kept)
    messages.success(request, f"Imported from {kept.file_name or 'the pasted text'}.")
    return redirect(list_address(draft, plan.lists[0].result.key))


@require_POST
def undo(request: HttpRequest, slug: str, ref: str, import_id: int) -> HttpResponse:
    draft = draft_for(request, slug, ref)
    undoing.undo_import(draft, import_id)
    return redirect(list_address(draft, request.GET.get("list", "")))


def _refused_context(
    workbook: Workbook, decisions: Decisions, mappings: dict[str, PostedMapping]
) -> dict[str, Any]:
    """The cells and their roles, so that what was refused can be corrected."""
    ticked = decisions.choices.sheets or [sheet.name for sheet in guess_sheets(workbook)]
    sheets = []
    for place, sheet in enumerate(workbook.sheets):
        if sheet.name in ticked:
            posted = mappings.get(sheet.name, PostedMapping(TableMapping()))
            step = MappingStep(mapped_by(sheet, posted.mapping), posted, f"{place}-")
            sheets.append({"place": place, "step": step})
    return {"ticked": ticked, "sheets": sheets}


def _plan_context(plan: Plan, mappings: dict[str, PostedMapping]) -> dict[str, Any]:
    places = {sheet.name: place for place, sheet in enumerate(plan.reading.workbook.sheets)}
    existing = {one.key for one in plan.before}
    after = [one for one in plan.after if one.key in existing]
    conflicts = [conflict for one in plan.lists for conflict in one.conflicts]
    return {
        "plan": plan,
        "ticked": [one.read.sheet.name for one in plan.lists],
        "sheets": [
            _sheet_context(one, places[one.read.sheet.name], plan, mappings) for one in plan.lists
        ],
        "updates": any(one.result.key in existing or one.renames for one in plan.lists),
        "changes": diff_card_lists(plan.before, after),
        "conflicts": conflicts,
        "all_changed_twice": all(conflict.both_changed for conflict in conflicts),
    }


def _sheet_context(
    one: ListPlan, place: int, plan: Plan, mappings: dict[str, PostedMapping]
) -> dict[str, Any]:
    name = one.read.sheet.name
    chosen = plan.choices.of(name)
    posted = mappings.get(name, PostedMapping(chosen.mapping))
    step = MappingStep(one.read.mapped, posted, f"{place}-", is_recalled=name in plan.recalled)
    return {
        "place": place,
        "plan": one,
        "read": one.read,
        "step": step,
        "unclear": chosen.unclear_quantity,
    }
