from typing import Any

from django.db import migrations


def mark_known_seat_orders(apps: Any, schema_editor: Any) -> None:
    """Tables seat people in order, and so do the example's plays, but not those added to a copy."""
    database = schema_editor.connection.alias
    playtests = apps.get_model("playtests", "Playtest")._base_manager.using(database)
    seats = apps.get_model("playtests", "Seat")._base_manager.using(database)
    playtests.filter(source="table").update(seat_order_known=True)
    real = seats.exclude(tester__name__in=[f"Tester {letter}" for letter in "ABCDEFGH"])
    examples = playtests.filter(game__is_example=True, pk__in=seats.values("playtest"))
    examples.exclude(pk__in=real.values("playtest")).update(seat_order_known=True)


class Migration(migrations.Migration):
    dependencies = [("playtests", "0002_seat_order_and_bot_moves")]

    operations = [migrations.RunPython(mark_known_seat_orders, migrations.RunPython.noop)]
