from typing import Any

from django.db import transaction
from django.http import HttpRequest

from designlab.accounts.models import Invitation, User
from designlab.errors import Refusal


def first_account() -> User | None:
    return User.objects.order_by("id").first()


def first_invitation() -> Invitation | None:
    """The link that creates the first account, for as long as there is none."""
    if User.objects.exists():
        return None
    return Invitation.objects.get_or_create(inviter=None)[0]


@transaction.atomic
def create_account(username: str, password: str, invitation: Invitation | None = None) -> User:
    if invitation and not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise Refusal("This invitation has been used already.")
    if User.objects.filter(username__iexact=username).exists():
        raise Refusal(f"The name {username} is taken. Pick another.", field="username")
    is_first = not User.objects.exists()
    Invitation.objects.filter(inviter=None).delete()
    return User.objects.create_user(username, password=password, is_staff=is_first)


def name_being_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Sign-in ignores case, so the count of failed attempts must too."""
    return str((credentials or request.POST).get("username", "")).strip().casefold()
