from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from designlab import limits
from designlab.accounts.tokens import new_token
from designlab.designs.models import Binnable, Game, Version
from designlab.playtests.feedback.questions import QUESTIONS, Question, Value, question_for
from designlab.playtests.models.playtests import Playtest, Seat, Tester
from designlab.playtests.own_questions import decode_question, validate_question

DEFAULT_FORM = "playtest-review"
_PLACES = {key: place for place, key in enumerate(QUESTIONS)}


class FeedbackLink(models.Model):
    """Lets whoever holds it answer a form."""

    class Kind(models.TextChoices):
        # About one playtest and, with a seat, as that seat.
        PLAYTEST = "playtest"
        # Leads on to the game's latest playtest. Its form is the one that new playtests ask.
        GAME = "game"
        # Also lets them read one version, and log their own play of it.
        BLIND = "blind"

    kind = models.CharField(max_length=20, choices=Kind, default=Kind.PLAYTEST)
    token = models.CharField(max_length=40, unique=True, default=new_token)
    game = models.ForeignKey(Game, models.CASCADE, related_name="feedback_links")
    playtest = models.ForeignKey(Playtest, models.CASCADE, null=True, related_name="feedback_links")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="feedback_links")
    # A blind test's version, and whom the link was made for.
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="blind_links")
    label = models.CharField(max_length=100, blank=True)
    # The blind test through which this link's playtest was logged.
    blind_test = models.ForeignKey("self", models.SET_NULL, null=True, related_name="plays")
    # A built-in form's key, or a questionnaire's UUID.
    form = models.CharField(max_length=60, default=DEFAULT_FORM)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("game", condition=models.Q(kind="game"), name="one_game_link")
        ]

    def __str__(self) -> str:
        return f"Feedback link for {self.playtest or self.game}"

    def get_absolute_url(self) -> str:
        return reverse("feedback_form", args=[self.token])


class Response(Binnable):
    """One tester's answers. With a playtest, its version is always that playtest's."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="responses")
    version = models.ForeignKey(Version, models.RESTRICT, null=True, related_name="responses")
    playtest = models.ForeignKey(Playtest, models.CASCADE, null=True, related_name="responses")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="responses")
    tester = models.ForeignKey(Tester, models.SET_NULL, null=True, related_name="responses")
    # The name came with the answers. Otherwise it is only that of the seat.
    gave_name = models.BooleanField(default=False)
    # The name under which they agreed to be quoted, as it was then. Empty unless they did.
    quoted_as = models.CharField(max_length=100, blank=True)
    # The seat written on a paper form, where no playtest has seats in order to join it to.
    seat_number = models.PositiveSmallIntegerField(null=True, blank=True)
    link = models.ForeignKey(FeedbackLink, models.SET_NULL, null=True, related_name="responses")
    form = models.CharField(max_length=60, default=DEFAULT_FORM)
    # Whether they had never played this game before. None when they did not say.
    is_first_time = models.BooleanField(null=True, blank=True)
    # The class or club that it is a review for. The key outlives a change of name.
    group_key = models.UUIDField(null=True, blank=True)
    group_name = models.CharField(max_length=100, blank=True)

    def __str__(self) -> str:
        unnamed = "a hidden reviewer" if self.group_key else "an unnamed tester"
        return f"Response from {self.tester or unnamed}"

    @property
    def signature(self) -> str:
        return str(self.tester or ("Hidden reviewer" if self.group_key else "Anonymous"))

    @property
    def known_seat(self) -> int | None:
        """Their place in the playing order, if anyone recorded it."""
        if self.seat and self.playtest and self.playtest.seat_order_known:
            return self.seat.number
        return self.seat_number

    @property
    def answers_in_order(self) -> list["Answer"]:
        """The built-in questions in their order, then any others as they were answered."""
        return sorted(
            self.answers.all(), key=lambda a: (_PLACES.get(a.question, len(_PLACES)), a.pk)
        )


class Answer(models.Model):
    """Words and, where the question has one, a value. Either may be empty."""

    class Origin(models.TextChoices):
        PICKED = "picked"
        PARSED = "parsed"
        EDITED = "edited"

    response = models.ForeignKey(Response, models.CASCADE, related_name="answers")
    question = models.CharField(max_length=limits.QUESTION_CHARACTERS)
    # A designer's own question, as it was asked. Empty for any other.
    definition = models.TextField(blank=True, validators=[validate_question])
    text = models.TextField(blank=True)
    # The value: a number for scales, minutes and counts; a choice for yes/no/maybe and options.
    number = models.FloatField(null=True)
    choice = models.CharField(max_length=200, blank=True)
    origin = models.CharField(max_length=20, choices=Origin, blank=True)
    # The rules section or the card that it points at, and what that was called in its version.
    pointer_version = models.ForeignKey(
        Version, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    section_key = models.CharField(max_length=40, blank=True)
    card_key = models.CharField(max_length=40, blank=True)
    pointer_name = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("response", "question", name="one_answer_each")]

    def __str__(self) -> str:
        return self.text

    @property
    def asked(self) -> Question:
        key = self.question
        return decode_question(self.definition, key) if self.definition else question_for(key)

    @property
    def value(self) -> Value | None:
        return self.choice or self.number

    @cached_property
    def tag_list(self) -> list[Any]:
        """Pages prefetch into this, which spares them a queryset for every answer."""
        return list(self.tags.all())
