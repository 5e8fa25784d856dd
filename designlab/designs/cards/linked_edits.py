"""Changing a draft's cards, with what hangs on their names: pictures, and the looks of columns."""

from collections.abc import Callable

from designlab.designs.cards.art import with_art_following
from designlab.designs.cards.column_renames import note_renames
from designlab.designs.content import Content
from designlab.designs.models import Version
from designlab.designs.versions.drafts import edit_draft


def edit_cards(draft: Version, change: Callable[[Content], Content]) -> Content:
    """`edit_draft`, for any change to the card lists."""

    def change_and_follow(before: Content) -> Content:
        after = change(before)
        earlier = {card_list.key: card_list for card_list in before.card_lists}
        for card_list in after.card_lists:
            if card_list.key in earlier:
                note_renames(draft, earlier[card_list.key], card_list)
        return with_art_following(before, after)

    return edit_draft(draft, change_and_follow)
