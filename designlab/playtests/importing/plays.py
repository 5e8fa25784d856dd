"""Importing plays as playtests."""

import datetime
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Prefetch, QuerySet
from msgspec.structs import replace

from designlab import limits
from designlab.designs.models import Game, Version
from designlab.errors import Refusal
from designlab.formats.plays import Play, PlayLog
from designlab.formats.plays.log import measure_key
from designlab.planner import recount_on_commit
from designlab.playtests.importing import play_facts, reread_plays
from designlab.playtests.importing.arrivals import AS_SUGGESTED, RowChoices
from designlab.playtests.importing.fingerprints import Facts, digest_of, hash_of
from designlab.playtests.importing.records import (
    ROWS_AT_ONCE,
    Corrections,
    Incoming,
    Likeness,
    Records,
    RowComparison,
    Stored,
    named,
)
from designlab.playtests.importing.saving import save_import
from designlab.playtests.log import by_hand
from designlab.playtests.log.card_marks import CardMark
from designlab.playtests.log.recording import move_playtest
from designlab.playtests.log.results import (
    Result,
    Rule,
    best_seats,
    give_result,
    has_shared_scores,
    result_of,
    winner_rule,
)
from designlab.playtests.models import Import, Playtest, Response, Seat, Tester

# Columns of our own export that a playtest holds elsewhere than in its notes and measures.
_NOT_NOTES = ("Bots", "Photos", *(f"Cards {mark.label.lower()}" for mark in CardMark))
# Rows that every playtest has, or gets by being looked at.
_PARTS = ("seats", "feedback_links", "imported_rows")
_DETAILS = ("notes", "date", "kind", "measures")


def title_in(log: PlayLog, names: Sequence[str]) -> str | None:
    """The file's only game, or the first of these names that it has."""
    if len(log.games) == 1:
        return next(iter(log.games))
    titles = {title.casefold(): title for title in log.games}
    wanted = (" ".join(name.casefold().split()) for name in names if name.strip())
    return next((titles[name] for name in wanted if name in titles), None)


def names_of(game: Game) -> list[str]:
    return [game.title, *game.aliases.split(",")]


def import_plays(
    game: Game,
    plays: Sequence[Play],
    version: Version | None = None,
    choices: RowChoices = AS_SUGGESTED,
) -> int:
    """How many were new. `version` is for the new plays that name none."""
    return save_import(Playtests(game, version), plays, choices)


