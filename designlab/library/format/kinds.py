"""Everything that a game's files hold, as the registry declares it."""

from designlab.designs.models import Attachment, Version
from designlab.journal.models import Problem
from designlab.library.format.kind import RowKind
from designlab.library.format.logs import Tables
from designlab.library.format.playtests import PlaytestRows
from designlab.library.format.special import Attachments, PrintSetups, Problems, Testers, Versions
from designlab.library.registry import REGISTRY, Export
from designlab.playtests.models import Playtest, Tester
from designlab.printing.models import PrintSetup
from designlab.tables.models import Table

FORMAT = 2

_SPECIAL: dict[type, type[RowKind]] = {
    Attachment: Attachments,
    Version: Versions,
    PrintSetup: PrintSetups,
    Tester: Testers,
    Playtest: PlaytestRows,
    Table: Tables,
    Problem: Problems,
}

GAME, *KINDS = (
    _SPECIAL.get(each.model, RowKind)(model=each.model, **vars(each.export))
    for each in REGISTRY
    if isinstance(each.export, Export)
)
