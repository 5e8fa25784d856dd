"""Making a group, its join link, and putting it away."""

from django.db import transaction
from django.utils import timezone

from designlab.accounts.models import User
from designlab.accounts.tokens import new_token
from designlab.designs.other_readers import seal_as_shared
from designlab.errors import Refusal
from designlab.groups.members import add_member, lock_group, lock_open_group
from designlab.groups.models import Group, GroupMember
from designlab.groups.shelf import shelf_of

TITLE_CHARACTERS = 100


class LinkEnded(Refusal):
    pass


@transaction.atomic
def create_group(organiser: User, title: str, own_name: str) -> Group:
    group = Group.objects.create(name=_tidy_title(title), link_sponsor=organiser)
    add_member(group, organiser, own_name, organiser=True)
    return group


@transaction.atomic
def describe_group(group: Group, title: str, about: str) -> None:
    lock_open_group(group)
    group.name, group.about = _tidy_title(title), about
    group.save(update_fields=["name", "about"])


@transaction.atomic
def archive_group(group: Group) -> None:
    """Its link closes too, and does not open again by itself."""
    lock_group(group)
    group.archived_at, group.is_link_open = group.archived_at or timezone.now(), False
    group.save(update_fields=["archived_at", "is_link_open"])


@transaction.atomic
def reopen_group(group: Group) -> None:
    lock_group(group)
    group.archived_at = None
    group.save(update_fields=["archived_at"])
    for entry in shelf_of(group):
        seal_as_shared(entry.game)


@transaction.atomic
def close_link(group: Group, closer: User) -> None:
    """If the host closes their own link, another organiser cannot make it create accounts again."""
    lock_open_group(group)
    group.is_link_open = False
    if group.link_sponsor_id == closer.pk:
        group.link_sponsor = None
    group.save(update_fields=["is_link_open", "link_sponsor"])


@transaction.atomic
def open_link(group: Group, opener: User) -> None:
    lock_open_group(group)
    group.is_link_open = True
    if opener.is_staff or not group.link_sponsor_id:
        group.link_sponsor = opener
    group.save(update_fields=["is_link_open", "link_sponsor"])


@transaction.atomic
def replace_link(group: Group, maker: User) -> None:
    lock_open_group(group)
    group.join_token, group.link_sponsor, group.is_link_open = new_token(), maker, True
    group.save(update_fields=["join_token", "link_sponsor", "is_link_open"])


@transaction.atomic
def sponsor_link(group: Group, token: str, host: User) -> None:
    _lock_link(group, token)
    group.link_sponsor = host
    group.save(update_fields=["link_sponsor"])


@transaction.atomic
def join_group(group: Group, token: str, user: User, name: str) -> GroupMember:
    _lock_link(group, token)
    if group.everyone.filter(user=user, was_removed=True).exists():
        raise Refusal(f"You were removed from {group}. An organiser can let you back in.")
    return add_member(group, user, name)


def _lock_link(group: Group, token: str) -> None:
    lock_group(group)
    if token != group.join_token or not group.is_link_open:
        raise LinkEnded("This link has just been closed or replaced. Ask an organiser for another.")


def _tidy_title(title: str) -> str:
    title = " ".join(title.split())
    if not 1 <= len(title) <= TITLE_CHARACTERS:
        raise Refusal(
            f"A group needs a name, of at most {TITLE_CHARACTERS} characters.", field="title"
        )
    return title
