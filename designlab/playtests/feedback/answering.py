"""Taking answers from whoever holds a feedback link."""

import datetime
from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID, uuid5

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from designlab import limits
from designlab.designs.models import Version
from designlab.designs.versions.publishing import freeze
from designlab.errors import Refusal
from designlab.playtests.feedback.link_subjects import Occasion, why_closed
from designlab.playtests.feedback.questions import Kind
from designlab.playtests.feedback.responses import (
    Given,
    record_response,
    replace_answers,
    with_parsed_value,
)
from designlab.playtests.models import Answer, FeedbackLink, Response, Seat


class Sender(NamedTuple):
    """What a tester says about themselves. All of it may be left out."""

    seat: Seat | None = None
    name: str = ""
    is_first_time: bool | None = None
    # From the blanks of a paper form.
    seat_number: int | None = None
    date: datetime.date | None = None
    # Their name again, if they agree that a quote of theirs may carry it.
    quoted_as: str = ""


def own_response(link: FeedbackLink) -> Response | None:
    """What a seat's holder has sent. Anyone can claim a seat on the shared link: not those."""
    if not link.seat:
        return None
    sent = Response.objects.filter(link__seat=link.seat, playtest=link.playtest_id)
    return sent.filter(Q(link=link) | Q(seat=link.seat)).order_by("id").last()


def with_earlier_questions(occasion: Occasion) -> Occasion:
    """A seat's holder can change all that they sent, even what the form no longer asks."""
    if not (response := own_response(occasion.link)):
        return occasion
    form = occasion.form
    answers = response.answers.exclude(question__in=[each.key for each in form.questions])
    earlier = (answer.asked for answer in answers.order_by("id"))
    return occasion._replace(form=form._replace(questions=(*form.questions, *earlier)))


@transaction.atomic
def answer_through(
    occasion: Occasion,
    answers: Mapping[str, Given],
    sending: UUID,
    sender: Sender,
) -> Response | None:
    """The same answers sent twice under one `sending` count once. Skipping all stores nothing."""
    link = occasion.link
    link.refresh_from_db(
        fields=["closed_at"], from_queryset=FeedbackLink.objects.select_for_update()
    )
    if reason := why_closed(link, occasion.playtest):
        raise Refusal(reason)
    if response := own_response(link):
        response.is_first_time, response.quoted_as = sender.is_first_time, sender.quoted_as
        response.save(update_fields=["is_first_time", "quoted_as"])
        _revise(response, answers)
        if not response.answers.exists():
            response.move_to_bin()
        return None if response.binned_at else response
    _check_rate(link)
    sender = sender._replace(seat=link.seat or sender.seat)
    return record_once(occasion, answers, sending, sender, link=link)


@transaction.atomic
def record_once(
    occasion: Occasion,
    answers: Mapping[str, Given],
    sending: UUID,
    sender: Sender,
    link: FeedbackLink | None = None,
) -> Response | None:
    """With no `link`, the team is typing it in from paper."""
    if all(given.is_blank for given in answers.values()):
        return None
    seat, name, is_first_time, seat_number, date, quoted_as = sender
    play_id = occasion.playtest and occasion.playtest.pk
    said = (occasion.link.pk, play_id, seat and seat.pk, sender[1:], sorted(answers.items()))
    uuid = uuid5(sending, repr(said))
    if sent := Response.with_binned.filter(uuid=uuid).first():
        return sent
    playtest, version = occasion.playtest, occasion.version
    return record_response(
        occasion.link.game,
        {key: with_parsed_value(key, given) for key, given in answers.items()},
        version=freeze(version, Version.Seal.PLAYED) if version and not playtest else None,
        playtest=playtest,
        seat=seat,
        name=name,
        is_first_time=is_first_time,
        seat_number=seat_number,
        quoted_as=quoted_as,
        created_at=time_on(date),
        link=link,
        form=occasion.form.key,
        uuid=uuid,
    )


def picked_value(answer: Answer) -> float | str | None:
    """What the form shows as picked. A parsed value is read afresh from the words instead."""
    is_typed = answer.asked.kind in (Kind.MINUTES, Kind.COUNT)
    return None if is_typed or answer.origin == Answer.Origin.PARSED else answer.value


def time_on(date: datetime.date | None) -> datetime.datetime:
    if not date or date == timezone.localdate():
        return timezone.now()
    return timezone.make_aware(datetime.datetime.combine(date, datetime.time(12)))


def _revise(response: Response, answers: Mapping[str, Given]) -> None:
    revised = dict(answers)
    for old in response.answers.filter(question__in=answers, origin=Answer.Origin.EDITED):
        given = answers[old.question]
        if given.value == picked_value(old) and (given.text.strip() or given.value is not None):
            revised[old.question] = given._replace(value=old.value, origin=old.origin)
    replace_answers(response, {key: with_parsed_value(key, g) for key, g in revised.items()})


def _check_rate(link: FeedbackLink) -> None:
    hour_ago = timezone.now() - datetime.timedelta(hours=1)
    most = limits.RESPONSES_PER_LINK_PER_HOUR
    if Response.with_binned.filter(link=link, created_at__gt=hour_ago).count() >= most:
        raise Refusal(
            f"This link takes at most {most} responses an hour. "
            "Your answers are still here: send them again in a little while."
        )
