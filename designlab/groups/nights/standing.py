"""A night as it stands: who is here, whose game is next, and who sits where."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from designlab.groups.models import (
    Attendee,
    Chair,
    Group,
    GroupMember,
    Night,
    NightTable,
    WantedTest,
)
from designlab.groups.nights.credit import plays_before, tests_given
from designlab.groups.shelf import designers_in, shelf_of


class Queued(NamedTuple):
    wanted: WantedTest
    # Those of its team who are here.
    designers: list[Attendee]
    # The most that any of them has tested for others.
    tests_given: int
    tables_tonight: int


class LaidTable(NamedTuple):
    table: NightTable
    chairs: list[Chair]
    wanted: WantedTest | None
    designers: list[Attendee]

    @property
    def players(self) -> int:
        return sum(not chair.is_watching for chair in self.chairs)

    @property
    def is_misfit(self) -> bool:
        return bool(self.wanted and not self.wanted.fewest <= self.players <= self.wanted.most)


def night_of(group: Group) -> Night | None:
    """The one that is going on."""
    return Night.going_on().filter(group=group).first()


class NightStanding:
    """Whoever has left the group, and whatever has left its shelf, is left out."""

    def __init__(self, night: Night) -> None:
        self.night = night
        self._shelf = shelf_of(night.group).values("pk")

    @cached_property
    def present(self) -> list[Attendee]:
        here = self.night.attendees.filter(Q(member=None) | Q(member__left_at=None), has_gone=False)
        return sorted(
            here.select_related("member"),
            key=lambda one: (one.guest_number or 0, str(one).casefold()),
        )

    @cached_property
    def teams(self) -> dict[int, list[GroupMember]]:
        return designers_in(self.night.group)

    @cached_property
    def plays(self) -> Counter[tuple[int, int]]:
        return plays_before(self.night)

    @cached_property
    def queue(self) -> list[Queued]:
        """Each game has a turn before any has a second, and a designer who came goes first."""
        teams = {game: {member.pk for member in team} for game, team in self.teams.items()}
        given = tests_given(self.plays, teams)
        earlier = NightTable.objects.filter(night__group=self.night.group_id).exclude(
            night=self.night, round=self.night.round
        )
        tables = list(earlier.values_list("entry", "night"))
        ever = Counter(entry for entry, _ in tables)
        tonight = Counter(entry for entry, night in tables if night == self.night.pk)
        queue = []
        for wanted in self._wanted.values():
            designers = self.designers_of(wanted.entry.game_id)
            most = max((given[one.member_id or 0] for one in designers), default=0)
            queue.append(Queued(wanted, designers, most, tonight[wanted.entry_id]))
        return sorted(
            queue,
            key=lambda one: (
                one.tables_tonight,
                not one.designers,
                -one.tests_given,
                ever[one.wanted.entry_id],
                one.wanted.pk,
            ),
        )

    @cached_property
    def tables(self) -> list[LaidTable]:
        tables = self.night.tables.filter(round=self.night.round, entry__in=self._shelf)
        present, chairs = {one.pk: one for one in self.present}, defaultdict(list)
        for chair in Chair.objects.filter(table__in=tables, attendee__in=present):
            chair.attendee = present[chair.attendee_id]
            chairs[chair.table_id].append(chair)
        return [
            LaidTable(
                table,
                chairs[table.pk],
                self._wanted.get(table.entry_id),
                self.designers_of(table.entry.game_id),
            )
            for table in tables.select_related("entry__game", "live")
        ]

    @cached_property
    def waiting(self) -> list[Attendee]:
        seated = {chair.attendee_id for laid in self.tables for chair in laid.chairs}
        return [one for one in self.present if one.pk not in seated]

    def table_of(self, member: GroupMember) -> NightTable | None:
        for laid in self.tables:
            if any(chair.attendee.member_id == member.pk for chair in laid.chairs):
                return laid.table
        return None

    @cached_property
    def _wanted(self) -> dict[int, WantedTest]:
        wanted = self.night.wanted.filter(entry__in=self._shelf).select_related("entry__game")
        return {one.entry_id: one for one in wanted}

    @cached_property
    def _by_member(self) -> dict[int | None, Attendee]:
        return {one.member_id: one for one in self.present}

    def designers_of(self, game_id: int) -> list[Attendee]:
        team = self.teams.get(game_id, ())
        return [self._by_member[member.pk] for member in team if member.pk in self._by_member]
