from django.db import models

from designlab.accounts.models import User
from designlab.designs.models.base import Record
from designlab.designs.models.games import Game


class Attachment(Record):
    """A picture or file of a game or, until it is filed under one, of an account."""

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="attachments")
    uploader = models.ForeignKey(User, models.SET_NULL, null=True, related_name="attachments")
    # A hash of the bytes plus their extension. Rules and cells name a picture by it, so a frozen
    # version's pictures cannot change, and they stay right in a copy or an export.
    key = models.CharField(max_length=60, db_index=True)
    name = models.CharField(max_length=200)
    credit = models.CharField(max_length=500, blank=True)
    # Both are empty unless it is a picture.
    width = models.PositiveIntegerField(null=True)
    height = models.PositiveIntegerField(null=True)
    is_cover = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def is_picture(self) -> bool:
        return self.width is not None
