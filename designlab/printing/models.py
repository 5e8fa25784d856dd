from django.db import models

from designlab.accounts.tokens import new_token
from designlab.designs.models import Game, Version


class PrintSetup(models.Model):
    """Not content: it holds for every version of a game, and can always be changed."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="print_setup")
    # `setup.Setup`, as JSON.
    document = models.TextField(default="{}")

    def __str__(self) -> str:
        return f"Print set-up of {self.game}"


class PrintJob(models.Model):
    """A file that is being made, or that is kept for a while so as not to be made again."""

    class State(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"

    version = models.ForeignKey(Version, models.CASCADE, related_name="print_jobs")
    since = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    # `orders.Order`, as JSON.
    order = models.TextField()
    # A hash of all that goes into the file.
    digest = models.CharField(max_length=64, db_index=True)
    by_team = models.BooleanField()
    # `online_decks.audience_of` the game when a deck was ordered. Empty if nothing is online.
    audience = models.JSONField(default=list)
    # How much there is to draw, so that a small job can pass a large one.
    sides = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=20, choices=State, default=State.WAITING)
    percent = models.PositiveSmallIntegerField(default=0)
    touched_at = models.DateTimeField(auto_now=True)
    file_name = models.CharField(max_length=200)
    size = models.PositiveBigIntegerField(default=0)
    copies = models.PositiveIntegerField(default=0)
    pages = models.PositiveIntegerField(default=0)
    # Or why it failed.
    notices = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.file_name
