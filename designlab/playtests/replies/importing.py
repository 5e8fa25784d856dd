"""Taking replies in. Each play and response has an id, so it counts once however often it comes."""

import datetime
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db import transaction

from designlab.designs.models import Game, Version
from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal
from designlab.formats.plays import Play
from designlab.formats.replies import RepliedPlay, RepliedResponse, Replies, Reply
from designlab.formats.spreadsheets.sheets import quoted
from designlab.playtests.feedback.responses import Given
from designlab.playtests.importing.arrivals import Line
from designlab.playtests.importing.differences import (
    Baseline,
    ChangedFact,
    compare,
    differences_in,
)
from designlab.playtests.importing.fingerprints import Facts, digest_of, hash_of
from designlab.playtests.importing.play_facts import seats_for
from designlab.playtests.importing.records import Records, Stored, known
from designlab.playtests.models import Playtest, Seat
from designlab.playtests.own_questions import decode_questions
from designlab.playtests.replies.ledger import ReplyLedger
from designlab.playtests.replies.plays import RepliedPlaytests, options_in
from designlab.playtests.replies.responses import (
    LOGGED_ELSEWHERE,
    RepliedResponses,
    facts_of_answers,
)

E = TypeVar("E", RepliedPlay, RepliedResponse)


class Fate(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    KNOWN = "known"
    # Another tester has logged this play too.
    TWIN = "twin"
    ERASED = "erased"


class TakenPlay(NamedTuple):
    id: str
    fate: Fate
    version: Version
    play: Play
    lines: Sequence[Line] = ()
    is_binned: bool = False


class TakenResponse(NamedTuple):
    id: str
    fate: Fate
    version: Version
    # The id of the play in these replies that it is about, if any.
    about: str = ""
    name: str = ""
    answers: dict[str, Given] = {}
    lines: Sequence[Line] = ()
    is_binned: bool = False
    # The play that it was joined to by its author's name.
    joined_to: str = ""


class ReplyChoices(NamedTuple):
    # Where a tester has corrected what the team has also changed.
    reply_wins_clashes: bool = False
    # The ids of plays that are to be added although they look like one that is here.
    not_twins: Collection[str] = ()
    # Whether someone chose what wins a clash. If not, the next import shows it again.
    settles_clashes: bool = True


class Taken(NamedTuple):
    plays: list[TakenPlay]
    responses: list[TakenResponse]
    # Why some replies were left out.
    faults: list[str]

    def counted(self, fate: Fate) -> int:
        return sum(one.fate is fate for one in self.entries)

    @property
    def entries(self) -> list[TakenPlay | TakenResponse]:
        return [*self.plays, *self.responses]

    @property
    def has_clashes(self) -> bool:
        return any(line.is_clash for one in self.entries for line in one.lines)

    @property
    def stamp(self) -> str:
        return digest_of([(one.id, one.fate, one.lines) for one in self.entries])


@transaction.atomic
def import_replies(
    game: Game, replies: Replies, choices: ReplyChoices, previewed: str | None = None
) -> Taken:
    """Refuses only if no reply can be used. `previewed` is the stamp of what was shown."""
    lock_history(game)
    usable, faults = [], list(replies.faults)
    for reply in replies.whole:
        try:
            usable.append((reply, _version_of(reply, game)))
        except Refusal as cause:
            faults.append(str(cause))
    faults = list(dict.fromkeys(faults))
    if not usable:
        raise Refusal(" ".join(faults))
    taken = Taken(*_Intake(game, usable, choices).run(), faults)
    if previewed not in (None, taken.stamp):
        raise Refusal("This differs from the preview that you saw. Check it, then import again.")
    return taken


@transaction.atomic
def try_replies(game: Game, replies: Replies, choices: ReplyChoices) -> Taken:
    """Does all the work and takes it back, because one reply bears on how the next is read."""
    taken = import_replies(game, replies, choices)
    transaction.set_rollback(True)
    return taken


def _version_of(reply: Reply, game: Game) -> Version:
    version = Version.with_binned.filter(game=game, uuid=reply.version).first()
    if version and version.binned_at:
        raise Refusal(
            f"A reply is about version {version}, which is in the bin. Restore it, then import "
            "the reply again."
        )
    if version:
        return version
    if reply.game == game.uuid:
        raise Refusal(
            f"A reply is about version {quoted(reply.label)}, which has been deleted for good."
        )
    raise Refusal(
        f"A reply is about another game, {quoted(reply.title)}. Import it into the game that its "
        "pack was made from."
    )


class _Placed(NamedTuple):
    """Where a reply's play is stored, and the id of each of its players' seats."""

    playtest: Playtest
    seats: Sequence[int]
    entry: RepliedPlay


class _Intake:
    def __init__(
        self, game: Game, replies: Sequence[tuple[Reply, Version]], choices: ReplyChoices
    ) -> None:
        self.replies, self.choices = replies, choices
        self.plays, self.responses = RepliedPlaytests(game), RepliedResponses(game)
        self.responses.register = self.plays.register
        self.ledger = ReplyLedger(game)
        self.erased: set[UUID] = self.responses.erased_uuids()
        self.placed: dict[str, _Placed] = {}

    def run(self) -> tuple[list[TakenPlay], list[TakenResponse]]:
        for reply, _ in self.replies:
            try:
                asked = decode_questions(f"[{','.join(reply.questions)}]")
            except ValueError:
                raise Refusal("A reply has a question that no tester's pack wrote.") from None
            self.responses.asked |= {question.key: question for question in asked}
        every_play = [(one, r, version) for r, version in self.replies for one in r.plays]
        every_response = [(one, r, version) for r, version in self.replies for one in r.responses]
        plays = [self._play(*one) for one in _latest(every_play)]
        days = [one.play.date for one in plays] + [one.date for one, _, _ in every_response]
        responses = {one.id: one for one in self._join_to_their_plays(filter(None, days))}
        for entry, _, version in _latest(every_response):
            taken = self._response(entry, version)
            if taken.fate is not Fate.KNOWN or taken.id not in responses:
                responses[taken.id] = taken
        self.ledger.close()
        return plays, list(responses.values())

    def _join_to_their_plays(self, days: Iterable[datetime.date]) -> Iterator[TakenResponse]:
        """Replies come in any order, so a response may have been imported before its play."""
        for one in self.ledger.awaiting(days):
            stored = self.responses.load([one.response_id])[one.response_id]
            name, version = stored.facts.get("name"), stored.record.version
            if stored.record.playtest_id or stored.record.binned_at or not (name and version):
                continue
            if seat := self.responses.seat_by_name(name, one.day, version):
                place = {"playtest": seat.playtest_id, "seat": seat.pk}
                self.responses.change(stored, place)
                self.ledger.note_joined(self.responses, one, stored, place)
                yield TakenResponse(
                    one.row.download, Fate.CHANGED, version, name=name, joined_to=str(seat.playtest)
                )

    def _play(self, entry: RepliedPlay, reply: Reply, version: Version) -> TakenPlay:
        records, play = self.plays, self.plays.play_of(entry, version)
        stored, base, is_known = self.ledger.recall(records, entry)
        fate = Fate.KNOWN if stored else Fate.NEW
        if not stored and entry.id not in self.choices.not_twins:
            # Whoever logged two plays alike on one device meant two.
            own = [self.ledger.recall(records, one).stored for one in reply.plays]
            taken = [one.record.pk for one in own if one]
            taken += [
                self.placed[one.id].playtest.pk for one in reply.plays if one.id in self.placed
            ]
            if twin := records.twin_of(play, version, taken):
                stored, fate = records.load([twin.pk])[twin.pk], Fate.TWIN
        was = stored
        pk = stored.record.pk if stored else records.create([(play, self.ledger.uuid_of(entry))])[0]
        now, lines = stored or records.load([pk])[pk], list[Line]()
        is_shared = now.record.uuid != self.ledger.uuid_of(entry)
        if is_shared:
            # Their notes are added to the other tester's, which is no clash.
            base.latest.add(hash_of("notes", now.facts.get("notes")))

        def said() -> Facts:
            facts = records.facts_for(play, now, base.latest)
            del facts["version"]
            facts |= known({"options": options_in(entry, version)})
            return _with_both_notes(facts, now.facts) if is_shared else facts

        if not (is_known or now.record.binned_at):
            lines, unsettled = self._correct(records, now, said(), base)
            # Read again, because seats that were added have ids only now.
            now = records.load([pk])[pk]
            self.ledger.note(records, entry, pk, said(), was, unsettled)
        seats = seats_for(play.players, now, base.latest, records.register.usual_name)
        self.placed[entry.id] = _Placed(now.record, seats, entry)
        fate = Fate.CHANGED if lines and fate is Fate.KNOWN else fate
        return TakenPlay(
            entry.id, fate, version, play, lines if was else (), bool(now.record.binned_at)
        )

    def _response(self, entry: RepliedResponse, version: Version) -> TakenResponse:
        records, uuid = self.responses, self.ledger.uuid_of(entry)
        stored, base, is_known = self.ledger.recall(records, entry)
        if uuid in self.erased or (not stored and self._is_by_an_erased_tester(entry)):
            return TakenResponse(entry.id, Fate.ERASED, version)
        playtest, seat = self._place_of(entry, version)
        answers, lines = records.answers_of(entry, version), list[Line]()
        name = "" if records.erased.covers(entry.name, entry.date) else entry.name
        said = facts_of_answers(answers) | known(
            {
                "name": records.register.usual_name(name),
                "first": entry.first_time,
                "playtest": playtest and playtest.pk,
                "seat": seat and seat.pk,
            }
        )
        is_by_name = entry.play == LOGGED_ELSEWHERE
        awaits = is_by_name and not playtest
        if not stored:
            pk = records.add(entry, version, uuid, playtest, seat).pk
            self.ledger.note(records, entry, pk, said, None, awaits_its_play=awaits)
        elif not (is_known or stored.record.binned_at):
            lines, unsettled = self._correct(records, stored, said, base)
            self.ledger.note(records, entry, stored.record.pk, said, stored, unsettled, awaits)
        return TakenResponse(
            entry.id,
            Fate.CHANGED if lines else Fate.KNOWN if stored else Fate.NEW,
            version,
            entry.play if entry.play in self.placed else "",
            said.get("name") or (seat.label if seat else ""),
            answers,
            lines,
            any(one and one.binned_at for one in (playtest, stored and stored.record)),
            str(playtest) if playtest and is_by_name and (lines or not stored) else "",
        )

    def _is_by_an_erased_tester(self, entry: RepliedResponse) -> bool:
        seats = self.placed[entry.play].entry.seats if entry.play in self.placed else ()
        at_seat = seats[entry.seat - 1].name if 0 < entry.seat <= len(seats) else ""
        return self.responses.erased.covers(entry.name.strip() or at_seat, entry.date)

    def _place_of(
        self, entry: RepliedResponse, version: Version
    ) -> tuple[Playtest | None, Seat | None]:
        if entry.play == LOGGED_ELSEWHERE:
            seat = self.responses.seat_by_name(entry.name, entry.date, version)
            return seat.playtest if seat else None, seat
        if entry.play not in self.placed:
            return None, None
        playtest, ids, _ = self.placed[entry.play]
        seats = Seat.objects.filter(playtest=playtest).select_related("tester", "playtest")
        if 0 < entry.seat <= len(ids):
            return playtest, seats.filter(pk=ids[entry.seat - 1]).first()
        theirs = [seat for seat in seats if seat.tester and seat.tester.answers_to(entry.name)]
        return playtest, theirs[0] if len(theirs) == 1 else None

    def _correct(
        self, records: Records[Any], stored: Stored, said: Facts, base: Baseline
    ) -> tuple[list[Line], list[str]]:
        """Gives the differences, and the facts whose clashes are left open.

        What the tester has cleared goes too, unless the team has changed it or built on it.
        """
        comparison = compare(said, stored.facts, base, "", same_key=False)
        differences = differences_in(comparison, stored, base) + [
            ChangedFact(fact, stored.facts[fact], None, is_clash=False)
            for fact in sorted(comparison.dropped - stored.pinned)
        ]
        lines = []
        for fact, here, replied, is_clash in differences:
            if not fact.startswith("origin "):
                label, before = records.describe(fact, here, stored, said)
                after = records.describe(fact, replied, stored, said)[1]
                lines.append(Line(label, before, after, is_clash))
        wanted = (one for one in differences if self.choices.reply_wins_clashes or not one.is_clash)
        if changes := {one.fact: one.in_file for one in wanted}:
            records.change(stored, changes)
        clashing = [one.fact for one in differences if one.is_clash]
        return list(dict.fromkeys(lines)), [] if self.choices.settles_clashes else clashing


def _latest(entries: Sequence[tuple[E, Reply, Version]]) -> list[tuple[E, Reply, Version]]:
    """Each entry once, as it was last changed, in whatever order the replies were pasted."""
    latest: dict[str, tuple[E, Reply, Version]] = {}
    for one in entries:
        if one[0].id not in latest or one[0].at >= latest[one[0].id][0].at:
            latest[one[0].id] = one
    return list(latest.values())


def _with_both_notes(said: Facts, here: Facts) -> Facts:
    """For a play that two testers logged."""
    own, theirs = said.get("notes", ""), here.get("notes", "")
    return said | known({"notes": theirs if own in theirs else f"{theirs}\n\n{own}".strip()})
