"""Who is in a group."""

from django.db import transaction
from django.db.models import Count, Prefetch, Q, QuerySet
from django.db.models.functions import Lower
from django.utils import timezone

from designlab import limits
from designlab.accounts.models import User
from designlab.errors import Refusal
from designlab.groups.models import Group, GroupMember
from designlab.playtests.testers.register import tidy_name


def members_of(group: Group) -> QuerySet[GroupMember]:
    """Those who are in it now, organisers included, by name."""
    return group.everyone.filter(left_at=None).order_by(Lower("name"), "pk")


def places_of(user: User) -> QuerySet[GroupMember]:
    """In the groups that they are in now, and that are not archived."""
    places = user.group_places.filter(left_at=None, group__archived_at=None)
    return places.select_related("group").order_by(Lower("group__name"), "pk")


def places_with_sizes(user: User) -> QuerySet[GroupMember]:
    present = Q(group__everyone__left_at=None)
    return places_of(user).annotate(size=Count("group__everyone", filter=present))


def usual_name(user: User) -> str:
    """What they are called in the group that they joined last, if any."""
    return user.group_places.order_by("joined_at").values_list("name", flat=True).last() or ""


def accounts_called(words: str) -> QuerySet[User]:
    """By their username, their name in a group, or that group's. Each has its `places`."""
    places = GroupMember.objects.filter(left_at=None).select_related("group").order_by("pk")
    named = places.filter(Q(name__icontains=words) | Q(group__name__icontains=words))
    users = User.objects.filter(Q(username__icontains=words) | Q(pk__in=named.values("user")))
    with_places = users.prefetch_related(Prefetch("group_places", places, to_attr="places"))
    return with_places.order_by(Lower("username"))


def lock_group(group: Group) -> None:
    """Until the commit, nobody else changes it. It is read again, as it is now."""
    group.refresh_from_db(from_queryset=Group.objects.select_for_update(no_key=True))


def lock_open_group(group: Group) -> None:
    lock_group(group)
    if group.archived_at:
        raise Refusal(f"{group} is archived. An organiser can reopen it.")


@transaction.atomic
def add_member(group: Group, user: User, name: str, *, organiser: bool = False) -> GroupMember:
    """Someone who comes back has their old place, and so their reviews."""
    lock_open_group(group)
    member = group.everyone.filter(user=user).first() or GroupMember(group=group, user=user)
    if member.pk and not member.left_at:
        return member
    if members_of(group).count() >= limits.GROUP_MEMBERS:
        raise Refusal(f"{group} is full: a group has at most {limits.GROUP_MEMBERS:,} members.")
    member.name = _free_name(member, name)
    member.is_organiser, member.left_at, member.was_removed = organiser, None, False
    member.joined_at = timezone.now()
    member.save()
    return member


@transaction.atomic
def rename_member(member: GroupMember, name: str) -> None:
    """The plays that they logged follow, unless a designer has erased the name from one."""
    lock_open_group(member.group)
    name = _free_name(member, name)
    member.plays.filter(member_name=member.name).update(member_name=name)
    member.name = name
    member.save(update_fields=["name"])


def _free_name(member: GroupMember, name: str) -> str:
    """A group's testers are told apart by name, so it stays taken by one who left work behind."""
    if not (name := tidy_name(name)):
        raise Refusal("Give the name that the others know you by.", field="name")
    others = member.group.everyone.exclude(user=member.user_id)
    for other in (one for one in others if one.name.casefold() == name.casefold()):
        if not other.left_at:
            taken = f"Someone in this group is called {name} already."
        elif other.reviews.exclude(sent_at=None).exists() or other.plays.exists():
            taken = f"Someone who was in this group is called {name}."
        else:
            continue
        raise Refusal(f"{taken} Add a surname or an initial.", field="name")
    return name
