"""A response, or a review from a file, as facts that can be compared one at a time."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, combinations

from django.utils import timezone

from designlab.formats.feedback import Review, Said
from designlab.formats.feedback.reviews import RatingScale, own_key
from designlab.formats.feedback.wordings import key_asked_by
from designlab.playtests.feedback.questions import QUESTIONS, Kind, Question, question_for
from designlab.playtests.feedback.responses import Given, with_parsed_value
from designlab.playtests.importing.fingerprints import Facts, clue_of, plain
from designlab.playtests.importing.records import Likeness, RowComparison, Stored, known, named
from designlab.playtests.models import Answer, Response
from designlab.playtests.own_questions import encode_question, is_imported_scale, is_own

# Two people seldom write this much alike.
TELLING_CHARACTERS = 20


def answers_in(review: Review) -> dict[str, Given]:
    """A value only where it was ticked, or the words state one outright."""
    answers = {}
    for key, said in review.answers.items():
        if said.scale:
            answers[key] = _rated(key, said, said.scale)
        elif said.ticked in question_for(key).options:
            answers[key] = Given(said.text, said.ticked, Answer.Origin.PICKED)
        else:
            text = f"{said.ticked.capitalize()}. {said.text}".strip() if said.ticked else said.text
            answers[key] = with_parsed_value(key, Given(text))
    return answers


def _rated(key: str, said: Said, scale: RatingScale) -> Given:
    # Its heading alone would now misstate its values.
    title = f"{key}, turned round so that {scale.high} is the best" if scale.is_turned else key
    own = Question(key, title, title, Kind.SCALE, scale.labels, span=(scale.low, scale.high))
    question = QUESTIONS.get(key, own)
    is_as_written = said.rating == question.read(said.text)
    origin = Answer.Origin.PARSED if is_as_written else Answer.Origin.PICKED
    return Given(said.text, said.rating, origin, question=own if question is own else None)


def exported_columns(questions: Iterable[Question]) -> dict[str, tuple[Question, bool]]:
    """By the key that each column of our export is read under: its question, and if it is words."""
    columns: dict[str, tuple[Question, bool]] = {}
    for question in dict.fromkeys([*questions, *QUESTIONS.values()]):
        key = key_asked_by(question.wording)
        if not key or key in columns:
            key = own_key(question.wording, {*columns, key or ""})
        columns[key] = (question, question.kind == Kind.TEXT)
        if key in QUESTIONS:
            # Where a number is off the scale, the column is read under its heading.
            columns.setdefault(own_key(question.wording, ()), columns[key])
        if question.kind != Kind.TEXT:
            columns[own_key(f"{question.title}, in words", columns)] = (question, True)
    return columns


def exported_answers(
    review: Review, columns: Mapping[str, tuple[Question, bool]]
) -> dict[str, Given]:
    answers: dict[str, Given] = {}
    for column, said in review.answers.items():
        question, is_words = columns.get(column, (question_for(column), True))
        given = answers.get(question.key, Given(question=question if is_own(question) else None))
        value = None if is_words else question.read(said.text)
        is_said = is_words or (value is None and not given.text)
        answers[question.key] = given._replace(
            **{"text": said.text} if is_said else {"value": value}
        )
    return answers


def facts_of_response(response: Response) -> Facts:
    facts: Facts = {
        "date": timezone.localdate(response.created_at).isoformat(),
        "name": response.tester and response.tester.name,
        "version": response.version and response.version.label,
        # No row says these, but a change to them is work that Undo must notice.
        "playtest": response.playtest_id,
        "seat": response.seat_id,
        "first": response.is_first_time,
    }
    cleared = {}
    for answer in response.answers.all():
        key = answer.question
        facts |= {f"words {key}": answer.text, f"value {key}": answer.value}
        facts |= {f"origin {key}": answer.origin, f"pointer {key}": answer.pointer_name}
        facts[f"scale {key}"] = _scale_of(answer.asked)
        if answer.value is None and answer.origin == Answer.Origin.EDITED:
            cleared[f"value {key}"] = ""
    return known(facts) | cleared


def facts_of_review(review: Review, answers: Mapping[str, Given], name: str) -> Facts:
    facts: Facts = {"date": review.date and review.date.isoformat(), "name": name}
    for key, given in answers.items():
        facts |= {f"words {key}": given.text, f"value {key}": given.value}
        facts[f"scale {key}"] = given.question and _scale_of(given.question)
    return known(facts)


def _scale_of(question: Question) -> str:
    return encode_question(question) if is_imported_scale(question) else ""


def under_stored_headings(answers: Mapping[str, Given], stored: Stored) -> dict[str, Given]:
    """A question that was reworded on the form is told by its answer.

    One whose heading was not understood before, or whose scale was mistaken, moves instead.
    """
    here = stored.facts
    strays = {
        fact.partition(" ")[2]: plain(here[fact])
        for fact in named(here, "words")
        if fact.partition(" ")[2] not in answers
    }
    found = {}
    for key, given in answers.items():
        same = (old for old, text in strays.items() if text == plain(given.text))
        old = next((old for old in same if key not in QUESTIONS or old not in QUESTIONS), None)
        if not old or f"words {key}" in here:
            found[key] = given
            continue
        del strays[old]
        if given.question and f"scale {old}" in here:
            title = old + given.question.title.removeprefix(key)
            reworded = given.question._replace(key=old, title=title, wording=title)
            found[old] = given._replace(question=reworded)
        elif given.value is None or f"words {old}" in stored.pinned:
            found[old] = with_parsed_value(old, Given(given.text))
        else:
            found[key] = given
    return found


def clues_to_response(facts: Facts) -> set[str]:
    clues = {clue_of(fact, facts[fact]) for fact in named(facts, "date", "name", "words", "value")}
    return clues | {clue_of("words", facts[fact]) for fact in named(facts, "words")}


def likeness_of_response(comparison: RowComparison) -> Likeness:
    row, agreed, _, contradicted, dropped, same_mark, same_key = comparison
    alike = _questions(agreed)
    unlike = _questions(contradicted) - _questions(named(agreed, "words"))
    is_telling = sum(len(row[fact]) for fact in named(agreed, "words")) >= TELLING_CHARACTERS
    same_day, same_name = "date" in agreed, "name" in agreed
    if same_mark and same_day and "name" not in contradicted:
        return Likeness.SAME
    if same_mark is False or contradicted & {"name", "date", "version"}:
        if same_mark and same_day:
            return Likeness.IN_DOUBT
        if len(contradicted & {"name", "date", "version"}) > 1 or not alike:
            return Likeness.DIFFERENT
        if is_telling and len(unlike) < min(2, len(alike)):
            return Likeness.IN_DOUBT
        if unlike:
            return Likeness.DIFFERENT
        return Likeness.FAINT if contradicted else Likeness.IN_DOUBT
    if unlike:
        is_close = len(unlike) <= (max(len(alike), 1) if same_name else min(len(alike), 2))
        if is_close and (same_name or is_telling):
            return Likeness.IN_DOUBT
        return Likeness.FAINT if is_close or (same_name and same_day) else Likeness.DIFFERENT
    if same_key or (alike and (is_telling or (same_name and same_day))):
        return Likeness.SAME
    if not alike:
        return Likeness.IN_DOUBT if same_name and same_day else Likeness.DIFFERENT
    return Likeness.SAME if same_day and not _questions(dropped) else Likeness.LIKELY


def keys_of(review: Review) -> tuple[str, ...]:
    if review.uuid:
        return (review.uuid,)
    keys = [_key(review, review.name, review.answers.values())]
    if sent := review.as_sent:
        keys.append(_key(review, sent.name, sent.cells))
    return tuple(dict.fromkeys(keys))


def keys_before_additions(review: Review) -> Iterator[str]:
    """Without its name, one answer, its last answers or any two: the likeliest first."""
    sent = review.as_sent.cells if review.as_sent else None
    readings = dict.fromkeys(filter(None, (tuple(review.answers.values()), sent)))
    yield from (_key(review, "", cells) for cells in readings)
    fewer = chain(
        (some for cells in readings for some in combinations(cells, len(cells) - 1)),
        (cells[:end] for cells in readings for end in range(len(cells) - 2, 0, -1)),
        (some for cells in readings for some in combinations(cells, max(len(cells) - 2, 0))),
    )
    for some in fewer:
        # Two strangers' bare ratings are often alike.
        if review.name or sum(len(said.text) for said in some) >= TELLING_CHARACTERS:
            yield _key(review, review.name, some)


def _key(review: Review, name: str, cells: Iterable[Said]) -> str:
    # Without the headings, so that rewording a question on the form does not make old rows new.
    # Without separators, which differ between a form's download and its linked sheet's.
    words = sorted((*re.split(r"[\s,;]+", said.text), said.ticked) for said in cells)
    return repr((str(review.date), name.casefold(), words))


def _questions(facts: Iterable[str]) -> set[str]:
    return {fact.partition(" ")[2] for fact in named(set(facts), "words", "value")}
