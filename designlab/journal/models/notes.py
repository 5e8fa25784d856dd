from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.text import Truncator

from designlab.accounts.models import User
from designlab.designs.models import Attachment, Binnable, Game, Version
from designlab.designs.rules.markdown import plain_text


class Origin(models.TextChoices):
    """Whose words these are, in a notebook about someone else's design. Otherwise it is blank."""

    DESIGNER = "designer", "The designer's"
    OURS = "ours", "Ours, not the designer's"


class Note(Binnable):
    """A journal entry. Until it is filed under a game, only its author sees it."""

    class Kind(models.TextChoices):
        NOTE = "note"
        CUT = "cut", "Cut idea"
        RULING = "ruling"

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="notes")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="notes")
    version = models.ForeignKey(Version, models.SET_NULL, null=True, related_name="notes")
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.NOTE)
    date = models.DateField(null=True, blank=True)
    title = models.CharField(max_length=200, blank=True)
    text = models.TextField(blank=True)
    # Why a cut idea was cut.
    reason = models.TextField(blank=True)
    # Separated by commas.
    tags = models.CharField(max_length=500, blank=True)
    attachments = models.ManyToManyField(Attachment, related_name="notes")
    origin = models.CharField(max_length=20, choices=Origin, blank=True)

    def __str__(self) -> str:
        if self.title:
            return self.title
        opening = plain_text(self.text.strip().partition("\n")[0].lstrip("#>-* ")[:300])
        return Truncator(opening).chars(80) or "A note without words"

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.pk])

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        # Django would delete only the links, and leave the photos stored for ever.
        self.attachments.all().delete()
        return super().delete(*args, **options)

    @property
    def tag_list(self) -> list[str]:
        return [tag.strip() for tag in self.tags.split(",") if tag.strip()]
