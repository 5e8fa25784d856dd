"""Making a tester pack."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from designlab.designs.lookup import find_version
from designlab.errors import Refusal
from designlab.printing.jobs import keep_made_file
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import posted
from designlab.web.packs.forms import PackForm
from designlab.web.packs.making import make_pack


@require_http_methods(["GET", "POST"])
def new_pack(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    versions = [one for one in access.versions_for(request, game) if not one.fills_parent]
    chosen = find_version(game, request.GET.get("version", ""))
    form = PackForm(posted(request), game, versions, chosen)
    if form.is_valid():
        version = form.cleaned_data["version"]
        # Not `refusals_on`, whose transaction would hold up other writers while cards are set.
        try:
            pack = make_pack(version, form.forms[form.cleaned_data["form"]])
        except Refusal as refusal:
            form.add_error(refusal.field, str(refusal))
        else:
            return redirect("pack", slug, keep_made_file(version, *pack).token)
    return render(request, "packs/new.html", {"game": game, "form": form, "versions": versions})


@require_safe
def pack(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    job = access.print_job_for(request, slug, token)
    return render(request, "packs/ready.html", {"game": game, "job": job})
