from django.db import models
from django.urls import reverse
from django.utils import timezone

from designlab.accounts.models import User
from designlab.accounts.tokens import new_token
from designlab.designs.models import Record


class Group(Record):
    name = models.CharField(max_length=100)
    about = models.TextField(blank=True)
    archived_at = models.DateTimeField(null=True, blank=True)
    join_token = models.CharField(max_length=40, unique=True, default=new_token)
    is_link_open = models.BooleanField(default=True)
    # Who made the link, or the host who vouched for it. Whether it creates accounts rests on them.
    link_sponsor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.pk])


class GroupMember(models.Model):
    """It stays when its person leaves, so that their work keeps their name."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="everyone")
    user = models.ForeignKey(User, models.CASCADE, related_name="group_places")
    # What the others call them, which a username seldom is.
    name = models.CharField(max_length=100)
    is_organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True, blank=True)
    # An organiser removed them, so the link does not let them back in.
    was_removed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("group", "user", name="one_place_per_group")]

    def __str__(self) -> str:
        return self.name
