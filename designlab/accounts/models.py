from typing import ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.db.models.functions import Lower

from designlab.accounts.tokens import new_token


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter that is typed.
        return self.get(username__iexact=username)


class User(auth.AbstractUser):
    """The first account is the host: `is_staff`, and so able to invite others."""

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_in_any_case")]


class Invitation(models.Model):
    """A link that creates one account. The first has no inviter."""

    token = models.CharField(max_length=40, unique=True, default=new_token)
    inviter = models.ForeignKey(User, models.CASCADE, null=True, related_name="invitations")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Invitation from {self.inviter or 'the first start'}"
