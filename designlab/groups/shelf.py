"""The games that a group's members may read, review and play."""

from collections import defaultdict

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Lower
from django.utils import timezone

from designlab import limits
from designlab.designs.binning import outside_bin
from designlab.designs.models import Game, Role
from designlab.designs.other_readers import seal_as_shared
from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal
from designlab.groups.members import lock_open_group, members_of
from designlab.groups.models import Group, GroupMember, ShelfEntry
from designlab.groups.review_copies import deliver_held


def on_shelves() -> QuerySet[ShelfEntry]:
    """Every entry that is on a shelf now, in archived groups too.

    Only an owner can share a game, so it stays for as long as one of its owners is a member.
    """
    outside = outside_bin(ShelfEntry, across_games=True)
    return ShelfEntry.objects.filter(outside, _has_owner_in_group(), removed_at=None)


def shelf_of(group: Group) -> QuerySet[ShelfEntry]:
    entries = on_shelves().filter(group=group).select_related("game")
    return entries.order_by(Lower("game__title"), "pk")


def shelved_for(user_id: int) -> QuerySet[ShelfEntry]:
    """What this account may read and play through its groups."""
    places = GroupMember.objects.filter(user=user_id, left_at=None, group__archived_at=None)
    return on_shelves().filter(group__in=places.values("group"))


def games_to_shelve(member: GroupMember) -> QuerySet[Game]:
    """Those that they own, besides any that holds another group's work."""
    owned = Game.objects.filter(memberships__user=member.user_id, memberships__role=Role.OWNER)
    made_for_others = ShelfEntry.objects.filter(is_groups_own=True).exclude(group=member.group_id)
    return owned.exclude(pk__in=made_for_others.values("game")).order_by(Lower("title"))


def designers_in(group: Group) -> dict[int, list[GroupMember]]:
    """By game id, the members who are on that game's team. A reference game has none."""
    games = group.entries.filter(is_reference=False).values("game")
    members = {member.pk: member for member in members_of(group)}
    teams = members_of(group).filter(user__memberships__game__in=games)
    designers = defaultdict(list)
    for game_id, member_id in teams.values_list("user__memberships__game", "pk"):
        if member_id in members:
            designers[game_id].append(members[member_id])
    return dict(designers)


def ways_into(game: Game) -> list[str]:
    """A mark for each shelf that it is on, and for each member who can reach that shelf."""
    entries = on_shelves().filter(game=game, group__archived_at=None).order_by("pk")
    shelves = list(entries.values_list("group", "added_at"))
    members = GroupMember.objects.filter(group__in=[group for group, _ in shelves], left_at=None)
    return [
        *(f"shelf {group} {since.timestamp()}" for group, since in shelves),
        *(
            f"member {pk} {since.timestamp()}"
            for pk, since in members.order_by("pk").values_list("pk", "joined_at")
        ),
    ]


@transaction.atomic
def shelve(member: GroupMember, game: Game) -> ShelfEntry:
    """A game that comes back has its old entry, and so its reviews."""
    group = member.group
    lock_open_group(group)
    lock_history(game)
    if not members_of(group).filter(pk=member.pk).exists():
        raise Refusal(f"You are no longer in {group}.")
    if not games_to_shelve(member).filter(pk=game.pk).exists():
        raise Refusal(f"Only an owner of {game} can put it on this shelf.")
    if shelved := shelf_of(group).filter(game=game).first():
        return shelved
    if shelf_of(group).count() >= limits.SHELF_GAMES:
        raise Refusal(f"A shelf holds at most {limits.SHELF_GAMES:,} games. Take one off first.")
    seal_as_shared(game)
    now = {"added_by": member, "added_at": timezone.now(), "removed_at": None}
    first = now | {"is_reference": member.is_organiser and game.is_reference}
    entry = group.entries.update_or_create(game=game, defaults=now, create_defaults=first)[0]
    deliver_held(entry)
    return entry


def note_restored(game: Game) -> None:
    """From the bin, and so to its shelves."""
    for entry in on_shelves().filter(game=game):
        deliver_held(entry)


def take_off(entry: ShelfEntry) -> None:
    ShelfEntry.objects.filter(pk=entry.pk, removed_at=None).update(removed_at=timezone.now())


def take_off_ownerless(entries: QuerySet[ShelfEntry]) -> None:
    """After a change of owners or members, so that a later one does not put them back unasked."""
    entries.filter(~_has_owner_in_group(), removed_at=None).update(removed_at=timezone.now())


def _has_owner_in_group() -> Exists:
    return Exists(
        GroupMember.objects.filter(
            group=OuterRef("group"),
            left_at=None,
            user__memberships__game=OuterRef("game"),
            user__memberships__role=Role.OWNER,
        )
    )
