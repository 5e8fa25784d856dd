"""Importing reviews as responses."""

import datetime
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone
from msgspec.structs import replace

from designlab.designs.models import Game, Version
from designlab.errors import Refusal
from designlab.formats.feedback import Review
from designlab.formats.scores import write_score
from designlab.planner import recount_on_commit
from designlab.playtests.feedback.pointers import Pointer, repoint
from designlab.playtests.feedback.questions import FORMS, Question, question_for
from designlab.playtests.feedback.responses import Given, record_response, replace_answers
from designlab.playtests.importing import reread_responses, response_facts
from designlab.playtests.importing.arrivals import AS_SUGGESTED, RowChoices
from designlab.playtests.importing.fingerprints import Facts, digest_of
from designlab.playtests.importing.records import (
    Corrections,
    Incoming,
    Likeness,
    Records,
    RowComparison,
    Stored,
    named,
)
from designlab.playtests.importing.saving import save_import
from designlab.playtests.listing import newest_responses, questions_answered
from designlab.playtests.models import Answer, Import, Playtest, Response, Seat, Tester
from designlab.playtests.own_questions import decode_question, is_own
from designlab.playtests.testers.register import forget_unused

_CITED = Q(tags__isnull=False) | Q(evidence__isnull=False)


def import_feedback(
    game: Game,
    reviews: Sequence[Review],
    version: Version | None = None,
    playtest: Playtest | None = None,
    choices: RowChoices = AS_SUGGESTED,
) -> int:
    """How many were new. `version` is for new ones that name none; `playtest` is for all new."""
    return save_import(Responses(game, version, playtest), reviews, choices)