class Playtests(Records[Play]):
    kind = Import.Kind.PLAYTEST.value
    model = Playtest

    def __init__(self, game: Game, version: Version | None = None) -> None:
        super().__init__(game)
        self._version = version

    def incoming(self, item: Play) -> Incoming[Play]:
        def kept(text: str) -> str:
            return self.erased.removed_from(text, item.date)

        players = tuple(
            replace(one, name="") if self.erased.covers(one.name, item.date) else one
            for one in item.players
        )
        play = replace(
            item,
            players=players,
            ending=kept(item.ending),
            remarks=tuple(map(kept, item.remarks)),
            measures={self._keys.get(key, key): count for key, count in item.measures.items()},
        )
        facts = play_facts.facts_of_play(play, range(len(players)), self.register.usual_name)
        return Incoming(
            play,
            (item.key, *item.other_keys),
            digest_of((item.key, item.players, item.mark, item.fingerprint, _details(item))),
            self.clues(facts),
            facts.get("date", ""),
            item.mark,
            item.has_id,
            item.fingerprint,
        )

    def read(self, records: QuerySet[Playtest]) -> Iterator[Stored]:
        seats = Prefetch("seats", Seat.objects.select_related("tester"))
        answered = Response.with_binned.filter(playtest__in=records).values_list("seat", flat=True)
        with_responses = set(answered)
        for playtest in records.select_related("version").prefetch_related(seats):
            pinned = (f"name {seat.pk}" for seat in playtest.seated if seat.pk in with_responses)
            yield Stored(playtest, play_facts.facts_of_playtest(playtest), frozenset(pinned))

    def clues(self, facts: Facts) -> set[str]:
        return play_facts.clues_to_play(facts)

    def facts_for(self, item: Play, stored: Stored, base: set[str]) -> Facts:
        playtest, name_of = stored.record, self.register.usual_name
        is_download = item.key == str(playtest.uuid)
        play = _without_exported_extras(item, playtest, self._titles) if is_download else item
        ids = play_facts.seats_for(play.players, stored, base, name_of)
        facts = play_facts.facts_of_play(play, ids, name_of)
        if play.version:
            facts["version"] = self.labels.usual_label(play.version)
        if is_download:
            said = {"abandoned": play.is_abandoned, "cooperative": play.is_cooperative}
            facts |= {fact: value for fact, value in said.items() if fact in stored.facts}
        _keep_seats_in_use(facts, stored)
        if is_download or "winners" not in facts:
            _follow_the_scores(facts, stored, base)
        return facts

    def hints(self, item: Play) -> set[str]:
        return reread_plays.hints_to(item)

    def corrections(self, item: Play, stored: Stored, row: Facts) -> Corrections:
        return reread_plays.corrections_to(stored, item, row)

    def regrouped(
        self, items: Sequence[Play], stored: Sequence[Stored]
    ) -> Iterator[tuple[Stored, range, Likeness]]:
        return reread_plays.regrouped(items, stored, self.register.usual_name)

    def replacing(self, item: Play, stored: Stored, row: Facts) -> Facts:
        return reread_plays.replacing(stored, item, row)

    def covered_by_key(self, row: Facts) -> Facts:
        covered = named(row, "date", "version", "minutes", "seats", "name", "score")
        return {fact: row[fact] for fact in covered}

    def likeness(self, comparison: RowComparison, stored: Stored) -> Likeness:
        if stored.record.state == Playtest.State.PLAYING:
            return Likeness.DIFFERENT
        was_imported = stored.record.source == Playtest.Source.IMPORTED
        return play_facts.likeness_of_play(comparison, was_imported=was_imported)

    def describe(self, fact: str, value: Any, stored: Stored, row: Facts) -> tuple[str, str]:
        return play_facts.describe_play(fact, value, stored.facts, row)

    def create(self, new: Sequence[tuple[Play, UUID]]) -> list[int]:
        self.labels.add_missing((play.version, play.date) for play, _ in new)
        playtests, seats = [], []
        for play, uuid in new:
            playtest = Playtest(
                game=self.game,
                uuid=uuid,
                version=self.labels.played(play.version or self._version),
                source=Playtest.Source.IMPORTED,
                date=play.date,
                kind=play.kind,
                seat_order_known=play.seat_order_known,
                measures=play.measures,
            )
            playtests.append(playtest)
            try:
                seats += self._seat_and_score(playtest, play)
            except Refusal as refusal:
                raise _refusal(play.date, refusal) from None
        Playtest.objects.bulk_create(playtests, batch_size=ROWS_AT_ONCE)
        Seat.objects.bulk_create(seats, batch_size=ROWS_AT_ONCE)
        recount_on_commit(Playtest, Seat, Tester)
        return [playtest.pk for playtest in playtests]

    def change(self, stored: Stored, changes: Facts) -> None:
        playtest: Playtest = stored.record
        facts = {fact: one for fact, one in (stored.facts | changes).items() if one is not None}
        date = datetime.date.fromisoformat(facts["date"]) if "date" in facts else None
        try:
            playtest.notes = _checked_notes(facts.get("notes", ""))
            playtest.date, playtest.kind = date, facts.get("kind", "")
            playtest.measures = play_facts.measures_in(facts, stored.facts.get("listed", ()))
            if "version" in changes:
                self.labels.add_missing([(facts.get("version", ""), date)])
                move_playtest(playtest, self.labels.played(facts.get("version")))
            if playtest.table_result or named(changes, "seats", "listed", "order", "name"):
                self._correct(stored, facts)
            else:
                _save_with_result(playtest, facts)
        except Refusal as refusal:
            raise _refusal(date, refusal) from None

    def built_on(self, records: QuerySet[Playtest]) -> set[int]:
        found = set(records.exclude(photos=None).values_list("pk", flat=True))
        for relation in Playtest._meta.related_objects:
            if relation.name not in _PARTS:
                referring = records.filter(**{f"{relation.name}__isnull": False})
                found.update(referring.values_list("pk", flat=True))
        return found

    @cached_property
    def _titles(self) -> dict[str, str]:
        return {measure.key: measure.name for measure in self.game.own_measures.all()}

    @cached_property
    def _keys(self) -> dict[str, str]:
        """A column is headed by a measure's name, which may have changed since its key was made."""
        return {measure_key(name): key for key, name in self._titles.items()}

    def _seat_and_score(self, playtest: Playtest, play: Play) -> list[Seat]:
        if len(play.players) > limits.PLAYTEST_SEATS:
            raise Refusal(f"A playtest has at most {limits.PLAYTEST_SEATS} seats.")
        numbers = range(1, len(play.players) + 1)
        facts = play_facts.facts_of_play(play, numbers, str)
        playtest.notes = _checked_notes(facts.get("notes", ""))
        seats = [
            Seat(playtest=playtest, number=number, tester=self.register.named(player.name))
            for number, player in zip(numbers, play.players, strict=True)
        ]
        give_result(playtest, seats, _result(facts, numbers, Result()))
        return seats

    def _correct(self, stored: Stored, facts: Facts) -> None:
        playtest: Playtest = stored.record
        present = facts.get("seats", [])
        listed = [*facts.get("order", ()), *facts.get("listed", ()), *reversed(present)]
        ids = [pk for pk in dict.fromkeys(listed) if pk in present]
        # Seats cannot move while numbers are listed by them, so those are put back afterwards.
        counts = play_facts.measures_in(facts, ids)
        playtest.measures = {key: n for key, n in counts.items() if not isinstance(n, list)}
        playtest.save(update_fields=_DETAILS)
        players = [
            by_hand.Sitter(
                self.name_to_store(stored, f"name {pk}", facts, playtest.date),
                pk if pk in stored.facts.get("seats", ()) else None,
            )
            for pk in ids
        ]
        entry = by_hand.TypedPlay(
            version=playtest.version,
            date=playtest.date,
            players=players,
            result=_result(facts, ids, result_of(playtest)),
            options=playtest.options,
            notes=playtest.notes,
            kind=playtest.kind,
            counts=counts,
            seat_order_known="order" in facts,
        )
        # Read afresh, without the seats that were fetched for comparing.
        by_hand.correct_playtest(self.all().get(pk=playtest.pk), entry)
        self.register.forget()


