"""Saving a sheet as it is typed, or by the form's button where there is no JavaScript."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from designlab.designs.merge import Merged
from designlab.designs.models import Version
from designlab.designs.referee.sheet_editing import save_sheet
from designlab.designs.versions.drafts import draft_from, working_draft
from designlab.errors import Refusal
from designlab.formats.sheet_text import stored_form
from designlab.web import access
from designlab.web.forms import refusals_on
from designlab.web.rules.forms import fingerprint
from designlab.web.sheets.errands import run_errand
from designlab.web.sheets.forms import SheetForm
from designlab.web.sheets.marks import findings_in
from designlab.web.sheets.names import undeclared_names
from designlab.web.sheets.views import heading_context, page_context


@never_cache
@require_POST
def save(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    ref = request.POST.get("version")
    draft = opened = access.version_for(request, game, ref) if ref else None
    form, merged = SheetForm(request.POST), None
    if form.is_valid():
        with refusals_on(form):
            # Someone may have published or played the draft while this was being typed.
            draft = draft_from(opened) if opened else working_draft(game)
            keep = form.choice_for(draft.content.sheet)
            merged = save_sheet(draft, form.cleaned_data["text"], form.cleaned_data["base"], keep)
    is_autosave = request.headers.get("HX-Request")
    if not (merged and draft):
        if is_autosave:
            raise Refusal(" ".join(map(str, form.non_field_errors())) or "That was not saved.")
        return render(request, "sheets/sheet.html", page_context(request, game, opened, form))
    has_moved = opened is not None and draft != opened
    notice = f"{opened} is published now, so your edits are in a new draft." * has_moved
    if is_autosave:
        answer = _autosaved(request, draft, merged, form.cleaned_data["text"].replace("\r\n", "\n"))
        return JsonResponse({"notice": notice, **_addresses(request, draft), **answer})
    if merged.clashes:
        context = page_context(request, game, draft, form) | _clashes(draft, merged)
        return render(request, "sheets/sheet.html", context)
    messages.success(request, notice or "The sheet is saved.")
    return redirect("sheet", slug, draft.ref)


def _clashes(draft: Version, merged: Merged) -> dict[str, Any]:
    return {"clashes": merged.clashes, "seen": fingerprint(draft.content.sheet)}


def _addresses(request: HttpRequest, draft: Version) -> dict[str, str]:
    where = [draft.game.slug, draft.ref]
    heading = {**heading_context(request, draft.game, draft), "is_editable": True}
    return {
        "version": str(draft.uuid),
        "address": reverse("sheet", args=where),
        "tryAddress": reverse("try_sheet", args=where),
        "heading": render_to_string("sheets/_heading.html", heading, request),
    }


def _autosaved(request: HttpRequest, draft: Version, merged: Merged, typed: str) -> dict[str, Any]:
    if merged.clashes:
        clashes = render_to_string("forms/text_clashes.html", _clashes(draft, merged), request)
        return {"clashes": clashes}
    errand = run_errand(request.POST, draft, typed) if "do" in request.POST else {}
    stored, findings = draft.content.sheet, findings_in(draft, may_edit=True)
    return {
        **errand,
        # Blank lines at the end are not stored, but the cursor may be on one.
        "text": typed if stored == stored_form(typed) else stored,
        "marks": findings["marks"],
        "mistakes": render_to_string("sheets/_mistakes.html", findings, request),
        "names": undeclared_names(draft.content),
    }