class Responses(Records[Review]):
    kind = Import.Kind.RESPONSE.value
    model = Response

    def __init__(
        self, game: Game, version: Version | None = None, playtest: Playtest | None = None
    ) -> None:
        super().__init__(game)
        self._version, self._playtest = version, playtest

    def answers_in(self, review: Review) -> dict[str, Given]:
        if review.is_our_export:
            return response_facts.exported_answers(review, self._exported)
        return response_facts.answers_in(review)

    def incoming(self, item: Review) -> Incoming[Review]:
        answers = {
            key: replace(said, text=self.erased.removed_from(said.text, item.date))
            for key, said in item.answers.items()
        }
        review, keys = replace(item, answers=answers), response_facts.keys_of(item)
        name = self.register.usual_name(item.name)
        facts = response_facts.facts_of_review(review, self.answers_in(review), name)
        details = (str(item.date), item.name, item.version, item.mark, item.fingerprint)
        return Incoming(
            review,
            keys,
            digest_of((keys[0], sorted(item.answers.items()), details)),
            self.clues(facts),
            facts.get("date", ""),
            item.mark,
            bool(item.uuid),
            item.fingerprint,
            is_erased=self.erased.covers(item.name, item.date),
        )

    def erased_uuids(self) -> set[UUID]:
        return set(self.game.erased_responses.values_list("uuid", flat=True))

    def earlier_keys(self, row: Incoming[Review]) -> Iterator[str]:
        # It is not an erased tester's if it came later, or if its author is still a tester here.
        is_later = row.item.date and row.item.date > self._last_erased_on
        if not (is_later or self.register.knows(row.item.name)):
            yield from response_facts.keys_before_additions(row.item)

    def read(self, records: QuerySet[Response]) -> Iterator[Stored]:
        answers = Answer.objects.filter(_CITED, response__in=records)
        cited = set(answers.values_list("pk", flat=True))
        for response in records.select_related("version", "tester").prefetch_related("answers"):
            keys = [one.question for one in response.answers.all() if one.pk in cited]
            pinned = frozenset(f"{part} {key}" for key in keys for part in ("words", "value"))
            yield Stored(response, response_facts.facts_of_response(response), pinned)

    def clues(self, facts: Facts) -> set[str]:
        return response_facts.clues_to_response(facts)

    def facts_for(self, item: Review, stored: Stored, base: set[str]) -> Facts:
        answers = self.answers_in(item)
        if not item.is_our_export:
            answers = response_facts.under_stored_headings(answers, stored)
        facts = response_facts.facts_of_review(item, answers, self.register.usual_name(item.name))
        if item.version and not stored.record.playtest_id:
            facts["version"] = self.labels.usual_label(item.version)
        for key, given in answers.items():
            # A value that was read from the words goes when they no longer state it.
            origin, was_rated = stored.facts.get(f"origin {key}"), f"scale {key}" in stored.facts
            was_read = origin == Answer.Origin.PARSED or (was_rated and origin)
            if given.value is None and was_read and not item.is_our_export:
                facts[f"value {key}"] = ""
                if was_rated and not given.question:
                    facts[f"scale {key}"] = ""
        return facts

    def hints(self, item: Review) -> set[str]:
        return reread_responses.hints_to(item)

    def corrections(self, item: Review, stored: Stored, row: Facts) -> Corrections:
        if item.is_our_export:
            return Corrections()
        return reread_responses.corrections_to(stored, item, row)

    def regrouped(
        self, items: Sequence[Review], stored: Sequence[Stored]
    ) -> Iterator[tuple[Stored, range, Likeness]]:
        return reread_responses.regrouped(items, stored)

    def made_of_headers(self, items: Sequence[Review], stored: Sequence[Stored]) -> set[int]:
        return reread_responses.made_of_headers(items, stored)

    def replacing(self, item: Review, stored: Stored, row: Facts) -> Facts:
        return reread_responses.replacing(stored, row)

    def covered_by_key(self, row: Facts) -> Facts:
        return {fact: value for fact, value in row.items() if fact != "version"}

    def likeness(self, comparison: RowComparison, stored: Stored) -> Likeness:
        likeness = response_facts.likeness_of_response(comparison)
        playtests = {stored.record.playtest_id, self._playtest and self._playtest.pk} - {None}
        if len(playtests) > 1 and not comparison.same_key:
            return min(likeness, Likeness.IN_DOUBT)
        return likeness

    def describe(self, fact: str, value: Any, stored: Stored, row: Facts) -> tuple[str, str]:
        part, _, key = fact.partition(" ")
        label = self._question(key).title if key else part.capitalize()
        if part == "scale":
            return f"{key}: scale", _scale_in_words(decode_question(value, key)) if value else ""
        return label, write_score(value) if isinstance(value, int | float) else value or ""

    def create(self, new: Sequence[tuple[Review, UUID]]) -> list[int]:
        playtest, ids = self._playtest, []
        self.labels.add_missing((one.version, one.date) for one, _ in new if not playtest)
        for number, (review, uuid) in enumerate(new, 1):
            try:
                response = record_response(
                    self.game,
                    self.answers_in(review),
                    version=None
                    if playtest
                    else self.labels.played(review.version or self._version),
                    playtest=playtest,
                    seat=_seat_of(review.name, playtest) if playtest else None,
                    name=review.name,
                    register=self.register,
                    uuid=uuid,
                    form=_nearest_form(review),
                    created_at=_noon(review.date) if review.date else timezone.now(),
                )
            except Refusal as refusal:
                raise Refusal(f"Nothing was stored. In new response {number}: {refusal}") from None
            ids.append(response.pk)
        recount_on_commit(Response, Answer, Tester)
        return ids

    def change(self, stored: Stored, changes: Facts) -> None:
        try:
            parts = named(changes, "words", "value", "origin", "scale")
            keys = {fact.partition(" ")[2] for fact in parts}
            if keys:
                answers = {key: self._changed_answer(key, stored, changes) for key in sorted(keys)}
                replace_answers(stored.record, answers)
            if changes.keys() & {"date", "name", "version"}:
                self._change_details(stored, changes)
        except Refusal as refusal:
            raise Refusal(f"Nothing was stored. {stored.record}: {refusal}") from None

    def built_on(self, records: QuerySet[Response]) -> set[int]:
        cited = Answer.objects.filter(_CITED, response__in=records)
        return set(cited.values_list("response", flat=True))

    @cached_property
    def _last_erased_on(self) -> datetime.date:
        return timezone.localdate(self.game.erased_responses.latest("created_at").created_at)

    @cached_property
    def _questions(self) -> dict[str, Question]:
        return {one.key: one for one in questions_answered(newest_responses(self.game))}

    @cached_property
    def _exported(self) -> dict[str, tuple[Question, bool]]:
        return response_facts.exported_columns(self._questions.values())

    def _question(self, key: str) -> Question:
        return self._questions.get(key) or question_for(key)

    def _changed_answer(self, key: str, stored: Stored, changes: Facts) -> Given:
        facts = stored.facts | changes
        answer = next((one for one in stored.record.answers.all() if one.question == key), None)
        question = answer.asked if answer else self._question(key)
        if f"scale {key}" in changes:
            scale = changes[f"scale {key}"]
            question = decode_question(scale, key) if scale else question_for(key)
        text, value = facts.get(f"words {key}") or "", facts.get(f"value {key}")
        value, origin = None if value == "" else value, facts.get(f"origin {key}") or ""
        if f"value {key}" in changes and f"origin {key}" not in changes:
            origin = Answer.Origin.PARSED if value == question.read(text) else Answer.Origin.PICKED
        pointer = answer and Pointer(*(getattr(answer, field) for field in Pointer._fields))
        return Given(
            text,
            value,
            origin,
            pointer if pointer and any(pointer) else None,
            question if is_own(question) else None,
        )

    def _change_details(self, stored: Stored, changes: Facts) -> None:
        response: Response = stored.record
        tester, date = response.tester_id, timezone.localdate(response.created_at)
        if changes.get("date"):
            date = datetime.date.fromisoformat(changes["date"])
            time = timezone.localtime(response.created_at).timetz()
            response.created_at = datetime.datetime.combine(date, time)
        if "name" in changes:
            name = self.name_to_store(stored, "name", changes, date)
            response.tester, response.gave_name = self.register.named(name), bool(name)
        if "version" in changes and not response.playtest_id:
            self.labels.add_missing([(changes["version"] or "", date)])
            response.version = self.labels.played(changes["version"])
            repoint(Answer.objects.filter(response=response), response.version)
        response.save(update_fields=["created_at", "tester", "gave_name", "version"])
        if tester and tester != response.tester_id:
            forget_unused([tester])
            self.register.forget()


def _scale_in_words(question: Question) -> str:
    return "{} to {}".format(*question.span) + question.title.removeprefix(question.key)


def _seat_of(name: str, playtest: Playtest) -> Seat | None:
    seats = playtest.seats.select_related("tester")
    theirs = [seat for seat in seats if seat.tester and seat.tester.answers_to(name)]
    return theirs[0] if len(theirs) == 1 else None


def _nearest_form(review: Review) -> str:
    return max(FORMS, key=lambda form: sum(q.key in review.answers for q in FORMS[form].questions))


def _noon(date: datetime.date) -> datetime.datetime:
    return timezone.make_aware(datetime.datetime.combine(date, datetime.time(12)))
