from django.db import models

from designlab.designs.models.games import Game
from designlab.designs.models.versions import Version


class ColumnRename(models.Model):
    """An earlier name that a column had in one draft. Its rows go from the oldest name on."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="column_renames")
    # It outlasts its version, since later versions still have the column.
    version = models.ForeignKey(Version, models.SET_NULL, null=True, related_name="+")
    list_key = models.TextField()
    name = models.TextField()
    former = models.TextField()

    def __str__(self) -> str:
        return f"{self.former} to {self.name}"
