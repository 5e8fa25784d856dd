from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from designlab.accounts.models import User
from designlab.designs.models import Attachment, Binnable, Game, Record, Version
from designlab.playtests.seat_numbers import engine_seat


class Tester(Record):
    """A person who played. Only a sample's testers belong to no account."""

    account = models.ForeignKey(User, models.CASCADE, null=True, related_name="testers")
    name = models.CharField(max_length=100)
    # Other names that mean this person, one on each line.
    aliases = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def names(self) -> list[str]:
        return [self.name, *self.aliases.splitlines()]

    def answers_to(self, name: str) -> bool:
        return " ".join(name.split()).casefold() in (own.casefold() for own in self.names)


class OwnMeasure(Record):
    """Something that the designer counts in each play. Playtests hold its values under its key."""

    class Kind(models.TextChoices):
        NUMBER = "number", "A number"
        BY_SEAT = "by_seat", "A number for each player"
        YES_NO = "yes_no", "Yes or no"

    game = models.ForeignKey(Game, models.CASCADE, related_name="own_measures")
    key = models.CharField(max_length=60)
    name = models.CharField(max_length=60)
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.NUMBER)
    # New logs no longer offer it.
    is_retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("game", "key", name="one_measure_per_key")]

    def __str__(self) -> str:
        return self.name


class Playtest(Binnable):
    class Source(models.TextChoices):
        TYPED = "typed", "Logged by hand"
        TABLE = "table", "Played at a table"
        IMPORTED = "imported"
        REPORTED = "reported", "Reported by the designer"

    class State(models.TextChoices):
        PLAYING = "playing", "In play"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    class Kind(models.TextChoices):
        SELF = "self", "Self-test"
        TAUGHT = "taught", "Taught by the designer"
        BLIND = "blind", "Blind test"
        STRESS = "stress", "Stress test"
        EVENT = "event", "Public event"

    game = models.ForeignKey(Game, models.CASCADE, related_name="playtests")
    version = models.ForeignKey(
        Version, models.RESTRICT, null=True, blank=True, related_name="playtests"
    )
    source = models.CharField(max_length=20, choices=Source, default=Source.TYPED)
    state = models.CharField(max_length=20, choices=State, default=State.FINISHED)
    kind = models.CharField(max_length=20, choices=Kind, blank=True)
    # The players won or lost together, against the game.
    is_cooperative = models.BooleanField(default=False)
    # Its seats are numbered in playing order. Otherwise the numbers only keep a list in order.
    seat_order_known = models.BooleanField(default=False)
    date = models.DateField(null=True, blank=True)
    minutes = models.FloatField(null=True, blank=True)
    ending = models.CharField(max_length=200, blank=True)
    notes = models.TextField(blank=True)
    # The table's mode, and the value picked for each of the version's table options.
    mode = models.CharField(max_length=20, blank=True)
    options = models.JSONField(default=dict, blank=True)
    # A number, or a list of numbers by seat, for each measure that was reported.
    measures = models.JSONField(default=dict, blank=True)
    # By card key: "used", "strong" or "ignored", as ticked after the play.
    card_marks = models.JSONField(default=dict, blank=True)
    photos = models.ManyToManyField(Attachment, blank=True, related_name="playtests")
    # A rule was changed, or the referee overridden, in the middle of play.
    is_patched = models.BooleanField(default=False)
    # The play after which these people chose to play again.
    follows = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="next_plays"
    )
    # The group from whose shelf it was played. That group's reviews have the same key.
    group_key = models.UUIDField(null=True, blank=True)
    # A table's own result and the corrections made to it by hand are kept apart, so that either
    # can change alone. The columns here and on the seats hold the two combined: see `results`.
    table_result = models.JSONField(default=dict, blank=True)
    corrections = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        version = f" of {self.version}" if self.version else ""
        date = f", {self.date.day} {self.date:%b %Y}" if self.date else ""
        return f"Playtest{version}{date}"

    def get_absolute_url(self) -> str:
        return reverse("playtest", args=[self.game.slug, self.pk])

    @cached_property
    def seated(self) -> list["Seat"]:
        """Its seats as they first were read: `seats.all()` is slow in a loop, even prefetched."""
        return list(self.seats.all())


class Seat(models.Model):
    playtest = models.ForeignKey(Playtest, models.CASCADE, related_name="seats")
    # From 1. It is the playing order only if the playtest has `seat_order_known`.
    number = models.PositiveSmallIntegerField()
    tester = models.ForeignKey(Tester, models.SET_NULL, null=True, related_name="seats")
    is_bot = models.BooleanField(default=False)
    # How many moves a bot made in place of the person who sat here.
    bot_moves = models.PositiveIntegerField(default=0)
    role = models.CharField(max_length=100, blank=True)
    team = models.CharField(max_length=100, blank=True)
    score = models.FloatField(null=True, blank=True)
    # None when nobody noted who won. In a game that nobody won, every seat has False.
    won = models.BooleanField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("playtest", "number", name="one_seat_per_number")]

    def __str__(self) -> str:
        if self.tester:
            return self.tester.name
        return f"{'Bot' if self.is_bot else 'Seat'} {self.number}"

    @property
    def label(self) -> str:
        """As `str`, but naming no seat that nobody recorded. It reads the playtest."""
        is_listed = not (self.tester_id or self.is_bot or self.playtest.seat_order_known)
        return f"Player {self.number}" if is_listed else str(self)

    @property
    def in_engine(self) -> int:
        return engine_seat(self.number)

    @property
    def had_person(self) -> bool:
        """Someone sat here, even if a bot finished the game for them."""
        return bool(not self.is_bot or self.tester_id or self.bot_moves)
