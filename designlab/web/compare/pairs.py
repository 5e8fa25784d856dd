"""The two versions that a request compares."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest

from designlab.designs.history import latest_of, lineage, playing_alike
from designlab.designs.models import Game, Version
from designlab.playtests.comparison import Side
from designlab.web import access


@dataclass(frozen=True)
class Pair:
    a: Version
    b: Version
    # All of the game's, in order.
    versions: list[Version]

    @property
    def query(self) -> str:
        return urlencode({"a": self.a.ref, "b": self.b.ref})

    @property
    def sides(self) -> tuple[Side, Side]:
        a, b = (playing_alike(version, self.versions) for version in (self.a, self.b))
        if a == b:
            a, b = [self.a], [self.b]
        return Side(str(self.a), a), Side(str(self.b), b)

    @property
    def changes(self) -> list[Version]:
        """The versions whose changes lie between the two, oldest first."""
        between = set(lineage(self.a)) ^ set(lineage(self.b))
        return [version for version in self.versions if version in between]

    @property
    def target(self) -> str | None:
        """The measure that the later version set out to move."""
        later = max(self.a, self.b, key=self.versions.index)
        return later.target_measure or None


def pair_for(request: HttpRequest, game: Game) -> Pair | None:
    """None until the game has two versions, a draft counting as one."""
    versions = access.versions_for(request, game)
    a, b = (_asked_for(request, game, name, versions) for name in "ab")
    if len(versions) < 2:
        return None
    if not b:
        others = [version for version in versions if version != a]
        latest = latest_of(others)
        b = latest if latest and (a or latest.parent_id) else others[-1]
    return Pair(a or _baseline(game, b, versions), b, versions)


def _asked_for(
    request: HttpRequest, game: Game, name: str, versions: list[Version]
) -> Version | None:
    ref = request.GET.get(name)
    return versions[versions.index(access.version_for(request, game, ref))] if ref else None


def _baseline(game: Game, b: Version, versions: list[Version]) -> Version:
    """The nearest earlier version that plays differently, and for choice one that was played."""
    alike = playing_alike(b, versions)
    earlier = [version for version in lineage(b) if version not in alike]
    played = set(game.playtests.values_list("version", flat=True).distinct())
    tested = [version for version in earlier if version.pk in played]
    return (tested or earlier or [version for version in versions if version != b])[0]
