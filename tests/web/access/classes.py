"""The words in which each `routes_<topic>.py` says who may use its routes."""

from typing import NamedTuple

# Who is let in. The walk's game is link-shared; its link holders have no account.
TEAM = frozenset({"viewer", "editor", "owner"})
EDITORS = TEAM - {"viewer"}
OWNERS = frozenset({"owner"})
# The game is on a group's shelf. Its owner, who put it there, is an organiser too.
ORGANISERS = frozenset({"owner", "organiser"})
GROUP = ORGANISERS | {"member"}
SIGNED_IN = TEAM | GROUP | {"stranger", "former member"}
EVERYONE = SIGNED_IN | {"anonymous", "feedback link", "seat link", "share link"}
# The team, and whoever a game is shared with.
READERS = TEAM | GROUP | {"share link"}


class Route(NamedTuple):
    allowed: frozenset
    # Arguments that differ from the world's: an argument's name to the world's name for its value.
    uses: dict = {}
    # Form fields to post, each with the world's name for its value.
    posts: dict = {}
    # Its address holds a secret: all who have it are let in, and a wrong one is not found.
    secret: str = ""