def _save_with_result(playtest: Playtest, facts: Facts) -> None:
    """In one query for most rows, because a new column changes every row of a log."""
    seats, result = playtest.seated, result_of(playtest)
    before = [(seat.score, seat.role, seat.team, seat.won) for seat in seats]
    give_result(playtest, seats, _result(facts, [seat.pk for seat in seats], result))
    combined = ("state", "minutes", "ending", "is_cooperative", "corrections")
    playtest.save(update_fields=[*_DETAILS, *combined])
    for seat, was in zip(seats, before, strict=True):
        if (seat.score, seat.role, seat.team, seat.won) != was:
            seat.save(update_fields=["score", "role", "team", "won"])


def _details(play: Play) -> tuple[object, ...]:
    flags = (play.is_abandoned, play.is_cooperative, play.seat_order_known)
    words = (play.version, play.ending, play.kind, play.notes)
    return (str(play.date), play.minutes, sorted(play.measures.items()), *flags, *words)


def _without_exported_extras(play: Play, playtest: Playtest, titles: dict[str, str]) -> Play:
    by_seat = [key for key, count in playtest.measures.items() if isinstance(count, list)]
    headings = [
        *_NOT_NOTES,
        *playtest.options,
        *(titles.get(key, key) for key in playtest.measures),
    ]
    notes, *others = play.remarks
    starts = tuple(f"{heading}{end}" for heading in headings for end in (": ", " (2): "))
    not_measures = {*map(measure_key, [*_NOT_NOTES, *playtest.options]), *by_seat}
    not_measures -= playtest.measures.keys() - set(by_seat)
    lists = {key for key, count in play.measures.items() if isinstance(count, list)}
    not_measures |= lists & set(map(measure_key, headings))
    not_measures -= lists.intersection(by_seat)
    return replace(
        play,
        remarks=(notes, *(remark for remark in others if not remark.startswith(starts))),
        measures={key: count for key, count in play.measures.items() if key not in not_measures},
    )


