import hashlib
import json
from typing import Any

from django.db import migrations

WAYS_IN = {"private": [], "link": ["link"], "public": ["link", "public"]}


def keep_decks_online(apps: Any, schema_editor: Any) -> None:
    """Those of public games, and the team's own unless the game was shared and no longer is."""
    jobs = apps.get_model("printshop", "PrintJob")._base_manager
    for job in jobs.using(schema_editor.connection.alias).select_related("version__game"):
        game = job.version.game
        # A version that was played first keeps that seal, so any seal may hide a sharing.
        was_shared = game.versions.filter(seal="shared").exists() or job.version.seal
        is_the_teams = job.by_team and (game.visibility == "link" or not was_shared)
        is_open = game.is_sample or game.visibility == "public" or is_the_teams
        if is_open and json.loads(job.order).get("kind") == "tabletop-simulator":
            members = game.memberships.order_by("pk").values_list("pk", flat=True)
            link = hashlib.sha256(game.share_token.encode()).hexdigest()
            job.audience = [link, *map(str, members), *WAYS_IN[game.visibility]]
            job.save(update_fields=["audience"])


class Migration(migrations.Migration):
    dependencies = [("printshop", "0002_audience_and_size_of_jobs")]

    operations = [migrations.RunPython(keep_decks_online, migrations.RunPython.noop)]
