"""The two sides that a request compares."""

from django.http import HttpRequest

from designlab.analysis.pairs import (
    Pair,
    around_change,
    baseline_of,
    option_pair,
    pooled_side,
    span_of,
    version_pair,
)
from designlab.designs.models import Game, Version
from designlab.designs.versions.history import latest_of
from designlab.web import access


def pair_for(request: HttpRequest, game: Game) -> Pair | None:
    """None until the game has a table option to compare or two versions, a draft being one."""
    versions = access.versions_for(request, game)
    a, b, a_to, b_to, change = (
        _asked_for(request, game, name, versions) for name in ("a", "b", "a_to", "b_to", "change")
    )
    if b and (name := request.GET.get("option")):
        values = [request.GET.get(f"{side}_value", "") for side in "ab"]
        return option_pair(b, name, values, versions)
    if change:
        return around_change(change, versions)
    if len(versions) < 2:
        return None
    if not b:
        others = [version for version in versions if version != a]
        latest = latest_of(others)
        b = latest if latest and (a or latest.parent_id) else others[-1]
    a = a or baseline_of(game, b, versions)
    if (a_to or a, b_to or b) == (a, b):
        return version_pair(a, b, versions)
    first, second = span_of(a, a_to or a, versions), span_of(b, b_to or b, versions)
    asked = {"a": first[0].ref, "a_to": first[-1].ref, "b": second[0].ref, "b_to": second[-1].ref}
    return Pair(first[-1], second[-1], (pooled_side(first), pooled_side(second)), versions, asked)


def _asked_for(
    request: HttpRequest, game: Game, name: str, versions: list[Version]
) -> Version | None:
    ref = request.GET.get(name)
    return versions[versions.index(access.version_for(request, game, ref))] if ref else None
