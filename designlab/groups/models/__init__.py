from designlab.groups.models.groups import Group, GroupMember
from designlab.groups.models.shelf import ShelfEntry, ShelfPlay

__all__ = ["Group", "GroupMember", "ShelfEntry", "ShelfPlay"]
