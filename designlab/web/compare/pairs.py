"""The two sides that a request compares."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from django.http import HttpRequest

from designlab.designs.history import latest_of, lineage, playing_alike
from designlab.designs.models import Game, Version
from designlab.designs.refereeing import table_options
from designlab.errors import Refusal
from designlab.playtests.comparison import Side
from designlab.web import access


@dataclass(frozen=True)
class Pair:
    # The version that stands for each side, in the diff and for bots.
    a: Version
    b: Version
    sides: tuple[Side, Side]
    # All of the game's, in order.
    versions: list[Version]
    # What an address needs to ask for it.
    asked: dict[str, str]
    # The label of the table option whose values are the sides, if they are.
    option: str = ""

    @property
    def query(self) -> str:
        return urlencode(self.asked)

    @property
    def is_plain(self) -> bool:
        return self.asked.keys() == {"a", "b"}

    @property
    def overlaps(self) -> bool:
        a, b = self.sides
        return a.options == b.options and bool(set(a.versions) & set(b.versions))

    @property
    def changes(self) -> list[Version]:
        """The versions whose changes lie between `a` and `b`, oldest first."""
        between = set(lineage(self.a)) ^ set(lineage(self.b))
        return [version for version in self.versions if version in between]

    @property
    def other_changes(self) -> list[Version]:
        """Further changes of play that pooling versions takes in."""
        pooled = {v for side in self.sides for v in side.versions if v.parent in side.versions}
        further = pooled - set(self.changes)
        return [v for v in self.versions if v in further and not v.wording_only]

    @property
    def target(self) -> str | None:
        """The measure that the later version set out to move."""
        later = max(self.a, self.b, key=self.versions.index)
        return later.target_measure or None if self.is_plain or "change" in self.asked else None


def pair_for(request: HttpRequest, game: Game) -> Pair | None:
    """None until the game has a table option to compare or two versions, a draft being one."""
    versions = access.versions_for(request, game)
    a, b, a_to, b_to, change = (
        _asked_for(request, game, name, versions) for name in ("a", "b", "a_to", "b_to", "change")
    )
    if b and (name := request.GET.get("option")):
        values = [request.GET.get(f"{side}_value", "") for side in "ab"]
        return _option_pair(b, name, values, versions)
    if change:
        return _around(change, versions)
    if len(versions) < 2:
        return None
    if not b:
        others = [version for version in versions if version != a]
        latest = latest_of(others)
        b = latest if latest and (a or latest.parent_id) else others[-1]
    a = a or _baseline(game, b, versions)
    if (a_to or a, b_to or b) == (a, b):
        return _version_pair(a, b, versions)
    first, second = _span(a, a_to or a, versions), _span(b, b_to or b, versions)
    asked = {"a": first[0].ref, "a_to": first[-1].ref, "b": second[0].ref, "b_to": second[-1].ref}
    return Pair(first[-1], second[-1], (_pooled(first), _pooled(second)), versions, asked)


def spoken(value: str) -> str:
    return value.replace("_", " ")


def _version_pair(a: Version, b: Version, versions: list[Version]) -> Pair:
    first, second = (playing_alike(version, versions) for version in (a, b))
    if first == second:
        first, second = [a], [b]
    sides = Side(str(a), first), Side(str(b), second)
    return Pair(a, b, sides, versions, {"a": a.ref, "b": b.ref})


def _around(change: Version, versions: list[Version]) -> Pair:
    """All that led up to a change, against all that kept it. Other branches are neither."""
    if not change.parent:
        raise Refusal(f"Nothing came before {change}. Pick a later change.")
    before = lineage(change.parent)[::-1]
    after = [change]
    for version in versions:
        if version.parent in after and not version.is_draft:
            after.append(version)
    sides = _pooled(before), _pooled(after)
    return Pair(change.parent, change, sides, versions, {"change": change.ref})


def _option_pair(version: Version, name: str, values: list[str], versions: list[Version]) -> Pair:
    option = next((one for one in table_options(version.content) if one.name == name), None)
    if not option or not set(values) <= set(option.choices):
        raise Refusal(f"{version} has no table option “{name}” with those two values.")
    whole = Side("", playing_alike(version, versions))
    a, b = (replace(whole, label=spoken(value), options={name: value}) for value in values)
    asked = {"b": version.ref, "option": name, "a_value": values[0], "b_value": values[1]}
    return Pair(version, version, (a, b), versions, asked, option.label or spoken(name))


def _span(one: Version, other: Version, versions: list[Version]) -> list[Version]:
    """From the earlier to the later, along their branch if they share one."""
    first, last = sorted((versions.index(one), versions.index(other)))
    between, branch = versions[first : last + 1], lineage(versions[last])
    return [v for v in between if v in branch] if between[0] in branch else between


def _pooled(versions: list[Version]) -> Side:
    ends = dict.fromkeys((versions[0], versions[-1]))
    return Side("–".join(map(str, ends)), versions)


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
