import datetime
from enum import StrEnum
from typing import NamedTuple

from django.db import models
from django.urls import reverse
from django.utils import timezone

from designlab.designs.models import Record, Version
from designlab.groups.models.groups import Group, GroupMember
from designlab.groups.models.shelf import ShelfEntry
from designlab.groups.written_reviews import WrittenAnswer, WrittenReview, decode_review
from designlab.playtests.feedback.questions import Question, Value
from designlab.playtests.models import Response
from designlab.playtests.models.feedback import DEFAULT_FORM
from designlab.playtests.own_questions import decode_questions


class ReviewStanding(StrEnum):
    DONE = "done"
    LATE = "late"
    MISSING = "missing"
    STARTED = "started"
    WAITING = "waiting"

    @property
    def label(self) -> str:
        return "To do" if self is ReviewStanding.WAITING else self.capitalize()

    @property
    def is_sent(self) -> bool:
        return self in (ReviewStanding.DONE, ReviewStanding.LATE)


class Assignment(Record):
    group = models.ForeignKey(Group, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=100)
    # A built-in form's key, or a questionnaire's UUID.
    form = models.CharField(max_length=60, default=DEFAULT_FORM)
    due_at = models.DateTimeField()
    # How many games each is dealt. With None, everyone reviews those that are `chosen`.
    reviews_each = models.PositiveSmallIntegerField(null=True)
    chosen = models.ManyToManyField(ShelfEntry, related_name="assignments")
    hides_reviewers = models.BooleanField(default=False)
    includes_organisers = models.BooleanField(default=False)
    withdrawn_at = models.DateTimeField(null=True)
    # A hash of the people, games and settings that it was last dealt for.
    dealt_for = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("assignment", args=[self.group_id, self.pk])

    @property
    def late_from(self) -> datetime.datetime:
        """The whole of the minute that it names is on time."""
        return self.due_at + datetime.timedelta(minutes=1)

    @property
    def is_past_due(self) -> bool:
        return timezone.now() >= self.late_from

    def standing_of(self, is_begun: bool, sent_at: datetime.datetime | None) -> ReviewStanding:
        if sent_at:
            return ReviewStanding.LATE if sent_at >= self.late_from else ReviewStanding.DONE
        if self.is_past_due and not self.withdrawn_at:
            return ReviewStanding.MISSING
        return ReviewStanding.STARTED if is_begun else ReviewStanding.WAITING


class ReviewLine(NamedTuple):
    """One answer, to be read."""

    question: Question
    text: str
    # What was picked, or else what the words state outright.
    value: Value | None
    about: str


class PeerReview(Record):
    """One that is owed, begun or sent. It is its writer's, and the designer gets a copy.

    So nothing that a designer does to the game or to that copy reaches it.
    """

    member = models.ForeignKey(GroupMember, models.CASCADE, related_name="reviews")
    assignment = models.ForeignKey(Assignment, models.CASCADE, null=True, related_name="reviews")
    entry = models.ForeignKey(ShelfEntry, models.SET_NULL, null=True, related_name="reviews")
    game_title = models.CharField(max_length=200)
    # Until then, dealing again may take it back. The next three are fixed as it is begun.
    begun_at = models.DateTimeField(null=True)
    form = models.CharField(max_length=60, blank=True)
    questions = models.TextField(default="[]")
    # From the designer. It may be switched on before sending, and is never switched off.
    is_hidden = models.BooleanField(default=False)
    # Each a `WrittenReview`. Only its writer sees the draft, which is empty if all is sent.
    draft = models.TextField(blank=True)
    sent = models.TextField(blank=True)
    version = models.ForeignKey(Version, models.SET_NULL, null=True, related_name="+")
    # The first sending, which decides whether it was late.
    sent_at = models.DateTimeField(null=True)
    corrected_at = models.DateTimeField(null=True)
    # The designer's copy. It is made once, so that one which they have erased stays erased.
    response = models.OneToOneField(Response, models.SET_NULL, null=True, related_name="+")
    is_delivered = models.BooleanField(default=False)
    # From the organisers to its writer.
    comment = models.TextField(blank=True)
    commenter = models.ForeignKey(GroupMember, models.SET_NULL, null=True, related_name="+")
    is_comment_new = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint("assignment", "member", "entry", name="dealt_once_each")
        ]

    def __str__(self) -> str:
        return f"Review of {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("review", args=[self.pk])

    @property
    def title(self) -> str:
        """Once begun, as the reviewer last saw it: the game may since have left the shelf."""
        return self.entry.game.title if not self.begun_at and self.entry else self.game_title

    @property
    def asked(self) -> tuple[Question, ...]:
        return decode_questions(self.questions)

    @property
    def as_sent(self) -> WrittenReview:
        return decode_review(self.sent)

    @property
    def as_written(self) -> WrittenReview:
        return decode_review(self.draft or self.sent)

    @property
    def version_label(self) -> str:
        return self.version.label if self.version else self.as_sent.version_label

    @property
    def will_be_hidden(self) -> bool:
        if self.assignment and not self.begun_at:
            return self.assignment.hides_reviewers
        return self.is_hidden

    @property
    def standing(self) -> ReviewStanding:
        if self.assignment:
            return self.assignment.standing_of(bool(self.begun_at), self.sent_at)
        return ReviewStanding.DONE if self.sent_at else ReviewStanding.STARTED

    def lines(self, written: WrittenReview) -> list[ReviewLine]:
        """One for every question, answered or not."""
        answers = ((each, written.answers.get(each.key, WrittenAnswer())) for each in self.asked)
        return [
            ReviewLine(
                asked, one.text, asked.read(one.text) if one.pick is None else one.pick, one.about
            )
            for asked, one in answers
        ]
