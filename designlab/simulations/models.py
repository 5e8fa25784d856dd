import msgspec
from django.db import models
from django.urls import reverse

from designlab.designs.content import Content
from designlab.designs.models import Version
from games.engine import Summary

RUNNING = models.Q(result="", error="")


class Experiment(models.Model):
    """What a designer asked the bots for: one simulation, or one for each value of a sweep."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="experiments")
    # The name of what is swept. Empty for a single simulation.
    varied = models.TextField(blank=True)
    title = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("experiment", args=[self.version.game.slug, self.pk])

    @property
    def is_running(self) -> bool:
        return any(simulation.is_running for simulation in self.simulations.all())


class Simulation(models.Model):
    experiment = models.ForeignKey(
        Experiment, models.CASCADE, null=True, related_name="simulations"
    )
    version = models.ForeignKey(Version, models.CASCADE, related_name="simulations")
    # What the referee reads of the version, as it was at the start: a draft may change later.
    snapshot = models.TextField()
    # Equal for any two versions that bots would play alike.
    fingerprint = models.CharField(max_length=64, db_index=True)
    players = models.PositiveSmallIntegerField()
    games = models.PositiveIntegerField()
    seed = models.BigIntegerField()
    bot = models.CharField(max_length=60, default="default")
    # Text by name, for parameters, shortcuts and settings of the bot that differ from the usual.
    overrides = models.JSONField(default=dict)
    games_played = models.PositiveIntegerField(default=0)
    # A `Summary` as JSON, once every game is played.
    result = models.TextField(blank=True)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        # Every worker asks for these once a second.
        indexes = [models.Index(fields=["version"], condition=RUNNING, name="running_simulations")]

    def __str__(self) -> str:
        return f"{self.games:,} bot games of {self.version}"

    @property
    def is_running(self) -> bool:
        return not self.result and not self.error

    @property
    def content(self) -> Content:
        return msgspec.json.decode(self.snapshot, type=Content)

    @property
    def summary(self) -> Summary:
        return msgspec.json.decode(self.result, type=Summary)


class Chunk(models.Model):
    """A run of a simulation's games, played in order and kept until it is summed up."""

    simulation = models.ForeignKey(Simulation, models.CASCADE, related_name="chunks")
    first_game = models.PositiveIntegerField()
    next_game = models.PositiveIntegerField(default=0)
    # One past its last game.
    end_game = models.PositiveIntegerField(default=0)
    # A `Tally` as JSON, of the games before `next_game`.
    tally = models.TextField(blank=True)
    # Other workers leave it alone until then.
    held_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("simulation", "first_game", name="one_chunk_each")]

    def __str__(self) -> str:
        return f"{self.simulation}, from game {self.first_game}"


class BalanceRun(models.Model):
    """A balance report or, with a `knob`, a tune. Any number of workers add to its evidence."""

    class State(models.TextChoices):
        PLAYING = "playing"
        STOPPED = "stopped"
        DONE = "done"
        FAILED = "failed"

    version = models.ForeignKey(Version, models.CASCADE, related_name="balance_runs")
    # As a simulation's.
    snapshot = models.TextField()
    fingerprint = models.CharField(max_length=64)
    players = models.PositiveSmallIntegerField()
    # Of a tune: its question, its number's key, its `Aim` as JSON, and where its value went.
    title = models.TextField(blank=True)
    knob = models.TextField(blank=True)
    aim = models.TextField(blank=True)
    taken_into = models.ForeignKey(Version, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.PLAYING)
    # `Evidence` or `TuningEvidence` as JSON, and how many times a worker has added to it.
    evidence = models.TextField(default="{}")
    turns = models.PositiveIntegerField(default=0)
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # A report is played only while someone looks at it. Empty if nobody has yet.
    looked_at = models.DateTimeField(null=True)

    class Meta:
        # Every worker asks for these once a second.
        indexes = [models.Index(fields=["state", "looked_at"], name="playing_balance_runs")]

    def __str__(self) -> str:
        return self.title or f"Balance report on {self.version}"

    @property
    def is_playing(self) -> bool:
        return self.state == self.State.PLAYING

    @property
    def content(self) -> Content:
        return msgspec.json.decode(self.snapshot, type=Content)
