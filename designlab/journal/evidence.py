"""What shows that a problem is there: an answer, a note, a playtest or a moment in its log."""

from typing import Any

from django.db.models import QuerySet

from designlab.designs.binning import outside_bin
from designlab.designs.models import Game, Version
from designlab.errors import Refusal
from designlab.journal.models import Evidence, Note, Problem
from designlab.playtests.models import Answer, Playtest, Response
from designlab.tables.log import reading
from designlab.tables.models import Table
from games.engine import TABLE, WATCHER, with_names

Source = Answer | Note | Playtest


def add_evidence(
    problem: Problem, source: Source, *, entry: int | None = None, remark: str = ""
) -> Evidence:
    """Adding the same thing twice keeps it once."""
    if _record(source).game_id != problem.game_id:
        raise Refusal(f"That is not about {problem.game}.")
    if entry is not None and not isinstance(source, Playtest):
        raise Refusal("Only a playtest has a log.")
    cited: dict[str, Any] = {field_for(source): source, "entry": entry}
    evidence, _ = problem.evidence.get_or_create(**cited)
    if remark:
        evidence.remark = remark
        evidence.save(update_fields=["remark"])
    return evidence


def remove_evidence(evidence: Evidence) -> None:
    """What it cites stays."""
    evidence.delete()


def evidence_in(game: Game) -> QuerySet[Evidence]:
    """Without any whose source is in the bin."""
    return Evidence.objects.filter(outside_bin(Evidence), problem__game=game).select_related(
        "note__version",
        "playtest__version",
        "answer__response__tester",
        "answer__response__version",
    )


def lines_at(playtest: Playtest, entry: int) -> list[str]:
    """What the table's log says at an entry. Private lines wait until the game is over."""
    table = Table.objects.filter(playtest=playtest).exclude(started_at=None).first()
    if not table:
        return []
    names = [str(seat) for seat in playtest.seats.select_related("tester")]
    with reading(table) as game:
        lines = game.log(WATCHER if game.result else TABLE)
    return [with_names(line.text, names) for line in lines if line.entry == entry]


def field_for(source: Source) -> str:
    return type(source).__name__.lower()


def version_of(source: Source) -> Version | None:
    return _record(source).version


def words_of(source: Source) -> str:
    if isinstance(source, Playtest):
        return source.notes
    return str(source) if isinstance(source, Note) else source.text


def _record(source: Source) -> Note | Playtest | Response:
    return source.response if isinstance(source, Answer) else source
