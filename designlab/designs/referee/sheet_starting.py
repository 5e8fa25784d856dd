"""Giving a draft a starter sheet, with the cards and parameters that it needs."""

from collections.abc import Mapping

from django.db import transaction
from msgspec.structs import replace

from designlab.designs.cards.editing import checked
from designlab.designs.cards.linked_edits import edit_cards
from designlab.designs.content import Card, CardList, Content, Parameter, new_key
from designlab.designs.models import Version
from designlab.designs.referee.sheet_editing import materials_of
from designlab.designs.versions.drafts import lock_history, new_draft
from designlab.designs.versions.labels import free_label, give_label
from designlab.errors import Refusal
from designlab.formats.sheet_text import stored_form
from games.sheet.starters import STARTERS
from games.sheet.starters.catalogue import Starter
from games.sheet.starters.columns import columns_of
from games.sheet.starters.fitting import Fitted, OwnList, fitted


@transaction.atomic
def start_sheet(
    draft: Version, starter: Starter, own_lists: Mapping[str, OwnList]
) -> Version | None:
    """If it replaces somebody's work, gives the copy of the draft that now waits in the bin."""
    lock_history(draft.game)
    draft.refresh_from_db()
    content = draft.content
    materials = materials_of(content)
    if any(own.name not in materials.lists for own in own_lists.values()):
        raise Refusal("That list has just been renamed or removed. Choose again.")
    fit = fitted(starter, materials, own_lists)
    if fit.mistakes:
        raise Refusal(
            f"{starter.title} cannot be played with these cards. {fit.mistakes[0]} "
            "Choose another column, a new one, or the example cards."
        )
    is_lost = holds_work(draft) and content.sheet != stored_form(fit.text)
    kept = _keep_in_the_bin(draft) if is_lost else None
    edit_cards(draft, lambda content: _started(content, fit))
    return kept


def holds_work(version: Version) -> bool:
    """Whether its sheet is to be found neither in a published version nor among the starters."""
    sheet = version.content.sheet
    if not (sheet and version.is_draft):
        return False
    if version.parent and not version.parent.is_draft and version.parent.content.sheet == sheet:
        return False
    return all(sheet != starter.text for starter in STARTERS.values())


def _keep_in_the_bin(draft: Version) -> Version:
    copy = new_draft(draft.game, draft.parent, draft.content)
    give_label(copy, free_label(draft.game, "with the old sheet"))
    copy.save()
    copy.move_to_bin()
    return copy


def _started(content: Content, fit: Fitted) -> Content:
    widened = (
        checked(replace(each, columns=(*each.columns, *fit.columns[each.name])))
        if each.name in fit.columns
        else each
        for each in content.card_lists
    )
    brought = (
        CardList(
            new_key(),
            name,
            tuple(columns_of(cards)),
            tuple(Card(new_key(), card.name, card.quantity, card.cells) for card in cards),
        )
        for name, cards in fit.lists.items()
    )
    parameters = (Parameter(name, value) for name, value in fit.parameters.items())
    return replace(
        content,
        sheet=stored_form(fit.text),
        card_lists=(*widened, *brought),
        parameters=(*content.parameters, *parameters),
    )
