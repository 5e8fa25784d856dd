"""A game's print settings: its paper, and the looks that its team has chosen."""

from collections.abc import Callable

import msgspec
from django.db import transaction
from msgspec import Struct
from msgspec.structs import replace

from designlab.designs.models import Game, Version
from designlab.designs.versions.drafts import lock_history
from designlab.printing.looks import Look
from designlab.printing.models import PrintSetup
from designlab.printing.typeset.cards import Paper


class Setup(Struct, frozen=True):
    paper: Paper = Paper()
    # By the list's key.
    looks: dict[str, Look] = {}
    # The UUIDs of versions from before icons were drawn, that the team has not printed since.
    old_boxes: tuple[str, ...] = ()

    def has_old_box(self, version: Version) -> bool:
        return str(version.uuid) in self.old_boxes


def setup_of(game: Game) -> Setup:
    stored = PrintSetup.objects.filter(game=game).first()
    return msgspec.json.decode(stored.document, type=Setup) if stored else Setup()


def remember_paper(game: Game, paper: Paper) -> None:
    _change(game, lambda setup: replace(setup, paper=paper))


def remember_look(game: Game, list_key: str, look: Look) -> None:
    _change(game, lambda setup: replace(setup, looks=setup.looks | {list_key: look}))


def forget_look(game: Game, list_key: str) -> None:
    def change(setup: Setup) -> Setup:
        return replace(setup, looks={k: v for k, v in setup.looks.items() if k != list_key})

    _change(game, change)


def remember_old_boxes(game: Game) -> None:
    """For a game that comes from release 0.1."""
    uuids = tuple(map(str, game.versions.values_list("uuid", flat=True)))
    _change(game, lambda setup: replace(setup, old_boxes=uuids))


def remember_printing(version: Version) -> None:
    """The team now has all of it with today's faces."""

    def change(setup: Setup) -> Setup:
        return replace(setup, old_boxes=tuple(b for b in setup.old_boxes if b != str(version.uuid)))

    if setup_of(version.game).has_old_box(version):
        _change(version.game, change)


@transaction.atomic
def _change(game: Game, change: Callable[[Setup], Setup]) -> None:
    lock_history(game)
    document = msgspec.json.encode(change(setup_of(game))).decode()
    PrintSetup.objects.update_or_create(game=game, defaults={"document": document})
