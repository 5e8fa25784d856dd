"""Rules changed in the middle of a playtest. A table's own go through `tables.edits`."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import uuid4, uuid5

from django.db import transaction
from msgspec.structs import replace

from designlab import limits
from designlab.designs.cards.editing import cleaned
from designlab.designs.cards.fields import QUANTITY, field
from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.designs.referee.engine_input import params_read_by
from designlab.designs.rules.placeholders import fill_parameters
from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal
from designlab.playtests.models import Patch, Playtest
from games.engine import installed

Kind = Patch.Kind


class Target(NamedTuple):
    """A card's column, or else a parameter. With neither it is a rule in words."""

    list_key: str = ""
    key: str = ""
    column: str = ""


class ChangedMeanwhile(Refusal):
    def __init__(self, now: str) -> None:
        super().__init__(
            f"While you were typing, this became “{now or 'blank'}”. "
            "To replace that with yours, send it again."
        )
        self.now = now


def rule_patches(playtest: Playtest) -> list[Patch]:
    return list(playtest.patches.exclude(kind=Kind.OVERRIDE))


def patches_in(playtest: Playtest) -> list[Patch]:
    if playtest.state == Playtest.State.PLAYING and not playtest.is_patched:
        return []
    return list(playtest.patches.select_related("taken_into"))


def in_force(patches: Iterable[Patch]) -> list[Patch]:
    """The latest patch of each target, in the order that they were made."""
    latest: dict[tuple[str, ...], Patch] = {}
    for patch in patches:
        latest.pop(patch.target, None)
        latest[patch.target] = patch
    return [patch for patch in latest.values() if patch.kind != Kind.OVERRIDE]


def content_in_force(playtest: Playtest) -> Content:
    """The version as it is being played: with the table's options, and every patch so far."""
    content = playtest.version.content if playtest.version else Content()
    parameters = [
        replace(each, value=str(playtest.options.get(each.name, each.value)))
        for each in (*content.parameters, *_left_to_the_referee(content))
    ]
    content = replace(content, parameters=tuple(parameters))
    for patch in in_force(playtest.patches.all()):
        content = with_patch(content, patch)
    return content


def with_patch(content: Content, patch: Patch) -> Content:
    """A rule in words, or a patch of something that the content lacks, changes nothing."""
    if patch.kind == Kind.PARAMETER:
        parameters = (
            replace(each, value=patch.after) if each.name == patch.key else each
            for each in content.parameters
        )
        return replace(content, parameters=tuple(parameters))
    lists = (
        replace(one, cards=tuple(_patched(card, patch) for card in one.cards))
        if one.key == patch.list_key
        else one
        for one in content.card_lists
    )
    return replace(content, card_lists=tuple(lists))


def blank_patch(content: Content, target: Target) -> Patch:
    """An unsaved patch that names the target and holds its present value."""
    if not target.key:
        return Patch(kind=Kind.RULE)
    if not target.list_key:
        for each in content.parameters:
            if each.name == target.key:
                subject = each.label or each.name
                return Patch(kind=Kind.PARAMETER, key=each.name, subject=subject, before=each.value)
        raise Refusal("This version has no such parameter.")
    card_list, card = _find_card(content, target)
    if target.column not in (QUANTITY, *card_list.columns):
        raise Refusal(f"{card_list.name} has no column “{target.column}”.")
    is_quantity = target.column == QUANTITY
    return Patch(
        kind=Kind.QUANTITY if is_quantity else Kind.CELL,
        list_key=card_list.key,
        key=card.key,
        subject=fill_parameters(card.name, content.parameters),
        column=target.column,
        before=field(card, target.column),
    )


def refuse_unseen_change(now: str, seen: str | None) -> None:
    """`seen` is the value that the form showed, if known."""
    if seen is not None and seen.split() != now.split():
        raise ChangedMeanwhile(now)


def proposed_patch(
    content: Content, target: Target, text: str, reason: str, seen: str | None = None
) -> Patch:
    """Checked, and not yet saved."""
    patch = blank_patch(content, target)
    if not text.strip() and patch.kind != Kind.CELL:
        wanted = "the new rule" if patch.kind == Kind.RULE else "the new value"
        raise Refusal(f"Type {wanted}.", field="text")
    try:
        patch.after = cleaned(patch.column, text)
    except Refusal as refusal:
        raise Refusal(str(refusal), field="text") from refusal
    refuse_unseen_change(patch.before, seen)
    if patch.after == patch.before:
        raise Refusal("That is what it is now. Type the new value.", field="text")
    patch.reason = checked_reason(reason)
    return patch


def checked_reason(reason: str) -> str:
    if len(reason) > limits.TEXT_CHARACTERS:
        most = f"{limits.TEXT_CHARACTERS:,}"
        raise Refusal(f"A reason has at most {most} characters.", field="reason")
    return reason.replace("\0", "").strip()


@transaction.atomic
def note_patch(
    playtest: Playtest,
    target: Target,
    text: str,
    reason: str = "",
    key: str = "",
    *,
    seen: str | None = None,
) -> None:
    """For a playtest that has no table in play. Sent twice under one `key`, it counts once."""
    lock_history(playtest.game)
    uuid = uuid5(playtest.uuid, key) if key else uuid4()
    if not Patch.objects.filter(uuid=uuid).exists():
        patch = proposed_patch(content_in_force(playtest), target, text, reason, seen)
        patch.uuid = uuid
        store_patch(playtest, patch)


def store_patch(playtest: Playtest, patch: Patch) -> None:
    if playtest.patches.count() >= limits.PATCHES_PER_PLAYTEST:
        most = limits.PATCHES_PER_PLAYTEST
        raise Refusal(f"A playtest has at most {most} patches and overrides.")
    patch.playtest = playtest
    patch.save()
    _flag(playtest)


@transaction.atomic
def remove_patch(patch: Patch) -> None:
    if patch.entry is not None:
        raise Refusal("This patch is part of the table’s log, so it stays.")
    patch.delete()
    _flag(patch.playtest)


def forget_patches(playtest: Playtest, *, from_entry: int) -> None:
    """An undo has taken back this entry and all after it."""
    if playtest.patches.filter(entry__gte=from_entry).delete()[0]:
        _flag(playtest)


def _flag(playtest: Playtest) -> None:
    playtest.is_patched = playtest.patches.exists()
    playtest.save(update_fields=["is_patched"])


def _left_to_the_referee(content: Content) -> list[Parameter]:
    """Those that the version does not set, so that the referee's defaults apply."""
    plugin = installed().plugins.get(content.referee)
    named = {each.name for each in content.parameters}
    params = params_read_by(plugin) if plugin else {}
    return [Parameter(name, p.default, p.label) for name, p in params.items() if name not in named]


def _find_card(content: Content, target: Target) -> tuple[CardList, Card]:
    for card_list in content.card_lists:
        for card in card_list.cards if card_list.key == target.list_key else ():
            if card.key == target.key:
                return card_list, card
    raise Refusal("This version has no such card.")


def _patched(card: Card, patch: Patch) -> Card:
    if card.key != patch.key:
        return card
    if patch.kind == Kind.QUANTITY:
        return replace(card, quantity=int(cleaned(QUANTITY, patch.after)))
    return replace(card, cells=card.cells | {patch.column: patch.after})
