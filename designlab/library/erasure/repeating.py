"""Erasing a tester again, from a backup that was made before they asked."""

import re

import msgspec
from django.db.models import Q, QuerySet

from designlab.accounts.models import User
from designlab.designs.models import Game
from designlab.errors import Refusal
from designlab.library.erasure.erasing import remove_traces
from designlab.library.erasure.mentions import stored_texts
from designlab.library.erasure.record import ErasureRecord, telling_words
from designlab.library.erasure.traces import find_traces
from designlab.library.models import Erasure
from designlab.playtests.models import Playtest, Response, Seat, Tester
from designlab.playtests.testers.erased_names import digest_of, note_erased_digests
from designlab.playtests.testers.register import testers_of
from designlab.playtests.testers.roster import games_tested
from designlab.tables.typed_words import typed_in

# Plain words, and those such as "O'Neil" or "Ana-Lu".
_WORDS = (re.compile(r"[^\W_]+"), re.compile(r"[^\W_]+(?:['’-][^\W_]{2,})+"))


def repeat_erasures(documents: dict[str, bytes]) -> int:
    """`documents` are records, by where they were found. Gives how many applied to this site."""
    records = {}
    for where, document in documents.items():
        try:
            record = msgspec.json.decode(document, type=ErasureRecord)
        except ValueError as error:
            raise Refusal(
                f"{where} is damaged, and without it an erased tester may come back."
            ) from error
        records[record.id] = record
    done = set(Erasure.objects.values_list("pk", flat=True))
    waiting = sorted((one for one in records.values() if one.id not in done), key=lambda r: r.at)
    return sum(map(_repeat, waiting))


def _repeat(record: ErasureRecord) -> bool:
    if not (games := _games(record)):
        return False
    user = User.objects.filter(pk=record.user).first()
    testers = _testers(record, games)
    names = [name for tester in testers for name in tester.names]
    names += _words_naming_them(record, games, user, telling_words(names))
    traces = find_traces(testers, names, games, user, record.responses)
    mentions = {one.key for one in traces.mentions if one.is_sure} - set(record.kept_mentions)
    photos = [photo.pk for photo in traces.photos if photo.uuid not in record.kept_photos]
    photos += [cover.pk for cover in traces.covers if cover.uuid in record.erased_covers]
    remove_traces(traces, mentions | set(record.erased_mentions), photos)
    note_erased_digests(games, record.salt, record.names, record.day)
    record.store()
    return True


def _games(record: ErasureRecord) -> QuerySet[Game]:
    """With any that they played, and that was deleted before they asked."""
    reach = Q(uuid__in=record.games)
    if tester := Tester.objects.filter(uuid=record.tester).first():
        others = Game.with_binned.exclude(uuid__in=record.spared_games)
        reach |= Q(pk__in=[game.pk for game in games_tested(tester, others)])
    return Game.with_binned.filter(reach, is_sample=False)


def _testers(record: ErasureRecord, games: QuerySet[Game]) -> list[Tester]:
    """Since the backup they may have been renamed, or merged from two."""
    seats = Seat.objects.filter(playtest__game__in=games)
    sat = seats.values_list("tester", "playtest__uuid", "number")
    theirs = set(record.seats)
    in_their_place = {tester for tester, playtest, number in sat if (playtest, number) in theirs}
    answered = Response.with_binned.filter(uuid__in=record.responses)
    in_their_place.update(answered.values_list("tester", flat=True))

    def is_them(tester: Tester) -> bool:
        if tester.uuid in record.other_testers:
            return False
        names = {digest_of(name, record.salt) for name in tester.names}
        if tester.uuid == record.tester or not names.isdisjoint(record.names):
            return True
        return tester.pk in in_their_place and names.isdisjoint(record.other_names)

    return list(filter(is_them, dict.fromkeys(t for game in games for t in testers_of(game))))


def _words_naming_them(
    record: ErasureRecord, games: QuerySet[Game], user: User | None, known: set[str]
) -> list[str]:
    """A note may name them from before they played, or by a name that they were given later."""
    if not (wanted := set(record.words) - {digest_of(word, record.salt) for word in known}):
        return []
    texts = {text for *_, text in stored_texts(games, user, {})}
    texts.update(one.text for one in typed_in(Playtest.with_binned.filter(game__in=games)))
    words = {word for text in texts for pattern in _WORDS for word in pattern.findall(text)}
    return [w for w in words if not w.islower() and digest_of(w, record.salt) in wanted]
