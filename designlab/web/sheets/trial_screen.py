"""What the "try it" table shows: a tester's screen, and what only the designer is told."""

from collections import Counter
from typing import Any, NamedTuple

from django.http import HttpRequest, QueryDict
from django.utils.safestring import mark_safe
from msgspec.structs import replace

from designlab.designs.models import Version
from designlab.designs.referee.sheet_trial import TOO_LONG, TrialTable
from designlab.web.tables import fragments, offers, page
from designlab.web.tables.card_faces import TableFaces, among_attachments
from designlab.web.tables.dock import dock_of
from games.engine import MODES, WATCHER, ChanceNeeded, Game, RefereeFault, Screen, SlotBox, who
from games.sheet.language.mistakes import Cell
from games.sheet.language.tokens import typed_lines
from games.sheet.table import SheetFault, given_names, waiting_line


class Place(NamedTuple):
    """Something to say about a line of the sheet, or of a card's cell."""

    cell: Cell | None
    line: int
    text: str


def drawn(request: HttpRequest, table: TrialTable, version: Version) -> dict[str, Any]:
    sheet = version.content.sheet
    names = [f"Player {seat + 1}" for seat in range(table.trial.players)]
    context: dict[str, Any] = {
        "trying": table,
        "modes": {mode: MODES[mode] for mode in table.plugin.modes},
        "names": names,
        "note": _note(table),
    }
    if table.game:
        faces = TableFaces(version, among_attachments(version.game)).under(table.game.rules)
        context |= _in_play(request, table, table.game, names, faces)
        context["waiting"] = _waiting(table.game, sheet) if sheet else None
    if isinstance(table.stop, ChanceNeeded):
        context |= offers.chance_question(table.stop, QueryDict())
    elif table.stop:
        context["fault"] = _fault(table.stop)
    place = context.get("fault") or context.get("waiting")
    return context | {"marked": place.line if place and not place.cell else None}


def _in_play(
    request: HttpRequest, table: TrialTable, game: Game, names: list[str], faces: TableFaces
) -> dict[str, Any]:
    screen, result = game.screen(table.viewer), game.result
    forms = offers.forms_for(game, table.viewer, screen.offers, request.POST)
    dock = dock_of(screen, forms, is_over=bool(result))
    hidden: list[tuple[str, str]] = []
    if table.trial.shows_hidden:
        screen, hidden = _uncovered(game, screen)
    felt = fragments.felt(screen, names, [], dock["held"], faces=faces)
    eyes = WATCHER if table.trial.shows_hidden else table.viewer
    return {
        **dock,
        **(page.outcome_of(result) if result else {}),
        "screen": screen,
        "faces": faces,
        "felt": mark_safe("".join(felt)),
        "hidden": hidden,
        "lines": game.log(eyes, last=page.LINES_SHOWN),
    }


def _uncovered(game: Game, screen: Screen) -> tuple[Screen, list[tuple[str, str]]]:
    """A face-down pile stays so, since a shuffled one has no top card. Its cards are listed."""
    everything, listed = game.screen(WATCHER), []
    covered = {
        box.name: box
        for box in (*screen.slots, *(box for seat in screen.seats for box in seat.slots))
        if box.shape == "pile" and not box.visible
    }

    def uncovered(boxes: list[SlotBox], whose: str = "") -> list[SlotBox]:
        for box in boxes:
            if box.name in covered and box.cards:
                listed.append((whose + box.label, _in_no_order(box)))
        return [covered.get(box.name, box) for box in boxes]

    slots = uncovered(everything.slots)
    seats = [replace(s, slots=uncovered(s.slots, f"{who(s.seat)}’s ")) for s in everything.seats]
    screen = replace(screen, seats=seats, slots=slots, boards=everything.boards)
    return screen, [*(given_names(game) if game.rules.sheet else ()), *listed]


def _in_no_order(pile: SlotBox) -> str:
    copies = Counter(card.face.name for card in pile.cards if card.face)
    return ", ".join(
        f"{count} × {name}" if count > 1 else name for name, count in sorted(copies.items())
    )


def _waiting(game: Game, sheet: str) -> Place | None:
    if not (found := waiting_line(game)):
        return None
    cell, line = found
    return Place(cell, line, "" if cell else typed_lines(sheet)[line - 1].strip())


def _fault(fault: RefereeFault) -> Place:
    if isinstance(fault, SheetFault):
        return Place(fault.cell, fault.line, fault.message)
    return Place(None, 0, str(fault))


def _note(table: TrialTable) -> str:
    if table.dropped:
        moves = "move" if table.dropped == 1 else f"{table.dropped} moves"
        return f"Your last {moves} no longer fit{'s' * (table.dropped == 1)} the sheet."
    if table.game and table.game.result:
        at_once = len(table.game) == 1
        return "It ended before anyone was asked anything. Add a question." if at_once else ""
    return TOO_LONG if table.is_full else ""
