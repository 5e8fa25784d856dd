from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from designlab.designs.merge import Merged
from designlab.designs.models import Version
from designlab.designs.rules.editing import add_rules_picture, save_rules
from designlab.designs.versions.drafts import draft_from
from designlab.errors import Refusal
from designlab.formats.rules import read_pasted_html
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import posted, refusals_on
from designlab.web.rules.forms import PictureForm, RulesForm, fingerprint


@never_cache
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    draft = opened = access.version_for(request, game, ref)
    if not draft.is_draft and request.method == "GET":
        return redirect("version_rules", slug, draft.ref)
    form = RulesForm(posted(request), initial=dict.fromkeys(("rules", "base"), draft.content.rules))
    merged = None
    if form.is_valid():
        with refusals_on(form):
            # Someone may have published or played the draft while this was being typed.
            draft = draft_from(opened)
            keep = form.choice_for(draft.content.rules)
            merged = save_rules(draft, form.cleaned_data["base"], form.cleaned_data["rules"], keep)
    draft = draft if merged else opened
    notice = f"{opened} is published now, so your edits are in a new draft." * (draft != opened)
    context = {
        "game": game,
        "version": draft,
        "form": form,
        "clashes": merged.clashes if merged else (),
        "seen": fingerprint(draft.content.rules),
    }
    if request.method == "POST" and request.headers.get("HX-Request"):
        if not merged:
            raise Refusal(" ".join(map(str, form.non_field_errors())) or "That was not saved.")
        return JsonResponse({"notice": notice, **_autosaved(request, draft, merged, context)})
    if not merged or merged.clashes:
        return render(request, "rules/edit.html", context)
    messages.success(request, notice or "The rules are saved.")
    return redirect("version_rules", slug, draft.ref)


def _autosaved(
    request: HttpRequest, draft: Version, merged: Merged, context: dict[str, Any]
) -> dict[str, str]:
    addresses = {
        name: reverse(name, args=[draft.game.slug, draft.ref])
        for name in ("edit_rules", "version_rules")
    }
    if merged.clashes:
        return {
            **addresses,
            "clashes": render_to_string("forms/text_clashes.html", context, request),
        }
    preview = render_to_string("rules/_preview.html", context, request)
    return {**addresses, "rules": merged.text, "preview": preview}


@require_POST
def paste(request: HttpRequest, slug: str) -> HttpResponse:
    access.game_for(request, slug, Level.EDITOR)
    read = read_pasted_html(request.POST.get("html", ""))
    return JsonResponse({"markdown": read.markdown, "notices": read.notices})


@require_POST
def picture(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    form = PictureForm(request.POST, request.FILES)
    if not form.is_valid():
        raise Refusal(str(form.errors["picture"][0]))
    file: UploadedFile = form.cleaned_data["picture"]
    key = add_rules_picture(game, file.read(), file.name or "", access.signed_in(request))
    return JsonResponse({"key": key})
