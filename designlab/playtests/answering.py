"""Taking answers from whoever holds a feedback link."""

import datetime
from collections.abc import Mapping
from uuid import UUID, uuid5

from django.db import transaction
from django.utils import timezone

from designlab import limits
from designlab.errors import Refusal
from designlab.playtests.models import Answer, FeedbackLink, Response, Seat
from designlab.playtests.questions import Kind
from designlab.playtests.responses import (
    Given,
    record_response,
    replace_answers,
    with_parsed_value,
)


def why_closed(link: FeedbackLink) -> str:
    if link.game.is_sample:
        return "This game is a sample, and samples take no answers."
    if link.closed_at:
        return "The designer has closed this form, so it takes no more answers."
    return ""


def own_response(link: FeedbackLink) -> Response | None:
    """What a seat's holder has sent. Anyone can claim a seat on the shared link: not those."""
    if not link.seat:
        return None
    return link.seat.responses.filter(link__seat=link.seat).order_by("id").last()


@transaction.atomic
def answer_through(
    link: FeedbackLink,
    answers: Mapping[str, Given],
    sending: UUID,
    *,
    seat: Seat | None = None,
    name: str = "",
) -> Response | None:
    """The same answers sent twice under one `sending` count once. Skipping all stores nothing."""
    link.refresh_from_db(
        fields=["closed_at"], from_queryset=FeedbackLink.objects.select_for_update()
    )
    if reason := why_closed(link):
        raise Refusal(reason)
    is_blank = not any(given.text.strip() or given.value is not None for given in answers.values())
    if response := own_response(link):
        if is_blank:
            response.move_to_bin()
            return None
        _revise(response, answers)
        return response
    if is_blank:
        return None
    seat = link.seat or seat
    uuid = uuid5(sending, repr((link.pk, seat and seat.pk, name, sorted(answers.items()))))
    if sent := Response.with_binned.filter(uuid=uuid).first():
        return sent
    _check_rate(link)
    return record_response(
        link.game,
        {key: with_parsed_value(key, given) for key, given in answers.items()},
        playtest=link.playtest,
        seat=seat,
        name=name,
        link=link,
        form=link.form,
        uuid=uuid,
    )


def picked_value(answer: Answer) -> float | str | None:
    """What the form shows as picked. A parsed value is read afresh from the words instead."""
    is_typed = answer.asked.kind in (Kind.MINUTES, Kind.COUNT)
    return None if is_typed or answer.origin == Answer.Origin.PARSED else answer.value


def _revise(response: Response, answers: Mapping[str, Given]) -> None:
    revised = dict(answers)
    for old in response.answers.filter(question__in=answers, origin=Answer.Origin.EDITED):
        given = answers[old.question]
        if given.value == picked_value(old) and (given.text.strip() or given.value is not None):
            revised[old.question] = Given(given.text, old.value, old.origin)
    replace_answers(response, {key: with_parsed_value(key, g) for key, g in revised.items()})


def _check_rate(link: FeedbackLink) -> None:
    hour_ago = timezone.now() - datetime.timedelta(hours=1)
    most = limits.RESPONSES_PER_LINK_PER_HOUR
    if Response.with_binned.filter(link=link, created_at__gt=hour_ago).count() >= most:
        raise Refusal(
            f"This link takes at most {most} responses an hour. "
            "Your answers are still here: send them again in a little while."
        )
