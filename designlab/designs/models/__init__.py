from designlab.designs.models.attachments import Attachment
from designlab.designs.models.base import Binnable, Record
from designlab.designs.models.cards import CardBase, CardImport, CardMemory, CardUpload
from designlab.designs.models.columns import ColumnRename
from designlab.designs.models.games import Game, Membership, Role, TeamInvitation
from designlab.designs.models.mappings import RememberedMapping
from designlab.designs.models.versions import FormerLabel, Version, VersionContent

__all__ = [
    "Attachment",
    "Binnable",
    "CardBase",
    "CardImport",
    "CardMemory",
    "CardUpload",
    "ColumnRename",
    "FormerLabel",
    "Game",
    "Membership",
    "Record",
    "RememberedMapping",
    "Role",
    "TeamInvitation",
    "Version",
    "VersionContent",
]
