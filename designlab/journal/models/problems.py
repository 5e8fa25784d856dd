from django.db import models
from django.urls import reverse

from designlab.designs.models import Binnable, Game, Record, Version
from designlab.journal.models.notes import Note, Origin
from designlab.playtests.models import Answer, Playtest


class Problem(Binnable):
    """An open question or a fault."""

    class Status(models.TextChoices):
        OPEN = "open"
        BACK = "back", "Back again"
        FIXED = "fixed"
        DROPPED = "dropped"

    UNSOLVED = (Status.OPEN, Status.BACK)

    game = models.ForeignKey(Game, models.CASCADE, related_name="problems")
    title = models.CharField(max_length=200)
    text = models.TextField(blank=True)
    status = models.CharField(max_length=20, choices=Status, default=Status.OPEN)
    # The version in which it was seen.
    version = models.ForeignKey(Version, models.SET_NULL, null=True, related_name="problems")
    # The part of the game that it concerns, if it is one part.
    section_key = models.CharField(max_length=40, blank=True)
    card_key = models.CharField(max_length=40, blank=True)
    origin = models.CharField(max_length=20, choices=Origin, blank=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("problem", args=[self.game.slug, self.pk])

    @property
    def is_unsolved(self) -> bool:
        return self.status in self.UNSOLVED


class Evidence(Record):
    """Points at an answer, a note or a playtest. It copies no words, so erasing them is enough."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="evidence")
    answer = models.ForeignKey(Answer, models.CASCADE, null=True, related_name="evidence")
    note = models.ForeignKey(Note, models.CASCADE, null=True, related_name="evidence")
    playtest = models.ForeignKey(Playtest, models.CASCADE, null=True, related_name="evidence")
    # The number of an entry in the log of the playtest's table.
    entry = models.PositiveIntegerField(null=True)
    remark = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="evidence_has_one_answer_note_or_playtest",
                condition=models.Q(answer__isnull=False, note=None, playtest=None)
                | models.Q(answer=None, note__isnull=False, playtest=None)
                | models.Q(answer=None, note=None, playtest__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return f"Evidence of {self.problem}"

    @property
    def source(self) -> Answer | Note | Playtest:
        source = self.answer or self.note or self.playtest
        assert source
        return source


class Attempt(Record):
    """A version, or a draft, that tries to fix a problem."""

    class Verdict(models.TextChoices):
        FIXED = "fixed", "Fixed it"
        HELPED = "helped", "Helped, but not enough"
        FAILED = "failed", "Did not help"

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="attempts")
    version = models.ForeignKey(Version, models.CASCADE, related_name="attempts")
    # What it does about this problem. When blank, the version's change note speaks for it.
    change = models.TextField(blank=True)
    verdict = models.CharField(max_length=20, choices=Verdict, blank=True)
    result = models.TextField(blank=True)
    origin = models.CharField(max_length=20, choices=Origin, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("problem", "version", name="one_attempt_a_version")]

    def __str__(self) -> str:
        return f"{self.version} against {self.problem}"