def _keep_seats_in_use(facts: Facts, stored: Stored) -> None:
    """A table's log refers to its seats, and so does a response."""
    playtest: Playtest = stored.record
    here = stored.facts.get("seats", [])
    if playtest.source == Playtest.Source.TABLE:
        for fact in named(facts, *play_facts.OF_A_SEAT):
            if play_facts.seat_in(fact) not in here:
                del facts[fact]
        facts.pop("seats", None)
        facts.pop("order", None)
    elif "seats" in facts:
        in_use = (pk for pk in here if f"name {pk}" in stored.pinned)
        facts["seats"] = sorted({*facts["seats"], *in_use})


def _follow_the_scores(facts: Facts, stored: Stored, base: set[str]) -> None:
    """Where the scores decided the winner, and only they are corrected, they decide again."""
    here = stored.facts
    corrected = {
        fact: facts[fact]
        for fact in named(facts, "score")
        if facts[fact] != here.get(fact) and hash_of(fact, facts[fact]) not in base
    }
    if not corrected or facts.get("winners", here.get("winners")) != here.get("winners"):
        return
    playtest, ids = stored.record, here.get("listed", [])
    if (rule := winner_rule(playtest)) != Rule.TICKED and facts.get("seats", sorted(ids)) == sorted(
        ids
    ):
        best = best_seats(
            [(here | corrected).get(f"score {pk}") for pk in ids],
            [here.get(f"team {pk}", "") for pk in ids],
            lowest=rule == Rule.LOWEST,
            shared=has_shared_scores(playtest, playtest.seated),
        )
        if best:
            facts["winners"] = sorted(ids[number - 1] for number in best)


def _result(facts: Facts, ids: Sequence[int], before: Result) -> Result:
    def by_number(part: str) -> dict[int, Any]:
        return {n: facts[f"{part} {pk}"] for n, pk in enumerate(ids, 1) if f"{part} {pk}" in facts}

    winners = tuple(n for n, pk in enumerate(ids, 1) if pk in facts.get("winners", ()))
    return replace(
        before,
        state=Playtest.State.ABANDONED if facts.get("abandoned") else Playtest.State.FINISHED,
        minutes=facts.get("minutes"),
        ending=facts.get("ending", ""),
        winners=winners if "winners" in facts else None,
        scores=by_number("score"),
        roles=by_number("role"),
        teams=by_number("team"),
        is_cooperative=bool(facts.get("cooperative")),
    )


def _checked_notes(notes: str) -> str:
    if len(notes) > limits.TEXT_CHARACTERS:
        raise Refusal(f"Notes have at most {limits.TEXT_CHARACTERS:,} characters.")
    return notes


def _refusal(date: datetime.date | None, cause: Refusal) -> Refusal:
    return Refusal(f"Nothing was stored. In the play of {date or 'unknown date'}: {cause}")
