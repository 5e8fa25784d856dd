"""How each shelved game was iterated, for organisers: published versions and counts, no more."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import Count, Q

from designlab.designs.models import Version
from designlab.designs.versions.history import in_tree_order, latest_of
from designlab.groups.models import Group, GroupMember, ShelfEntry
from designlab.groups.shelf import designers_in
from designlab.playtests.models import Playtest


class Iteration(NamedTuple):
    # None for the playtests whose version was not noted.
    version: Version | None
    playtests: int
    from_shelf: int


class GameHistory(NamedTuple):
    entry: ShelfEntry
    designers: list[GroupMember]
    versions: list[Version]
    iterations: list[Iteration]

    @property
    def latest(self) -> Version | None:
        return latest_of(self.versions)

    @property
    def playtests(self) -> int:
        return sum(each.playtests for each in self.iterations)

    @property
    def from_shelf(self) -> int:
        return sum(each.from_shelf for each in self.iterations)


def published_versions(entries: Iterable[ShelfEntry]) -> dict[int, list[Version]]:
    """By game id, oldest first."""
    games = {entry.game_id: entry.game for entry in entries}
    found = defaultdict(list)
    for version in Version.objects.filter(game__in=[*games], is_draft=False):
        version.game = games[version.game_id]
        found[version.game_id].append(version)
    return {pk: in_tree_order(found[pk]) for pk in games}


def histories_of(group: Group, entries: list[ShelfEntry]) -> list[GameHistory]:
    """A table that has not finished is no playtest yet."""
    versions, designers = published_versions(entries), designers_in(group)
    played = Playtest.objects.filter(game__in=[*versions]).exclude(state=Playtest.State.PLAYING)
    counted = played.values_list("game", "version").annotate(
        every=Count("pk"), ours=Count("pk", filter=Q(from_shelf__member__group=group))
    )
    every: Counter[tuple[int, int | None]] = Counter()
    ours = every.copy()
    for game_id, version_id, total, from_shelf in counted:
        every[game_id, version_id], ours[game_id, version_id] = total, from_shelf

    def iterations(game_id: int) -> Iterator[Iteration]:
        for version in versions[game_id]:
            yield Iteration(version, every[game_id, version.pk], ours[game_id, version.pk])
        if every[game_id, None]:
            yield Iteration(None, every[game_id, None], ours[game_id, None])

    return [
        GameHistory(e, designers.get(e.game_id, []), versions[e.game_id], [*iterations(e.game_id)])
        for e in entries
    ]


def history_rows(histories: list[GameHistory]) -> Iterator[list[str | float]]:
    yield ["Game", "Designers", "Version", "Date", "Change note", "Playtests", "From the shelf"]
    for history in histories:
        start = [str(history.entry), ", ".join(map(str, history.designers))]
        for version, playtests, from_shelf in history.iterations or [Iteration(None, 0, 0)]:
            about = [str(version), str(version.date or ""), version.change_note] if version else []
            yield [*start, *(about or ["", "", ""]), playtests, from_shelf]
