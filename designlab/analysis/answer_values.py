"""Answers without their words. A comparison counts thousands, which as models take seconds."""

import datetime
from collections.abc import Iterable
from itertools import starmap
from typing import NamedTuple
from uuid import UUID

from django.db.models import BooleanField, ExpressionWrapper, Q
from msgspec import Struct

from designlab.designs.binning import outside_bin
from designlab.designs.models import Game, Version
from designlab.playtests.feedback.questions import Question, Value, question_for
from designlab.playtests.models import Answer, Response
from designlab.playtests.own_questions import decode_question


class AnswerValue(Struct, frozen=True, gc=False):
    pk: int
    response_id: int
    question: str
    definition: str
    number: float | None
    choice: str
    has_words: bool

    @property
    def asked(self) -> Question:
        key = self.question
        return decode_question(self.definition, key) if self.definition else question_for(key)

    @property
    def value(self) -> Value | None:
        return self.choice or self.number


class ResponseValues(NamedTuple):
    pk: int
    version_id: int | None
    playtest_id: int | None
    tester_id: int | None
    group_key: UUID | None
    group_name: str
    created_at: datetime.datetime
    answers: list[AnswerValue]


def response_values(
    game: Game, versions: Iterable[Version], *, only_values: bool = False
) -> list[ResponseValues]:
    """Newest first."""
    responses = game.responses.filter(outside_bin(Response), version__in=versions)
    rows = responses.order_by("-created_at", "-id").values_list(*ResponseValues._fields[:-1])
    found = {row[0]: ResponseValues._make((*row, [])) for row in rows}
    answers = Answer.objects.filter(response__in=responses).annotate(
        has_words=ExpressionWrapper(~Q(text=""), BooleanField())
    )
    if only_values:
        answers = answers.exclude(number=None, choice="")
    values = answers.order_by("id").values_list(*AnswerValue.__struct_fields__)
    for answer in starmap(AnswerValue, values.iterator()):
        # It may have come in between the two queries.
        if response := found.get(answer.response_id):
            response.answers.append(answer)
    return list(found.values())


def with_words(answers: Iterable[AnswerValue]) -> dict[int, Answer]:
    """The whole answers, by id, ready to be quoted."""
    related = (f"response__{name}" for name in ("version", "playtest", "seat", "tester"))
    return Answer.objects.select_related(*related).in_bulk([answer.pk for answer in answers])
