"""Storing a tester's answers."""

from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Max, QuerySet

from designlab import limits
from designlab.designs.models import Game, Version
from designlab.errors import Refusal
from designlab.formats.answers import MOST_COUNT, MOST_MINUTES
from designlab.playtests.feedback.pointers import Pointer, repoint
from designlab.playtests.feedback.questions import Kind, Question, Value, question_for
from designlab.playtests.models import Answer, Playtest, Response, Seat
from designlab.playtests.own_questions import encode_question
from designlab.playtests.testers.register import Register

KEY_CHARACTERS = limits.QUESTION_CHARACTERS


class Given(NamedTuple):
    """One answer, to be stored as it is."""

    text: str = ""
    value: Value | None = None
    origin: str = Answer.Origin.PICKED
    pointer: Pointer | None = None
    # Needed for a designer's own question, which its key does not describe.
    question: Question | None = None

    @property
    def is_blank(self) -> bool:
        return not self.text.strip() and self.value is None and not self.pointer


def with_parsed_value(key: str, given: Given) -> Given:
    """Fill in a missing value from the words, unless a person has cleared it."""
    if given.value is not None or given.origin == Answer.Origin.EDITED:
        return given
    question = given.question or question_for(key)
    return given._replace(value=question.read(given.text), origin=Answer.Origin.PARSED)


@transaction.atomic
def record_response(
    game: Game,
    answers: Mapping[str, Given],
    *,
    version: Version | None = None,
    playtest: Playtest | None = None,
    seat: Seat | None = None,
    name: str = "",
    register: Register | None = None,
    group_key: UUID | None = None,
    **details: object,
) -> Response:
    """`answers` are by question key. A playtest gives its version, and a seat its tester."""
    version = playtest.version if playtest else version
    if any(record and record.game_id != game.pk for record in (version, playtest)):
        raise Refusal(f"That response is not about {game}.")
    if seat and not (playtest and seat.playtest_id == playtest.pk):
        raise Refusal("That seat is not at this playtest.", field="seat")
    register = register or Register(game, group_key or (playtest.group_key if playtest else None))
    named = register.named(name)
    tester = named or (seat.tester if seat else None)
    details |= {"gave_name": bool(named), "group_key": group_key}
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
        update_fields=["definition", "text", "number", "choice", "origin", *Pointer._fields],
    )


def move_response(response: Response, playtest: Playtest | None) -> None:
    """For one that was given about the wrong play. With no playtest it keeps its version."""
    if playtest and playtest.game_id != response.game_id:
        raise Refusal(f"That playtest is not of {response.game}.")
    response.playtest, response.seat = playtest, None
    response.version = playtest.version if playtest else response.version
    response.save(update_fields=["playtest", "seat", "version"])
    repoint(response.answers.all(), response.version)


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
        if not given.is_blank:
            pointer = (given.pointer or Pointer())._asdict()
            row = Answer(response=response, question=key, text=given.text, **pointer)
            row.definition = encode_question(given.question) if given.question else ""
            _set_value(row, given.value, given.origin)
            rows.append(row)
    return rows


def _set_value(answer: Answer, value: Value | None, origin: str) -> None:
    question = answer.asked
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
            return value in question.points
        case Kind.MINUTES:
            return 0 <= value <= MOST_MINUTES
        case Kind.COUNT:
            return 0 <= value <= MOST_COUNT and value == int(value)
        case _:
            return False


def _expected(question: Question) -> str:
    return {
        Kind.SCALE: "a whole number from {} to {}".format(*question.span),
        Kind.MINUTES: f"a number of minutes from 0 to {MOST_MINUTES:,}",
        Kind.COUNT: f"a whole number from 0 to {MOST_COUNT:,}",
        Kind.TEXT: "words only",
    }.get(question.kind, f"one of: {', '.join(question.options)}")


def questions_asked(answers: QuerySet[Answer]) -> dict[str, Question]:
    """By key. A designer's own question has the wording in which it was last answered."""
    rows = answers.order_by().values_list("question", "definition").annotate(last=Max("id"))
    return {
        key: Answer(question=key, definition=definition).asked
        for key, definition, _ in sorted(rows, key=lambda row: (bool(row[1]), row[2]))
    }
