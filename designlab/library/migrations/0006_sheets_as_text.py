"""Every sheet that 0.1.0 stored becomes text: in versions, in simulations and at tables in play."""

import json
from collections import defaultdict
from typing import Any

import msgspec
from django.db import migrations

from designlab.designs.content import Content
from designlab.designs.referee.engine_input import design_without_sheet, has_own_sheet, plugin_of
from designlab.simulations.finding import fingerprint
from games.engine import Design
from games.sheet.first_format import converted_or_quoted
from games.sheet.first_format.tables import carried_on_if_old

Json = dict[str, Any]


def convert_sheets(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model(name)._base_manager.using(schema_editor.connection.alias)

    for game in list(rows("designs.Game").values_list("pk", flat=True)):
        contents = rows("designs.VersionContent").filter(version__game=game)
        simulations = rows("simulations.Simulation").filter(version__game=game)
        sheets = _Sheets()
        for holders, field in ((contents, "document"), (simulations, "snapshot")):
            for document in holders.values_list(field, flat=True).iterator(20):
                sheets.note(json.loads(document))
        for pk in list(contents.values_list("pk", flat=True)):
            row = contents.filter(pk=pk)
            if document := sheets.rewritten(row.get().document):
                row.update(document=document)
        for pk in list(simulations.values_list("pk", flat=True)):
            _convert_simulation(simulations.get(pk=pk), sheets)
    in_play = rows("tables.Table").filter(plugin_key="own-sheet", finished_at=None)
    for table in list(in_play.exclude(started_at=None)):
        _carry_on(table)


class _Sheets:
    """Those of one game. Versions that had the same sheet get the same text, whatever their cards."""

    def __init__(self) -> None:
        self._lists: dict[str, dict[str, dict[bytes, Any]]] = defaultdict(dict)

    def note(self, stored: Json) -> None:
        if isinstance(stored.get("sheet"), dict):
            lists = self._lists[json.dumps(stored["sheet"], sort_keys=True)]
            for name, cards in _design(stored).lists.items():
                lists.setdefault(name, {}).update({msgspec.json.encode(c): c for c in cards})

    def rewritten(self, document: str) -> str:
        """Empty if it needs no change."""
        stored, text = json.loads(document), ""
        if isinstance(sheet := stored.get("sheet", ""), str):
            return ""
        if sheet is not None:
            lists = self._lists[json.dumps(sheet, sort_keys=True)]
            cards = {name: list(each.values()) for name, each in lists.items()}
            text = converted_or_quoted(sheet, Design(_design(stored).params, cards))
        return msgspec.json.encode(stored | {"sheet": text}).decode()


def _design(stored: Json) -> Design:
    return design_without_sheet(msgspec.convert(stored | {"sheet": ""}, Content))


def _convert_simulation(simulation: Any, sheets: _Sheets) -> None:
    if not (snapshot := sheets.rewritten(simulation.snapshot)):
        return
    simulation.snapshot, content = snapshot, msgspec.json.decode(snapshot, type=Content)
    if has_own_sheet(content):
        simulation.fingerprint = fingerprint(content, plugin_of(content))
        if not (simulation.result or simulation.error):
            # It starts again, so that one referee plays all its games.
            simulation.games_played = 0
            for chunk in simulation.chunks.all():
                chunk.next_game, chunk.tally = chunk.first_game, ""
                chunk.save()
    simulation.save()


def _carry_on(table: Any) -> None:
    stored = list(table.entries.order_by("number"))
    entries = [json.loads(row.document) for row in stored]
    if not (carried := carried_on_if_old(json.loads(table.header.document), entries)):
        return
    table.header.document = json.dumps(carried.header)
    table.header.save()
    for row, entry in zip(stored, carried.entries, strict=False):
        row.document = json.dumps(entry)
    table.entries.bulk_update(stored, ["document"], batch_size=100)
    for entry in carried.entries[len(stored) :]:
        # At the time of the last move, so that the wait for the upgrade is nobody's turn.
        at = stored[-1].created_at
        table.entries.create(number=entry["n"], document=json.dumps(entry), created_at=at)
    table.revision += len(carried.entries) - table.length
    table.length = len(carried.entries)
    table.save()


class Migration(migrations.Migration):
    dependencies = [
        ("library", "0005_sheets_in_search"),
        ("designs", "0010_remove_cardmemory_imports"),
        ("simulations", "0003_carry_on_queued_games"),
        ("tables", "0002_bot_moves_and_cooperative_games"),
    ]

    operations = [migrations.RunPython(convert_sheets)]
