import msgspec
from django.db import models
from django.urls import reverse

from designlab.designs.content import Content
from designlab.designs.models import Version
from games.engine import Summary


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
    """Games that have been played, kept until their simulation is summed up."""

    simulation = models.ForeignKey(Simulation, models.CASCADE, related_name="chunks")
    first_game = models.PositiveIntegerField()
    # A `Tally` as JSON.
    tally = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("simulation", "first_game", name="one_chunk_each")]

    def __str__(self) -> str:
        return f"{self.simulation}, from game {self.first_game}"
