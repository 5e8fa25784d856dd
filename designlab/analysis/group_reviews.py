"""One group's reviews of one side count as one playtest.

A class plays together, talks, and hears the same teacher, so its opinions move together.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from designlab.analysis.answer_values import ResponseValues
from designlab.groups.models import ShelfPlay
from designlab.playtests.models import Playtest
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
            names = {one.group_name for one in reviews}
            reviewers = {one.tester_id for one in reviews} - {None}
            theirs = (sittings[one.pk] for one in playtests if _is_theirs(one, names, reviewers))
            label = f"Reviews for {reviews[0].group_name or 'a group'}"
            plays[key] = CountedPlay(ReviewsKey(key), next(theirs, key), label=label, url=url)
    return plays


def _is_theirs(playtest: Playtest, group_names: set[str], reviewers: set[int | None]) -> bool:
    shelf_play: ShelfPlay | None = getattr(playtest, "from_shelf", None)
    if shelf_play and shelf_play.group_name in group_names:
        return True
    return any(seat.tester_id in reviewers for seat in playtest.seated)
