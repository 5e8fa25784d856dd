"""Putting a sample on a group's shelf.

Everything in a sample's notebook is public, so the group reviews and plays a private copy.
"""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from designlab.designs.models import Game, Version
from designlab.designs.versions.history import versions_of
from designlab.designs.versions.main_line import make_latest
from designlab.errors import Refusal
from designlab.groups.members import lock_open_group
from designlab.groups.models import GroupMember, ShelfEntry
from designlab.groups.reference_games import games_made_for, shelve_for_group
from designlab.library.format import read_game, write_game

# The sample's own records would be counted with the group's.
NOT_COPIED = ("playtests.toml", "feedback.toml", "journal.toml")


def samples_to_shelve() -> QuerySet[Game]:
    has_rules = Exists(Version.objects.filter(game=OuterRef("pk"), is_draft=False))
    return Game.objects.filter(has_rules, is_sample=True, is_example=False).order_by("title")


@transaction.atomic
def shelve_sample(organiser: GroupMember, sample: Game) -> ShelfEntry:
    """Added again, it is the same copy, with its reviews."""
    if not samples_to_shelve().filter(pk=sample.pk).exists():
        raise Refusal(f"{sample} is not a sample that can be shelved.")
    lock_open_group(organiser.group)
    copies = [game for game in games_made_for(organiser.group) if game.copied_from_id == sample.pk]
    return shelve_for_group(organiser, copies[0] if copies else _copy(sample, organiser))


def _copy(sample: Game, organiser: GroupMember) -> Game:
    files = {path: data for path, data in write_game(sample).items() if path not in NOT_COPIED}
    copy = read_game(
        files, organiser.user, copied_from=sample, is_reference=True, created_at=timezone.now()
    )
    if sample.is_reference:
        # Its first version is the game as it was published, and any later one is a variant.
        make_latest(versions_of(copy)[0])
    return copy
