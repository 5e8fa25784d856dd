"""Groups, their members and their shelves."""

from designlab.groups.models import Group, GroupMember, ShelfEntry, ShelfPlay, ShelfSeat
from designlab.library.registry.declaration import Declaration, Erase, Export, Use
from designlab.library.registry.usual import (
    A_COPY,
    ACCOUNT,
    LINK,
    SECRET,
    SITES_OWN,
    WORDS,
)

OF_THE_SITE = "A group belongs to a site, and not to any one game."
BY_MEMBERS = "It is searched apart from the games, for its own members."

DECLARED = [
    Declaration(
        Group,
        export=OF_THE_SITE,
        uses={"name about": Use(BY_MEMBERS, OF_THE_SITE), "join_token": SECRET},
    ),
    Declaration(GroupMember, export=SITES_OWN, uses={"name": ACCOUNT}),
    Declaration(ShelfEntry, binned_with="game", export=OF_THE_SITE),
    Declaration(ShelfSeat, binned_with="link", export=LINK),
    Declaration(
        ShelfPlay,
        binned_with="playtest",
        export=Export(
            "logged_by",
            "member_name group_name",
            within="playtest",
            left_out={"member": SITES_OWN, "typed": "Only the member’s own page shows it."},
        ),
        uses={"member_name group_name": WORDS, "typed": Use(A_COPY, Erase.NAME_IN_JSON)},
        title="A play logged from a shelf",
        found_as="playtest",
        found_at="playtest",
    ),
]
