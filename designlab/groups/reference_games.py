"""Games that are made for a shelf. They hold the group's reviews, so its organisers own them."""

from django.db import transaction

from designlab.designs import team
from designlab.designs.games import create_game
from designlab.designs.models import Game, Role
from designlab.groups.members import lock_open_group, members_of
from designlab.groups.models import Group, GroupMember, ShelfEntry
from designlab.groups.shelf import shelve


@transaction.atomic
def add_reference_game(organiser: GroupMember, title: str) -> ShelfEntry:
    """A title is enough for a game that the class plays from its box."""
    lock_open_group(organiser.group)
    wanted = " ".join(title.split()).casefold()
    made = (game for game in games_made_for(organiser.group) if game.title.casefold() == wanted)
    game = next(made, None) or create_game(
        organiser.user, title, is_reference=True, status=Game.Status.RELEASED
    )
    return shelve_for_group(organiser, game)


@transaction.atomic
def shelve_for_group(organiser: GroupMember, game: Game) -> ShelfEntry:
    entry = shelve(organiser, game)
    entry.is_reference = entry.is_groups_own = True
    entry.save(update_fields=["is_reference", "is_groups_own"])
    hand_to_organisers(organiser.group)
    return entry


def games_made_for(group: Group) -> list[Game]:
    """On the shelf or off it."""
    own = Game.objects.filter(shelf_entries__group=group, shelf_entries__is_groups_own=True)
    return list(own.order_by("pk"))


def hand_to_organisers(group: Group, besides: GroupMember | None = None) -> None:
    """`besides` has just stopped being one. Games in the bin change hands too."""
    organisers = list(members_of(group).filter(is_organiser=True).values_list("user", flat=True))
    for entry in group.entries.filter(is_groups_own=True).select_related("game").order_by("pk"):
        places = entry.game.memberships
        for user_id in organisers:
            places.update_or_create(user_id=user_id, defaults={"role": Role.OWNER})
        if besides and (place := places.filter(user=besides.user_id).first()):
            team.remove_member(place)
