"""Tables that a remote group opens through a blind test's link. Each is a play of that test."""

from collections.abc import Mapping

from django.db import transaction

from designlab.playtests.log.blind_plays import check_room_in, count_as_blind
from designlab.playtests.models import FeedbackLink, Playtest
from designlab.tables import next_table, starting
from designlab.tables.models import Table
from games.engine import Plugin


def open_blind_table(
    test: FeedbackLink,
    plugin: Plugin,
    *,
    mode: str,
    seats: int,
    bots: int = 0,
    options: Mapping[str, str] | None = None,
) -> Table:
    trial = starting.tried_table(test.game, test.version, plugin, mode, seats, options or {})
    with transaction.atomic():
        check_room_in(test)
        table = starting.store_lobby(trial, seats, bots)
        count_as_blind(table.playtest, test)
    return table


@transaction.atomic
def play_blind_again(table: Table, test: FeedbackLink) -> Table:
    """The next table is the test's too, unless the team has opened it already."""
    if waiting := next_table.next_table(table):
        return waiting
    check_room_in(test)
    following = next_table.play_again(table)
    count_as_blind(following.playtest, test)
    return following


def blind_test_of(playtest: Playtest) -> FeedbackLink | None:
    tests = FeedbackLink.objects.filter(plays__playtest=playtest)
    return tests.select_related("game", "version").first()
