"""A game as files. What is in the bin stays behind, and so does what depends on it."""

from collections import Counter, defaultdict
from typing import Any

import tomli_w
from django.db import models

from designlab.designs.models import Game
from designlab.library.format.files import GAME_FILE, Files
from designlab.library.format.kind import BATCH, RowKind
from designlab.library.format.kinds import FORMAT, GAME, KINDS
from designlab.library.format.values import is_worth_writing, to_toml
from designlab.library.snapshot import snapshot


@snapshot()
def write_game(game: Game) -> Files:
    writer = _Writer()
    writer.documents[GAME_FILE] = {"format": FORMAT, **writer.entry(GAME, game)}
    for kind in KINDS:
        writer.add(kind, list(kind.rows(game)))
    return {
        path: tomli_w.dumps(document, multiline_strings=True).encode()
        for path, document in writer.documents.items()
    } | writer.files


class _Writer:
    def __init__(self) -> None:
        self.files: Files = {}
        self.documents: dict[str, dict[str, Any]] = defaultdict(dict)
        # For each row written so far, by model and id.
        self.names: dict[tuple[Any, int], str] = {}
        self.entries: dict[tuple[Any, int], dict[str, Any]] = {}

    def add(self, kind: RowKind, rows: list[Any]) -> None:
        many = [field.name for field in kind.fields if field.many_to_many]
        for start in range(0, len(rows), BATCH):
            models.prefetch_related_objects(rows[start : start + BATCH], *many)
        uses = Counter(getattr(row, kind.named_by) for row in rows if kind.named_by)
        for row in rows:
            if self._depends_on_the_bin(row):
                continue
            entry = self.entries[kind.model, row.pk] = self.entry(kind, row)
            own_name = getattr(row, kind.named_by) if kind.named_by else ""
            if kind.within:
                holder = kind.holder, getattr(row, f"{kind.within}_id")
                self.entries[holder].setdefault(kind.name, []).append(entry)
                name = f"{self.names[holder]}/{own_name}"
            else:
                self.documents[kind.file].setdefault(kind.name, []).append(entry)
                name = own_name if own_name and uses[own_name] == 1 else entry.get("uuid", "")
            self.names[kind.model, row.pk] = name

    def entry(self, kind: RowKind, row: Any) -> dict[str, Any]:
        entry = {}
        for field in kind.fields:
            if field.many_to_many:
                others = sorted(other.pk for other in getattr(row, field.name).all())
                names = (self.names.get((field.related_model, pk)) for pk in others)
                value: Any = list(filter(None, names)) or None
            elif field.is_relation:
                value = self.names.get((field.related_model, field.value_from_object(row)))
            else:
                value = field.value_from_object(row)
            if is_worth_writing(field, value):
                entry[field.name] = to_toml(field, value)
        return entry | kind.write_special(row, self.files)

    def _depends_on_the_bin(self, row: Any) -> bool:
        return any(
            field.related_model in _WRITTEN
            and field.remote_field.on_delete is models.CASCADE
            and (pk := field.value_from_object(row)) is not None
            and (field.related_model, pk) not in self.entries
            for field in row._meta.fields
        )


_WRITTEN = {kind.model for kind in KINDS}
