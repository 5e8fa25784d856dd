"""The plug-in for one sheet: its modes, player counts, endings, measures and bot."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from games.engine import MODES, Plugin
from games.sheet.machine.faults import MOST_PLAYERS
from games.sheet.machine.machine import ENDINGS, TOO_LONG
from games.sheet.table.bots import SearchBot, SheetBot
from games.sheet.table.facts import FORMAT, Facts
from games.sheet.table.pad import Pad
from games.sheet.table.referee import SheetReferee
from games.sheet.table.tools import endings


def tailor(data: dict[str, Any]) -> Plugin:
    """A finished table of an earlier format has no referee, and is drawn from its header."""
    if data.get("format") != FORMAT:
        return replace(OWN_SHEET, tailor=None, modes={})
    return _plugin_for(msgspec.json.encode(data))


@lru_cache(maxsize=64)
def _plugin_for(data: bytes) -> Plugin:
    facts = msgspec.json.decode(data, type=Facts)
    return replace(
        OWN_SHEET,
        tailor=None,
        players=range(facts.players[0], facts.players[1] + 1),
        modes={
            mode: (Pad if mode == "scorepad" and facts.has_made_pad else SheetReferee)(facts, mode)
            for mode in facts.modes
        },
        endings=ENDINGS | endings.LABELS | facts.endings,
        measures={"rounds": "Rounds", "turns_passed": "Turns passed"} | facts.measures,
    )


OWN_SHEET = Plugin(
    key="own-sheet",
    title="This version’s sheet",
    players=range(1, MOST_PLAYERS + 1),
    modes={mode: SheetReferee(Facts(FORMAT, ""), mode) for mode in MODES},
    bots={"default": SearchBot, "search": SearchBot, "random": SheetBot},
    caps=(TOO_LONG,),
    tailor=tailor,
)
