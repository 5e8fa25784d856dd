from typing import Any

from django.db import IntegrityError, transaction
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


def create_account(username: str, password: str, invitation: Invitation | None = None) -> User:
    return store_account(new_account(username, password), invitation)


def new_account(username: str, password: str) -> User:
    """Unsaved. This is the slow half, and needs no transaction."""
    user = User(username=User.normalize_username(username))
    user.set_password(password)
    return user


@transaction.atomic
def store_account(user: User, invitation: Invitation | None = None) -> User:
    if invitation and not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise Refusal("This invitation has been used already.")
    taken = Refusal(f"The name {user.username} is taken. Pick another.", field="username")
    if User.objects.filter(username__iexact=user.username).exists():
        raise taken
    user.is_staff = not User.objects.exists()
    Invitation.objects.filter(inviter=None).delete()
    try:
        user.save()
    except IntegrityError as error:
        # Two people chose it at the same moment.
        raise taken from error
    return user


def name_being_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Sign-in ignores case, so the count of failed attempts must too."""
    return str((credentials or request.POST).get("username", "")).strip().casefold()
