"""Everything that a game's files hold, as the registry declares it."""

from designlab.designs.models import Attachment, Version
from designlab.journal.models import Problem
from designlab.library.format import special
from designlab.library.format.kind import RowKind
from designlab.library.format.logs import Tables
from designlab.library.registry import REGISTRY, Export
from designlab.playtests.models import Playtest, Tester
from designlab.printing.models import PrintSetup
from designlab.tables.models import Table

FORMAT = 2

_SPECIAL: dict[type, type[RowKind]] = {
    Attachment: special.Attachments,
    Version: special.Versions,
    PrintSetup: special.PrintSetups,
    Tester: special.Testers,
    Playtest: special.PlaytestRows,
    Table: Tables,
    Problem: special.Problems,
}

GAME, *KINDS = (
    _SPECIAL.get(each.model, RowKind)(model=each.model, **vars(each.export))
    for each in REGISTRY
    if isinstance(each.export, Export)
)
