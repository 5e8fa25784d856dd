"""Tables on a shelved game, for those who are not on its team."""

from collections.abc import Mapping

from django.db import transaction

from designlab.designs.content import Content
from designlab.designs.models import Version
from designlab.designs.referee.engine_input import plugin_of, referee_problems
from designlab.designs.versions.history import latest_version
from designlab.errors import Refusal
from designlab.groups.models import GroupMember, ShelfEntry, ShelfPlay, ShelfSeat
from designlab.groups.shelf import shelved_for
from designlab.playtests.models import Playtest
from designlab.tables import next_table, seating, starting, swapping
from designlab.tables.models import SeatLink, Table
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
    check_playable(entry, member, version)
    plugin = plugin_for(version)
    mode = mode or next(iter(plugin.modes))
    trial = starting.tried_table(entry.game, version, plugin, mode, seats, options or {})
    with transaction.atomic():
        table = starting.store_lobby(trial, seats, bots)
        sign_play(table.playtest, member)
    return table


def play_again_from_shelf(table: Table, user_id: int) -> Table:
    """The next table is this member's too, unless somebody has opened it already."""
    is_open = next_table.next_table(table)
    following = next_table.play_again(table)
    if not is_open and (member := place_at(table.playtest, user_id)):
        sign_play(following.playtest, member)
    return following


def shelf_play_of(playtest: Playtest) -> ShelfPlay | None:
    """None too for one whose group is on another site."""
    play: ShelfPlay | None = getattr(playtest, "from_shelf", None)
    return play if play and play.member else None


def has_ended(playtest: Playtest) -> bool:
    """It was started from a shelf, and whoever did that can no longer reach the game there."""
    play = shelf_play_of(playtest)
    if not (play and play.member):
        return False
    reach = shelved_for(play.member.user_id)
    return not reach.filter(game=playtest.game_id, group=play.member.group_id).exists()


def place_at(playtest: Playtest, user_id: int) -> GroupMember | None:
    """This account's place in the group from whose shelf it is played."""
    play = shelf_play_of(playtest)
    if not (play and play.member):
        return None
    places = GroupMember.objects.filter(group=play.member.group_id, left_at=None)
    return places.filter(user=user_id).first()


def hosts_from_shelf(playtest: Playtest, user_id: int) -> bool:
    """Whoever started its table does, and so do their group's organisers."""
    member = place_at(playtest, user_id)
    is_theirs = member and (member.is_organiser or member == playtest.from_shelf.member)
    return bool(is_theirs) and not has_ended(playtest)


def note_seat(link: SeatLink, user_id: int) -> None:
    if member := place_at(link.table.playtest, user_id):
        ShelfSeat.objects.get_or_create(link=link, member=member)


def free_seats_of(member: GroupMember) -> None:
    """The others play on, and a host can give the seat to someone else."""
    for link in SeatLink.objects.filter(members_seats__member=member).select_related("table"):
        if link.table.started_at:
            swapping.free_seat(link.table, link.seat)
        else:
            seating.empty_seat(link.table, link.seat)


def check_playable(entry: ShelfEntry, member: GroupMember, version: Version | None) -> None:
    if not shelved_for(member.user_id).filter(pk=entry.pk, group=member.group_id).exists():
        raise Refusal(f"{entry} is no longer on the shelf of {member.group}.")
    if version and version.is_draft:
        raise Refusal("Only published versions can be played from a shelf.", field="version")


def sign_play(playtest: Playtest, member: GroupMember) -> ShelfPlay:
    playtest.group_key = member.group.uuid
    playtest.save(update_fields=["group_key"])
    names = {"member": member, "member_name": member.name, "group_name": member.group.name}
    return ShelfPlay.objects.get_or_create(playtest=playtest, defaults=names)[0]
