from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from designlab.designs.diff import diff_content
from designlab.designs.models import Game, Version
from designlab.designs.rules.editing import save_rules, with_picture_keys, with_stored_pictures
from designlab.designs.rules.sections import with_rules
from designlab.errors import Refusal
from designlab.formats.rules import ReadRules, read_rules
from designlab.playtests.importing.uploads import discard_upload, keep_upload
from designlab.playtests.models import Upload
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from designlab.web.rules import editing
from designlab.web.rules.forms import RulesForm, RulesImportForm


@require_http_methods(["GET", "POST"])
def import_file(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    draft = access.version_for(request, game, ref)
    if not draft.is_draft and request.method == "GET":
        return redirect("version_rules", slug, draft.ref)
    if "changes" in request.GET and request.method == "POST":
        return _page_of_changes(request, draft)
    if "upload" in request.POST:
        _store_previewed_pictures(request, game)
        return editing.edit(request, slug, ref)
    form = RulesImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            file = form.cleaned_data["file"]
            data = file.read()
            read = read_rules(data, file.name, form.cleaned_data["encoding"])
            if draft.content.rules.strip() or not draft.is_draft:
                kept = keep_upload(game, data, file.name) if read.pictures else None
                return _preview(request, draft, with_picture_keys(read), file.name, kept)
            read = with_stored_pictures(read, game, access.signed_in(request))
            save_rules(draft, draft.content.rules, read.markdown, keep="both")
            messages.success(request, f"{file.name} is imported.")
            for notice in read.notices:
                messages.warning(request, notice)
            return redirect("version_rules", slug, draft.ref)
    return render(request, "rules/import.html", {"game": game, "version": draft, "form": form})


def _page_of_changes(request: HttpRequest, draft: Version) -> HttpResponse:
    """The preview's form holds the new rules, and is sent again for each page of a long diff."""
    form = RulesForm(request.POST)
    if not form.is_valid():
        raise Refusal("This preview is out of date. Import the file again.")
    diff = diff_content(draft.content, with_rules(draft.content, form.cleaned_data["rules"]))
    return render(request, "diffs/_diff.html", {"diff": diff, "paged_form": "replacing"})


@transaction.atomic
def _store_previewed_pictures(request: HttpRequest, game: Game) -> None:
    try:
        kept = game.uploads.get(pk=request.POST["upload"])
    except (Upload.DoesNotExist, ValidationError):
        raise Refusal("This preview is used or out of date. Import the file again.") from None
    read = read_rules(bytes(kept.data), kept.file_name)
    with_stored_pictures(read, game, access.signed_in(request))
    discard_upload(kept)


def _preview(
    request: HttpRequest, draft: Version, read: ReadRules, name: str, kept: Upload | None
) -> HttpResponse:
    """Replacing rules is shown first. Confirming saves through the editor, like any edit."""
    context = {
        "game": draft.game,
        "version": draft,
        "name": name,
        "upload": kept,
        "notices": read.notices,
        "diff": diff_content(draft.content, with_rules(draft.content, read.markdown)),
        "form": RulesForm(initial={"rules": read.markdown, "base": draft.content.rules}),
    }
    return render(request, "rules/import_preview.html", context)
