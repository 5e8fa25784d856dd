"""What a team keeps about the feedback that it reads."""

from django.db import models

from designlab.accounts.models import User
from designlab.designs.models import Game, Record
from designlab.playtests.models.feedback import Answer


class Tag(Record):
    """A theme that the team sees in answers, such as "downtime"."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=40)
    answers = models.ManyToManyField(Answer, related_name="tags")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint("game", "name", name="one_tag_per_name")]

    def __str__(self) -> str:
        return self.name


class Bookmark(models.Model):
    """How far one member has read. It counts in ids, because imported responses have old dates."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="bookmarks")
    user = models.ForeignKey(User, models.CASCADE, related_name="bookmarks")
    # The newest response at the end of the visit before the latest, and at the end of the latest.
    before_visit = models.BigIntegerField(default=0)
    after_visit = models.BigIntegerField(default=0)
    looked_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("game", "user", name="one_bookmark_each")]

    def __str__(self) -> str:
        return f"{self.user} in {self.game}"


class ErasedResponse(Record):
    """Only an erased response's UUID, so that importing its file again does not bring it back."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="erased_responses")

    def __str__(self) -> str:
        return "An erased response"
