"""What a table's page shows to one visitor. All that it knows of the game is that visitor's."""

import secrets
from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest, QueryDict
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import mark_safe
from msgspec.structs import replace

from designlab.playtests.feedback.links import feedback_link
from designlab.playtests.models import Patch, Seat
from designlab.playtests.patches.making import patches_in
from designlab.tables.clock import PLAYING, TEACHING
from designlab.tables.edits import worded
from designlab.tables.log import reading
from designlab.tables.models import Moment, SeatLink
from designlab.tables.next_table import next_table
from designlab.tables.room import room_of
from designlab.tables.seating import is_empty, link_of, plugin_at, takes_bots
from designlab.web.tables import marking
from designlab.web.tables.card_faces import (
    BESIDE_THE_PAGE,
    TableFaces,
    among_attachments,
    said_html,
    said_plainly,
)
from designlab.web.tables.dock import dock_of
from designlab.web.tables.fragments import (
    TAP_BLANKS,
    clock_text,
    drawn_board,
    felt,
    filled,
    parted,
    piece,
)
from designlab.web.tables.offers import NARROW, forms_for
from designlab.web.tables.passing import handing_over
from designlab.web.tables.visitor import Visitor
from games.engine import WATCHER, Game, Line, Result, Screen, listed, who, with_names

# Asks for what a page leaves out until it is wanted: by-hand tools, and long lists of spaces.
IN_FULL = "full"
LINES_SHOWN = 25
LINES_SEARCHED = 200


class SeatedPlayer(NamedTuple):
    seat: Seat
    link: SeatLink | None
    is_empty: bool
    is_mine: bool
    may_name: bool
    typed: str


class Standing(NamedTuple):
    name: str
    role: str
    score: float | None
    won: bool


