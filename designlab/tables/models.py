from django.db import models
from django.urls import reverse

from designlab.accounts.tokens import new_token
from designlab.designs.models import Attachment, Record
from designlab.playtests.models import Playtest, Seat
from games.engine import Plugin, Referee, installed


class Table(Record):
    """A refereed playtest. Its version, mode, options and seats are the playtest's."""

    playtest = models.OneToOneField(Playtest, models.CASCADE, related_name="table")
    # Admits people to the empty seats of the lobby, and to nothing else.
    code = models.CharField(max_length=12, unique=True)
    # Opens the shared screen.
    stream_token = models.CharField(max_length=40, unique=True, default=new_token)
    plugin_key = models.CharField(max_length=100)
    # Goes up by one for each entry, and by one for each change that is more than a move.
    revision = models.PositiveIntegerField(default=0)
    # How many entries the log has.
    length = models.PositiveIntegerField(default=0)
    # Counts the erasures that reworded entries, after which a game kept in memory is read afresh.
    rewordings = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(null=True)
    moved_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    # Why the host ended it early.
    end_reason = models.TextField(blank=True)
    # A host has chosen to see every secret. It stays so, because they cannot unsee them.
    is_watched = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Table {self.spoken_code}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.playtest.game.slug, self.playtest_id])

    @property
    def arrangement(self) -> int:
        """While it stays the same, only moves have been made: seats, clock and patches stand."""
        return self.revision - self.length

    @property
    def spoken_code(self) -> str:
        return f"{self.code[:3]} {self.code[3:]}"

    @property
    def plugin(self) -> Plugin | None:
        return installed().plugins.get(self.plugin_key)

    @property
    def referee(self) -> Referee | None:
        return self.plugin.modes.get(self.playtest.mode) if self.plugin else None

    @property
    def is_shared(self) -> bool:
        """Whether any one device can act for the whole table."""
        return bool(self.referee and self.referee.shared)

    @property
    def has_master(self) -> bool:
        return bool(self.referee and self.referee.masters)


class Header(models.Model):
    """What a log begins with. Apart from `Table`, so that a move does not load the card lists."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="header")
    # JSON as text, because PostgreSQL's JSON type would reorder it.
    document = models.TextField()

    def __str__(self) -> str:
        return f"Header of {self.table}"


class Entry(models.Model):
    """One step of a log. It names people by seat number, and only an erasure ever changes it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    document = models.TextField()
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("table", "number", name="one_entry_per_number")]

    def __str__(self) -> str:
        return f"Entry {self.number} of {self.table}"


class SeatLink(models.Model):
    """Lets whoever holds it play one seat and read its version."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="links")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="table_link")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    # False while it waits for a new phone. It then shows nothing, and claiming it changes it.
    is_claimed = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"Link to {self.seat} at {self.table}"

    def get_absolute_url(self) -> str:
        return reverse("seat", args=[self.token])


class Stretch(models.Model):
    """What a table's clock counts from here on. Before the first stretch it counts play."""

    class Kind(models.TextChoices):
        TEACHING = "teaching"
        PLAYING = "playing"
        PAUSED = "paused"

    playtest = models.ForeignKey(Playtest, models.CASCADE, related_name="stretches")
    kind = models.CharField(max_length=20, choices=Kind)
    began_at = models.DateTimeField()

    class Meta:
        ordering = ["began_at", "id"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} in {self.playtest}"


class Moment(Record):
    """How someone felt at one point of a table's log. It is for the team, not for other seats."""

    class Kind(models.TextChoices):
        CONFUSED = "confused"
        BORED = "bored"
        DELIGHTED = "delighted"
        QUESTION = "question", "Rules question"

    playtest = models.ForeignKey(Playtest, models.CASCADE, related_name="moments")
    # Empty for a host who has no seat.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="moments")
    kind = models.CharField(max_length=20, choices=Kind)
    # The number of the last entry that they had seen, and the seconds of play so far.
    entry = models.PositiveIntegerField()
    seconds = models.PositiveIntegerField(default=0)
    text = models.TextField(blank=True)
    photo = models.ForeignKey(Attachment, models.SET_NULL, null=True, related_name="moments")
    # The same for a double tap or a retry.
    key = models.CharField(max_length=60, blank=True)

    class Meta:
        ordering = ["entry", "id"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} at entry {self.entry}"
