from typing import Any

from django.db import migrations

OLD_CHUNK_GAMES = 25
MOST_CHUNKS = 16


def carry_on_queued_games(apps: Any, schema_editor: Any) -> None:
    """A chunk was 25 games that were over, and each 25 still to play had a task in the queue."""
    database = schema_editor.connection.alias
    tasks = apps.get_model("django_tasks_database", "DBTaskResult")._base_manager.using(database)
    tasks.filter(task_path="designlab.simulations.chunks.play_chunk").delete()
    chunk = apps.get_model("simulations", "Chunk")
    chunks = chunk._base_manager.using(database)
    chunks.exclude(simulation__result="", simulation__error="").delete()
    simulations = apps.get_model("simulations", "Simulation")._base_manager.using(database)
    for pk, games in simulations.filter(result="", error="").values_list("pk", "games"):
        played = list(chunks.filter(simulation=pk).order_by("first_game").defer("tally"))
        for one in played:
            one.next_game = one.end_game = min(one.first_game + OLD_CHUNK_GAMES, games)
        chunks.bulk_update(played, ["next_game", "end_game"], batch_size=100)
        starts = [0, *(one.end_game for one in played)]
        ends = [*(one.first_game for one in played), games]
        size = max(OLD_CHUNK_GAMES, -(-games // MOST_CHUNKS))
        chunks.bulk_create(
            chunk(simulation_id=pk, first_game=n, next_game=n, end_game=min(n + size, end))
            for start, end in zip(starts, ends, strict=True)
            for n in range(start, end, size)
        )


class Migration(migrations.Migration):
    dependencies = [
        ("simulations", "0002_chunks_played_in_turns"),
        ("django_tasks_database", "0021_conditional_partial_index_ordering"),
    ]

    operations = [migrations.RunPython(carry_on_queued_games)]
