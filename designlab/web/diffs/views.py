from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from designlab.designs.diff import Diff
from designlab.designs.models import Game, Version
from designlab.designs.versions.history import lineage
from designlab.designs.versions.never_entered import diff_versions, has_part
from designlab.web import access


@require_safe
def diff(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.READER)
    versions = access.versions_for(request, game)
    b = _asked_for(request, game, "b") or access.default_version(request, game)
    a = _asked_for(request, game, "a") or (b and _version_before(b, versions))
    if not a or not b:
        return render(request, "diffs/diff.html", {"game": game})
    found = diff_versions(a, b)
    context = {
        "game": game,
        "versions": versions,
        "a": a,
        "b": b,
        "diff": found,
        "further_back": _further_back(a, b, found),
        "reasons": [version for version in _steps(a, b, versions) if version.change_note],
        "side_by_side": request.GET.get("view") == "side",
    }
    return render(request, "diffs/diff.html", context)


def _asked_for(request: HttpRequest, game: Game, name: str) -> Version | None:
    ref = request.GET.get(name)
    return access.version_for(request, game, ref) if ref else None


def _version_before(version: Version, versions: list[Version]) -> Version | None:
    others = [other for other in versions if other != version]
    parent = [other for other in others if other.pk == version.parent_id]
    return next(iter(parent or others), None)


def _further_back(a: Version, b: Version, found: Diff) -> Version | None:
    """The nearest version before `a` that has something of what `a` lacks."""
    lacking = [part for gap in found.gaps if gap.is_before for part in gap.parts]
    earlier = lineage(a.parent) if lacking else []
    return next((v for v in earlier if v != b and any(has_part(v, p) for p in lacking)), None)


def _steps(a: Version, b: Version, versions: list[Version]) -> list[Version]:
    """The versions that lead from `a` to `b`, oldest first. None if `b` does not follow `a`."""
    by_id = {version.pk: version for version in versions}
    steps: list[Version] = []
    step = by_id.get(b.pk)
    while step and step != a:
        steps.insert(0, step)
        step = by_id.get(step.parent_id or 0)
    return steps if step else []
