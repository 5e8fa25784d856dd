from django.db import models
from django.utils import timezone

from designlab.designs.models import Game


class ErasedName(models.Model):
    """Only a hash of an erased tester's name, so that an import can leave that name out."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="erased_names")
    salt = models.CharField(max_length=32)
    digest = models.CharField(max_length=64)
    erased_on = models.DateField(default=timezone.localdate)

    def __str__(self) -> str:
        return "An erased name"
