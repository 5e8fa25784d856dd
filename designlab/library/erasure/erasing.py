from collections.abc import Collection
from contextlib import suppress

from django.core.cache import caches
from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet

from designlab.accounts.models import User
from designlab.designs.models import Attachment, Game
from designlab.designs.versions.drafts import lock_history
from designlab.journal.models import Problem
from designlab.library.backup.erasures import spread_erasures
from designlab.library.erasure.record import record_of
from designlab.library.erasure.traces import Traces, traces_of
from designlab.library.registry import REGISTRY, Erase
from designlab.library.trigrams import purge_deleted_words
from designlab.pitch.covers import remove_cover
from designlab.playtests.log.photos import delete_photos
from designlab.playtests.models import ErasedResponse, Tester
from designlab.playtests.testers.erased_names import ERASED, note_erased_digests
from designlab.playtests.testers.roster import games_owned_by, games_tested, hand_over
from designlab.tables.changes import changing
from designlab.tables.models import Table
from designlab.tables.typed_words import reword

UNTITLED = "A problem whose title quoted an erased tester"


@transaction.atomic
def erase_tester(
    tester: Tester,
    user: User,
    *,
    mention_keys: Collection[str],
    photo_ids: Collection[int],
    shown: Collection[str] | None = None,
) -> None:
    """Their seats stay, unnamed, with their scores. Nothing goes to the bin.

    `shown` are the mentions that the user chose from. Any other has been written since, and goes
    if it surely means them.
    """
    for game in games_tested(tester, games_owned_by(user)):
        lock_history(game)
    traces = traces_of(tester, user)
    if not traces.games:
        # Another owner has erased them in the same moment.
        return
    if shown is not None:
        sure = {one.key for one in traces.mentions if one.is_sure}
        mention_keys = {*mention_keys, *sure.difference(shown)}
    record = record_of(tester, user, traces, mention_keys, photo_ids)
    record.store()
    note_erased_digests(traces.games, record.salt, record.names, record.day)
    remove_traces(traces, mention_keys, photo_ids)


def remove_traces(
    traces: Traces, mention_keys: Collection[str], photo_ids: Collection[int]
) -> None:
    for mention in traces.mentions:
        if mention.key in mention_keys:
            mention.erase()
    for typed in traces.typed:
        reword(typed, ERASED)
    Problem.with_binned.filter(pk__in=[one.pk for one in traces.quoting]).update(title=UNTITLED)
    taken = Attachment.objects.filter(moments__in=traces.moments)
    chosen = [photo for photo in (*traces.photos, *traces.covers) if photo.pk in photo_ids]
    delete_photos([*taken, *(photo for photo in chosen if not photo.is_cover)])
    for game in traces.games.filter(pk__in=[photo.game_id for photo in chosen if photo.is_cover]):
        remove_cover(game)
    traces.moments.delete()
    ErasedResponse.objects.bulk_create(
        (
            ErasedResponse(game_id=game, uuid=uuid)
            for game, uuid in traces.responses.values_list("game", "uuid")
        ),
        ignore_conflicts=True,
    )
    traces.responses.delete()
    _delete_passing_copies(traces.games)
    open_tables = list(Table.objects.filter(playtest__in=traces.playtests, finished_at=None))
    for tester in traces.testers:
        hand_over(tester, None, traces.games)
    for table in open_tables:
        with changing(table):
            pass
    purge_deleted_words()
    transaction.on_commit(_overwrite_deleted_rows)
    transaction.on_commit(spread_erasures, robust=True)


def _delete_passing_copies(games: QuerySet[Game]) -> None:
    """Such as a file whose preview is still open, which may name them."""
    for declared in REGISTRY:
        if declared.erased(Erase.ROWS):
            reach = {f"{declared.game}__in": games} if declared.game else {}
            declared.model._base_manager.filter(**reach).delete()
    caches["held_forms"].clear()


def _overwrite_deleted_rows() -> None:
    """SQLite keeps them in its file's spare pages, and in its journal."""
    if connection.vendor == "sqlite":
        # The erasure stands even if the database is too busy for this.
        with suppress(OperationalError), connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
