"""Labels are text: `3.10` is not `3.1`, and `dex-drop` is fine."""

import re
import unicodedata

from designlab import limits
from designlab.designs.models import FormerLabel, Game, Version
from designlab.errors import Refusal


def label_key(label: str) -> str:
    return unicodedata.normalize("NFC", " ".join(label.split())).casefold()


def give_label(version: Version, label: str) -> None:
    """Check the label and put it on the version, for the caller to save."""
    label = " ".join(label.split())
    if len(label) > limits.LABEL_CHARACTERS:
        raise Refusal(f"A label has at most {limits.LABEL_CHARACTERS} characters.", field="label")
    if not any(character.isalnum() for character in label):
        raise Refusal("A label needs a letter or a digit, as in 1.0 or dex-drop.", field="label")
    if "/" in label:
        raise Refusal("A label cannot have a slash. Try a dash or a dot.", field="label")
    key = label_key(label)
    if twin := version.game.versions.exclude(pk=version.pk).filter(label_key=key).first():
        raise Refusal(f"This game already has a version {twin.label}.", field="label")
    if version.label_key and version.label_key != key:
        FormerLabel.objects.create(version=version, label_key=version.label_key)
    version.label, version.label_key = label, key


def suggest_label(draft: Version) -> str:
    return draft.label or free_label(draft.game, (draft.parent and draft.parent.label) or "1.0")


def free_label(game: Game, label: str) -> str:
    """This label, or the first after it that the game has not used."""
    taken = set(game.versions.values_list("label_key", flat=True))
    while label_key(label) in taken:
        label = _following(label)
    return label


def _following(label: str) -> str:
    if numbered := re.fullmatch(r"(.*?)([0-9]{1,9})", label):
        stem, suffix = numbered[1], str(int(numbered[2]) + 1).zfill(len(numbered[2]))
    else:
        stem, suffix = label, "-2"
    return stem[: limits.LABEL_CHARACTERS - len(suffix)] + suffix
