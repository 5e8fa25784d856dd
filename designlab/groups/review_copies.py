"""The designer's copy of a review, which is a response like any other."""

import datetime

from django.db.models import QuerySet
from django.utils import timezone

from designlab.designs.models import Version
from designlab.designs.versions.drafts import lock_history
from designlab.designs.versions.publishing import freeze
from designlab.groups.models import PeerReview, ShelfEntry
from designlab.groups.written_reviews import WrittenAnswer, WrittenReview
from designlab.playtests.feedback.pointers import Targets, repoint
from designlab.playtests.feedback.responses import (
    Given,
    record_response,
    replace_answers,
    with_parsed_value,
)
from designlab.playtests.models import Response


def deliver_held(entry: ShelfEntry) -> None:
    """What was sent while its game was off the shelf, now that it is back."""
    held = entry.reviews.filter(sent_at__isnull=False, is_delivered=False)
    for review in held.select_for_update(no_key=True).order_by("sent_at"):
        deliver(review, entry, review.as_sent)
        review.save(update_fields=["version", "response", "is_delivered"])


def deliver(review: PeerReview, entry: ShelfEntry, written: WrittenReview) -> None:
    """Nothing in a hidden review's copy leads to its writer, so no page or export can tell."""
    group, sent = review.member.group, timezone.localtime(review.sent_at)
    # The minute would tell, to a designer who saw who was typing or who had just logged a play.
    midnight = timezone.make_aware(datetime.datetime.combine(sent.date(), datetime.time()))
    review.version = _played_version(entry.game.versions.all(), written)
    review.is_delivered = True
    review.response = record_response(
        entry.game,
        _given(review, written),
        version=review.version,
        name="" if review.is_hidden else review.member.name,
        created_at=midnight if review.is_hidden else sent,
        is_first_time=written.is_first_time,
        form=review.form,
        group_key=group.uuid,
        group_name=group.name,
    )


def correct_copy(review: PeerReview, response: Response, written: WrittenReview) -> None:
    """Only what the reviewer changed, so that the designer's own corrections and erasures stay."""
    before = review.as_sent
    if written.version_id != before.version_id:
        review.version = _played_version(response.game.versions.all(), written)
        # A playtest that the designer has linked it to decides its version.
        if not response.playtest_id:
            response.version = review.version
            repoint(response.answers.all(), response.version)
    response.is_first_time = written.is_first_time
    response.save(update_fields=["version", "is_first_time"])
    changed = {
        key: given
        for key, given in _given(review, written).items()
        if written.answers.get(key) != before.answers.get(key)
    }
    replace_answers(response, changed)


def _played_version(versions: QuerySet[Version], written: WrittenReview) -> Version | None:
    """One that has been reopened is the designer's again: freezing it would publish their draft."""
    published = versions.filter(pk=written.version_id or 0, is_draft=False)
    if version := published.first():
        lock_history(version.game)
    return freeze(version, Version.Seal.PLAYED) if version and published.exists() else None


def _given(review: PeerReview, written: WrittenReview) -> dict[str, Given]:
    targets, given = Targets(review.version), {}
    for question in review.asked:
        one = written.answers.get(question.key, WrittenAnswer())
        answer = Given(one.text, one.pick, pointer=targets.named(one.about), question=question)
        given[question.key] = with_parsed_value(question.key, answer)
    return given
