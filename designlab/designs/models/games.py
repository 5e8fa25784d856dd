from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from designlab.accounts.models import User
from designlab.accounts.tokens import new_token
from designlab.designs.models.base import Binnable


class Role(models.TextChoices):
    VIEWER = "viewer"
    EDITOR = "editor"
    OWNER = "owner"


def _up_to(most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(1), MaxValueValidator(most)]


class Game(Binnable):
    class Status(models.TextChoices):
        IDEA = "idea"
        PROTOTYPE = "prototype"
        TESTING = "testing", "In testing"
        STABLE = "stable"
        RELEASED = "released"
        SHELVED = "shelved"
        DISCARDED = "discarded"
        UNKNOWN = "unknown"

    class Visibility(models.TextChoices):
        PRIVATE = "private", "Only the team"
        LINK = "link", "Anyone with the link"
        PUBLIC = "public", "Anyone who can reach this site"

    # The slug never follows the title: addresses get printed.
    slug = models.SlugField(max_length=60, unique=True)
    title = models.CharField(max_length=200)
    aliases = models.CharField(max_length=500, blank=True)
    pitch = models.TextField(blank=True)
    credit = models.TextField(blank=True)
    goals = models.TextField(blank=True)
    inspired_by = models.TextField(blank=True)
    next_step = models.CharField(max_length=500, blank=True)
    status = models.CharField(max_length=20, choices=Status, default=Status.IDEA)
    min_players = models.PositiveSmallIntegerField(null=True, blank=True, validators=_up_to(999))
    max_players = models.PositiveSmallIntegerField(null=True, blank=True, validators=_up_to(999))
    min_minutes = models.PositiveSmallIntegerField(null=True, blank=True, validators=_up_to(9999))
    max_minutes = models.PositiveSmallIntegerField(null=True, blank=True, validators=_up_to(9999))
    min_age = models.PositiveSmallIntegerField(null=True, blank=True, validators=_up_to(99))
    is_reference = models.BooleanField(default=False)
    is_sample = models.BooleanField(default=False)
    # Its playtests and answers are made up. Copies and exports keep the mark.
    is_example = models.BooleanField(default=False)
    copied_from = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="copies"
    )
    visibility = models.CharField(max_length=20, choices=Visibility, default=Visibility.PRIVATE)
    share_token = models.CharField(max_length=40, unique=True, default=new_token)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.slug])


class Membership(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint("game", "user", name="one_role_per_game")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role} of {self.game}"


class TeamInvitation(models.Model):
    """A link that adds one person to a game's team, creating their account if need be."""

    class Ending(models.TextChoices):
        USED = "used"
        WITHDRAWN = "withdrawn"
        # Someone who could see its link has stopped being an owner.
        LAPSED = "lapsed"

    game = models.ForeignKey(Game, models.CASCADE, related_name="invitations")
    # The one owner who is shown its link. Where that is not known, every owner is.
    inviter = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    # Empty while it is open. It is kept afterwards, so that its link can say what happened.
    ending = models.CharField(max_length=20, choices=Ending, blank=True)
    role = models.CharField(max_length=20, choices=Role)
    token = models.CharField(max_length=40, unique=True, default=new_token)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Invitation to {self.game}"
