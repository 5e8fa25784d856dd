"""Finding games and versions by the names that addresses and commands use."""

from uuid import UUID

from django.db.models import QuerySet

from designlab.accounts.sign_up import first_account
from designlab.designs.games import create_game
from designlab.designs.models import Game, Version
from designlab.designs.versions.history import newest_draft, versions_of
from designlab.designs.versions.labels import label_key
from designlab.errors import Refusal


def find_version(game: Game, ref: str) -> Version | None:
    """By label, by a label that it once had, by UUID, or `draft` for the newest draft."""
    key = label_key(ref)
    if not key:
        return None
    versions = game.versions
    return (
        versions.filter(label_key=key).first()
        or versions.filter(former_labels__label_key=key).order_by("-former_labels__id").first()
        or (newest_draft(game) if key == "draft" else _by_uuid(versions.all(), ref))
    )


def find_binned_version(game: Game, ref: str) -> Version | None:
    binned = Version.with_binned.filter(game=game).exclude(binned_at=None).order_by("-binned_at")
    key = label_key(ref)
    return (binned.filter(label_key=key).first() or _by_uuid(binned, ref)) if key else None


def named_version(game: Game, ref: str) -> Version:
    if version := find_version(game, ref):
        return version
    labels = ", ".join(version.label or "draft" for version in versions_of(game, drafts=True))
    raise Refusal(f"{game} has no version {ref}. It has {labels or 'none yet'}.")


def named_game(name: str) -> Game:
    if game := find_game(name):
        return game
    raise Refusal(f"There is no game {name}. Give its title, or the name in its address.")


def game_to_import_into(name: str) -> Game:
    game = find_game(name) or create_game(first_account(), name)
    if game.is_sample:
        raise Refusal(f"{game} is a sample, which is read-only. Name a game of your own.")
    return game


def find_game(name: str) -> Game | None:
    if game := Game.objects.filter(slug=name).first():
        return game
    titled = list(Game.objects.filter(title__iexact=" ".join(name.split())))
    if len(titled) > 1:
        slugs = ", ".join(game.slug for game in titled)
        raise Refusal(f"Several games are called {name}. Name one of: {slugs}.")
    return titled[0] if titled else None


def _by_uuid(versions: QuerySet[Version], ref: str) -> Version | None:
    try:
        return versions.filter(uuid=UUID(ref)).first()
    except ValueError:
        return None
