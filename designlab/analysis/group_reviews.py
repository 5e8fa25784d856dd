"""One group's reviews of one side count as one playtest.

A class plays together, talks, and hears the same teacher, so its opinions move together.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models.functions import Lower

from designlab.analysis.answer_values import ResponseValues
from designlab.playtests.models import Playtest, Tester
from designlab.stats.samples import CountedPlay, grouped

GROUP_NOTE = "A group's reviews share one dot and count as one playtest, however many there are."


class ReviewsKey(NamedTuple):
    """Stands in for a playtest's id."""

    group_key: UUID


def group_plays(
    responses: Iterable[ResponseValues],
    playtests: Sequence[Playtest],
    sittings: Mapping[int, int],
    url: str,
) -> dict[UUID, CountedPlay]:
    """By group key. Reviews that may be about a counted playtest join its sitting, and add none."""
    plays = {}
    unlinked = (one for one in responses if one.playtest_id not in sittings)
    for key, reviews in grouped(unlinked, lambda one: one.group_key).items():
        if key:
            reviewers = _with_namesakes({one.tester_id for one in reviews if one.tester_id})
            theirs = (sittings[one.pk] for one in playtests if _is_theirs(one, key, reviewers))
            label = f"Reviews for {reviews[0].group_name or 'a group'}"
            plays[key] = CountedPlay(ReviewsKey(key), next(theirs, key), label=label, url=url)
    return plays


def _with_namesakes(tester_ids: set[int]) -> set[int]:
    """A classmate whom the designer had logged already is two testers, until they are merged."""
    testers = Tester.objects.alias(called=Lower("name"))
    names = testers.filter(pk__in=tester_ids).values_list(Lower("name"))
    return set(testers.filter(called__in=names).values_list("pk", flat=True))


def _is_theirs(playtest: Playtest, group_key: UUID, reviewers: set[int]) -> bool:
    seated = (seat.tester_id for seat in playtest.seated)
    return playtest.group_key == group_key or not reviewers.isdisjoint(seated)
