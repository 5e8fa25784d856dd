"""Storing a tester's answers."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db import transaction

from designlab import limits
from designlab.designs.models import Game, Version
from designlab.errors import Refusal
from designlab.formats.answers import MOST_COUNT, MOST_MINUTES, SCALE
from designlab.playtests.models import Answer, Playtest, Response, Seat
from designlab.playtests.questions import Kind, Question, Value, question_for
from designlab.playtests.testers import tester_named

KEY_CHARACTERS = limits.QUESTION_CHARACTERS


class Given(NamedTuple):
    """One answer, to be stored as it is."""

    text: str = ""
    value: Value | None = None
    origin: str = Answer.Origin.PICKED


def with_parsed_value(key: str, given: Given) -> Given:
    """Fill in a missing value from the words, unless a person has cleared it."""
    if given.value is not None or given.origin == Answer.Origin.EDITED:
        return given
    return Given(given.text, question_for(key).read(given.text), Answer.Origin.PARSED)


@transaction.atomic
def record_response(
    game: Game,
    answers: Mapping[str, Given],
    *,
    version: Version | None = None,
    playtest: Playtest | None = None,
    seat: Seat | None = None,
    name: str = "",
    **details: object,
) -> Response:
    """`answers` are by question key. A playtest gives its version, and a seat its tester."""
    version = playtest.version if playtest else version
    if any(record and record.game_id != game.pk for record in (version, playtest)):
        raise Refusal(f"That response is not about {game}.")
    if seat and not (playtest and seat.playtest_id == playtest.pk):
        raise Refusal("That seat is not at this playtest.", field="seat")
    tester = tester_named(game, name) or (seat.tester if seat else None)
    response = Response.objects.create(
        game=game, version=version, playtest=playtest, seat=seat, tester=tester, **details
    )
    Answer.objects.bulk_create(_rows(response, answers))
    return response


@transaction.atomic
def replace_answers(response: Response, answers: Mapping[str, Given]) -> None:
    """Answers keep their ids, since evidence points at them. Questions left out are untouched."""
    rows = _rows(response, answers)
    response.answers.filter(question__in=set(answers) - {row.question for row in rows}).delete()
    Answer.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["response", "question"],
        update_fields=["text", "number", "choice", "origin"],
    )


def correct_value(answer: Answer, value: Value | None) -> None:
    """Set or clear the value, and leave the words."""
    _set_value(answer, value, Answer.Origin.EDITED)
    answer.save(update_fields=["number", "choice", "origin"])


def _rows(response: Response, answers: Mapping[str, Given]) -> list[Answer]:
    rows = []
    for key, given in answers.items():
        if len(key) > KEY_CHARACTERS:
            raise Refusal(f"A question's key has at most {KEY_CHARACTERS} characters: “{key}”.")
        if len(given.text) > limits.TEXT_CHARACTERS:
            raise Refusal(
                f"An answer has at most {limits.TEXT_CHARACTERS:,} characters, "
                f"and this one has {len(given.text):,}.",
                field=key,
            )
        if given.text.strip() or given.value is not None:
            rows.append(Answer(response=response, question=key, text=given.text))
            _set_value(rows[-1], given.value, given.origin)
    return rows


def _set_value(answer: Answer, value: Value | None, origin: str) -> None:
    question = question_for(answer.question)
    if value is not None and not _fits(question, value):
        raise Refusal(f"“{question.title}” takes {_expected(question)}.", field=question.key)
    answer.number = None if isinstance(value, str) else value
    answer.choice = value if isinstance(value, str) else ""
    # A cleared value stays marked, so that parsing does not bring it back.
    answer.origin = origin if value is not None or origin == Answer.Origin.EDITED else ""


def _fits(question: Question, value: Value) -> bool:
    if isinstance(value, str):
        return value in question.options
    match question.kind:
        case Kind.SCALE:
            return value in SCALE
        case Kind.MINUTES:
            return 0 <= value <= MOST_MINUTES
        case Kind.COUNT:
            return 0 <= value <= MOST_COUNT and value == int(value)
        case _:
            return False


def _expected(question: Question) -> str:
    return {
        Kind.SCALE: "a whole number from 1 to 5",
        Kind.MINUTES: f"a number of minutes from 0 to {MOST_MINUTES:,}",
        Kind.COUNT: f"a whole number from 0 to {MOST_COUNT:,}",
        Kind.TEXT: "words only",
    }.get(question.kind, f"one of: {', '.join(question.options)}")
