"""Marking a moment at the table, and reading the moments afterwards."""

from bisect import bisect_right
from datetime import timedelta
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.datastructures import MultiValueDict
from django.utils.text import Truncator
from django.views.decorators.http import require_POST

from designlab import limits
from designlab.errors import Refusal
from designlab.playtests.models import Playtest
from designlab.tables import moments
from designlab.tables.log import reading
from designlab.tables.models import Moment, Table
from designlab.tables.play import Tap
from designlab.tables.seating import names_of, seats_at
from designlab.web import access
from designlab.web.access import Level
from designlab.web.tables.card_faces import TableFaces, said_plainly
from designlab.web.tables.device import LAST_MOMENT
from designlab.web.tables.visitor import Visitor
from games.engine import TABLE, Line

# For this long, the button that was tapped offers to add words.
FRESH = timedelta(seconds=20)
TITLE_CHARACTERS = 90


class Told(NamedTuple):
    moment: Moment
    # The last thing that their log said before it.
    line: str

    @property
    def title(self) -> str:
        """For a problem that is opened from it."""
        words = self.moment.text or f"{self.moment.get_kind_display()} after “{self.line}”"
        return Truncator(" ".join(words.split())).chars(TITLE_CHARACTERS)


def mark(visitor: Visitor, tap: Tap, kind: str) -> None:
    moment = moments.mark(visitor.table, visitor.own_seat, kind, seen=tap.seen, key=tap.key)
    if visitor.device:
        visitor.device.set(LAST_MOMENT, moment.pk)


def describe(visitor: Visitor, form: QueryDict, files: MultiValueDict[str, Any]) -> None:
    if not (moment := _named_in(visitor, form)):
        raise Refusal("That moment is no longer here. Mark another.")
    photo = files.get("photo")
    if photo and photo.size > limits.UPLOAD_BYTES:
        raise Refusal(f"A photo is at most {limits.UPLOAD_BYTES // limits.MEGABYTE} MB.")
    text = form.get("words", "").replace("\0", "").replace("\r\n", "\n")
    moments.describe(moment, text, (photo.read(), photo.name) if photo else None)


def unmark(visitor: Visitor, form: QueryDict) -> None:
    if moment := _named_in(visitor, form):
        moments.remove(moment)


def is_fresh(moment: Moment | None) -> bool:
    return bool(moment and timezone.now() - moment.created_at < FRESH)


def told_of(playtest: Playtest, entry: int | None = None) -> list[Told] | None:
    """None while a game with secrets goes on: the team may be playing, and words give them away."""
    found = moments.moments_of(playtest)
    marked = list(found if entry is None else found.filter(entry=entry))
    table = marked and Table.objects.filter(playtest=playtest).exclude(started_at=None).first()
    if not table:
        return [Told(moment, "") for moment in marked]
    with reading(table) as game:
        if game.has_secrets and not game.result:
            return None
        readers = {moment: _reader(moment) if game.result else TABLE for moment in marked}
        logs = {reader: game.log(reader) for reader in set(readers.values())}
    names = names_of(table, seats_at(table))
    faces = TableFaces(playtest.version, pictures_at="") if playtest.version else None
    return [
        Told(moment, said_plainly(_last_said(logs[reader], moment.entry), names, faces))
        for moment, reader in readers.items()
    ]


@require_POST
def delete_moment(
    request: HttpRequest, slug: str, playtest_id: int, moment_id: int
) -> HttpResponse:
    playtest = access.playtest_for(request, slug, playtest_id, Level.EDITOR)
    if moment := playtest.moments.filter(pk=moment_id).first():
        moments.remove(moment)
    return redirect(playtest)


def _reader(moment: Moment) -> int:
    return moment.seat.in_engine if moment.seat else TABLE


def _last_said(lines: list[Line], entry: int) -> str:
    count = bisect_right(lines, entry, key=lambda line: line.entry)
    return lines[count - 1].text if count else "The game begins."


def last_moment(visitor: Visitor) -> Moment | None:
    """Only on the device that marked it, and only while the same seat holds that device."""
    if not (visitor.device and (pk := visitor.device.get(LAST_MOMENT))):
        return None
    return visitor.table.playtest.moments.filter(pk=pk, seat=visitor.own_seat).first()


def _named_in(visitor: Visitor, form: QueryDict) -> Moment | None:
    moment = last_moment(visitor)
    return moment if moment and str(moment.pk) == form.get("moment") else None
