"""What people wrote, side by side. The newest few are quoted, with a link to the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from designlab.playtests.comparison import Evidence, Side
from designlab.playtests.models import Answer, Playtest
from designlab.playtests.questions import QUESTIONS, Question, question_for

QUOTED = 4
# Their values are charted, so only their words are quoted.
CHARTED = ("fun", "play_again")


class Column(NamedTuple):
    side: Side
    quoted: Sequence[Answer | Playtest]
    total: int

    @property
    def version_ref(self) -> str:
        """For a link to the rest. Empty for a side of several versions."""
        return self.side.versions[0].ref if len(self.side.versions) == 1 else ""


def answers_by_question(
    sides: Sequence[Side], found: Sequence[Evidence]
) -> list[tuple[Question, list[Column]]]:
    asked = {key for evidence in found for key in evidence.answers}
    keys = [*(key for key in QUESTIONS if key in asked), *sorted(asked - QUESTIONS.keys())]
    questions = [
        (question_for(key), [_answers(key, *pair) for pair in zip(sides, found, strict=True)])
        for key in keys
    ]
    return [(asked, columns) for asked, columns in questions if any(c.quoted for c in columns)]


def playtest_notes(sides: Sequence[Side], found: Sequence[Evidence]) -> list[Column]:
    columns = [
        Column(side, [p for p in one.playtests[::-1] if p.notes][:QUOTED], len(one.playtests))
        for side, one in zip(sides, found, strict=True)
    ]
    return columns if any(column.quoted for column in columns) else []


def _answers(key: str, side: Side, evidence: Evidence) -> Column:
    answers = evidence.answers.get(key, [])
    with_words = [answer for answer in answers if answer.text.strip()]
    values_only = [a for a in answers if not a.text.strip() and a.value is not None]
    quoted = with_words if key in CHARTED else with_words + values_only
    return Column(side, quoted[:QUOTED], len(answers))
