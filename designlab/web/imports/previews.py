"""What both previews share."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from designlab.playtests.importing.arrivals import (
    Action,
    Arrival,
    Line,
    RowChoices,
    Status,
    counts_of,
    stamp_of,
)
from designlab.playtests.importing.records import Records
from designlab.stats.wording import counted
from designlab.web.imports.forms import ChoicesForm

EXPIRED = "That import has been saved already, or has expired."
NEAR_MATCHES_SHOWN = 100

_FOR_ALL_IN_DOUBT = [
    ("", "Choose for each one"),
    (Action.ADD, "Add as new"),
    (Action.UPDATE, "Update"),
    (Action.SKIP, "Leave out"),
]
_FOR_ALL_CLASHES = [("here", "Keep what is here"), ("file", "Take the file's")]


class NearMatch(NamedTuple):
    arrival: Arrival[Any]
    lines: list[Line]
    options: list[tuple[Action, str]]
    chosen: Action | None
    # What is chosen until the row has a choice of its own.
    usual: Action | None


def choices_in(form: ChoicesForm, arrivals: Sequence[Arrival[Any]]) -> RowChoices:
    """Adds the questions that stand for several rows at once."""
    in_doubt = clashes = ""
    if (count := sum(one.status is Status.IN_DOUBT for one in arrivals)) > 1:
        in_doubt = form.ask("in_doubt", f"The {count:,} rows in doubt", _FOR_ALL_IN_DOUBT, "")
    if (count := sum(one.has_clashes for one in arrivals)) > 1:
        clashes = form.ask("clashes", f"The {count:,} rows with clashes", _FOR_ALL_CLASHES, "here")
    rows = {}
    for one in arrivals:
        picked = form.data.get(f"row-{one.uuid}")
        if one.is_near and picked in tuple(Action) and picked != form.data.get(f"usual-{one.uuid}"):
            rows[one.number] = Action(picked)
    previewed = form.data.get("previewed", "")
    return RowChoices(Action(in_doubt) if in_doubt else None, clashes == "file", rows, previewed)


def summary_of(
    records: Records[Any], arrivals: Sequence[Arrival[Any]], choices: RowChoices, most_shown: int
) -> dict[str, Any]:
    near = [one for one in arrivals if one.is_near]
    near.sort(key=lambda one: (one.status is not Status.IN_DOUBT, not one.has_clashes))
    # An erased tester's name and words are not shown, even from a file.
    others = [one for one in arrivals if one.status in (Status.NEW, Status.KNOWN)]
    others.sort(key=lambda one: one.status is not Status.NEW)
    counts = counts_of(arrivals, choices)
    return {
        **counts._asdict(),
        "kind": records.kind,
        "is_read": True,
        "can_save": bool(counts.new or near),
        "is_mixed": counts.new < len(arrivals) or bool(near),
        "near": [_near_match(records, one, choices) for one in near[:NEAR_MATCHES_SHOWN]],
        "near_not_shown": max(len(near) - NEAR_MATCHES_SHOWN, 0),
        "shown": others[:most_shown],
        "not_shown": max(len(others) - most_shown, 0),
        "stamp": stamp_of(arrivals),
    }


def announce(
    request: HttpRequest,
    records: Records[Any],
    arrivals: Sequence[Arrival[Any]],
    choices: RowChoices,
) -> None:
    counts = counts_of(arrivals, choices)
    said = [
        f"Imported {counted(counts.new, records.kind)}." * bool(counts.new),
        f"Updated {counted(counts.updated, records.kind)}." * bool(counts.updated),
        f"Left out {counted(counts.skipped, 'row')}." * bool(counts.skipped),
    ]
    text = " ".join(filter(None, said))
    if counts.new or counts.updated:
        address = reverse("imports", args=[records.game.slug])
        messages.success(request, format_html('{} <a href="{}">Undo…</a>', text, address))
    else:
        messages.info(request, f"Nothing was changed. {text}".strip())


def _near_match(records: Records[Any], arrival: Arrival[Any], choices: RowChoices) -> NearMatch:
    if arrival.has_clashes:
        updates = [
            (Action.UPDATE, "Update, keeping what is here"),
            (Action.OVERWRITE, "Update, taking the file's"),
        ]
    else:
        updates = [(Action.UPDATE, "Update" if arrival.differences else "It is the same one")]
    return NearMatch(
        arrival,
        arrival.lines(records),
        [*updates, (Action.ADD, "Add as new"), (Action.SKIP, "Leave out")],
        choices.action_for(arrival),
        choices._replace(rows={}).action_for(arrival),
    )
