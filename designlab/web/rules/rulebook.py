from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from designlab.designs.versions.history import descendants_of, latest_of
from designlab.playtests.feedback.pointers import remarks_on
from designlab.web import access
from designlab.web.access import Level
from designlab.web.downloads import offer_as_file


@require_safe
def rules(request: HttpRequest, slug: str, ref: str = "") -> HttpResponse:
    game = access.game_for(request, slug, Level.READER)
    version = (
        access.version_for(request, game, ref) if ref else access.default_version(request, game)
    )
    versions = access.versions_for(request, game)
    latest = latest_of(versions)
    context: dict[str, object] = {
        "game": game,
        "version": version,
        "versions": versions,
        "latest": latest if version and latest in descendants_of(version) else None,
        "earlier": versions[: versions.index(version)] if version in versions else [],
    }
    if version in versions and access.can(request, game).view_notebook:
        # The listed one knows its ancestors without asking for each.
        listed = versions[versions.index(version)]
        context["section_remarks"], context["card_remarks"] = remarks_on(listed)
    return render(request, "rules/rules.html", context)


@require_safe
def download(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.READER)
    version = access.version_for(request, game, ref)
    response = HttpResponse(version.content.rules, content_type="text/markdown; charset=utf-8")
    name = f"{game.slug} {version.label or 'draft'} rules.md"
    offer_as_file(response, name)
    return response
