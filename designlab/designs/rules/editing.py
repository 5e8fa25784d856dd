"""Changing a draft's rules."""

from collections.abc import Callable

from django.db import transaction
from msgspec import structs

from designlab.accounts.models import User
from designlab.designs.attachments import add_picture, picture_key
from designlab.designs.content import Content
from designlab.designs.merge import Keep, Merged, merge_texts
from designlab.designs.models import Game, Version
from designlab.designs.rules.sections import normalised, with_rules
from designlab.designs.versions.drafts import edit_draft, lock_history
from designlab.errors import Refusal
from designlab.formats.rules import ReadRules
from designlab.formats.rules_size import check_rules_size


def replace_rules(draft: Version, rules: str) -> None:
    edit_draft(draft, lambda content: _with_rules_after(draft.parent, content, rules))


@transaction.atomic
def save_rules(draft: Version, base: str, text: str, keep: Keep | None = None) -> Merged:
    """Save `text`, which was edited from `base`, together with what others have saved since.

    If the two clash and `keep` does not settle it, nothing is saved and the clashes come back.
    """
    check_rules_size(text)
    lock_history(draft.game)
    draft.refresh_from_db()
    merged = merge_texts(normalised(base), normalised(text), draft.content.rules, keep or "both")
    if merged.clashes and not keep:
        return merged
    if merged.text != draft.content.rules:
        replace_rules(draft, merged.text)
    return Merged(merged.text, ())


def add_rules_picture(game: Game, data: bytes, name: str, uploader: User | None) -> str:
    """The picture's key. Importing a document again does not list its pictures again."""
    picture = add_picture(game, data, name, uploader)
    if game.attachments.filter(key=picture.key).count() > 1:
        picture.delete()
    return picture.key


def with_stored_pictures(read: ReadRules, game: Game, uploader: User | None) -> ReadRules:
    """A document's Markdown with its pictures stored under the game, and named by their keys."""
    return with_picture_keys(read, lambda data, name: add_rules_picture(game, data, name, uploader))


def with_picture_keys(
    read: ReadRules, key_of: Callable[[bytes, str], str] = picture_key
) -> ReadRules:
    """The same Markdown with nothing stored, for a preview."""
    markdown, notices = read.markdown, list(read.notices)
    for number, (address, data) in enumerate(read.pictures.items(), 1):
        try:
            key = key_of(data, f"Picture {number} of the rules")
        except Refusal as refusal:
            key = "missing"
            notices.append(f"{refusal} It was left out.")
        markdown = markdown.replace(f"]({address})", f"]({key})")
    return ReadRules(markdown, tuple(notices), {})


def _with_rules_after(parent: Version | None, content: Content, rules: str) -> Content:
    """A section that is cut in one save and pasted back in the next gets its old key again."""
    edited = with_rules(content, rules)
    lost = set(parent.content.section_keys) - set(edited.section_keys) if parent else set()
    if not parent or not lost:
        return edited
    inherited = set(parent.content.section_keys)
    pairs = zip(edited.section_keys, with_rules(parent.content, rules).section_keys, strict=True)
    keys = tuple(old if old in lost and key not in inherited else key for key, old in pairs)
    return structs.replace(edited, section_keys=keys)
