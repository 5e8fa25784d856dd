"""Deleted things wait here until they are restored, or deleted for good."""

from typing import NamedTuple

from django.apps import apps
from django.db import transaction
from django.db.models import Q, RestrictedError

from designlab.designs.attachments import remove_unused_files
from designlab.designs.models import Attachment, Binnable, Game, Version
from designlab.designs.versions.labels import free_label, give_label
from designlab.errors import Refusal
from designlab.groups.shelf import note_restored
from designlab.playtests.models import Playtest
from designlab.playtests.testers.register import forget_unused, testers_of

# Every kind but a game or a form belongs to a game, through this field.
GAME = "game"

GONE = "That cannot be restored: it has been deleted for good."
RESTORED = "That was not deleted: it has been restored from the bin."


class Binned(NamedTuple):
    kind: str
    item: Binnable


def kinds() -> dict[str, type[Binnable]]:
    return {
        model.__name__.lower(): model for model in apps.get_models() if issubclass(model, Binnable)
    }


@transaction.atomic
def bin_version(version: Version) -> None:
    current = _in_turn(version)
    if not current or current.binned_at:
        return
    if child := version.children.first():
        raise Refusal(
            f"{child.name_in_list} is built on {version}. Delete that first, or base it on "
            "another version."
        )
    if version.playtests.exists():
        raise Refusal(f"{version} has playtests. Move them to another version, or delete them.")
    if version.responses.filter(playtest=None).exists():
        raise Refusal(f"{version} has feedback. Delete that first.")
    version.move_to_bin()


@transaction.atomic
def restore(item: Binnable) -> None:
    """What it belongs to comes back too: a playtest's version, a version's parent.

    If someone else has just restored it, that will do.
    """
    if not (current := _in_turn(item)):
        raise Refusal(GONE)
    if current.binned_at:
        _restore(current)
    item.refresh_from_db()


def delete_for_good(item: Binnable) -> None:
    """If someone else has just deleted it, that will do."""
    with transaction.atomic():
        if not (current := _in_turn(item)):
            return
        if item.binned_at and not current.binned_at:
            raise Refusal(RESTORED)
        keys = set(Attachment.objects.values_list("key", flat=True))
        _delete(current)
    remove_unused_files(keys)


def _in_turn(item: Binnable) -> Binnable | None:
    """The row as it is now. Within its game, nobody else restores or deletes until the commit."""
    game_id = item.pk if isinstance(item, Game) else getattr(item, f"{GAME}_id", None)
    # Not `lock_history`, which fails if the game has gone.
    list(Game.with_binned.select_for_update(no_key=True).filter(Q(pk=game_id)).values("pk"))
    return type(item).with_binned.select_for_update(no_key=True).filter(pk=item.pk).first()


def _restore(item: Binnable) -> None:
    for field in item._meta.fields:
        holder = getattr(item, field.name) if field.is_relation else None
        if isinstance(holder, Binnable) and holder.binned_at:
            _restore(holder)
    if isinstance(item, Version) and item.label:
        _free_its_label(item)
    item.restore()
    if isinstance(item, Game):
        note_restored(item)


def _free_its_label(version: Version) -> None:
    if version.game.versions.filter(label_key=version.label_key).exists():
        taken, version.label_key = version.label, ""
        give_label(version, free_label(version.game, f"{taken[:28]}-restored"))
        version.save()


def _delete(item: Binnable) -> None:
    is_playtest = isinstance(item, Playtest)
    shown = Q(moments__playtest=item.pk) | Q(playtests=item.pk)
    photos = list(Attachment.objects.filter(shown)) if is_playtest else []
    game = item if isinstance(item, Game) else getattr(item, GAME, None)
    testers = list(testers_of(game).values_list("pk", flat=True)) if game else []
    try:
        item.delete()
    except RestrictedError as error:
        other = next(iter(error.restricted_objects))
        raise Refusal(f"“{other}” still refers to it. Delete that for good first.") from error
    Attachment.objects.filter(pk__in=[photo.pk for photo in photos]).delete()
    forget_unused(testers)
