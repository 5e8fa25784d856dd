from uuid import uuid4

from django.db import models

from designlab.designs.models import Game


class LoadedSample(models.Model):
    """Which notebook a sample came from, and what its files were then."""

    # None once the host has removed it, and it is then never loaded again.
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="loaded_sample")
    folder = models.CharField(max_length=300, unique=True)
    fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.folder


class Erasure(models.Model):
    """What it takes to erase a tester again from an older backup. It holds no words."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    # An `erasure.record.Record`, as JSON.
    document = models.TextField()

    def __str__(self) -> str:
        return "An erasure"
