"""What people wrote, side by side. The newest few are quoted, with a link to the rest."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from designlab.designs.models import Game
from designlab.playtests.comparison import Evidence, Side
from designlab.playtests.models import Answer, Playtest, Tag
from designlab.playtests.questions import Kind, Question
from designlab.playtests.reading import Tally, in_reading_order, tally_of
from designlab.playtests.tags import recurrences

QUOTED = 4
MOST_TAGS = 10
# Their values are charted, so only their words are quoted.
CHARTED = ("fun", "play_again")


class Column(NamedTuple):
    side: Side
    quoted: Sequence[Answer | Playtest]
    total: int
    # For a question with options, which no chart above shows.
    tally: Tally | None = None

    @property
    def version_ref(self) -> str:
        """For a link to the rest. Empty for a side of several versions."""
        return self.side.versions[0].ref if len(self.side.versions) == 1 else ""


def answers_by_question(
    sides: Sequence[Side], found: Sequence[Evidence]
) -> list[tuple[Question, list[Column]]]:
    asked = {key: some[0].asked for evidence in found for key, some in evidence.answers.items()}
    questions = [
        (each, [_answers(each, *pair) for pair in zip(sides, found, strict=True)])
        for each in in_reading_order(asked)
    ]
    return [(each, both) for each, both in questions if any(c.quoted or c.tally for c in both)]


def recurring_tags(game: Game, found: Sequence[Evidence]) -> list[tuple[Tag, list[str]]]:
    rows = recurrences(game, [[response.pk for response in one.responses] for one in found])
    return [
        (tag, [f"{n} of {len(one.responses)}" for n, one in zip(counts, found, strict=True)])
        for tag, counts in rows[:MOST_TAGS]
    ]


def playtest_notes(sides: Sequence[Side], found: Sequence[Evidence]) -> list[Column]:
    columns = [
        Column(side, [p for p in one.playtests[::-1] if p.notes][:QUOTED], len(one.playtests))
        for side, one in zip(sides, found, strict=True)
    ]
    return columns if any(column.quoted for column in columns) else []


def _answers(question: Question, side: Side, evidence: Evidence) -> Column:
    answers = evidence.answers.get(question.key, [])
    with_words = [answer for answer in answers if answer.text.strip()]
    if question.kind == Kind.CHOICE:
        tally = tally_of(question, Counter(answer.value for answer in answers))
        return Column(side, with_words[:QUOTED], len(answers), tally)
    values_only = [a for a in answers if not a.text.strip() and a.value is not None]
    quoted = with_words if question.key in CHARTED else with_words + values_only
    return Column(side, quoted[:QUOTED], len(answers))
