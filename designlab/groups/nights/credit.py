"""How much each member has tested for the others."""

from collections import Counter

from django.db.models import Exists, OuterRef, Q

from designlab.designs.binning import outside_bin
from designlab.groups.logged_plays import TAKEN_BACK
from designlab.groups.models import Chair, Night, ShelfPlay, ShelfSeat
from designlab.playtests.models import Playtest


def plays_before(night: Night) -> Counter[tuple[int, int]]:
    """By member and game: at earlier rounds' tables, at other tables from the shelf, and logged.

    A play counts even if its designer has since binned it, because the tester gave their time. One
    that was logged by mistake and taken back does not.
    """
    group = night.group_id
    is_past = Q(table__night__is_over=True) | Q(table__round__lt=night.round)
    chairs = Chair.objects.filter(is_past, table__night__group=group, is_watching=False)
    seats = ShelfSeat.objects.filter(
        member__group=group, link__table__night_table=None, link__table__started_at__isnull=False
    )
    logged = ShelfPlay.objects.filter(member__group=group)
    logged = logged.exclude(playtest__source=Playtest.Source.TABLE)
    logged = logged.exclude(
        Q(typed__has_key=TAKEN_BACK) & ~outside_bin(ShelfPlay, across_games=True)
    )
    # A night's table that was played on paper, and then logged, is one play.
    at_a_night = Chair.objects.filter(
        attendee__member=OuterRef("member"),
        table__entry__game=OuterRef("playtest__game"),
        table__night__date=OuterRef("playtest__date"),
    )
    logged = logged.exclude(Exists(at_a_night))
    # One device can hold several seats of a table.
    sat = set(seats.values_list("member", "link__table__playtest__game", "link__table"))
    return Counter(
        [
            *chairs.exclude(attendee__member=None).values_list(
                "attendee__member", "table__entry__game"
            ),
            *((member, game) for member, game, _ in sat),
            *logged.values_list("member", "playtest__game"),
        ]
    )


def tests_given(plays: Counter[tuple[int, int]], teams: dict[int, set[int]]) -> Counter[int]:
    """By member. `teams` has each game's members. One's own and reference games earn none."""
    given = Counter[int]()
    for (member, game), count in plays.items():
        if game in teams and member not in teams[game]:
            given[member] += count
    return given
