"""Making and editing drafts: the only way that a version's content changes."""

from collections.abc import Callable

import msgspec
from django.db import transaction
from django.utils import timezone

from designlab.designs.content import Content
from designlab.designs.models import Game, Version, VersionContent
from designlab.designs.versions.history import latest_version, newest_draft
from designlab.errors import Refusal
from designlab.formats.rules_size import check_rules_size


def lock_history(game: Game) -> None:
    """Make changes to one game's versions take turns, until the transaction ends."""
    Game.with_binned.select_for_update(no_key=True).filter(pk=game.pk).values("pk").get()


@transaction.atomic
def new_draft(game: Game, parent: Version | None, content: Content) -> Version:
    draft = Version.objects.create(game=game, parent=parent)
    VersionContent.objects.create(version=draft, document=encode(content))
    return draft


@transaction.atomic
def draft_from(version: Version) -> Version:
    """The draft that follows this version, begun now if there is none. A draft is its own."""
    lock_history(version.game)
    version.refresh_from_db()
    if version.is_draft:
        return version
    return draft_waiting_after(version) or new_draft(version.game, version, version.content)


def draft_waiting_after(version: Version) -> Version | None:
    return version.children.filter(is_draft=True, fills_parent=False).order_by("-edited_at").first()


@transaction.atomic
def working_draft(game: Game) -> Version:
    """The draft that was edited last, or a new one after the latest version."""
    lock_history(game)
    if draft := newest_draft(game):
        return draft
    latest = latest_version(game)
    return draft_from(latest) if latest else new_draft(game, None, Content())


@transaction.atomic
def next_draft(game: Game) -> Version:
    """The draft that carries on the main line, even if a branch's was edited last."""
    lock_history(game)
    latest = latest_version(game)
    return draft_from(latest) if latest else working_draft(game)


@transaction.atomic
def edit_draft(draft: Version, change: Callable[[Content], Content]) -> Content:
    """Apply `change` to what is stored now, so that edits to different parts never collide."""
    lock_history(draft.game)
    draft.refresh_from_db()
    if draft.binned_at:
        raise Refusal("This draft is in the bin. Restore it to edit it.")
    if not draft.is_draft:
        raise Refusal(f"{draft} is published, so it cannot change. Start a draft from it.")
    store_content(draft, change(draft.content))
    return draft.content


def store_content(version: Version, content: Content) -> None:
    version.stored_content.document = encode(content)
    version.stored_content.save()
    version.edited_at = timezone.now()
    version.save(update_fields=["edited_at"])


def encode(content: Content) -> str:
    check_rules_size(content.rules)
    return msgspec.json.encode(content).decode()
