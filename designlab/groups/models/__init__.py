from designlab.groups.models.groups import Group, GroupMember
from designlab.groups.models.shelf import ShelfEntry, ShelfPlay, ShelfSeat

__all__ = ["Group", "GroupMember", "ShelfEntry", "ShelfPlay", "ShelfSeat"]
