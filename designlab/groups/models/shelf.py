from django.db import models
from django.urls import reverse
from django.utils import timezone

from designlab.designs.models import Game
from designlab.groups.models.groups import Group, GroupMember
from designlab.playtests.models import Playtest
from designlab.tables.models import SeatLink


class ShelfEntry(models.Model):
    """It stays when its game is taken off. `shelf.py` says which are on a shelf now."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="entries")
    # Never a sample, whose playtests and responses are public. A sample is shelved as a copy.
    game = models.ForeignKey(Game, models.CASCADE, related_name="shelf_entries")
    added_by = models.ForeignKey(GroupMember, models.SET_NULL, null=True, related_name="shelved")
    added_at = models.DateTimeField(default=timezone.now)
    removed_at = models.DateTimeField(null=True, blank=True)
    # An organiser added it for everyone to study. It counts as nobody's own game.
    is_reference = models.BooleanField(default=False)
    # The game was made for this shelf, so its owners are whoever the organisers are.
    is_groups_own = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "shelf entries"
        constraints = [models.UniqueConstraint("group", "game", name="one_entry_per_shelf")]

    def __str__(self) -> str:
        return self.game.title

    def get_absolute_url(self) -> str:
        return reverse("shelved_game", args=[self.group_id, self.pk])


class ShelfPlay(models.Model):
    """Who logged a playtest, or started its table, from a shelf."""

    playtest = models.OneToOneField(Playtest, models.CASCADE, related_name="from_shelf")
    # Empty in a game that was imported, which keeps only the names.
    member = models.ForeignKey(GroupMember, models.SET_NULL, null=True, related_name="plays")
    member_name = models.CharField(max_length=100)
    group_name = models.CharField(max_length=100)
    # The member is shown these in place of the playtest's own, which the team may have changed:
    # their notes, and under "names" what they typed for each seat, by its id.
    typed = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return f"{self.member_name} of {self.group_name}"


class ShelfSeat(models.Model):
    """A member's device holds this seat at a shelf's table. The link ends when they leave."""

    link = models.ForeignKey(SeatLink, models.CASCADE, related_name="members_seats")
    member = models.ForeignKey(GroupMember, models.CASCADE, related_name="seats")

    class Meta:
        constraints = [models.UniqueConstraint("link", "member", name="one_holding_per_link")]

    def __str__(self) -> str:
        return f"Seat of {self.member}"
