"""Changing a draft's cards, with what hangs on their names: pictures, looks and the sheet."""

from collections.abc import Callable, Mapping

from designlab.designs.cards.art import with_art_following
from designlab.designs.cards.column_renames import note_renames, surely_renamed
from designlab.designs.content import Content
from designlab.designs.models import Version
from designlab.designs.referee.following_renames import Names, with_sheet_following
from designlab.designs.versions.drafts import edit_draft


def edit_cards(
    draft: Version,
    change: Callable[[Content], Content],
    renamed: Mapping[str, Names] | None = None,
) -> Content:
    """`edit_draft`, for any change to the card lists.

    `renamed` gives the renamed columns by the list's key, where the cells need not tell.
    """

    def change_and_follow(before: Content) -> Content:
        after, columns = change(before), dict(renamed or {})
        earlier = {card_list.key: card_list for card_list in before.card_lists}
        for card_list in after.card_lists:
            if was := earlier.get(card_list.key):
                note_renames(draft, was, card_list)
                if before.sheet and was.key not in columns:
                    columns[was.key] = surely_renamed(was, card_list)
        return with_sheet_following(before, with_art_following(before, after), columns)

    return edit_draft(draft, change_and_follow)
