"""Playtests and responses, fetched for lists in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast

from django.core.paginator import Page, Paginator
from django.db.models import Case, Count, F, Prefetch, QuerySet, When

from designlab.designs.binning import outside_bin
from designlab.designs.models import Game, Version
from designlab.playtests.feedback.questions import QUESTIONS, Kind, Question, Value
from designlab.playtests.feedback.responses import questions_asked
from designlab.playtests.feedback.tags import with_tags
from designlab.playtests.log.results import Rule, winner_rule
from designlab.playtests.models import Answer, Playtest, Response, Seat


class Tally(NamedTuple):
    """One version's answers to one question."""

    answers: int
    with_value: int
    # Every value that can be picked, and how often it was given.
    counts: list[tuple[Value, int]]

    @property
    def is_wordy(self) -> bool:
        """Whether its values would not fit side by side on a phone."""
        return len(self.counts) > 5 or sum(len(str(value)) for value, _ in self.counts) > 30


def newest_playtests(game: Game) -> QuerySet[Playtest]:
    seats = Prefetch("seats", Seat.objects.select_related("tester"))
    playtests = game.playtests.select_related("version").prefetch_related(seats)
    return playtests.order_by(F("date").desc(nulls_last=True), "-id")


def with_response_counts(playtests: QuerySet[Playtest]) -> QuerySet[Playtest]:
    return playtests.annotate(
        response_count=Count("responses", filter=outside_bin(Response, "responses"))
    )


def last_with_names(game: Game) -> Playtest | None:
    named = Seat.objects.filter(playtest__game=game).exclude(tester=None).values("playtest")
    return newest_playtests(game).filter(pk__in=named).first()


def names_at(playtest: Playtest) -> list[str]:
    seats = playtest.seats.all()
    return [seat.tester.name if seat.tester else "" for seat in seats if seat.had_person]


def teams_at(playtest: Playtest) -> list[str]:
    return [seat.team for seat in playtest.seats.all() if seat.had_person]


def seat_words(game: Game, field: str, *, besides: Playtest | None = None) -> list[str]:
    """Every "team" or "role" that its playtests have had, the commonest first."""
    seats = Seat.objects.filter(outside_bin(Seat), playtest__game=game)
    if besides:
        seats = seats.exclude(playtest=besides)
    counted = seats.values_list(field).annotate(times=Count("id")).order_by("-times", field)
    return [word for word, _ in counted if word]


def lowest_won_last(game: Game) -> bool:
    """Whether the latest playtest with scores and a winner went to the lowest score."""
    won = Seat.objects.filter(playtest__game=game, won=True).exclude(score=None).values("playtest")
    playtest = newest_playtests(game).filter(pk__in=won).first()
    return bool(playtest and winner_rule(playtest) == Rule.LOWEST)


def newest_responses(game: Game) -> QuerySet[Response]:
    responses = game.responses.filter(outside_bin(Response)).order_by("-created_at", "-id")
    return responses.select_related("version", "playtest", "seat", "tester").prefetch_related(
        "answers"
    )


def page_of(responses: QuerySet[Response], size: int, number: str | None) -> Page[Response]:
    """Its ids are found first. As joins, their seats and versions would be sorted for every one."""
    page = Paginator(responses, size).get_page(number)
    ids = cast(QuerySet[Response], page.object_list).values_list("pk", flat=True)
    page.object_list = with_tags(responses.filter(pk__in=list(ids)))
    return page


def questions_answered(responses: QuerySet[Response]) -> dict[Question, int]:
    """With their numbers of answers: the built-in questions in order, then any others."""
    answers = Answer.objects.filter(response__in=responses)
    counts = dict(answers.values_list("question").annotate(Count("id")))
    # Only the others have a wording to be read from their answers.
    others = questions_asked(answers.filter(question__in=counts.keys() - QUESTIONS.keys()))
    asked = {key: QUESTIONS[key] for key in counts.keys() & QUESTIONS.keys()} | others
    return {each: counts[each.key] for each in in_reading_order(asked) if each.key in counts}


def in_reading_order(asked: Mapping[str, Question]) -> list[Question]:
    others = (question for key, question in asked.items() if key not in QUESTIONS)
    built_in = (question for key, question in QUESTIONS.items() if key in asked)
    return [*built_in, *sorted(others, key=lambda question: (question.title, question.key))]


def answers_to(
    question: Question, responses: QuerySet[Response], versions: Sequence[Version]
) -> QuerySet[Answer]:
    """By version, from the last of `versions` to the first."""
    ids = [version.pk for version in versions]
    by_version = F("response__version").desc(nulls_last=True)
    # Versions are mostly made in their order, and a case for each of hundreds is slow.
    if ids != sorted(ids):
        ranks = (When(response__version=pk, then=n) for n, pk in enumerate(ids))
        by_version = Case(*ranks, default=-1).desc()
    # Fetched for one page only. As joins, they would be sorted for every answer.
    related = Response.objects.select_related("version", "playtest", "seat", "tester")
    return (
        Answer.objects.filter(question=question.key, response__in=responses)
        .prefetch_related(Prefetch("response", related))
        .order_by(by_version, "-response__created_at", "-id")
    )


def tallies(question: Question, answers: QuerySet[Answer]) -> dict[int | None, Tally]:
    """By version id."""
    values: dict[int | None, Counter[Value | None]] = defaultdict(Counter)
    rows = answers.order_by().values_list("response__version", "number", "choice")
    for version_id, number, choice, times in rows.annotate(Count("id")):
        values[version_id][choice or number] += times
    return {version_id: tally_of(question, seen) for version_id, seen in values.items()}


def tally_of(question: Question, seen: Counter[Value | None]) -> Tally:
    picks: Sequence[Value] = question.points if question.kind == Kind.SCALE else question.options
    return Tally(seen.total(), seen.total() - seen[None], [(pick, seen[pick]) for pick in picks])
