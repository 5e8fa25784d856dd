"""A play that a remote group logs for itself."""

import datetime
from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from designlab import limits
from designlab.errors import Refusal
from designlab.playtests.feedback.link_subjects import why_closed
from designlab.playtests.log.by_hand import TypedPlay, log_playtest
from designlab.playtests.log.results import Rule, best_seats
from designlab.playtests.models import FeedbackLink, Playtest


@transaction.atomic
def log_blind_play(test: FeedbackLink, entry: TypedPlay, sending: UUID) -> FeedbackLink:
    """Gives the link through which the group answers about that play."""
    check_room_in(test)
    playtest = log_playtest(test.game, entry._replace(version=test.version), sending)
    return count_as_blind(playtest, test)


def check_room_in(test: FeedbackLink) -> None:
    """It locks the link, so call it in the transaction that adds the play."""
    test.refresh_from_db(
        fields=["closed_at"], from_queryset=FeedbackLink.objects.select_for_update()
    )
    if reason := why_closed(test):
        raise Refusal(reason)
    hour_ago = timezone.now() - datetime.timedelta(hours=1)
    most = limits.BLIND_PLAYS_PER_HOUR
    if test.plays.filter(playtest__created_at__gt=hour_ago).count() >= most:
        raise Refusal(f"This link takes at most {most} plays an hour. Send it again in a while.")


def count_as_blind(playtest: Playtest, test: FeedbackLink) -> FeedbackLink:
    playtest.kind = Playtest.Kind.BLIND
    playtest.save(update_fields=["kind"])
    details = {"game": test.game, "form": test.form}
    return test.plays.get_or_create(playtest=playtest, defaults=details)[0]


def winners_of(
    scores: Sequence[float | None],
    ticked: Sequence[int],
    *,
    rule: str,
    together: str,
    abandoned: bool,
) -> tuple[tuple[int, ...] | None, str]:
    """Their seat numbers, and the rule that decided. `together` is "won", "lost" or empty."""
    if together:
        return tuple(range(1, len(scores) + 1)) if together == "won" else (), ""
    is_scored = rule != Rule.TICKED and not abandoned
    best = best_seats(scores, lowest=rule == Rule.LOWEST) if is_scored else None
    return (tuple(ticked), Rule.TICKED) if ticked and tuple(ticked) != best else (best, rule)
