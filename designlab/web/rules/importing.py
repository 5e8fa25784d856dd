from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from designlab.designs.diff import diff_content
from designlab.designs.models import Version
from designlab.designs.rules import save_rules, with_stored_pictures
from designlab.designs.sections import with_rules
from designlab.formats.rules import ReadRules, read_rules
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from designlab.web.rules.forms import ImportForm, RulesForm


@require_http_methods(["GET", "POST"])
def import_file(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    draft = access.version_for(request, game, ref)
    if not draft.is_draft and request.method == "GET":
        return redirect("version_rules", slug, draft.ref)
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            file = form.cleaned_data["file"]
            read = read_rules(file.read(), file.name)
            read = with_stored_pictures(read, game, access.signed_in(request))
            if draft.content.rules.strip() or not draft.is_draft:
                return _preview(request, draft, read, file.name)
            save_rules(draft, draft.content.rules, read.markdown, keep="both")
            messages.success(request, f"{file.name} is imported.")
            for notice in read.notices:
                messages.warning(request, notice)
            return redirect("version_rules", slug, draft.ref)
    return render(request, "rules/import.html", {"game": game, "version": draft, "form": form})


def _preview(request: HttpRequest, draft: Version, read: ReadRules, name: str) -> HttpResponse:
    """Replacing rules is shown first. Confirming saves through the editor, like any edit."""
    context = {
        "game": draft.game,
        "version": draft,
        "name": name,
        "notices": read.notices,
        "diff": diff_content(draft.content, with_rules(draft.content, read.markdown)),
        "form": RulesForm(initial={"rules": read.markdown, "base": draft.content.rules}),
    }
    return render(request, "rules/import_preview.html", context)
