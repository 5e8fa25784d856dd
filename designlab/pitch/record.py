"""A game's testing record: what people's finished plays show, each figure with what it rests on."""

from collections import Counter, defaultdict
from statistics import median
from typing import Any, NamedTuple

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When

from designlab.designs.binning import outside_bin
from designlab.designs.models import Game, Version
from designlab.playtests.models import Answer, Playtest, Response, Seat

COUNTED, IN_PLAY, WITH_BOTS, ALONE, HEARSAY, ABANDONED = range(6)
_LEFT_OUT = {
    ABANDONED: ("abandoned play", "abandoned plays"),
    ALONE: ("self-test", "self-tests"),
    WITH_BOTS: ("play with bots", "plays with bots"),
    HEARSAY: ("play that was reported but not logged", "plays that were reported but not logged"),
}


class HeadlineFigure(NamedTuple):
    value: str
    label: str
    base: str = ""


class TrackRecord(NamedTuple):
    # Every playtest outside the bin, and those of them that count as plays.
    logged: int
    played: int
    # By key, in order. One that nothing was noted for is missing.
    figures: dict[str, HeadlineFigure]
    # Sentences on what the figures cover.
    notes: list[str]


class _Play(NamedTuple):
    standing: int
    version_id: int | None
    kind: str
    minutes: float | None


def record_of_testing(game: Game, offered: Version | None = None) -> TrackRecord:
    """Over all its versions. A note says how much of that was of the one that is `offered`."""
    playtests = _with_standing(game)
    logged = [_Play._make(row) for row in playtests.values_list(*_Play._fields)]
    plays = [play for play in logged if play.standing == COUNTED]
    # Those who gave up had an opinion too, and leaving it out would flatter the game.
    heard = playtests.filter(standing__in=(COUNTED, ABANDONED, HEARSAY)).values("pk")
    responses = game.responses.filter(outside_bin(Response))
    figures = {
        "plays": _plays(plays),
        "testers": _testers(playtests.filter(standing=COUNTED), responses),
        "blind": _blind(plays, logged),
        "length": _length(plays),
        "again": _would_play_again(responses.filter(Q(playtest=None) | Q(playtest__in=heard))),
    }
    shown = {key: figure for key, figure in figures.items() if figure}
    return TrackRecord(len(logged), len(plays), shown, _notes(plays, logged, offered))


def overview_figures(
    game: Game, versions: list[Version], *, with_testing: bool
) -> list[HeadlineFigure]:
    """Its team is told of every playtest, and not only of those that a pitch counts."""
    figures = []
    if count := sum(not version.is_draft for version in versions):
        figures.append(HeadlineFigure(f"{count:,}", _noun(count, "Version"), "published"))
    if with_testing:
        record = record_of_testing(game)
        if count := record.logged:
            base = f"{record.played:,} finished with testers"
            figures.append(HeadlineFigure(f"{count:,}", _noun(count, "Playtest"), base))
        figures += filter(None, map(record.figures.get, ("testers", "length", "again")))
    return figures


def _with_standing(game: Game) -> QuerySet[Any]:
    bots = Seat.objects.filter(Q(is_bot=True) | Q(bot_moves__gt=0), playtest=OuterRef("pk"))
    standing = Case(
        When(state=Playtest.State.PLAYING, then=Value(IN_PLAY)),
        When(Exists(bots), then=Value(WITH_BOTS)),
        When(kind=Playtest.Kind.SELF, then=Value(ALONE)),
        When(state=Playtest.State.ABANDONED, then=Value(ABANDONED)),
        When(source=Playtest.Source.REPORTED, then=Value(HEARSAY)),
        default=Value(COUNTED),
    )
    return game.playtests.annotate(standing=standing)


def _plays(plays: list[_Play]) -> HeadlineFigure | None:
    if not plays:
        return None
    versions = Counter(play.version_id for play in plays)
    unknown = versions.pop(None, 0)
    base = "finished"
    if versions:
        base += f", {'over' if len(versions) > 1 else 'of'} {_some(len(versions), 'version')}"
        base += f"; {_some(unknown, 'play')} with no version noted" if unknown else ""
    return HeadlineFigure(f"{len(plays):,}", _noun(len(plays), "Play"), base)


