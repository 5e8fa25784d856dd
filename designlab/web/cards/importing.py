from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from designlab.designs.cards.fields import stamp
from designlab.designs.cards.importing import undoing
from designlab.designs.cards.importing.plans import (
    Decisions,
    ListPlan,
    Plan,
    apply_import,
    discard_upload,
    keep_upload,
    plan_import,
)
from designlab.designs.diff import diff_card_lists
from designlab.designs.models import CardUpload, Version
from designlab.errors import Refusal
from designlab.formats.cards import Choices, SheetChoices
from designlab.formats.cards.choices import NO_COLUMN, NO_HEADER
from designlab.formats.spreadsheets import Workbook, read_workbook
from designlab.formats.text import pasted_as_file
from designlab.web.cards.browsing import list_address
from designlab.web.cards.decisions import posted_decisions
from designlab.web.cards.editing import draft_for
from designlab.web.cards.forms import CardsUploadForm
from designlab.web.forms import posted, refusals_on
from designlab.web.imports.forms import ChoicesForm

HEADER_CHOICES = 30
WITHOUT_QUANTITIES = Decisions(Choices(otherwise=SheetChoices(quantity_column=NO_COLUMN)))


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
    encoding = form.ask_encoding(bytes(kept.data))
    workbook = read_workbook(bytes(kept.data), encoding)
    # Another encoding renames the columns and the cards, so what was said of them is dropped.
    answers = request.POST if request.POST.get("encoding_shown", "") == encoding else QueryDict()
    context: dict[str, Any] = {"game": draft.game, "version": draft, "upload": kept, "form": form}
    context["draft_stamp"] = stamp(draft.content.card_lists)
    plan = None
    try:
        decisions = posted_decisions(answers, workbook, context["draft_stamp"])
        context["usual_answer"] = decisions.usual_answer
        plan = plan_import(draft, workbook, kept.file_name, decisions)
        if "save" in request.POST:
            return _save(request, draft, kept, plan)
    except Refusal as refusal:
        context["refusal"] = refusal
        plan = plan or _plan_to_correct(draft, workbook, kept.file_name)
    return render(request, "cards/preview.html", context | (_plan_context(plan) if plan else {}))


def _save(request: HttpRequest, draft: Version, kept: CardUpload, plan: Plan) -> HttpResponse:
    if request.POST.get("previewed") != plan.stamp:
        raise Refusal("This differs from the preview that you saw. Check it, then save again.")
    apply_import(draft, plan)
    discard_upload(kept)
    messages.success(request, f"Imported from {kept.file_name or 'the pasted text'}.")
    return redirect(list_address(draft, plan.lists[0].result.key))


@require_POST
def undo(request: HttpRequest, slug: str, ref: str, import_id: int) -> HttpResponse:
    draft = draft_for(request, slug, ref)
    undoing.undo_import(draft, import_id)
    return redirect(list_address(draft, request.GET.get("list", "")))


def _plan_to_correct(draft: Version, workbook: Workbook, file_name: str) -> Plan | None:
    """Some reading that works, so that the page has choices to offer after one that did not."""
    for decisions in (Decisions(), WITHOUT_QUANTITIES):
        try:
            return plan_import(draft, workbook, file_name, decisions)
        except Refusal:
            continue
    return None


def _plan_context(plan: Plan) -> dict[str, Any]:
    places = {sheet.name: place for place, sheet in enumerate(plan.reading.workbook.sheets)}
    existing = {one.key for one in plan.before}
    after = [one for one in plan.after if one.key in existing]
    conflicts = [conflict for one in plan.lists for conflict in one.conflicts]
    return {
        "plan": plan,
        "ticked": [one.read.sheet.name for one in plan.lists],
        "sheets": [_sheet_context(one, places[one.read.sheet.name], plan) for one in plan.lists],
        "updates": any(one.result.key in existing or one.renames for one in plan.lists),
        "changes": diff_card_lists(plan.before, after),
        "conflicts": conflicts,
        "all_changed_twice": all(conflict.both_changed for conflict in conflicts),
    }


def _sheet_context(one: ListPlan, place: int, plan: Plan) -> dict[str, Any]:
    read = one.read
    rows = [
        r
        for n, r in enumerate(read.sheet.rows)
        if n < HEADER_CHOICES or r.number == read.header_row
    ]
    headers = [(row.number, f"Row {row.number}: {', '.join(row.filled)[:60]}") for row in rows]
    columns = [
        (name, f"{name} ({', '.join(values[:3])[:30]}…)")
        for index, name in enumerate(read.table.columns)
        if (values := read.table.values(index)) or name in (read.name_column, read.quantity_column)
    ]
    unclear = plan.choices.of(read.sheet.name).unclear_quantity
    return {
        "place": place,
        "plan": one,
        "read": read,
        "header_choices": [*headers, (NO_HEADER, "No header row")],
        "column_choices": columns,
        "unclear": 1 if unclear is None else unclear,
    }
