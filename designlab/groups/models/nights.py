import datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone

from designlab.accounts.tokens import new_token
from designlab.groups.models.groups import Group, GroupMember
from designlab.groups.models.shelf import ShelfEntry
from designlab.tables.models import Table


class Night(models.Model):
    """One meeting, at which a group plays its games in rounds."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="nights")
    date = models.DateField()
    round = models.PositiveSmallIntegerField(default=1)
    is_over = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "group", condition=models.Q(is_over=False), name="one_night_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Playtest night, {self.date.day} {self.date:%b %Y}"

    @staticmethod
    def going_on() -> models.QuerySet["Night"]:
        """One that nobody ends lasts through the next day, since it may run past midnight."""
        yesterday = timezone.localdate() - datetime.timedelta(days=1)
        return Night.objects.filter(is_over=False, date__gte=yesterday)


class Attendee(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="attendees")
    # Empty for a guest, who is known only by a number.
    member = models.ForeignKey(GroupMember, models.CASCADE, null=True, related_name="nights")
    guest_number = models.PositiveSmallIntegerField(null=True)
    # They stay on the list, since their earlier rounds count.
    has_gone = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("night", "member", name="one_arrival_per_night")]

    def __str__(self) -> str:
        return self.member.name if self.member else f"Guest {self.guest_number}"


class WantedTest(models.Model):
    """A game that wants testing on this night, and by how many."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="wanted")
    entry = models.ForeignKey(ShelfEntry, models.CASCADE, related_name="+")
    fewest = models.PositiveSmallIntegerField()
    most = models.PositiveSmallIntegerField()
    # Its designer sits at the table, but is not one of the players.
    designer_watches = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("night", "entry", name="one_wish_per_game")]

    def __str__(self) -> str:
        counts = str(self.most) if self.fewest == self.most else f"{self.fewest}–{self.most}"
        return f"{counts} player{'s' * (self.most > 1)}"


class NightTable(models.Model):
    """Who is to play what in one round. It becomes a live table when the first of them joins."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="tables")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    entry = models.ForeignKey(ShelfEntry, models.CASCADE, related_name="night_tables")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    live = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="night_table")

    class Meta:
        ordering = ["round", "number"]

    def __str__(self) -> str:
        return f"Table {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("night_table", args=[self.token])


class Chair(models.Model):
    table = models.ForeignKey(NightTable, models.CASCADE, related_name="chairs")
    attendee = models.ForeignKey(Attendee, models.CASCADE, related_name="chairs")
    is_watching = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.attendee} at {self.table}"
