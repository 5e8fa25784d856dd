"""How the rows of one model appear in a game's files."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db import models

from designlab.accounts.models import User
from designlab.designs.models import Game
from designlab.library.format.entries import TomlSection
from designlab.library.format.files import Files
from designlab.library.registry import Export

# Wherever a model has them, the first are written and the second are not.
ALWAYS = ("uuid", "created_at")
NEVER = ("id", "game", "binned_at")
# Fewer than any database's limit on the values in one query.
BATCH = 500


@dataclass(frozen=True, kw_only=True)
class RowKind(Export):
    """Subclass it only for a model that has more to it than its fields."""

    model: Any

    @property
    def fields(self) -> list[models.Field]:
        names = [*self.keys.split(), *(name for name in ALWAYS if self.has(name))]
        return [self.model._meta.get_field(name) for name in names]

    @property
    def holder(self) -> Any:
        return self.model._meta.get_field(self.within).related_model

    def has(self, name: str) -> bool:
        return any(field.name == name for field in self.model._meta.fields)

    def rows(self, game: Game) -> Iterable[Any]:
        path = f"{self.within}__game" if self.within else "game"
        return list(self.model._default_manager.filter(**{path: game}).order_by("pk"))

    def write_special(self, row: Any, files: Files) -> dict[str, Any]:
        return {}

    def read_special(self, row: Any, entry: TomlSection, owner: User | None) -> Any:
        """Complete the unsaved row and return it, or return a saved row to use in its place."""
        return row
