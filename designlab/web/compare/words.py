"""What people wrote, side by side. The newest few are quoted, with a link to the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from designlab.designs.models import Version
from designlab.playtests.comparison import Evidence
from designlab.playtests.models import Answer, Playtest
from designlab.playtests.questions import QUESTIONS, Question, question_for

QUOTED = 4
# Their values are charted, so only their words are quoted.
CHARTED = ("fun", "play_again")


class Column(NamedTuple):
    version: Version
    quoted: Sequence[Answer | Playtest]
    total: int


def answers_by_question(
    versions: Sequence[Version], sides: Sequence[Evidence]
) -> list[tuple[Question, list[Column]]]:
    asked = {key for side in sides for key in side.answers}
    keys = [*(key for key in QUESTIONS if key in asked), *sorted(asked - QUESTIONS.keys())]
    found = [
        (question_for(key), [_answers(key, *pair) for pair in zip(versions, sides, strict=True)])
        for key in keys
    ]
    return [(question, columns) for question, columns in found if any(c.quoted for c in columns)]


def playtest_notes(versions: Sequence[Version], sides: Sequence[Evidence]) -> list[Column]:
    columns = [
        Column(version, [p for p in side.playtests[::-1] if p.notes][:QUOTED], len(side.playtests))
        for version, side in zip(versions, sides, strict=True)
    ]
    return columns if any(column.quoted for column in columns) else []


def _answers(key: str, version: Version, side: Evidence) -> Column:
    answers = side.answers.get(key, [])
    with_words = [answer for answer in answers if answer.text.strip()]
    values_only = [a for a in answers if not a.text.strip() and a.value is not None]
    quoted = with_words if key in CHARTED else with_words + values_only
    return Column(version, quoted[:QUOTED], len(answers))
