from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from django.db import OperationalError, connection, transaction
from django.db.models import Q, QuerySet

from designlab.accounts.models import User
from designlab.designs.drafts import lock_history
from designlab.designs.models import Attachment, Game, Version
from designlab.journal.models import Evidence, Note, Problem
from designlab.library.erasure import mentions
from designlab.library.erasure.names import ERASED, Names
from designlab.library.texts import TEXTS, Erase
from designlab.playtests.erased_names import note_erased_names
from designlab.playtests.models import Answer, ErasedResponse, Playtest, Response, Tester
from designlab.playtests.photos import delete_photos
from designlab.playtests.roster import games_owned_by, games_tested, hand_over
from designlab.playtests.testers import testers_of
from designlab.tables.changes import changing
from designlab.tables.models import Moment, Table
from designlab.tables.typed_words import Typed, reword, typed_in

UNTITLED = "A problem whose title quoted an erased tester"


@dataclass(frozen=True)
class Traces:
    """What a user's games hold of one tester, in the bin too."""

    games: QuerySet[Game]
    playtests: QuerySet[Playtest]
    # Their own, which always go.
    responses: QuerySet[Response]
    moments: QuerySet[Moment]
    typed: list[Typed]
    quoting: list[Problem]
    # Other people's, which go if they are chosen.
    mentions: list[mentions.Mention]
    photos: list[Attachment]
    # For the user to deal with: rules or cards that name them, and games with a namesake.
    versions: list[Version]
    other_games: list[Game]


def traces_of(tester: Tester, user: User) -> Traces:
    owned = games_owned_by(user)
    games = Game.with_binned.filter(pk__in=[game.pk for game in games_tested(tester, owned)])
    seats = tester.seats.filter(playtest__game__in=games)
    played = Playtest.with_binned.filter(pk__in=seats.values("playtest"))
    theirs = Q(tester=tester) | Q(tester=None, seat__in=seats)
    responses = Response.with_binned.filter(theirs, game__in=games)
    answers = Answer.objects.filter(response__in=responses)
    moments = Moment.objects.filter(seat__in=seats)
    typed = list(typed_in(Playtest.with_binned.filter(game__in=games)))
    places = set(seats.values_list("playtest", "number"))
    others = (one for game in games for one in testers_of(game).exclude(pk=tester.pk))
    names = Names(tester.names, (name for one in others for name in one.names))
    by_others = [one for one in typed if (one.playtest_id, one.seat) not in places]
    found = [
        *mentions.reports_in(played),
        *mentions.mentions_of(names, games, user, {Answer: answers, Moment: moments}, by_others),
    ]
    return Traces(
        games=games,
        playtests=played,
        responses=responses,
        moments=moments,
        typed=[
            one for one in typed if (one.playtest_id, one.seat) in places and one.text != ERASED
        ],
        quoting=_problems_quoting(answers),
        mentions=found,
        photos=_photos(played, moments, names, games),
        versions=mentions.versions_naming(names, games),
        other_games=[game for game in owned.exclude(pk__in=games) if _has_namesake(game, tester)],
    )


@transaction.atomic
def erase_tester(
    tester: Tester, user: User, *, mention_keys: Collection[str], photo_ids: Collection[int]
) -> None:
    """Their seats stay, unnamed, with their scores. Nothing goes to the bin."""
    for game in games_tested(tester, games_owned_by(user)):
        lock_history(game)
    traces = traces_of(tester, user)
    for mention in traces.mentions:
        if mention.key in mention_keys:
            mention.erase()
    for typed in traces.typed:
        reword(typed, ERASED)
    Problem.with_binned.filter(pk__in=[one.pk for one in traces.quoting]).update(title=UNTITLED)
    taken = Attachment.objects.filter(moments__in=traces.moments)
    delete_photos([*taken, *(photo for photo in traces.photos if photo.pk in photo_ids)])
    traces.moments.delete()
    ErasedResponse.objects.bulk_create(
        (
            ErasedResponse(game_id=game, uuid=uuid)
            for game, uuid in traces.responses.values_list("game", "uuid")
        ),
        ignore_conflicts=True,
    )
    traces.responses.delete()
    note_erased_names(traces.games, tester.names)
    _delete_passing_copies(traces.games)
    open_tables = list(Table.objects.filter(playtest__in=traces.playtests, finished_at=None))
    hand_over(tester, None, traces.games)
    for table in open_tables:
        with changing(table):
            pass
    transaction.on_commit(_overwrite_deleted_rows)


def _delete_passing_copies(games: QuerySet[Game]) -> None:
    """Such as a file whose preview is still open, which may name them."""
    for texts in TEXTS:
        if texts.erased(Erase.ROWS):
            reach = {f"{texts.game}__in": games} if texts.game else {}
            texts.model._base_manager.filter(**reach).delete()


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


def _overwrite_deleted_rows() -> None:
    """SQLite keeps them in its file's spare pages, and in its journal."""
    if connection.vendor == "sqlite":
        # The erasure stands even if the database is too busy for this.
        with suppress(OperationalError), connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
