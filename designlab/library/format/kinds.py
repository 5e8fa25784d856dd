"""Everything that a game's files hold, as the registry declares it."""

from designlab.designs.models import Attachment, Version
from designlab.journal.models import Problem
from designlab.library.format.kind import Kind
from designlab.library.format.logs import Tables
from designlab.library.format.playtests import Playtests
from designlab.library.format.special import Attachments, PrintSetups, Problems, Testers, Versions
from designlab.library.registry import REGISTRY, Export
from designlab.playtests.models import Playtest, Tester
from designlab.printing.models import PrintSetup
from designlab.tables.models import Table

FORMAT = 2

_SPECIAL: dict[type, type[Kind]] = {
    Attachment: Attachments,
    Version: Versions,
    PrintSetup: PrintSetups,
    Tester: Testers,
    Playtest: Playtests,
    Table: Tables,
    Problem: Problems,
}

GAME, *KINDS = (
    _SPECIAL.get(each.model, Kind)(model=each.model, **vars(each.export))
    for each in REGISTRY
    if isinstance(each.export, Export)
)
