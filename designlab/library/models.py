from uuid import uuid4

from django.db import models

from designlab.designs.models import Game, VersionContent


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


class Passage(models.Model):
    """A section, a card or a sheet as one or more versions have it. `passages.py` keeps these."""

    class Kind(models.TextChoices):
        SECTION = "section"
        CARD = "card"
        SHEET = "sheet"

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=32)
    kind = models.CharField(max_length=10, choices=Kind)
    key = models.TextField()
    # What a result shows, with parameters filled in.
    title = models.TextField()
    text = models.TextField()
    # What is searched, without case.
    words = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "digest"], name="each_passage_once")]

    def __str__(self) -> str:
        return self.title


class Outline(models.Model):
    """Which passages one version has."""

    content = models.OneToOneField(VersionContent, models.CASCADE, primary_key=True)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    # Their ids in order, as JSON. A row for each would be hundreds of rows for every new draft.
    document = models.TextField()

    def __str__(self) -> str:
        return f"Outline of version {self.pk}"
