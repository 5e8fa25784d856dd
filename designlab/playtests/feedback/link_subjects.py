"""What a feedback link is about just now, and so what it asks."""

import datetime
from typing import NamedTuple

from django.db.models import F, Q
from django.utils import timezone

from designlab.designs.models import Game, Version
from designlab.designs.versions.history import latest_version, playing_alike, versions_of
from designlab.playtests.feedback.questionnaires import form_named, with_change_questions
from designlab.playtests.feedback.questions import Form
from designlab.playtests.models import FeedbackLink, Playtest

# Testers answer within days, even if the designer published the next version that same night.
ANSWERED_WITHIN = datetime.timedelta(days=3)
# While the version is still the latest. After that, whoever scans the code played another time.
REMEMBERED_FOR = datetime.timedelta(days=30)
# A phone's date may be a day ahead of the server's. Anything later was mistyped.
CLOCKS_DIFFER_BY = datetime.timedelta(days=1)


class Occasion(NamedTuple):
    link: FeedbackLink
    playtest: Playtest | None
    version: Version | None
    form: Form


def occasion_of(link: FeedbackLink) -> Occasion:
    is_standing = link.kind == FeedbackLink.Kind.GAME
    return occasion_at(link, latest_playtest(link.game) if is_standing else link.playtest)


def occasion_at(link: FeedbackLink, playtest: Playtest | None) -> Occasion:
    """With no playtest, it is about a blind test's version, or else the latest."""
    version = playtest.version if playtest else link.version or latest_version(link.game)
    own = _own_link(playtest) if playtest and not link.playtest else None
    form = with_change_questions(form_named((own or link).form), version)
    return Occasion(link, playtest, version, form)


def latest_playtest(game: Game) -> Playtest | None:
    """Not a remote group's, which could take the game's code away from the table it lies on.

    Nor one whose table is still waiting for players: there is nothing to say about it yet.
    """
    remote = game.feedback_links.exclude(blind_test=None).values("playtest")
    own = game.playtests.exclude(source=Playtest.Source.REPORTED).exclude(pk__in=remote)
    own = own.exclude(source=Playtest.Source.IMPORTED, kind=Playtest.Kind.BLIND)
    begun = own.filter(Q(table=None) | Q(table__started_at__isnull=False))
    played = begun.exclude(date__gt=timezone.localdate() + CLOCKS_DIFFER_BY)
    return _still_current(played.order_by(F("date").desc(nulls_last=True), "-id").first())


def why_closed(link: FeedbackLink, playtest: Playtest | None = None) -> str:
    if link.game.is_sample:
        return "This game is a sample, and samples take no answers."
    if any(about and about.binned_at for about in (link.playtest, link.version)):
        return "The designer has removed this test, so it takes no more answers."
    own = _own_link(playtest) if playtest and not link.playtest else None
    if link.closed_at or (own and own.closed_at):
        return "The designer has closed this form, so it takes no more answers."
    return ""


def _own_link(playtest: Playtest) -> FeedbackLink | None:
    return playtest.feedback_links.filter(seat=None).order_by("-id").first()


def _still_current(playtest: Playtest | None) -> Playtest | None:
    """A play of the latest version is for a month. A play of any other is for a few days."""
    if not (playtest and _is_within(playtest, REMEMBERED_FOR)):
        return None
    if _is_within(playtest, ANSWERED_WITHIN) or not (latest := latest_version(playtest.game)):
        return playtest
    alike = playing_alike(latest, versions_of(playtest.game))
    return playtest if playtest.version in alike else None


def _is_within(playtest: Playtest, span: datetime.timedelta) -> bool:
    day = playtest.date
    if not day and playtest.source != Playtest.Source.IMPORTED:
        day = timezone.localdate(playtest.created_at)
    return bool(day and timezone.localdate() - day <= span)
