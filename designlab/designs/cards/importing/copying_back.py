"""What the designer would have to do to their spreadsheet for it to agree with the draft."""

from collections.abc import Mapping

from msgspec import Struct

from designlab.designs.cards.fields import field, headers
from designlab.designs.content import CardList


class CopyBack(Struct, frozen=True):
    """Something that the spreadsheet lacks. `text` is the value for the cell, if it is one."""

    card: str
    advice: str
    text: str = ""


def to_copy_back(
    merged: CardList, file: CardList, written: CardList, homes: Mapping[str, str]
) -> list[CopyBack]:
    """`written` is `file` under its own headers; `homes` names each card's list, by its key."""
    rows = {card.key: card for card in file.cards}
    advice = [
        CopyBack("", f"Rename the column “{theirs}” to", ours)
        for theirs, ours in zip(written.columns, file.columns, strict=False)
        if theirs != ours
    ]
    advice += [
        CopyBack("", f"Add the column “{c}”") for c in merged.columns if c not in file.columns
    ]
    advice += [
        CopyBack("", f"Delete the column “{c}”") for c in file.columns if c not in merged.columns
    ]
    for card in merged.cards:
        if row := rows.pop(card.key, None):
            changed = (
                (h, field(card, h)) for h in headers(merged) if field(card, h) != field(row, h)
            )
            advice += [
                CopyBack(row.name, f"Set {header} to" if text else f"Clear {header}", text)
                for header, text in changed
            ]
        else:
            advice.append(CopyBack(card.name, "Add this card"))
    return advice + [
        CopyBack(row.name, "Move this card to", homes[key])
        if key in homes
        else CopyBack(row.name, "Delete this card")
        for key, row in rows.items()
    ]
