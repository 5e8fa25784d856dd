"""Patches and overrides at a live table: one entry in the log, and a row with what was typed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from designlab.designs.content import Content
from designlab.designs.referee.engine_input import design_without_sheet
from designlab.designs.referee.sheet_editing import quickly_checked
from designlab.errors import Refusal
from designlab.playtests.models import Patch
from designlab.playtests.patches import making
from designlab.tables.log import Write, reading, until_stored
from designlab.tables.models import Table
from designlab.tables.play import Tap, playing
from games.engine import (
    Amend,
    ChanceNeeded,
    Game,
    Line,
    MoveCard,
    Referee,
    Refused,
    Repeated,
    SetCard,
    SetParam,
    SetValue,
    Slot,
    View,
    decimal_text,
)
from games.engine.state.edits import PATCHED

Part = SetParam | SetCard


class CannotObey(Refusal):
    """The referee will not play by this patch, though the players still may."""


@until_stored
def patch_table(
    table: Table,
    tap: Tap,
    target: making.Target,
    text: str,
    reason: str = "",
    *,
    players_only: bool = False,
    seen: str | None = None,
) -> None:
    """With `players_only` the referee is not asked to obey. `seen` is the value that was shown."""
    writes: list[Write] = []
    with playing(table, writes) as game:
        game.refuse_repeat(tap.key)
        content = making.content_in_force(table.playtest)
        patch = making.proposed_patch(content, target, text, reason, seen)
        parts = () if players_only else tuple(_parts(game, content, patch))
        if parts and patch.kind == Patch.Kind.CELL:
            _refuse_outdated_parameters(game, making.with_patch(content, patch))
        try:
            patch.entry = game.edit(tap.seat, Amend(parts), key=tap.key)["n"]
        except ChanceNeeded as needed:
            raise CannotObey("The referee cannot swap real cards that it has not seen.") from needed
        except Refused as refused:
            if isinstance(refused, Repeated) or game.result:
                raise
            raise CannotObey(str(refused)) from refused
        patch.is_obeyed = any(_is_read(game, part) for part in parts)
        writes.append(partial(making.store_patch, table.playtest, patch))


def will_obey(table: Table, content: Content, blank: Patch) -> bool:
    """Whether the referee reads what this patch is about to change."""
    trial = Patch(kind=blank.kind, list_key=blank.list_key, key=blank.key, column=blank.column)
    trial.after = "1" if blank.before == "0" else "0"
    with reading(table) as game:
        return any(_is_read(game, part) for part in _parts(game, content, trial))


@until_stored
def override(
    table: Table,
    tap: Tap,
    edit: SetValue | MoveCard,
    reason: str = "",
    answers: Sequence[Any] = (),
    *,
    seen: str | None = None,
) -> None:
    """With real cards, this may raise `ChanceNeeded`. `seen` is the `value_text` that was shown."""
    writes: list[Write] = []
    with playing(table, writes) as game:
        game.refuse_repeat(tap.key)
        if isinstance(edit, SetValue) and (slot := game.slots.get(edit.slot)):
            now = value_text(game.view(tap.seat), edit.slot, slot)
            making.refuse_unseen_change(now or "", None if now is None else seen)
        entry = game.edit(tap.seat, edit, key=tap.key, answers=answers)
        patch = Patch(kind=Patch.Kind.OVERRIDE, entry=entry["n"], is_obeyed=True)
        patch.after = next(effect[1] for effect in entry["effects"] if effect[0] == "say")
        patch.reason = making.checked_reason(reason)
        writes.append(partial(making.store_patch, table.playtest, patch))


def value_text(view: View, name: str, slot: Slot) -> str | None:
    """A counter or a text as this viewer reads it. None if it is hidden from them."""
    if not view.sees(name):
        return None
    value = view.get(name)
    if slot.shape == "counter" and isinstance(value, int):
        return decimal_text(value, slot.places)
    return str(value or "")


def worded(lines: Iterable[Line], made: Iterable[Patch]) -> list[Line]:
    """The log's lines, with each patch as one line in the words that were typed for it."""
    by_entry = {patch.entry: patch for patch in made}
    shown: list[Line] = []
    for line in lines:
        patch = by_entry.get(line.entry)
        if not patch:
            shown.append(line)
        elif not shown or shown[-1].entry != line.entry:
            lead = "" if patch.kind == Patch.Kind.OVERRIDE else "From now on… "
            why = f" ({patch.reason})" if patch.reason else ""
            shown.append(replace(line, text=f"{lead}{patch}{why}"))
        elif not line.text.startswith(PATCHED):
            # What the referee did next, such as skipping a move that no longer has an answer.
            shown.append(line)
    return shown


def _parts(game: Game, content: Content, patch: Patch) -> Iterator[Part]:
    """A parameter also changes each cell that shows it."""
    if not game.referee or patch.kind == Patch.Kind.RULE:
        return
    param = game.referee.params.get(patch.key) if patch.kind == Patch.Kind.PARAMETER else None
    if param and param.change == "any":
        yield SetParam(patch.key, patch.after)
    before, after = map(design_without_sheet, (content, making.with_patch(content, patch)))
    at_table = {_folded(name): name for name in game.rules.lists}
    for title, cards in after.lists.items():
        name = at_table.get(_folded(title))
        for old, new in zip(before.lists[title], cards, strict=True):
            cells = {c: text for c, text in new.cells.items() if text != old.cells.get(c, "")}
            is_recounted = new.quantity != old.quantity and name not in game.referee.fixed
            if name and (cells or is_recounted):
                yield SetCard(name, new.key, cells, new.quantity if is_recounted else None)


def _refuse_outdated_parameters(game: Game, patched: Content) -> None:
    """A parameter that a sheet did not read at the start keeps the value that it had then."""
    at_start = game.rules.sheet.get("other_parameters", {})
    changed = [p.name for p in patched.parameters if at_start.get(p.name, p.value) != p.value]
    if stale := changed and [n for n in changed if n in quickly_checked(patched).parameters]:
        raise CannotObey(f"The referee cannot follow a change to “{stale[0]}” at this table.")


def _is_read(game: Game, part: Part) -> bool:
    """Any other cell is only redrawn on its card."""
    if isinstance(part, SetParam) or part.quantity is not None:
        return True
    referee = game.referee or Referee()
    read = set(map(_folded, [*referee.lists.get(part.list_name, ()), *referee.columns]))
    return any(_folded(column) in read for column in part.cells)


def _folded(name: str) -> str:
    return name.strip().casefold()
