from django.db import models
from django.utils import timezone

from designlab.designs.models import Game, Version
from designlab.playtests.models.feedback import Response
from designlab.playtests.models.playtests import Playtest


class Import(models.Model):
    """One saved import of plays or responses."""

    class Kind(models.TextChoices):
        PLAYTEST = "playtest"
        RESPONSE = "response"
        # Both at once, from testers' packs.
        REPLY = "reply"

    game = models.ForeignKey(Game, models.CASCADE, related_name="imports")
    kind = models.CharField(max_length=20, choices=Kind)
    created_at = models.DateTimeField(default=timezone.now)
    added = models.PositiveIntegerField(default=0)
    updated = models.PositiveIntegerField(default=0)
    added_versions = models.ManyToManyField(Version, related_name="added_by_imports")
    undone_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Import into {self.game}"

    @property
    def noun(self) -> str:
        """What it counts."""
        return "record" if self.kind == self.Kind.REPLY else self.kind


class ImportedRow(models.Model):
    """What one row said, for the next import to compare with, and what it did, for Undo."""

    saved_by = models.ForeignKey(Import, models.CASCADE, related_name="rows")
    playtest = models.ForeignKey(Playtest, models.CASCADE, null=True, related_name="imported_rows")
    response = models.ForeignKey(Response, models.CASCADE, null=True, related_name="imported_rows")
    # Hashes: of the whole row, of each thing that it said, and of the download that it is from.
    digest = models.CharField(max_length=32)
    fingerprint = models.TextField()
    download = models.CharField(max_length=32, blank=True)
    # If it added the playtest or response, a hash of that as it then was.
    added_as = models.CharField(max_length=32, blank=True)
    # By each fact that it changed: the value that it replaced, and a hash of the new one.
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Row of {self.playtest or self.response}"
