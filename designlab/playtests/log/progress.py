"""How far games and versions have been tested."""

import datetime
from collections import Counter, defaultdict
from itertools import takewhile
from typing import NamedTuple

from django.db.models import Count, Max, QuerySet

from designlab.designs.models import Game, Version
from designlab.designs.versions.history import families_of, latest_of, lineage
from designlab.playtests.models import Playtest


class Progress(NamedTuple):
    game: Game
    latest: Version | None
    has_draft: bool
    playtests: int
    last_played: datetime.date | None
    touched_at: datetime.datetime


def progress_of(games: QuerySet[Game]) -> list[Progress]:
    versions = defaultdict(list)
    for version in Version.objects.filter(game__in=games):
        versions[version.game_id].append(version)
    plays = {
        game_id: (count, last_played, logged_at)
        for game_id, count, last_played, logged_at in Playtest.objects.filter(game__in=games)
        .values_list("game_id")
        .annotate(Count("id"), Max("date"), Max("created_at"))
    }
    progress = []
    for game in games:
        own = versions[game.pk]
        count, last_played, logged_at = plays.get(game.pk, (0, None, game.created_at))
        has_draft = any(version.is_draft for version in own)
        touched_at = max([logged_at, *(version.edited_at for version in own)])
        progress.append(Progress(game, latest_of(own), has_draft, count, last_played, touched_at))
    return progress


def playtests_by_version(game: Game) -> Counter[int | None]:
    """Counts by version id."""
    return Counter(dict(game.playtests.values_list("version_id").annotate(Count("id"))))


def tested_versions(in_order: list[Version], counts: Counter[int | None]) -> set[Version]:
    """Those that were played, or that differ only in wording from one that was."""
    families = families_of(in_order)
    return {alike for version in in_order if counts[version.pk] for alike in families[version.pk]}


def untested_changes(game: Game, in_order: list[Version]) -> list[Version]:
    """The run of versions up to the latest that nobody has played, newest first."""
    tested = tested_versions(in_order, playtests_by_version(game))
    return list(takewhile(lambda version: version not in tested, lineage(latest_of(in_order))))
