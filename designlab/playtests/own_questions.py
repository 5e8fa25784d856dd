"""Questions that designers write, and how they are stored.

Each answer keeps a copy of its question, so that no later edit of a form can reach it.
"""

import secrets
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

import msgspec
from django.core.exceptions import ValidationError

from designlab.formats.answers import MOST_POINTS
from designlab.playtests.feedback.questions import QUESTIONS, Kind, Question

OWN = "own_"
# Stored in place of an imported scale's key. That is its heading, which an erasure may change.
_IMPORTED = f"{OWN}imported"
_Point = Annotated[int, msgspec.Meta(ge=-MOST_POINTS, le=MOST_POINTS)]


class _Stored(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A built-in question needs only its key."""

    key: str
    title: str = ""
    wording: str = ""
    kind: Kind = Kind.TEXT
    ends: tuple[str, str] | None = None
    options: tuple[str, ...] = ()
    span: tuple[_Point, _Point] = (1, 5)


def new_question_key() -> str:
    return OWN + secrets.token_hex(5)


def is_own(question: Question) -> bool:
    is_from_a_form = question.key.startswith(OWN) and question.wording != question.key
    return is_from_a_form or is_imported_scale(question)


def is_imported_scale(question: Question) -> bool:
    """It goes by its column's heading, as any imported question does."""
    is_a_heading = not question.key.startswith(OWN) or question.wording.startswith(question.key)
    return question.kind == Kind.SCALE and question.key not in QUESTIONS and is_a_heading


def encode_question(question: Question) -> str:
    """Empty for one that its key alone describes."""
    if is_imported_scale(question):
        question = question._replace(key=_IMPORTED)
    return msgspec.json.encode(_stored(question)).decode() if is_own(question) else ""


@lru_cache(maxsize=1024)
def decode_question(document: str, key: str) -> Question:
    """`key` is the one that it was answered under."""
    question = _question(msgspec.json.decode(document, type=_Stored))
    return question._replace(key=key) if question.key == _IMPORTED else question


def encode_questions(questions: Iterable[Question]) -> str:
    return msgspec.json.encode([_stored(question) for question in questions]).decode()


def decode_questions(document: str) -> tuple[Question, ...]:
    return tuple(map(_question, msgspec.json.decode(document, type=list[_Stored])))


def validate_question(document: str) -> None:
    if len(_validated(f"[{document}]")) != 1:
        raise ValidationError("It must describe one question.")


def validate_questions(document: str) -> None:
    _validated(document)


def _validated(document: str) -> tuple[Question, ...]:
    try:
        return decode_questions(document)
    except ValueError as error:
        raise ValidationError(f"{error}.".replace("%", "%%")) from error


def _stored(question: Question) -> _Stored:
    return _Stored(question.key) if question.key in QUESTIONS else _Stored(*question)


def _question(stored: _Stored) -> Question:
    if stored.key in QUESTIONS:
        return QUESTIONS[stored.key]
    is_key = stored.key.startswith(OWN) and stored.key.isidentifier() and len(stored.key) <= 40
    question = Question(*msgspec.structs.astuple(stored))
    if not question.points[1:]:
        raise ValueError("A scale runs from a lower number to a higher one")
    if not (is_key and stored.wording):
        raise ValueError(f"A question needs a wording, and a short key that starts with {OWN}")
    return question._replace(title=stored.title or stored.wording)
