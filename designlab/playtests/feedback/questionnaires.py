"""Designers' own forms, and their questions about a version's change."""

import re
from collections.abc import Iterable, Sequence
from uuid import UUID

from designlab import limits
from designlab.designs.models import Game, Role, Version
from designlab.errors import Refusal
from designlab.playtests.feedback.questions import FORMS, Form, Question
from designlab.playtests.models import ChangeQuestions, Questionnaire
from designlab.playtests.models.feedback import DEFAULT_FORM
from designlab.playtests.own_questions import encode_questions, new_question_key


def form_named(key: str) -> Form:
    """A form in the bin is still asked where it was chosen. One deleted for good is not."""
    if key in FORMS:
        return FORMS[key]
    try:
        own = Questionnaire.with_binned.filter(uuid=UUID(key)).first()
    except ValueError:
        own = None
    return own.form if own else FORMS[DEFAULT_FORM]


def questionnaires_for(game: Game) -> list[Questionnaire]:
    """Those written by anyone who edits this game."""
    editors = game.memberships.filter(role__in=[Role.EDITOR, Role.OWNER]).values("user")
    return list(Questionnaire.objects.filter(account__in=editors).order_by("title", "id"))


def forms_for(game: Game, *in_use: str) -> dict[str, Form]:
    """What can be chosen, by key. One that is in use stays on offer."""
    own = [each.form for each in questionnaires_for(game)]
    return {form.key: form for form in (*FORMS.values(), *own, *map(form_named, in_use))}


def save_questionnaire(form: Questionnaire, title: str, questions: Sequence[Question]) -> None:
    if not questions:
        raise Refusal("A form needs at least one question.")
    _check(questions, limits.FORM_QUESTIONS, "A form has")
    form.title, form.document = title, encode_questions(questions)
    form.save()


def change_questions_of(version: Version | None) -> tuple[Question, ...]:
    stored = ChangeQuestions.objects.filter(version=version).first() if version else None
    return stored.questions if stored else ()


def set_change_questions(version: Version, questions: Sequence[Question]) -> None:
    _check(questions, limits.CHANGE_QUESTIONS, "A version has")
    document = encode_questions(questions)
    ChangeQuestions.objects.update_or_create(version=version, defaults={"document": document})


def with_change_questions(form: Form, version: Version | None) -> Form:
    questions = (*change_questions_of(version), *form.questions)
    return form._replace(questions=tuple({each.key: each for each in questions}.values()))


def keyed(question: Question, known: Iterable[Question], *, means_the_same: bool) -> Question:
    """Answers pool under a key, so a question keeps its key only while it asks the same thing.

    `means_the_same` is the designer's word that a new wording only mends the old one. No word
    makes another scale or other options the same.
    """
    before = next((each for each in known if each.key == question.key), None)
    is_alike = before and (before.kind, before.options) == (question.kind, question.options)
    if before and is_alike and (means_the_same or _gist(before) == _gist(question)):
        return question
    return question._replace(key=new_question_key())


def _gist(question: Question) -> list[list[str]]:
    texts = (question.wording, *(question.ends or ()))
    return [re.findall(r"[^\s.,?!]+", text.casefold()) for text in texts]


def _check(questions: Sequence[Question], most: int, subject: str) -> None:
    if len(questions) > most:
        raise Refusal(f"{subject} at most {most} questions.")
    keys = [question.key for question in questions]
    if twice := next((each for each in questions if keys.count(each.key) > 1), None):
        raise Refusal(f"“{twice.wording}” is asked twice. Remove one.")
