"""Which versions were entered after the fact was not stored, so it is told from their traces."""

import json
from typing import Any

from django.db import migrations
from django.db.models import F, Q


def mark_past_versions(apps: Any, schema_editor: Any) -> None:
    published = apps.get_model("designs", "Version")._base_manager.filter(is_draft=False)
    contents = apps.get_model("designs", "VersionContent")._base_manager
    # Publishing gives a date. Samples are written by hand, and most have none.
    undated = Q(date=None, game__is_sample=False, game__copied_from=None)
    past = set(published.filter(undated | Q(children__pk__lt=F("pk"))).values_list("pk", flat=True))
    documents = contents.values_list("version", "document").iterator(chunk_size=20)
    with_cards = {pk for pk, document in documents if json.loads(document).get("card_lists")}
    for pk, parent in list(published.values_list("pk", "parent")):
        if pk in past or (parent in with_cards and pk not in with_cards):
            published.filter(pk=pk).update(is_past=True)


class Migration(migrations.Migration):
    dependencies = [("designs", "0004_version_is_past")]

    operations = [migrations.RunPython(mark_past_versions, migrations.RunPython.noop)]
