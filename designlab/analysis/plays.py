"""What people's playtests say about one side of a comparison, in a fixed number of queries."""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import Count, F, Prefetch
from django.urls import reverse

from designlab.analysis.answer_values import AnswerValue, ResponseValues, response_values
from designlab.analysis.group_reviews import group_plays
from designlab.designs.models import Game, Version
from designlab.playtests.models import Playtest, Seat
from designlab.stats.samples import CountedPlay, Observation, Sample, grouped
from designlab.stats.seats import UNKNOWN_ORDER, SeatedResult

ABANDONED, WITH_BOTS = "abandoned", "played with bots"
# Stands in for a playtest, for the answers that have none.
UNLINKED = "answers not linked to a playtest"
# The mode of a playtest that no table ran.
BY_HAND = "by_hand"
UNKNOWN_KIND = "unknown"
# Fetching their seats takes a variable for each, and SQLite allows 32,766.
PLAYTESTS_A_QUERY = 10_000


@dataclass(frozen=True)
class Side:
    """The playtests of any set of versions, under one label."""

    label: str
    versions: Sequence[Version]
    # The table options that they must have been played with.
    options: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Filters:
    """What a playtest must be to count. Left empty, anything goes."""

    players: int | None = None
    mode: str = ""
    is_patched: bool | None = None
    kind: str = ""

    def __bool__(self) -> bool:
        return self != Filters()

    def admit(self, playtest: Playtest) -> bool:
        return (
            self.players in (None, len(playtest.seated))
            and self.mode in ("", playtest.mode or BY_HAND)
            and self.is_patched in (None, playtest.is_patched)
            and self.kind in ("", playtest.kind or UNKNOWN_KIND)
        )


class SidePlays:
    def __init__(
        self, game: Game, label: str, playtests: list[Playtest], responses: list[ResponseValues]
    ) -> None:
        self.game, self.label = game, label
        self.playtests, self.responses = playtests, responses
        # By question, newest first.
        self.answers = grouped(
            (answer for response in self.responses for answer in response.answers),
            lambda answer: answer.question,
        )
        self._responses = {response.pk: response for response in responses}
        sittings = sittings_of(self.playtests)
        self._plays = {one.pk: _play(one, sittings[one.pk]) for one in self.playtests}
        # The day that an answer arrived says nothing of when it was played, so they are all one.
        url = reverse("feedback", args=[game.slug])
        self._unlinked = CountedPlay(UNLINKED, UNLINKED, label="Answers with no playtest", url=url)
        self._group_plays = group_plays(responses, playtests, sittings, url)

    @property
    def sittings(self) -> int:
        return len({play.sitting for play in (*self._plays.values(), *self._group_plays.values())})

    @property
    def reviewing_groups(self) -> int:
        return len(self._group_plays)

    @property
    def has_rematches(self) -> bool:
        return len({play.sitting for play in self._plays.values()}) < len(self.playtests)

    def answered(self, question: str, value: Callable[[AnswerValue], float | None]) -> Sample:
        seen = []
        for answer in reversed(self.answers.get(question, ())):
            if (number := value(answer)) is not None:
                response = self._responses[answer.response_id]
                seen.append(Observation(self._play_answered(response), number, response.tester_id))
        # They may be about the very playtests that are counted already.
        if any(one.play.key != UNLINKED and not one.play.set_aside for one in seen):
            aside = self._unlinked.aside(UNLINKED)
            seen = [one._replace(play=aside) if one.play.key == UNLINKED else one for one in seen]
        return Sample(self.label, tuple(seen))

    def measured(self, value: Callable[[Playtest], float | None]) -> Sample:
        """A fact about each play that has ended."""
        seen = [
            Observation(self._plays[playtest.pk], number)
            for playtest in self._ended()
            if (number := value(playtest)) is not None
        ]
        return Sample(self.label, tuple(seen))

    def of_first_seat(self, value: Callable[[Playtest], float | None]) -> Sample:
        """A fact about whoever went first, in each play that has ended."""
        seen = [
            Observation(self._play_by_seat(playtest), number, playtest.seated[0].tester_id)
            for playtest in self._ended()
            if playtest.seated and (number := value(playtest)) is not None
        ]
        return Sample(self.label, tuple(seen))

    def completion(self) -> Sample:
        """The one measure that abandoned games count towards."""
        seen = []
        for playtest in (one for one in self._ended() if one.source != Playtest.Source.REPORTED):
            play = self._plays[playtest.pk].aside(WITH_BOTS if has_bots(playtest) else "")
            seen.append(Observation(play, playtest.state == Playtest.State.FINISHED))
        return Sample(self.label, tuple(seen))

    def results(self) -> list[SeatedResult]:
        """Plays whose winners are known, with at least two rivals to choose between."""
        seated = ((playtest, playtest.seated) for playtest in self._ended())
        return [
            SeatedResult(
                self._play_by_seat(playtest),
                tuple(seat.tester_id for seat in seats),
                frozenset(place for place, seat in enumerate(seats, start=1) if seat.won),
            )
            for playtest, seats in seated
            if len(seats) > 1 and not playtest.is_cooperative and any(seat.won for seat in seats)
        ]

    def _ended(self) -> list[Playtest]:
        return [one for one in self.playtests if one.state != Playtest.State.PLAYING]

    def _play_by_seat(self, playtest: Playtest) -> CountedPlay:
        play = self._plays[playtest.pk]
        return play if play.set_aside or playtest.seat_order_known else play.aside(UNKNOWN_ORDER)

    def _play_answered(self, response: ResponseValues) -> CountedPlay:
        if play := self._plays.get(response.playtest_id or 0):
            # A person's opinion is their own, whoever they played against.
            return play.aside("") if play.set_aside == WITH_BOTS else play
        return self._group_plays[response.group_key] if response.group_key else self._unlinked


