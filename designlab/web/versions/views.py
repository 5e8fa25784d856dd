from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from designlab.analysis.measures import targets_of
from designlab.designs.referee.engine_input import referee_problems, referee_title
from designlab.designs.rules.sections import keyed_sections
from designlab.designs.versions.history import latest_of, main_line_of
from designlab.designs.versions.past_versions import empty_parts
from designlab.designs.versions.publishing import changes_in, nearest_entered, why_not_reopen
from designlab.designs.versions.timeline import tree_rows
from designlab.playtests.log.progress import playtests_by_version, tested_versions
from designlab.web import access
from designlab.web.access import Level


@require_safe
def timeline(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.READER)
    versions = access.versions_for(request, game)
    counts = playtests_by_version(game)
    tested = tested_versions(versions, counts)
    rows = tree_rows(versions)
    latest = latest_of(versions) or next(reversed(versions), None)
    context = {
        "game": game,
        "versions": versions,
        "rows": [(row, counts[row.version.pk], row.version in tested) for row in reversed(rows)],
        "latest": latest_of(versions),
        "main_line": set(main_line_of(versions)),
        "lanes": max((row.lane for row in rows), default=0) + 1,
        "a": latest and (latest.parent or latest),
        "b": latest if latest and latest.parent else next(reversed(versions), None),
    }
    return render(request, "versions/timeline.html", context)


@require_safe
def version(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.READER)
    version = access.version_for(request, game, ref)
    content = version.content
    versions = access.versions_for(request, game)
    is_entered = nearest_entered(version) == version
    context = {
        "game": game,
        "version": version,
        "versions": versions,
        "latest": latest_of(versions),
        "main_line": main_line_of(versions),
        "content": content,
        "sections": keyed_sections(content),
        "referee": referee_title(content.referee),
        "problems": referee_problems(content),
        "base": nearest_entered(version.parent) if is_entered else None,
        "diff": changes_in(version) if is_entered else None,
        "is_entered": is_entered,
        "empty_parts": empty_parts(content),
        "target": version.target_measure and targets_of(version).get(version.target_measure),
        "playtests": version.playtests.count(),
        "why_not_reopen": why_not_reopen(version),
    }
    return render(request, "versions/version.html", context)
