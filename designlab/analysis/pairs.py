"""The two sides of a comparison, and the ways of choosing them."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from designlab.analysis.plays import Side
from designlab.designs.models import Game, Version
from designlab.designs.referee.engine_input import table_options
from designlab.designs.versions.history import lineage, playing_alike
from designlab.errors import Refusal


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


def spoken(value: str) -> str:
    return value.replace("_", " ")


def version_pair(a: Version, b: Version, versions: list[Version]) -> Pair:
    first, second = (playing_alike(version, versions) for version in (a, b))
    if first == second:
        first, second = [a], [b]
    sides = Side(str(a), first), Side(str(b), second)
    return Pair(a, b, sides, versions, {"a": a.ref, "b": b.ref})


def around_change(change: Version, versions: list[Version]) -> Pair:
    """All that led up to a change, against all that kept it. Other branches are neither."""
    if not change.parent:
        raise Refusal(f"Nothing came before {change}. Pick a later change.")
    before = lineage(change.parent)[::-1]
    after = [change]
    for version in versions:
        if version.parent in after and not version.is_draft:
            after.append(version)
    sides = pooled_side(before), pooled_side(after)
    return Pair(change.parent, change, sides, versions, {"change": change.ref})


def option_pair(version: Version, name: str, values: list[str], versions: list[Version]) -> Pair:
    option = next((one for one in table_options(version.content) if one.name == name), None)
    if not option or not set(values) <= set(option.choices):
        raise Refusal(f"{version} has no table option “{name}” with those two values.")
    whole = Side("", playing_alike(version, versions))
    a, b = (replace(whole, label=spoken(value), options={name: value}) for value in values)
    asked = {"b": version.ref, "option": name, "a_value": values[0], "b_value": values[1]}
    return Pair(version, version, (a, b), versions, asked, option.label or spoken(name))


def span_of(one: Version, other: Version, versions: list[Version]) -> list[Version]:
    """From the earlier to the later, along their branch if they share one."""
    first, last = sorted((versions.index(one), versions.index(other)))
    between, branch = versions[first : last + 1], lineage(versions[last])
    return [v for v in between if v in branch] if between[0] in branch else between


def pooled_side(versions: list[Version]) -> Side:
    ends = dict.fromkeys((versions[0], versions[-1]))
    return Side("–".join(map(str, ends)), versions)


def baseline_of(game: Game, b: Version, versions: list[Version]) -> Version:
    """The nearest earlier version that plays differently, and for choice one that was played."""
    alike = playing_alike(b, versions)
    earlier = [version for version in lineage(b) if version not in alike]
    played = set(game.playtests.values_list("version", flat=True).distinct())
    tested = [version for version in earlier if version.pk in played]
    return (tested or earlier or [version for version in versions if version != b])[0]
