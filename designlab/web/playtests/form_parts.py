"""The log form's choices, its rows, and what it takes from the game."""

from collections.abc import Sequence
from dataclasses import dataclass

from django import forms
from django.db.models import TextChoices

from designlab.playtests.models import OwnMeasure


def option_field(name: str) -> str:
    """A parameter's name can be any text, and a field's name is also part of an element's id."""
    return f"option_{name.encode().hex()}"


class Sides(TextChoices):
    RIVALS = "", "Rivals"
    TEAMS = "teams", "Teams"
    TOGETHER = "together", "Co-op or solo"


class Together(TextChoices):
    WON = "won", "Won"
    LOST = "lost", "Lost"
    UNKNOWN = "", "Not noted"


@dataclass(frozen=True)
class Habits:
    """What a game's earlier playtests give the form."""

    measures: Sequence[OwnMeasure] = ()
    teams: Sequence[str] = ()
    roles: Sequence[str] = ()


class Winners(TextChoices):
    HIGHEST = "highest", "Highest score"
    LOWEST = "lowest", "Lowest score"
    TICKED = "ticked", "Those ticked, if any"
    EVERYONE = "everyone", "Everyone"
    NOBODY = "nobody", "Nobody"


@dataclass(frozen=True)
class SeatRow:
    key: str
    name: forms.BoundField
    score: forms.BoundField
    won: forms.BoundField
    team: forms.BoundField
    role: forms.BoundField
    counts: list[tuple[OwnMeasure, forms.BoundField]]

    @property
    def typed_in(self) -> list[forms.BoundField]:
        return [self.name, self.score, self.team, self.role, *(box for _, box in self.counts)]
