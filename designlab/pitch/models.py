from django.db import models
from django.urls import reverse

from designlab import limits
from designlab.designs.models import Game, Version
from designlab.playtests.models import Answer


class CoverHand(models.Model):
    """The few cards that a version lends to a cover, so that a shelf loads no version's content."""

    version = models.OneToOneField(
        Version, models.CASCADE, primary_key=True, related_name="cover_hand"
    )
    # A list of `cover_cards.PickedCard`, as JSON.
    document = models.TextField()

    def __str__(self) -> str:
        return f"Cover cards of version {self.pk}"


class PitchPage(models.Model):
    """What the team has chosen to show a publisher or a contest."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="pitch_page")
    # Empty while it has no link. One that has ended is never used again.
    token = models.CharField(max_length=40, blank=True, db_index=True)
    version = models.ForeignKey(Version, models.SET_NULL, null=True, blank=True, related_name="+")
    description = models.TextField(max_length=limits.PITCH_CHARACTERS, blank=True)
    contact = models.TextField(max_length=limits.PITCH_DETAIL_CHARACTERS, blank=True)
    # Those that are in no list, such as dice and a board. One on each line.
    other_components = models.TextField(max_length=limits.PITCH_DETAIL_CHARACTERS, blank=True)
    # The keys of lists that are neither counted nor printed.
    lists_left_out = models.JSONField(default=list, blank=True)
    offers_rules = models.BooleanField(default=False)
    offers_cards = models.BooleanField(default=False)
    # The answers themselves, never copies, so that a quote follows edits, the bin and erasure.
    quotes = models.ManyToManyField(Answer, blank=True, related_name="pitch_pages")

    def __str__(self) -> str:
        return f"Pitch page of {self.game}"

    def get_absolute_url(self) -> str:
        return reverse("pitch_page", args=[self.token])

    @property
    def shown_version(self) -> Version | None:
        """None while the chosen one is in the bin, or has been reopened as a draft."""
        version = self.version
        return version if version and not (version.is_draft or version.binned_at) else None
