"""Finding all that some games hold of one tester."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from uuid import UUID

from django.db.models import Q, QuerySet

from designlab.accounts.models import User
from designlab.designs.models import Attachment, Game, Version
from designlab.journal.models import Evidence, Note, Problem
from designlab.library.erasure.mentions import (
    Mention,
    mentions_of,
    reports_in,
    shelf_notes_in,
    versions_naming,
)
from designlab.playtests.models import Answer, Playtest, Response, Seat, Tester
from designlab.playtests.testers.erased_names import ERASED
from designlab.playtests.testers.names import Names
from designlab.playtests.testers.register import testers_of
from designlab.playtests.testers.roster import games_owned_by, games_tested
from designlab.tables.models import Moment
from designlab.tables.typed_words import Typed, typed_in


@dataclass(frozen=True)
class Traces:
    """In the bin too."""

    # One person, whom a backup may hold under several names.
    testers: Sequence[Tester]
    others: list[Tester]
    names: Names
    games: QuerySet[Game]
    playtests: QuerySet[Playtest]
    # Their own, which always go.
    responses: QuerySet[Response]
    moments: QuerySet[Moment]
    typed: list[Typed]
    quoting: list[Problem]
    # Other people's, which go if they are chosen.
    mentions: list[Mention]
    photos: list[Attachment]
    # Uploaded covers that are none of those photos, and so are more likely to be art.
    covers: list[Attachment]
    # For the user to deal with: rules or cards that name them, and games with a namesake.
    versions: list[Version] = field(default_factory=list)
    other_games: list[Game] = field(default_factory=list)

    @property
    def has_group_reviews(self) -> bool:
        return self.responses.exclude(group_key=None).exists()


def traces_of(tester: Tester, user: User) -> Traces:
    """In the games that this user owns."""
    owned = games_owned_by(user)
    games = Game.with_binned.filter(pk__in=[game.pk for game in games_tested(tester, owned)])
    traces = find_traces([tester], tester.names, games, user)
    return replace(
        traces,
        versions=versions_naming(traces.names, games),
        other_games=[game for game in owned.exclude(pk__in=games) if _has_namesake(game, tester)],
    )


def find_traces(
    testers: Sequence[Tester],
    own_names: Sequence[str],
    games: QuerySet[Game],
    user: User | None,
    known_responses: Collection[UUID] = (),
) -> Traces:
    seats = Seat.objects.filter(tester__in=testers, playtest__game__in=games)
    played = Playtest.with_binned.filter(pk__in=seats.values("playtest"))
    theirs = Q(tester__in=testers) | Q(tester=None, seat__in=seats) | Q(uuid__in=known_responses)
    responses = Response.with_binned.filter(theirs, game__in=games)
    answers = Answer.objects.filter(response__in=responses)
    moments = Moment.objects.filter(seat__in=seats)
    typed = list(typed_in(Playtest.with_binned.filter(game__in=games)))
    places = set(seats.values_list("playtest", "number"))
    everyone = dict.fromkeys(one for game in games for one in testers_of(game))
    others = [one for one in everyone if one not in testers]
    names = Names(own_names, (name for one in others for name in one.names))
    by_others = [one for one in typed if (one.playtest_id, one.seat) not in places]
    photos = _photos(played, moments, names, games)
    covers = Attachment.objects.filter(game__in=games, is_cover=True).exclude(width=None)
    covers = covers.select_related("game").order_by("pk")
    keys = {photo.key for photo in (*photos, *Attachment.objects.filter(moments__in=moments))}
    photos += [cover for cover in covers if cover.key in keys and cover not in photos]
    return Traces(
        testers=testers,
        others=others,
        names=names,
        games=games,
        playtests=played,
        responses=responses,
        moments=moments,
        typed=[
            one for one in typed if (one.playtest_id, one.seat) in places and one.text != ERASED
        ],
        quoting=_problems_quoting(answers),
        mentions=[
            *reports_in(played),
            *mentions_of(names, games, user, {Answer: answers, Moment: moments}, by_others),
            # Last: it changes part of a text, which a mention above would then not find.
            *shelf_notes_in(played, names),
        ],
        photos=photos,
        covers=[cover for cover in covers if cover.key not in keys],
    )


def _problems_quoting(answers: QuerySet[Answer]) -> list[Problem]:
    """A problem that is opened from an answer takes its title from it."""
    cited = Evidence.objects.filter(answer__in=answers).select_related("problem", "answer")
    quoting = (
        one.problem
        for one in cited
        if one.answer and one.problem.title.rstrip("…") in " ".join(one.answer.text.split())
    )
    return list(dict.fromkeys(quoting))


def _photos(
    played: QuerySet[Playtest], moments: QuerySet[Moment], names: Names, games: QuerySet[Game]
) -> list[Attachment]:
    """Those of plays that they sat at, and of notes that name them."""
    notes = Note.with_binned.filter(game__in=games).values_list("pk", "title", "text")
    naming = [pk for pk, title, text in notes if names.are_surely_in(f"{title}\n{text}")]
    shown = Q(playtests__in=played) | Q(moments__playtest__in=played) | Q(notes__in=naming)
    photos = Attachment.objects.filter(shown).exclude(moments__in=moments).exclude(width=None)
    return list(photos.select_related("game").distinct().order_by("pk"))


def _has_namesake(game: Game, tester: Tester) -> bool:
    return any(other.answers_to(name) for other in testers_of(game) for name in tester.names)
