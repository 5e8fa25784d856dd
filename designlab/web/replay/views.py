from collections.abc import Sequence

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from designlab.playtests.seat_numbers import seat_number
from designlab.tables.log_files import log_as_csv, log_as_json
from designlab.tables.replay import TableRecord
from designlab.web import access
from designlab.web.access import Level
from designlab.web.downloads import offer_as_file
from designlab.web.replay.scores import scores_panel
from designlab.web.tables.card_faces import TableFaces, among_attachments
from games.engine import TABLE, WATCHER

LINES_BEFORE = 6
FILES = {"json": (log_as_json, "application/json"), "csv": (log_as_csv, "text/csv; charset=utf-8")}


@never_cache
@require_safe
def overview(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    record = _record(request, slug, playtest_id)
    counters = record.counters()
    asked = [counter for counter in counters if counter.key == request.GET.get("counter")]
    counter = next(iter(asked or counters), None)
    marks = record.marks()
    context = _about(record) | {
        "counters": counters,
        "counter": counter,
        "marks": marks,
        "panel": counter and scores_panel(record, counter, marks),
    }
    return render(request, "replay/overview.html", context)


@never_cache
@require_safe
def step(request: HttpRequest, slug: str, playtest_id: int, step: int) -> HttpResponse:
    """`step` is an entry's number, as in moments and evidence. `place` is the slider's."""
    record = _record(request, slug, playtest_id)
    if step >= len(record.entries):
        raise Http404
    viewers = viewers_among(record.names[: len(record.header["roles"])])
    seen_as = request.GET["as"] if request.GET.get("as") in viewers else "all"
    slid_to, last = request.GET.get("place", "")[:9], len(record.steps) - 1
    place = min(int(slid_to), last) if slid_to.isdecimal() else record.place_of(step)

    def address(place: int) -> str:
        path = reverse("replay_step", args=[slug, playtest_id, record.steps[place]])
        return path if seen_as == "all" else f"{path}?as={seen_as}"

    if slid_to or record.steps[place] != step:
        return redirect(address(place))
    viewer = viewers[seen_as][0]
    lines = record.lines(viewer)
    context = _about(record) | {
        "screen": record.replay.screen(step, viewer),
        "faces": _faces(record, step),
        "viewers": {key: label for key, (_, label) in viewers.items()},
        "seen_as": seen_as,
        "place": place,
        "mover": record.name_of(record.entries[step].get("seat", TABLE)),
        "earlier": [line for line in lines if line.entry < step][-LINES_BEFORE:],
        "now": [line for line in lines if line.entry == step],
        "moments": [mark for mark in record.marks() if mark.step == step and mark.is_moment],
        "step": step,
        "back": address(place - 1) if place else "",
        "onward": address(place + 1) if place < last else "",
    }
    return render(request, "replay/step.html", context)


@never_cache
@require_safe
def log_file(request: HttpRequest, slug: str, playtest_id: int, kind: str) -> HttpResponse:
    write, content_type = FILES[kind]
    response = HttpResponse(write(_record(request, slug, playtest_id)), content_type)
    name = f"{slug} playtest {playtest_id} log.{kind}"
    offer_as_file(response, name)
    return response


def _record(request: HttpRequest, slug: str, playtest_id: int) -> TableRecord:
    return TableRecord(access.table_for(request, slug, playtest_id, Level.VIEWER))


def _faces(record: TableRecord, step: int) -> TableFaces | None:
    playtest = record.table.playtest
    if not playtest.version:
        return None
    faces = TableFaces(playtest.version, among_attachments(playtest.game))
    return faces.under(record.replay.rules(step))


def _about(record: TableRecord) -> dict:
    playtest = record.table.playtest
    last = len(record.steps) - 1
    return {"game": playtest.game, "playtest": playtest, "names": record.names, "last": last}


def viewers_among(names: Sequence[str]) -> dict[str, tuple[int, str]]:
    """Each viewer and its label, by the word for it in an address."""
    return {
        "all": (WATCHER, "Everything shown"),
        **{str(seat_number(seat)): (seat, f"As {name} saw it") for seat, name in enumerate(names)},
        "table": (TABLE, "As onlookers saw it"),
    }
