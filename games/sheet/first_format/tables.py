"""A table that is still in play on a sheet of the first format. A finished one stays as it is."""

import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from games.engine import TABLE, Design, Table, Unplayable
from games.engine.contract.chance import Seeded
from games.engine.state.header import Header, make_header
from games.engine.state.log import Log, LogEntry
from games.sheet import OWN_SHEET, sheet_data
from games.sheet.first_format.converting import text_of
from games.sheet.first_format.draft import Draft
from games.sheet.first_format.log_names import LogNames
from games.sheet.first_format.parts import Sheet, read_sheet
from games.sheet.first_format.refs import refs_in
from games.sheet.first_format.resuming import resume
from games.sheet.table import names
from games.sheet.table.referee import SheetReferee

Json = dict[str, Any]


class Carried(NamedTuple):
    header: Json
    # Every old entry under its own number, and then the upgrade.
    entries: list[Json]


def carried_on_if_old(header: Json, entries: Sequence[Json]) -> Carried | None:
    """None leaves the log as it is. If it is an old one, it can then be read and ended."""
    if header["plugin"] != OWN_SHEET.key or header["rules"].get("sheet", {}).get("format", 1) != 1:
        return None
    try:
        return carried_on(header, entries)
    except Exception:
        logging.getLogger(__name__).exception("A table cannot go on with its converted sheet.")
        return None


def carried_on(header: Json, entries: Sequence[Json]) -> Carried:
    """Its log under the converted sheet. The last entry is one that undo does not go past."""
    old_header = msgspec.convert(header, Header)
    old = Log(old_header, (msgspec.convert(entry, LogEntry) for entry in entries))
    if open_button := old.state.values["asking"]:
        old = _before_open_button(old)
    rules, sheet = old_header.rules, read_sheet(old_header.rules.sheet)
    design = Design({name: text or "" for name, text in rules.params.items()}, rules.lists)
    draft = Draft(_without_cards(sheet) if old_header.mode == "scorepad" else sheet, design)
    data = sheet_data(text_of(draft), design) | {"modes": [old_header.mode]}
    referee = OWN_SHEET.for_sheet(data).modes[old_header.mode]
    assert isinstance(referee, SheetReferee)
    log_names = LogNames(draft, referee, rules.players)
    new_header = _header(old_header, replace(design, sheet=data), log_names)
    renamed = [replace(e, effects=list(log_names.renamed(e.effects))) for e in old.entries]
    if draft.has_rounds:
        renamed[0].effects[:0] = [["set", names.ROUND, 1], ["set", names.IN_ROUND, True]]
    state = Log(new_header, renamed).state
    table = Table(state, Seeded(old_header.seed))
    table.say("Designlab has been updated. The game goes on from here.")
    if open_button:
        table.say(f"“{draft.titles[open_button]}” was waiting for an answer, so it is taken back.")
    resume(table, referee, log_names, old.state)
    if state.outcome:
        raise Unplayable("The converted sheet would end this game where it stands.")
    table.effects.append(["wait", list(state.awaited)])
    upgrade = LogEntry(len(renamed), "upgrade", TABLE, {}, table.outcomes, table.effects)
    return Carried(_json(new_header), _json([*renamed, upgrade]))


def _before_open_button(log: Log) -> Log:
    """Its entries keep only their words. Patches and overrides made meanwhile still stand."""
    press = next(e for e in reversed(log.standing) if e.input.get("verb", "").startswith("press-"))
    entries = [
        replace(entry, chance=[], effects=[each for each in entry.effects if each[0] == "say"])
        if entry.n >= press.n and entry.kind == "move"
        else entry
        for entry in log.entries
    ]
    return Log(log.header, entries)


def _header(old: Header, design: Design, log_names: LogNames) -> Header:
    new = make_header(OWN_SHEET, old.mode, design, old.rules.players, old.seed, {})
    # The order of the places numbers the cards, and the log has those numbers.
    kept = [log_names.slots[name] for name in old.order if name in log_names.slots]
    places = iter(name for name in kept if new.slots[name].shape != "counter")
    order = [
        next(places) if n in kept and new.slots[n].shape != "counter" else n for n in new.order
    ]
    return replace(
        new,
        # A patch in the log may name any of them.
        rules=replace(new.rules, lists=old.rules.lists | new.rules.lists),
        order=order,
        endings=old.endings | new.endings,
        measures=old.measures | new.measures,
    )


def _without_cards(sheet: Sheet) -> Sheet:
    """A scorepad left the cards to the real table, with whatever depended on them."""

    def has_cards(piece: Any) -> bool:
        return any(ref.kind in ("place", "total") for ref in refs_in(piece))

    return replace(
        sheet,
        decks=(),
        buttons=tuple(button for button in sheet.buttons if not has_cards(button)),
        exits=tuple(each for each in sheet.exits if not has_cards(each)),
        endings=tuple(replace(e, when=()) if has_cards(e) else e for e in sheet.endings),
    )


def _json(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
