from django.db import models
from django.utils import timezone

from designlab.designs.models.games import Game


class RememberedMapping(models.Model):
    """How a table with these headers was last read."""

    class Subject(models.TextChoices):
        CARDS = "cards"
        PLAYS = "plays"
        FEEDBACK = "feedback"

    game = models.ForeignKey(Game, models.CASCADE, related_name="mappings")
    subject = models.CharField(max_length=20, choices=Subject)
    # A digest of the headers.
    key = models.CharField(max_length=20)
    # `formats.mapping.memory.MappingMemory`.
    document = models.TextField()
    used_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint("game", "subject", "key", name="one_mapping_a_table")
        ]

    def __str__(self) -> str:
        return f"A mapping of {self.subject} for {self.game}"
