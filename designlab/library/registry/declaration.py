"""The terms in which the registry speaks of a model and its fields."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Q

from designlab.designs.binning import path_to_game


class Search(Enum):
    # By those who may read the game's notebook.
    TEAM = auto()
    # Also by those who may read only its published versions.
    READERS = auto()


class Erase(Enum):
    # The tester's name becomes "[erased]".
    NAME = auto()
    # The same, in each string of a JSON value.
    NAME_IN_JSON = auto()
    # Every row of the tester's games is deleted or, if rows have no game, every row.
    ROWS = auto()
    # The erasure has a step of its own for it.
    APART = auto()


class Use(NamedTuple):
    """A sentence in place of either is the reason why it is not done."""

    search: Search | str
    erase: Erase | str
    # The rows in which the field holds people's words, if in others it holds a key.
    erase_where: Q = Q()


@dataclass(frozen=True)
class Export:
    """Files that are out in the world use these names, so a name never changes or goes."""

    # The name of its array of tables.
    name: str
    # Keys, named as the fields are and separated by spaces. A reference is to an earlier model.
    keys: str
    # Its file, or else the field that holds the row in whose entry it is nested.
    file: str = ""
    within: str = ""
    # A field by whose value others refer to it. Otherwise they use its `id` or UUID.
    named_by: str = ""
    # Fields that its class in `format/kinds.py` writes in its own way, separated by spaces.
    special: str = ""
    # Why each of the other fields is not written.
    left_out: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Declaration:
    model: Any
    # How its rows appear in a game's files, or a sentence that says why they do not.
    export: Export | str
    # The paths of foreign keys, separated by spaces, to whatever hides a row by being in the bin.
    binned_with: str = ""
    # Every text and JSON field, by names separated by spaces.
    uses: dict[str, Use] = field(default_factory=dict)
    # For erasure: what its page calls a row.
    title: str = ""
    # The path to the account, for rows that have no game.
    account: str = ""
    # For search: the kind of result, and the path from a row to that result's own row.
    found_as: str = ""
    found_at: str = "pk"
    # The rows whose words the result's page shows, of those outside the bin.
    found_where: Q = field(default_factory=Q)

    @cached_property
    def fields(self) -> dict[str, Use]:
        return {name: use for names, use in self.uses.items() for name in names.split()}

    @property
    def game(self) -> str:
        return path_to_game(self.model)

    def searched(self, *by: Search) -> list[str]:
        return [name for name, use in self.fields.items() if use.search in by]

    def erased(self, *how: Erase) -> list[str]:
        return [name for name, use in self.fields.items() if use.erase in how]
