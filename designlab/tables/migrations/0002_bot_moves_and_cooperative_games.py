import json
from typing import Any

from django.db import migrations

from games import engine


def mend_tables(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    tables = apps.get_model("tables", "Table")._base_manager.using(database)
    for table in tables.exclude(started_at=None).select_related("playtest"):
        entries = _mark_bots_moves(table)
        if table.finished_at:
            plugin = engine.installed().plugins.get(table.plugin_key)
            game = engine.Game(json.loads(table.header.document), entries, plugin)
            _count_bots_moves(table.playtest, game)
            if game.is_cooperative:
                _mark_cooperative(table.playtest, database)


def _mark_bots_moves(table: Any) -> list[dict[str, Any]]:
    """A page gave a key to each move. A bot's had none, or that of the button that rolls for it."""
    rows = list(table.entries.order_by("number"))
    entries = [json.loads(row.document) for row in rows]
    was_played_on_pages = any("key" in entry for entry in entries)
    for row, entry in zip(rows, entries, strict=True):
        is_bots = entry["kind"] == "move" and entry.get("key", "bot_move").endswith("bot_move")
        if is_bots and was_played_on_pages:
            entry["by_bot"] = True
            row.document = json.dumps(entry)
            row.save(update_fields=["document"])
    return entries


def _count_bots_moves(playtest: Any, game: engine.Game) -> None:
    moves = game.bot_moves
    for seat in playtest.seats.all():
        count = moves[seat.number - 1]
        if count and (seat.tester_id or not seat.is_bot):
            seat.is_bot, seat.bot_moves = False, count
            seat.save(update_fields=["is_bot", "bot_moves"])


def _mark_cooperative(playtest: Any, database: str) -> None:
    """Unless the designer has since given it teams, or some winners and some losers."""
    seats = list(playtest.seats.all())
    if len({seat.won for seat in seats}) == 1 and not any(seat.team for seat in seats):
        playtest.table_result["cooperative"] = playtest.is_cooperative = True
        playtest.corrections.pop("cooperative", None)
        playtest.save(
            using=database, update_fields=["table_result", "corrections", "is_cooperative"]
        )


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial"), ("playtests", "0002_seat_order_and_bot_moves")]

    operations = [migrations.RunPython(mend_tables, migrations.RunPython.noop)]
