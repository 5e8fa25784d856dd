"""The `?version=` filter of the Playtests and Feedback tabs."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from designlab.designs.models import Game
from designlab.web import access

M = TypeVar("M", bound=Model)


class VersionFilter:
    # No label can be this: a label has a letter or a digit.
    UNKNOWN = "-"

    def __init__(self, request: HttpRequest, game: Game) -> None:
        ref = request.GET.get("version", "")
        self.is_on = bool(ref)
        self.versions = [v for v in access.versions_for(request, game) if not v.is_draft]
        is_named = ref not in ("", self.UNKNOWN)
        self.version = access.version_for(request, game, ref) if is_named else None

    def __str__(self) -> str:
        if self.version:
            return f"Version {self.version}"
        return "Version not known" if self.is_on else "All versions"

    def narrow(self, records: QuerySet[M]) -> QuerySet[M]:
        return records.filter(version=self.version) if self.is_on else records