def evidence_for(
    game: Game, sides: Sequence[Side], filters: Filters, *, only_values: bool = False
) -> list[SidePlays]:
    """`only_values` leaves out the answers that are words alone, which no chart shows."""
    versions = [version for side in sides for version in side.versions]
    seats: Prefetch = Prefetch("seats", Seat.objects.all(), to_attr="seated")
    playtests = (
        game.playtests.filter(version__in=versions)
        .defer("table_result")
        .prefetch_related(seats)
        .order_by(F("date").asc(nulls_first=True), "id")
    )
    admitted = list(filter(filters.admit, playtests.iterator(chunk_size=PLAYTESTS_A_QUERY)))
    responses = response_values(game, versions, only_values=only_values)
    # An open table, perhaps with nobody at it, has shown nothing until someone answers.
    heard = {one.playtest_id for one in responses}
    admitted = [one for one in admitted if one.state != Playtest.State.PLAYING or one.pk in heard]
    return [_narrowed(game, side, admitted, responses, bool(filters)) for side in sides]


def _narrowed(
    game: Game,
    side: Side,
    playtests: list[Playtest],
    responses: list[ResponseValues],
    is_filtered: bool,
) -> SidePlays:
    versions = {version.pk for version in side.versions}
    played = {
        one.pk: one
        for one in playtests
        if one.version_id in versions and side.options.items() <= one.options.items()
    }
    # A response with no playtest cannot be shown to meet a condition.
    if is_filtered or side.options:
        answered = [one for one in responses if one.playtest_id in played]
    else:
        answered = [one for one in responses if one.version_id in versions]
    return SidePlays(game, side.label, list(played.values()), answered)


def ways_played(game: Game) -> list[Filters]:
    """Each player count, mode, patching and kind that its playtests have had together."""
    rows = game.playtests.annotate(players=Count("seats")).values_list(
        "players", "mode", "is_patched", "kind"
    )
    return [
        Filters(n or None, mode or BY_HAND, patched, kind or UNKNOWN_KIND)
        for n, mode, patched, kind in set(rows)
    ]


def sittings_of(playtests: Iterable[Playtest]) -> dict[int, int]:
    """For each playtest's id, one that it shares with the same group's plays of the same day.

    What was not noted cannot show two plays to be independent: those with no date are taken to be
    of one day, and those with no names to be by that day's first group.
    """
    by_id = {playtest.pk: playtest for playtest in playtests}
    sittings = {}
    for that_day in grouped(by_id.values(), lambda playtest: _evening(playtest, by_id)).values():
        groups: dict[int, set[int]] = {}
        for playtest in sorted(that_day, key=lambda one: not _testers(one)):
            testers = _testers(playtest)
            earlier = (first for first, group in groups.items() if _same_group(group, testers))
            sittings[playtest.pk] = next(earlier, playtest.pk)
            groups.setdefault(sittings[playtest.pk], testers)
    return sittings


def _evening(playtest: Playtest, by_id: Mapping[int, Playtest]) -> datetime.date | None:
    """Its date, or the day before for a rematch that ran past midnight."""
    day = playtest.date
    while day and (before := by_id.get(playtest.follows_id or 0)) and before.pk < playtest.pk:
        if before.date != day:
            return before.date if before.date and (day - before.date).days == 1 else day
        playtest = before
    return day


def _testers(playtest: Playtest) -> set[int]:
    return {seat.tester_id for seat in playtest.seated if seat.tester_id}


def _same_group(one: set[int], other: set[int]) -> bool:
    """One newcomer makes no new group; one designer going from table to table makes no old one."""
    return not other or 2 * len(one & other) > min(len(one), len(other))


def has_bots(playtest: Playtest) -> bool:
    return any(seat.is_bot or seat.bot_moves for seat in playtest.seated)


def _play(playtest: Playtest, sitting: int) -> CountedPlay:
    day = playtest.date
    aside = WITH_BOTS if has_bots(playtest) else ""
    return CountedPlay(
        playtest.pk,
        sitting,
        players=len(playtest.seated) or None,
        label=f"{day.day} {day:%b %Y}" if day else "Undated",
        url=playtest.get_absolute_url(),
        set_aside=ABANDONED if playtest.state == Playtest.State.ABANDONED else aside,
        is_dated=bool(day),
    )