class Page:
    """One visitor's table. It can be drawn again and again, for as long as only moves are made."""

    def __init__(self, request: HttpRequest, visitor: Visitor, refusal: str = "") -> None:
        self.visitor, self._request = visitor, request
        # A form that was refused, or sent to be narrowed, shows again as it was filled in.
        self._sent = request.POST if refusal or NARROW in request.POST else QueryDict()
        self._is_in_full = bool(self._sent) or IN_FULL in request.GET
        self.context = _common(visitor, self._sent) | {"refusal": refusal}
        self.changed_session = request.session.modified
        self._csrf_token = get_token(request)
        self._patches = patches_in(visitor.table.playtest)
        self._faces = faces_at(visitor, request.path) if visitor.table.started_at else None
        self._lines: dict[Line, str] = {}
        self._moments: dict[int, Moment | None] = {}
        self._last: dict[str, tuple[dict[str, Any], list[str]]] = {}

    def fragments(self) -> list[str]:
        blanks = {"revision": [str(self.visitor.table.revision)], "csrf_token": [self._csrf_token]}
        state = self._in_play(blanks) if self.visitor.table.started_at else {}
        return filled(self._drawn("tables/_live.html", state, self._frame), blanks)

    def plainly(self, text: str) -> str:
        return said_plainly(text, self.visitor.names, self._faces)

    def _in_play(self, blanks: dict[str, list[str]]) -> dict[str, Any]:
        """Fills in the blanks, and gives the little else of the game that the page shows."""
        visitor, table, names = self.visitor, self.visitor.table, self.visitor.names
        visitor.find_holder(self._sent.get("as"))
        clock = room_of(table).clock(table)
        with reading(table) as game:
            screen, result, seen = _screen(visitor, game, self._is_in_full), game.result, len(game)
            lines = worded(game.log(visitor.eyes, last=LINES_SHOWN), self._patches)
            may_move = visitor.may_act and not (visitor.has_stand_in or clock.is_paused)
            forms = forms_for(game, visitor.seat, screen.offers if may_move else (), self._sent)
            undoing = _undoing(visitor, game, self._patches)
            self._faces = self._faces and self._faces.under(game.rules)
        dock = dock_of(screen, forms, bool(result), visitor.seats_elsewhere)
        dock["lacks_tools"] = screen.lacks_tools and may_move
        if dock["main"] and not self._is_in_full:
            dock["main"].leave_spaces_unlisted()
        turn = handing_over(visitor, screen) | {"bot_needs_dice": _bot_needs_dice(visitor, screen)}
        seconds = int(clock.seconds_of(TEACHING if clock.is_teaching and not result else PLAYING))
        status = said_html(screen.status, names, self._faces)
        blanks |= {
            "key": [secrets.token_urlsafe(9)],
            "seen": [str(seen)],
            "seconds": [str(seconds)],
            "time": [clock_text(seconds)],
            "status": [" · ", status] if status else [],
            "awaited": [escape(with_names(dock["waiting_for"], names))],
            "lines": self._drawn_lines(lines),
        }
        blanks |= self._felt_and_dock(screen, dock | turn, blanks)
        return {
            **undoing,
            **turn,
            "result": result,
            "faces": self._faces,
            "clock": {"is_paused": clock.is_paused, "is_teaching": clock.is_teaching},
            "has_lines": bool(lines),
            "holding": (visitor.holder, visitor.has_secrets),
            "waiting_for": dock["waiting_for"] if visitor.is_changing_hands else "",
            "moment": (moment := self._moment()),
            "moment_is_fresh": marking.is_fresh(moment),
        }

    def _drawn_lines(self, lines: list[Line]) -> list[str]:
        last, words = self._lines, {"names": self.visitor.names, "faces": self._faces}
        drawn = [last.get(x) or piece("tables/_line.html", line=x, **words) for x in lines]
        self._lines = dict(zip(lines, drawn, strict=True))
        return drawn

    def _moment(self) -> Moment | None:
        if self.visitor.seat not in self._moments:
            self._moments[self.visitor.seat] = marking.last_moment(self.visitor)
        return self._moments[self.visitor.seat]

    def _felt_and_dock(
        self, screen: Screen, dock: dict[str, Any], blanks: dict[str, list[str]]
    ) -> dict[str, list[str]]:
        visitor, names, board = self.visitor, self.visitor.names, []
        actor = {"sharers": bool(visitor.sharers), "seat": visitor.seat if visitor.sharers else 0}
        common = {"names": names, "visitor": actor, "faces": self._faces, **TAP_BLANKS}
        if screen.board:
            html = drawn_board(screen.board, names, actor if visitor.may_act else None)
            forms = self._drawn(
                "tables/_without_board.html", common | {"on_board": dock["on_board"]}
            )
            board = [*filled(parted(html), blanks), *filled(forms, blanks)]
        stand_ins = [seat.in_engine for seat in visitor.seats if seat.is_bot and seat.tester]
        words = {
            "screen": {"fault": screen.fault, "prompt": screen.prompt},
            "waiting_for": bool(dock["waiting_for"]),
            "awaited": mark_safe("<?awaited>"),
        }
        return {
            "felt": felt(screen, names, board, dock["held"], stand_ins, self._faces),
            "dock": filled(self._drawn("tables/_dock.html", common | dock | words), blanks),
        }

    def _frame(self, name: str, state: dict[str, Any]) -> str:
        visitor = self.visitor
        if not visitor.table.started_at:
            own = _lobby(visitor)
        elif state["result"]:
            own = _ending(visitor, state["result"])
        else:
            own = {"moment_kinds": Moment.Kind.choices, "sent": self._sent}
        return render_to_string(name, self.context | state | own | TAP_BLANKS, self._request)

    def _drawn(
        self,
        name: str,
        values: dict[str, Any],
        draw: Callable[[str, dict[str, Any]], str] = render_to_string,
    ) -> list[str]:
        """A template is drawn afresh only when it is given other values than last time."""
        if name not in self._last or self._last[name][0] != values:
            self._last[name] = values, parted(draw(name, values))
        return self._last[name][1]


def faces_at(visitor: Visitor, path: str, way_up: str = "") -> TableFaces | None:
    """`path` is that of the visitor's page. One that lies below it gives its `way_up`."""
    playtest = visitor.table.playtest
    if not playtest.version:
        return None
    is_the_teams = path == visitor.table.get_absolute_url()
    pictures_at = among_attachments(playtest.game) if is_the_teams else way_up + BESIDE_THE_PAGE
    return TableFaces(playtest.version, pictures_at)


