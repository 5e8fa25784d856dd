from django.db import models

from designlab.accounts.models import User
from designlab.designs.models import Binnable, Version
from designlab.playtests.feedback.questions import Form, Question
from designlab.playtests.own_questions import decode_questions, validate_questions


class Questionnaire(Binnable):
    """A designer's own form. No answer refers to it."""

    account = models.ForeignKey(User, models.CASCADE, related_name="questionnaires")
    title = models.CharField(max_length=100)
    document = models.TextField(default="[]")

    def __str__(self) -> str:
        return self.title

    @property
    def form(self) -> Form:
        return Form(str(self.uuid), self.title, decode_questions(self.document))


class ChangeQuestions(models.Model):
    """Asked first on every form about this version."""

    version = models.OneToOneField(Version, models.CASCADE, related_name="change_questions")
    document = models.TextField(default="[]", validators=[validate_questions])

    def __str__(self) -> str:
        return f"Questions about {self.version}"

    @property
    def questions(self) -> tuple[Question, ...]:
        return decode_questions(self.document)
