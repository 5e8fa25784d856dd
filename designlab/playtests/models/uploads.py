from uuid import uuid4

from django.db import models

from designlab.designs.models import Game


class Upload(models.Model):
    """A file or a paste of plays, feedback or rules, kept while its preview is open."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="uploads")
    # Empty for a paste.
    file_name = models.CharField(max_length=255, blank=True)
    data = models.BinaryField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.file_name or "Pasted text"