def _lobby(visitor: Visitor) -> dict[str, Any]:
    players = plugin_at(visitor.table).players if visitor.table.plugin else range(0)
    return {
        "empty_seats": sum(map(is_empty, visitor.seats)),
        "may_add": len(visitor.seats) + 1 in players,
        "may_remove": len(visitor.seats) - 1 in players,
    }


def _undoing(visitor: Visitor, game: Game, patches: list[Patch]) -> dict[str, Any]:
    """Straight after an undo the button asks first, so that a second tap on it changes nothing."""
    first = game.next_to_undo(visitor.bots)
    if first is None or next_table(visitor.table):
        return {}
    if not game.was_just_undone(visitor.bots):
        return {"may_undo": True}
    lines = [line for line in game.log(visitor.eyes, last=LINES_SEARCHED) if line.entry == first]
    lines = worded(lines, patches)
    return {"undone_entry": first, "undone_next": lines[0].text if lines else ""}


def _screen(visitor: Visitor, game: Game, with_tools: bool) -> Screen:
    screen = game.screen(visitor.seat, with_tools=with_tools)
    if not visitor.is_watching:
        return screen
    everything = game.screen(WATCHER)
    # A shuffled deck has no order until it is drawn from, so it has no top card to show.
    decks = {slot.name: slot for slot in screen.slots if slot.shape == "pile"}
    slots = [decks.get(slot.name, slot) for slot in everything.slots]
    return replace(screen, seats=everything.seats, slots=slots, boards=everything.boards)


def _bot_needs_dice(visitor: Visitor, screen: Screen) -> bool:
    is_awaited = any(box.is_awaited and box.seat in visitor.bots for box in screen.seats)
    return is_awaited and visitor.may_act and visitor.table.playtest.mode == "real"


def _common(visitor: Visitor, sent: QueryDict) -> dict[str, Any]:
    chairs = [
        SeatedPlayer(
            seat,
            link_of(seat),
            is_empty(seat),
            is_mine=link_of(seat) in visitor.links,
            may_name=visitor.may_name(seat),
            typed=sent.get(f"name-{seat.pk}", seat.tester.name if seat.tester else ""),
        )
        for seat in visitor.seats
    ]
    playtest = visitor.table.playtest
    return {
        "visitor": visitor,
        "table": visitor.table,
        "playtest": playtest,
        "game": playtest.game,
        "names": visitor.names,
        "chairs": chairs,
        "takes_bots": takes_bots(visitor.table),
        "is_shared_screen": visitor.device is None,
    }


def outcome_of(result: Result) -> dict[str, Any]:
    standings = [
        Standing(who(seat), role, score, seat in result.winners)
        for seat, (role, score) in enumerate(
            zip(result.roles, result.scores or [None] * len(result.roles), strict=False)
        )
    ]
    scores = [row.score for row in standings if row.score is not None]
    won = {row.score for row in standings if row.won}
    sign = 1 if len(set(scores)) > 1 and won == {min(scores)} else -1
    return {
        "result": result,
        "winners": listed(map(who, result.winners)),
        "standings": sorted(standings, key=lambda row: (not row.won, sign * (row.score or 0))),
    }


def _ending(visitor: Visitor, result: Result) -> dict[str, Any]:
    here = [link.seat for link in visitor.links if not link.seat.is_bot]
    own = next(iter(here), None)
    sharing = [
        seat
        for seat in visitor.seats
        if seat in here[1:] or (visitor.is_host and not (seat.is_bot or link_of(seat)))
    ]
    playtest = visitor.table.playtest
    return {
        **outcome_of(replace(result, roles=result.roles[: len(visitor.seats)])),
        "is_my_win": len(visitor.links) == 1 and visitor.seat in result.winners,
        "own_feedback": own and feedback_link(playtest, own),
        "shared_feedback": [(seat, feedback_link(playtest, seat)) for seat in sharing],
    }