def _testers(plays: QuerySet[Playtest], responses: QuerySet[Response]) -> HeadlineFigure | None:
    """A seat with no name may be someone who is counted already, so it adds nobody."""
    seats = Seat.objects.filter(playtest__in=plays.values("pk")).order_by()
    seated = set(seats.values_list("tester", flat=True).distinct())
    if not (count := len((seated | _named_on_forms(plays, seats, responses, seated)) - {None})):
        return None
    base = "named in finished plays" + (", besides any unnamed" if None in seated else "")
    return HeadlineFigure(f"{count:,}", _noun(count, "Tester"), base)


def _named_on_forms(
    plays: QuerySet[Playtest], seats: QuerySet[Seat], responses: QuerySet[Response], known: set[Any]
) -> set[int]:
    """They stand in for a play's unnamed seats, one each. "Tom B" is the Tom who has a seat."""
    bare = seats.filter(tester=None).values("playtest")
    unseated = plays.filter(seats=None).values("pk")
    signed = responses.filter(Q(playtest__in=bare) | Q(playtest__in=unseated), seat__tester=None)
    signed = signed.exclude(tester=None).order_by("tester")
    first_names, authors = defaultdict(list), defaultdict(list)
    their_seats = seats.filter(playtest__in=signed.values("playtest"))
    for play, name in their_seats.values_list("playtest", "tester__name"):
        first_names[play].append(_first_word(name or ""))
    for play, tester, name in signed.values_list("playtest", "tester", "tester__name").distinct():
        if _first_word(name) not in first_names[play]:
            authors[play].append(tester)
    named = set()
    for play, testers in authors.items():
        room = first_names[play].count("") or len(testers)
        named.update(sorted(testers, key=lambda tester: tester not in known)[:room])
    return named


def _first_word(name: str) -> str:
    return name.casefold().partition(" ")[0]


def _blind(plays: list[_Play], logged: list[_Play]) -> HeadlineFigure | None:
    blind = Counter(play.standing for play in logged if play.kind == Playtest.Kind.BLIND)
    if not plays:
        return None
    base = f"of {_some(len(plays), 'play')}, learned from the rules alone"
    base += f"; {blind[ABANDONED]:,} more abandoned" if blind[ABANDONED] else ""
    return HeadlineFigure(f"{blind[COUNTED]:,}", _noun(blind[COUNTED], "Blind play"), base)


def _length(plays: list[_Play]) -> HeadlineFigure | None:
    if not (times := sorted(play.minutes for play in plays if play.minutes)):
        return None
    least, middle, most = (max(1, int(m + 0.5)) for m in (times[0], median(times), times[-1]))
    base = f"median of {len(times):,} timed plays" if len(times) > 1 else "from 1 timed play"
    base += f", from {least:,} to {most:,}" if least < most else ""
    return HeadlineFigure(f"{middle:,} min", "Length", base)


def _would_play_again(responses: QuerySet[Response]) -> HeadlineFigure | None:
    """A named tester counts once, by their latest answer, however often they came back."""
    answers = Answer.objects.filter(response__in=responses, question="play_again")
    in_order = answers.exclude(choice="").order_by("response__created_at", "response")
    rows = list(in_order.values_list("response__tester", "response", "choice"))
    latest = {(tester, None if tester else pk): choice for tester, pk, choice in rows}
    if not latest:
        return None
    said = Counter(latest.values())
    base = f"{said['yes']:,} of {_some(len(latest), 'answer')} said yes"
    base += f", {said['maybe']:,} maybe" if said["maybe"] else ""
    base += "; only a tester’s latest counts" if len(latest) < len(rows) else ""
    # Rounded down, so that it is 100% only if everyone did.
    return HeadlineFigure(f"{100 * said['yes'] // len(latest)}%", "Would play again", base)


def _notes(plays: list[_Play], logged: list[_Play], offered: Version | None) -> list[str]:
    notes = []
    if offered and plays:
        own = sum(play.version_id == offered.pk for play in plays)
        if own == len(plays):
            notes.append(f"Every play was of version {offered}.")
        else:
            notes.append(f"Version {offered} has had {own:,} of the {_some(len(plays), 'play')}.")
    standings = Counter(play.standing for play in logged)
    left_out = [
        f"{standings[standing]:,} {nouns[standings[standing] > 1]}"
        for standing, nouns in _LEFT_OUT.items()
        if standings[standing]
    ]
    if left_out:
        notes.append(f"Not counted as plays: {', '.join(left_out)}.")
    return notes


def _noun(count: int, singular: str) -> str:
    return singular if count == 1 else f"{singular}s"


def _some(count: int, singular: str) -> str:
    return f"{count:,} {_noun(count, singular)}"
