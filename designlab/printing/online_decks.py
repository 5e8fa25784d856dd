"""Tabletop Simulator loads a deck's images for every player, and cannot sign in.

So they have secret addresses, which end as soon as anyone who could have been given them is shut
out of the game.
"""

import datetime
import hashlib

from django.utils import timezone

from designlab.designs.binning import outside_bin
from designlab.designs.models import Game
from designlab.designs.other_readers import other_ways_into
from designlab.printing.models import PrintJob

ONLINE_FOR = datetime.timedelta(days=30)


def audience_of(game: Game) -> list[str]:
    """A mark for each way into the game. Making it private replaces its link, so ends that mark."""
    members = game.memberships.order_by("pk").values_list("pk", flat=True)
    marks = [mark_of(game.share_token), *map(str, members)]
    if game.visibility != Game.Visibility.PRIVATE:
        marks.append(Game.Visibility.LINK.value)
    if game.visibility == Game.Visibility.PUBLIC:
        marks.append(Game.Visibility.PUBLIC.value)
    return marks + other_ways_into(game)


def mark_of(token: str) -> str:
    """A deck that is ordered through a blind test's link has that link's mark alone."""
    return hashlib.sha256(token.encode()).hexdigest()


def online_decks(game: Game) -> list[PrintJob]:
    jobs = PrintJob.objects.filter(outside_bin(PrintJob), version__game=game, state="done")
    audience = _ways_into(game)
    newest_first = jobs.exclude(audience=[]).order_by("-touched_at")
    return [job for job in newest_first if _is_online(job, audience)]


def is_online(job: PrintJob) -> bool:
    return _is_online(job, _ways_into(job.version.game))


def take_offline(job: PrintJob) -> None:
    PrintJob.objects.filter(pk=job.pk).update(audience=[])


def _ways_into(game: Game) -> list[str]:
    tests = game.feedback_links.filter(closed_at=None).exclude(version=None)
    return [*audience_of(game), *map(mark_of, tests.values_list("token", flat=True))]


def _is_online(job: PrintJob, audience: list[str]) -> bool:
    is_fresh = job.touched_at > timezone.now() - ONLINE_FOR
    return bool(job.audience) and set(job.audience) <= set(audience) and is_fresh
