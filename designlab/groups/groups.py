"""Making a group, and putting it away."""

from django.db import transaction

from designlab.accounts.models import User
from designlab.errors import Refusal
from designlab.groups.members import add_member
from designlab.groups.models import Group


@transaction.atomic
def create_group(organiser: User, title: str, own_name: str) -> Group:
    group = Group.objects.create(name=_tidy_title(title), link_sponsor=organiser)
    add_member(group, organiser, own_name, organiser=True)
    return group


def _tidy_title(title: str) -> str:
    title = " ".join(title.split())
    if not 1 <= len(title) <= 100:
        raise Refusal("A group needs a name, of at most 100 characters.", field="title")
    return title
