"""Reviews, fetched for lists and spreadsheets in a fixed number of queries."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Lower
from django.utils import timezone

from designlab.accounts.models import User
from designlab.groups.assignments import keep_dealt
from designlab.groups.members import places_of
from designlab.groups.models import Assignment, Group, PeerReview, ReviewStanding
from designlab.playtests.feedback.questions import Kind, Question

_RELATED = ("member__group", "assignment", "entry__game", "version")
_WORDS = ("questions", "draft", "sent", "comment")
SOONEST = (F("assignment__due_at").asc(nulls_last=True), "pk")


def reviews_by(user: User) -> QuerySet[PeerReview]:
    """Those that they have begun, in every group that they were ever in."""
    begun = PeerReview.objects.filter(member__user=user, begun_at__isnull=False)
    return begun.select_related(*_RELATED).order_by(F("sent_at").desc(nulls_first=True), "-pk")


def search_reviews(user: User, words: Iterable[str]) -> Iterator[tuple[PeerReview, str]]:
    """Their own that have every word, each with its text."""
    for review in reviews_by(user):
        answers = (answer.text for answer in review.as_written.answers.values())
        text = " · ".join(filter(None, (*answers, review.comment)))
        searched = f"{review.game_title} {text}".casefold()
        if all(word.casefold() in searched for word in words):
            yield review, text


def reviews_awaiting(user: User, group: Group | None = None) -> list[PeerReview]:
    """What they owe or have left unfinished, and what has a comment that they have not read."""
    places = places_of(user).filter(Q(group=group) if group else Q())
    if not (group_of_place := dict(places.values_list("pk", "group"))):
        return []
    keep_dealt(list(group_of_place.values()))
    waiting = Q(sent_at=None) | Q(is_comment_new=True) | ~Q(draft="")
    reviews = PeerReview.objects.filter(waiting, member__in=list(group_of_place))
    return list(reviews.select_related(*_RELATED).order_by(*SOONEST))


def sent_in(group: Group) -> QuerySet[PeerReview]:
    """What its organisers may read."""
    sent = PeerReview.objects.filter(member__group=group, sent_at__isnull=False)
    return sent.select_related(*_RELATED, "commenter").order_by("-sent_at", "-pk")


def next_to_read(review: PeerReview) -> PeerReview | None:
    """In the order of the grid, among those of its assignment."""
    alike = sent_in(review.member.group).filter(assignment=review.assignment)
    ordered = alike.order_by(Lower("member__name"), "member", Lower("game_title"), "pk")
    ids = list(ordered.values_list("pk", flat=True))
    later = ids[ids.index(review.pk) + 1 :] if review.pk in ids else []
    return alike.defer(*_WORDS).filter(pk__in=later[:1]).first()


def asked_for(assignment: Assignment) -> QuerySet[PeerReview]:
    """Sent, or still owed. Someone who has left owes nothing."""
    return _asked_for(assignment.reviews.all())


class AssignmentProgress(NamedTuple):
    assignment: Assignment
    counts: Counter[ReviewStanding]

    @property
    def total(self) -> int:
        return self.counts.total()

    @property
    def sent(self) -> int:
        return self.counts[ReviewStanding.DONE] + self.counts[ReviewStanding.LATE]

    @property
    def standings(self) -> list[tuple[ReviewStanding, int]]:
        return [(each, self.counts[each]) for each in ReviewStanding if self.counts[each]]


def progress_in(group: Group) -> list[AssignmentProgress]:
    """The latest due first."""
    keep_dealt([group.pk])
    assignments = group.assignments.order_by("-due_at", "-pk").in_bulk()
    counts: dict[int, Counter[ReviewStanding]] = defaultdict(Counter)
    reviews = _asked_for(PeerReview.objects.filter(assignment__in=list(assignments)))
    for pk, begun_at, sent_at in reviews.values_list("assignment", "begun_at", "sent_at"):
        counts[pk][assignments[pk].standing_of(bool(begun_at), sent_at)] += 1
    return [AssignmentProgress(one, counts[pk]) for pk, one in assignments.items()]


def _asked_for(reviews: QuerySet[PeerReview]) -> QuerySet[PeerReview]:
    is_owed = Q(member__left_at=None, assignment__withdrawn_at=None)
    return reviews.filter(Q(sent_at__isnull=False) | is_owed)


def review_rows(reviews: QuerySet[PeerReview], *, own: bool = False) -> list[list[str | float]]:
    """A question that takes a value has one column for that and another for the words.

    Words that have not been sent are only in their writer's `own` file.
    """
    related = reviews.select_related(*_RELATED)
    listed = list(related.order_by(Lower("member__name"), "member", "assignment", "pk"))
    lines = [one.lines(one.as_written if own else one.as_sent) for one in listed]
    questions = {line.question.key: line.question for each in lines for line in each}
    rows: list[list[str | float]] = [[*_HEADINGS, *_headings(questions.values()), "Points at"]]
    for review, written in zip(listed, lines, strict=True):
        row, by_key = _facts(review), {line.question.key: line for line in written}
        for key, question in questions.items():
            line = by_key.get(key)
            if question.kind != Kind.TEXT:
                row.append(_value(line.value if line else None))
            row.append(line.text if line else "")
        rows.append([*row, "; ".join(line.about for line in written if line.about)])
    return rows


_HEADINGS = (
    *("Reviewer", "Game", "Version", "Group", "Assignment", "Status", "Due", "Sent", "Corrected"),
    *("Hidden from the designer", "First time", "Organiser's comment"),
)


def _facts(review: PeerReview) -> list[str | float]:
    assignment = review.assignment
    due_at = assignment.due_at if assignment else None
    return [
        *(review.member.name, review.title, review.version_label, review.member.group.name),
        *(assignment.title if assignment else "", review.standing.label),
        *map(_minute, (due_at, review.sent_at, review.corrected_at)),
        *map(_yes_no, (review.will_be_hidden, review.as_sent.is_first_time)),
        review.comment,
    ]


def _headings(questions: Iterable[Question]) -> Iterable[str]:
    for question in questions:
        yield question.wording
        if question.kind != Kind.TEXT:
            yield f"{question.title}, in words"


def _value(value: float | str | None) -> str | float:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return "" if value is None else value


def _minute(moment: datetime.datetime | None) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M}" if moment else ""


def _yes_no(answer: bool | None) -> str:
    return "" if answer is None else "yes" if answer else "no"
