"""History entered after the fact: a version that is only a label, and filling it in later."""

import datetime

from django.db import transaction
from msgspec.structs import replace

from designlab.designs.content import CardList, Content
from designlab.designs.models import Game, Version
from designlab.designs.rules.sections import with_rules
from designlab.designs.versions import main_line
from designlab.designs.versions.drafts import lock_history, new_draft, store_content
from designlab.designs.versions.history import latest_version
from designlab.designs.versions.publishing import correct_version, nearest_entered, publish
from designlab.errors import Refusal

PARTS = {
    "rules": "rules",
    "card_lists": "cards",
    "parameters": "parameters",
    "referee": "referee",
    "sheet": "sheet",
}


@transaction.atomic
def add_past_version(
    game: Game,
    label: str,
    *,
    parent: Version | None = None,
    child: Version | None = None,
    date: datetime.date | None = None,
    change_note: str = "",
) -> Version:
    """Given only `child`, it goes between that version and its parent."""
    if child and not parent:
        parent = child.parent
    if child and child.parent != parent:
        raise Refusal(f"{child} does not come straight after {parent}.", field="child")
    lock_history(game)
    latest, version = latest_version(game), new_draft(game, None, Content())
    correct_version(version, label=label, date=date, parent=parent, change_note=change_note)
    publish(version, label)
    # Publishing dates it today, where the designer may have said that the date is unknown.
    version.date, version.is_past = date, True
    version.save(update_fields=["date", "is_past"])
    if child and latest:
        child.parent = version
        child.save(update_fields=["parent"])
        main_line.redraw(latest)
        version.refresh_from_db()
    return version


def empty_parts(content: Content) -> list[str]:
    """In words. With no referee or sheet the plain sheet plays, so neither is ever missing."""
    return [
        name
        for part, name in PARTS.items()
        if part not in ("referee", "sheet") and not getattr(content, part)
    ]


@transaction.atomic
def start_filling_in(version: Version) -> Version:
    """A draft in which the usual editors and importers can supply the empty parts."""
    lock_history(version.game)
    if version.is_draft or not empty_parts(version.content):
        raise Refusal(f"{version} has no empty part to fill in.")
    draft = version.children.filter(fills_parent=True).first()
    draft = draft or new_draft(version.game, version, version.content)
    draft.fills_parent = True
    draft.save(update_fields=["fills_parent"])
    return draft


@transaction.atomic
def finish_filling_in(draft: Version) -> Version:
    lock_history(draft.game)
    draft.refresh_from_db()
    version = draft.parent
    if not draft.fills_parent or not version:
        raise Refusal("This draft is not filling in a version.")
    for part, name in PARTS.items():
        if getattr(version.content, part) and (
            getattr(version.content, part) != getattr(draft.content, part)
        ):
            raise Refusal(
                f"{version} already has its {name}, which cannot change. Take that back from "
                f"{version}, or publish this draft as a version of its own."
            )
    if version.content.card_lists and version.content.art != draft.content.art:
        raise Refusal(
            f"{version} already has its cards, whose art cannot change. Publish this draft as a "
            "version of its own."
        )
    was_only_a_label = version.content == Content()
    later = version.children.filter(is_draft=False).first()
    neighbour = later or nearest_entered(version.parent)
    filled = _keyed_like(draft.content, neighbour.content) if neighbour else draft.content
    if version.content.rules:
        filled = replace(filled, section_keys=version.content.section_keys)
    store_content(
        version, replace(filled, card_lists=version.content.card_lists or filled.card_lists)
    )
    draft.delete()
    if was_only_a_label:
        version.is_past = True
        version.save(update_fields=["is_past"])
    if latest := latest_version(version.game):
        main_line.redraw(latest, changed=version if was_only_a_label else None)
    return version


def _keyed_like(content: Content, neighbour: Content) -> Content:
    """The same sections and cards get the same keys, so that their histories join up."""
    lists = {card_list.name.casefold(): card_list for card_list in neighbour.card_lists}
    if len(content.card_lists) == len(neighbour.card_lists) == 1:
        lists = {content.card_lists[0].name.casefold(): neighbour.card_lists[0]}
    return replace(
        content,
        section_keys=with_rules(neighbour, content.rules).section_keys,
        card_lists=tuple(
            _list_keyed_like(own, lists.get(own.name.casefold(), own)) for own in content.card_lists
        ),
    )


def _list_keyed_like(own: CardList, other: CardList) -> CardList:
    used = {card.key for card in own.cards}
    keys = {card.name.casefold(): card.key for card in other.cards if card.key not in used}
    cards = (replace(card, key=keys.pop(card.name.casefold(), card.key)) for card in own.cards)
    return replace(own, key=other.key, cards=tuple(cards))
