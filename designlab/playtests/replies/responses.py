"""A reply's answers, as the responses that they add or correct."""

import datetime
from collections.abc import Iterator, Mapping
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from designlab.designs.models import Game, Version
from designlab.formats.replies import RepliedAnswer, RepliedResponse
from designlab.playtests.feedback.answering import time_on
from designlab.playtests.feedback.link_subjects import ANSWERED_WITHIN
from designlab.playtests.feedback.pointers import Pointer, Targets
from designlab.playtests.feedback.questions import Question, question_for
from designlab.playtests.feedback.responses import (
    Given,
    record_response,
    replace_answers,
    with_parsed_value,
)
from designlab.playtests.importing.feedback import Responses
from designlab.playtests.importing.fingerprints import Facts
from designlab.playtests.importing.records import Stored, known, named
from designlab.playtests.models import Playtest, Response, Seat
from designlab.playtests.testers.register import forget_unused

# In place of a play's id, from a tester whose play was logged on another device.
LOGGED_ELSEWHERE = "elsewhere"
_LABELS = {"name": "Name", "first": "First time", "playtest": "Play", "seat": "Player"}


class RepliedResponses(Responses):
    """They also point at rules and cards, and say which play and seat they are about."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        # As the replies asked them, by key.
        self.asked: dict[str, Question] = {}
        self._targets: dict[Version | None, Targets] = {}

    def answers_of(self, entry: RepliedResponse, version: Version) -> dict[str, Given]:
        def kept(text: str) -> str:
            return self.erased.removed_from(text, entry.date)

        def given(key: str, answer: RepliedAnswer) -> Given:
            question = self.asked.get(key) or question_for(key)
            pointer = self._pointer(version, kept(answer.about))
            pick = answer.pick if answer.pick in question.options else question.read(answer.pick)
            said = Given(kept(answer.words), pick, pointer=pointer, question=question)
            return with_parsed_value(key, said)

        answers = {key: given(key, answer) for key, answer in entry.answers.items()}
        return {key: answer for key, answer in answers.items() if not answer.is_blank}

    def seat_by_name(self, name: str, day: datetime.date, version: Version) -> Seat | None:
        """Theirs in the one blind play of that version that they sat at in the days before."""
        plays = self.game.playtests.filter(version=version, kind=Playtest.Kind.BLIND)
        seats = Seat.objects.filter(playtest__in=plays).select_related("tester", "playtest")
        theirs = [
            seat
            for seat in seats
            if seat.tester and seat.tester.answers_to(name) and seat.playtest.date
            if datetime.timedelta() <= day - seat.playtest.date <= ANSWERED_WITHIN
        ]
        return theirs[0] if len(theirs) == 1 else None

    def add(
        self,
        entry: RepliedResponse,
        version: Version,
        uuid: UUID,
        playtest: Playtest | None,
        seat: Seat | None,
    ) -> Response:
        # A phone's clock may be wrong, but nobody answered before the game was made, or tomorrow.
        day = min(max(entry.date, timezone.localdate(self.game.created_at)), timezone.localdate())
        return record_response(
            self.game,
            self.answers_of(entry, version),
            version=self.labels.played(version),
            playtest=playtest,
            seat=seat,
            name=entry.name,
            register=self.register,
            uuid=uuid,
            form=entry.form,
            is_first_time=entry.first_time,
            created_at=time_on(day),
        )

    def read(self, records: QuerySet[Response]) -> Iterator[Stored]:
        """A name that only comes from the seat is the play's to correct."""
        for stored in super().read(records):
            if not stored.record.gave_name:
                stored.facts.pop("name", None)
            yield stored

    def change(self, stored: Stored, changes: Facts) -> None:
        response: Response = stored.record
        facts = stored.facts | changes
        if changes.keys() & _LABELS.keys():
            self._sign(stored, facts)
        were = {answer.question: answer for answer in response.answers.all()}
        answers = {}
        for fact in named(changes, "words", "value", "origin", "pointer"):
            key = fact.partition(" ")[2]
            was, value = were.get(key), facts.get(f"value {key}")
            pointer = self._pointer(response.version, facts.get(f"pointer {key}") or "")
            if was and pointer and f"pointer {key}" not in changes:
                pointer = Pointer(*(getattr(was, field) for field in Pointer._fields))
            answers[key] = Given(
                facts.get(f"words {key}") or "",
                None if value == "" else value,
                facts.get(f"origin {key}") or "",
                pointer,
                was.asked if was else self._asked_as(key),
            )
        replace_answers(response, answers)

    def describe(self, fact: str, value: Any, stored: Stored, row: Facts) -> tuple[str, str]:
        part, _, key = fact.partition(" ")
        if part in ("playtest", "seat"):
            rows = Seat.objects if part == "seat" else Playtest.with_binned
            value = rows.filter(pk=value).first()
        elif isinstance(value, bool):
            value = "Yes" if value else "No"
        elif isinstance(value, float):
            value = f"{value:g}"
        label = self._asked_as(key).title if key else _LABELS[part]
        return label, "" if value is None else str(value)

    def _asked_as(self, key: str) -> Question:
        return self.asked.get(key) or self._question(key)

    def _pointer(self, version: Version | None, typed: str) -> Pointer | None:
        return self._targets.setdefault(version, Targets(version)).named(typed)

    def _sign(self, stored: Stored, facts: Facts) -> None:
        response: Response = stored.record
        earlier, day = response.tester_id, timezone.localdate(response.created_at)
        plays = Playtest.with_binned.filter(game=self.game)
        playtest = response.playtest = plays.filter(pk=facts.get("playtest") or 0).first()
        response.version = playtest.version if playtest else response.version
        seats = Seat.objects.filter(playtest=playtest.pk if playtest else 0)
        seat = response.seat = seats.filter(pk=facts.get("seat") or 0).first()
        author = self.register.named(self.name_to_store(stored, "name", facts, day))
        response.tester, response.gave_name = (
            author or (seat.tester if seat else None),
            bool(author),
        )
        response.is_first_time = facts.get("first")
        response.save()
        forget_unused([earlier])
        self.register.forget()


def facts_of_answers(answers: Mapping[str, Given]) -> Facts:
    facts: Facts = {}
    for key, given in answers.items():
        facts |= {f"words {key}": given.text, f"value {key}": given.value}
        facts[f"origin {key}"] = "" if given.value is None else str(given.origin)
        facts[f"pointer {key}"] = given.pointer and given.pointer.pointer_name
    return known(facts)
