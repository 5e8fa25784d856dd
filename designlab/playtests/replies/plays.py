"""A reply's plays, as the playtests that they add or correct."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from designlab.designs.models import Version
from designlab.formats.answers import read_length
from designlab.formats.plays import Play, Player
from designlab.formats.plays.log import labelled
from designlab.formats.replies import RepliedPlay
from designlab.playtests.importing.fingerprints import Facts
from designlab.playtests.importing.play_facts import facts_of_play
from designlab.playtests.importing.plays import Playtests
from designlab.playtests.importing.records import Stored
from designlab.playtests.log.blind_plays import winners_of
from designlab.playtests.models import Playtest


class RepliedPlaytests(Playtests):
    """They have table options too, which no other import gives."""

    def play_of(self, entry: RepliedPlay, version: Version) -> Play:
        """Without erased testers' names. What is not plainly a number is kept in the notes."""
        players = [Player(" ".join(seat.name.split()), seat.score) for seat in entry.seats]
        winners, _ = winners_of(
            [player.score for player in players],
            [number for number, seat in enumerate(entry.seats, 1) if seat.won],
            rule=entry.winners,
            together=entry.together,
            abandoned=entry.abandoned,
        )
        if winners is not None:
            players = [replace(one, winner=n in winners) for n, one in enumerate(players, 1)]
        minutes, date = read_length(entry.minutes), None
        with suppress(ValueError):
            date = datetime.date.fromisoformat(entry.date)
        unread = labelled("Length as written", entry.minutes) if minutes is None else ""
        play = Play(
            key=entry.id,
            date=date,
            minutes=minutes,
            players=tuple(players),
            version=str(version.uuid),
            is_abandoned=entry.abandoned,
            is_cooperative=bool(entry.together),
            kind=Playtest.Kind.BLIND.value,
            remarks=(entry.notes.strip(), unread),
            seat_order_known=entry.in_order,
        )
        return self.incoming(play).item

    def twin_of(self, play: Play, version: Version, taken: Sequence[int]) -> Playtest | None:
        """Each player has the pack, so two of them may log one play, each on their own phone."""
        facts = facts_of_play(play, range(len(play.players)), self.register.usual_name)
        if not (play.date and (result := _result_in(facts))):
            return None
        alike = self.all().filter(version=version, date=play.date, kind=Playtest.Kind.BLIND)
        found = self.read(alike.exclude(pk__in=taken).order_by("pk"))
        return next((one.record for one in found if _result_in(one.facts) == result), None)

    def change(self, stored: Stored, changes: Facts) -> None:
        if "options" in changes:
            stored.record.options = dict(changes["options"] or ())
            stored.record.save(update_fields=["options"])
        super().change(stored, changes)

    def describe(self, fact: str, value: Any, stored: Stored, row: Facts) -> tuple[str, str]:
        if fact == "options":
            return "Table options", ", ".join(f"{name}: {pick}" for name, pick in value or ())
        return super().describe(fact, value, stored, row)


def options_in(entry: RepliedPlay, version: Version) -> list[list[str]]:
    offered = {option.name: option.choices for option in version.content.parameters}
    return sorted(
        [name, pick] for name, pick in entry.options.items() if pick in offered.get(name, ())
    )


def _result_in(facts: Facts) -> list[tuple[Any, ...]]:
    """Who played and how they did. Empty where a rematch could easily look the same."""
    seats, winners = facts.get("seats", ()), facts.get("winners", ())
    names = [facts.get(f"name {pk}", "").casefold() for pk in seats]
    scores = [facts.get(f"score {pk}") for pk in seats]
    if not all(names):
        return []
    if None not in scores:
        return sorted(zip(names, scores, strict=True), key=repr)
    if "minutes" not in facts:
        return []
    each = zip(names, seats, strict=True)
    return sorted((name, pk in winners, facts["minutes"]) for name, pk in each)
