"""What people wrote, side by side. The newest few are quoted, with a link to the rest."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from designlab.analysis.answer_values import AnswerValue, with_words
from designlab.analysis.plays import Side, SidePlays
from designlab.designs.models import Game
from designlab.playtests.feedback.questions import QUESTIONS, Kind, Question
from designlab.playtests.feedback.tags import recurrences
from designlab.playtests.listing import Tally, in_reading_order, tally_of
from designlab.playtests.models import Answer, Playtest, Tag
from designlab.playtests.own_questions import is_imported_scale

QUOTED = 3
OPEN_QUESTIONS = 2
MOST_TAGS = 10
# Their values are charted, so only their words are quoted.
CHARTED = ("fun", "play_again")


class QuoteColumn(NamedTuple):
    side: Side
    quoted: Sequence[Answer | Playtest]
    total: int
    # For a question with options, which no chart above shows.
    tally: Tally | None = None

    @property
    def version_ref(self) -> str:
        """For a link to the rest. Empty for a side of several versions."""
        return self.side.versions[0].ref if len(self.side.versions) == 1 else ""


class QuotedQuestion(NamedTuple):
    question: Question
    columns: list[QuoteColumn]
    is_open: bool


def answers_by_question(sides: Sequence[Side], found: Sequence[SidePlays]) -> list[QuotedQuestion]:
    """A few are open: the designer's own, and then those that drew the most words."""
    asked = {key: some[0].asked for evidence in found for key, some in evidence.answers.items()}
    whole = with_words(a for each in asked.values() for one in found for a in _quoted(each, one))
    questions = [
        (each, [_answers(each, *pair, whole) for pair in zip(sides, found, strict=True)])
        for each in in_reading_order(asked)
        # Its words are only its number, which is charted.
        if not is_imported_scale(each)
    ]
    shown = [(each, both) for each, both in questions if any(c.quoted or c.tally for c in both)]
    written = Counter(
        key for one in found for key, some in one.answers.items() for a in some if a.has_words
    )
    leading = sorted(shown, key=lambda one: (one[0].key in QUESTIONS, -written[one[0].key]))
    return [QuotedQuestion(*one, is_open=one in leading[:OPEN_QUESTIONS]) for one in shown]


def recurring_tags(game: Game, found: Sequence[SidePlays]) -> list[tuple[Tag, list[str]]]:
    rows = recurrences(game, [[response.pk for response in one.responses] for one in found])
    return [
        (tag, [f"{n} of {len(one.responses)}" for n, one in zip(counts, found, strict=True)])
        for tag, counts in rows[:MOST_TAGS]
    ]


def playtest_notes(sides: Sequence[Side], found: Sequence[SidePlays]) -> list[QuoteColumn]:
    columns = [
        QuoteColumn(side, [p for p in one.playtests[::-1] if p.notes][:QUOTED], len(one.playtests))
        for side, one in zip(sides, found, strict=True)
    ]
    return columns if any(column.quoted for column in columns) else []


def _answers(
    question: Question, side: Side, found: SidePlays, whole: dict[int, Answer]
) -> QuoteColumn:
    answers = found.answers.get(question.key, [])
    quoted = [whole[answer.pk] for answer in _quoted(question, found) if answer.pk in whole]
    if question.kind != Kind.CHOICE:
        return QuoteColumn(side, quoted, len(answers))
    tally = tally_of(question, Counter(answer.value for answer in answers))
    return QuoteColumn(side, quoted, len(answers), tally)


def _quoted(question: Question, found: SidePlays) -> list[AnswerValue]:
    answers = found.answers.get(question.key, [])
    quoted = [answer for answer in answers if answer.has_words]
    if question.kind != Kind.CHOICE and question.key not in CHARTED:
        quoted += [a for a in answers if not a.has_words and a.value is not None]
    return quoted[:QUOTED]
