"""What reports and tunes share: their place in the queue, stopping, and how many are kept."""

from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from designlab.designs.binning import outside_bin
from designlab.designs.content import Content
from designlab.designs.models import Game, Version
from designlab.simulations.finding import bot_plugin, fingerprint, snapshot_of
from designlab.simulations.models import BalanceRun

State = BalanceRun.State
IS_REPORT = Q(knob="")
# A report is played for this long after the last look at it.
WATCHED_FOR = timedelta(seconds=30)


def runs_of(game: Game | int) -> QuerySet[BalanceRun]:
    """The newest first."""
    return BalanceRun.objects.filter(outside_bin(BalanceRun), version__game=game).order_by("-pk")


def runs_to_play() -> QuerySet[BalanceRun]:
    is_wanted = ~IS_REPORT | Q(looked_at__gt=timezone.now() - WATCHED_FOR)
    shown = outside_bin(BalanceRun, across_games=True)
    return BalanceRun.objects.filter(shown, is_wanted, state=State.PLAYING)


def fingerprint_of(content: Content) -> str:
    """Empty if bots cannot play it."""
    plugin = bot_plugin(content)
    return fingerprint(content, plugin) if plugin else ""


def add_run(version: Version, *, kind: Q, most: int, **fields: object) -> BalanceRun:
    """Only `most` of its `kind` are kept, of which it is one."""
    others = BalanceRun.objects.filter(kind, version__game=version.game_id)
    by_use = others.order_by(F("looked_at").desc(nulls_last=True), "-pk")
    others.filter(pk__in=list(by_use.values_list("pk", flat=True))[most - 1 :]).delete()
    content = version.content
    return BalanceRun.objects.create(
        version=version,
        snapshot=snapshot_of(content),
        fingerprint=fingerprint_of(content),
        **fields,
    )


def look_at(run: BalanceRun) -> None:
    now = timezone.now()
    # A page asks every few seconds, and most of those need no write.
    if not run.looked_at or run.looked_at < now - WATCHED_FOR / 3:
        BalanceRun.objects.filter(pk=run.pk).update(looked_at=now)


def stop(run: BalanceRun) -> None:
    """What it has found is kept."""
    BalanceRun.objects.filter(pk=run.pk, state=State.PLAYING).update(state=State.STOPPED)


def carry_on(run: BalanceRun) -> None:
    unfinished = BalanceRun.objects.filter(pk=run.pk).exclude(state=State.DONE)
    unfinished.update(state=State.PLAYING, error="", looked_at=timezone.now())
