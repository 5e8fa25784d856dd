"""Playing a shelved game without being on its team."""

from collections.abc import Mapping

from django.db import transaction

from designlab.designs.content import Content
from designlab.designs.models import Version
from designlab.designs.referee.engine_input import plugin_of, referee_problems
from designlab.designs.versions.history import latest_version
from designlab.errors import Refusal
from designlab.groups.models import GroupMember, ShelfEntry, ShelfPlay
from designlab.groups.shelf import shelved_for
from designlab.playtests.models import Playtest
from designlab.tables import starting
from designlab.tables.models import Table
from games.engine import Plugin


def plugin_for(version: Version | None) -> Plugin:
    """Its referee, or the plain score sheet if it has none that can play it."""
    content = version.content if version else Content()
    is_broken = (content.referee or content.sheet) and referee_problems(content)
    return plugin_of(Content() if is_broken else content)


def open_shelf_table(
    entry: ShelfEntry,
    member: GroupMember,
    *,
    seats: int,
    version: Version | None = None,
    mode: str = "",
    bots: int = 0,
    options: Mapping[str, str] | None = None,
) -> Table:
    """A lobby that `member` hosts, by default of the latest version in its first mode.

    The referee makes a trial deal, which may be slow.
    """
    version = version or latest_version(entry.game)
    _check(entry, member, version)
    plugin = plugin_for(version)
    mode = mode or next(iter(plugin.modes))
    trial = starting.tried_table(entry.game, version, plugin, mode, seats, options or {})
    with transaction.atomic():
        table = starting.store_lobby(trial, seats, bots)
        _sign(table.playtest, member)
    return table


def _check(entry: ShelfEntry, member: GroupMember, version: Version | None) -> None:
    if not shelved_for(member.user_id).filter(pk=entry.pk, group=member.group_id).exists():
        raise Refusal(f"{entry} is no longer on the shelf of {member.group}.")
    if version and version.is_draft:
        raise Refusal("Only published versions can be played from a shelf.", field="version")


def _sign(playtest: Playtest, member: GroupMember) -> None:
    names = {"member": member, "member_name": member.name, "group_name": member.group.name}
    ShelfPlay.objects.get_or_create(playtest=playtest, defaults=names)
