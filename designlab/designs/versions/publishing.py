"""Publishing versions, and the few things that may change afterwards."""

import datetime

from django.db import transaction
from django.utils import timezone

from designlab import limits
from designlab.designs.content import Content
from designlab.designs.diff import Diff, draft_change_note
from designlab.designs.models import Game, Version
from designlab.designs.other_readers import other_ways_into
from designlab.designs.versions import main_line
from designlab.designs.versions.drafts import lock_history
from designlab.designs.versions.history import descendants_of, latest_version
from designlab.designs.versions.labels import give_label, suggest_label
from designlab.designs.versions.never_entered import diff_versions
from designlab.errors import Refusal


@transaction.atomic
def publish(draft: Version, label: str, change_note: str | None = None) -> Version:
    """It becomes the latest version only if it carries on the main line."""
    lock_history(draft.game)
    draft.refresh_from_db()
    if not draft.is_draft:
        raise Refusal(f"This draft has already been published, as {draft}.")
    if draft.binned_at:
        raise Refusal("This draft has been moved to the bin. Restore it, then publish it.")
    if draft.parent and draft.parent.is_draft:
        raise Refusal(f"This draft is built on {draft.parent}. Publish that one first.")
    is_next = main_line.carries_on(draft)
    give_label(draft, label)
    if change_note is not None:
        draft.change_note = _checked_note(change_note)
    draft.is_draft = draft.fills_parent = draft.is_main = False
    draft.date = draft.date or timezone.localdate()
    if draft.game.visibility != Game.Visibility.PRIVATE or other_ways_into(draft.game):
        draft.seal = Version.Seal.SHARED
    draft.save()
    if is_next:
        main_line.make_latest(draft)
    return draft


@transaction.atomic
def freeze(version: Version, reason: Version.Seal) -> Version:
    """Fix the content for good. A draft is published first, under its suggested label."""
    lock_history(version.game)
    version.refresh_from_db()
    if version.is_draft:
        publish(version, suggest_label(version), suggest_change_note(version))
    version.seal = version.seal or reason
    version.save(update_fields=["seal"])
    return version


def changes_in(version: Version) -> Diff:
    """Against the nearest earlier version whose content was entered."""
    base = nearest_entered(version.parent)
    return diff_versions(base, version) if base else Diff()


def nearest_entered(version: Version | None) -> Version | None:
    while version and version.content == Content():
        version = version.parent
    return version


def suggest_change_note(draft: Version) -> str:
    return draft.change_note or draft_change_note(changes_in(draft))[: limits.TEXT_CHARACTERS]


def state_intent(version: Version, *, wording_only: bool, target_measure: str) -> None:
    # Choosing the measure after seeing results would make luck look like a finding.
    if target_measure != version.target_measure and version.playtests.exists():
        raise Refusal(
            f"{version} has been played, so the measure that it aims at can no longer change.",
            field="target_measure",
        )
    version.wording_only, version.target_measure = wording_only, target_measure
    version.save(update_fields=["wording_only", "target_measure"])


def why_not_reopen(version: Version) -> str:
    if version.seal:
        return f"{version} has been {version.seal}, so it stays as it is."
    if version.children.exists():
        return f"{version} has been built on, so it stays as it is."
    # Once restored, it would follow a draft and show its readers how it differs from that.
    if binned := Version.with_binned.filter(parent=version, is_draft=False).first():
        return f"{binned}, which is in the bin, is built on {version}, so it stays as it is."
    return ""


@transaction.atomic
def reopen(version: Version) -> None:
    lock_history(version.game)
    version.refresh_from_db()
    if reason := why_not_reopen(version):
        raise Refusal(f"{reason} Start a draft from it instead.")
    version.is_draft = True
    version.edited_at = timezone.now()
    version.save()


@transaction.atomic
def correct_version(
    version: Version,
    *,
    label: str,
    date: datetime.date | None,
    parent: Version | None,
    change_note: str,
) -> None:
    lock_history(version.game)
    version.refresh_from_db()
    if parent and (parent.game_id != version.game_id or parent.is_draft):
        raise Refusal("The parent must be a published version of this game.", field="parent")
    if parent == version or parent in descendants_of(version):
        raise Refusal(f"{parent} does not come before {version}.", field="parent")
    if label or not version.is_draft or version.label:
        give_label(version, label)
    latest, is_moved = latest_version(version.game), parent != version.parent
    version.date, version.parent, version.change_note = date, parent, _checked_note(change_note)
    version.save()
    if latest and is_moved:
        main_line.redraw(latest, changed=version)


def _checked_note(note: str) -> str:
    if len(note) > limits.TEXT_CHARACTERS:
        raise Refusal(
            f"A change note has at most {limits.TEXT_CHARACTERS:,} characters.", field="change_note"
        )
    return note
