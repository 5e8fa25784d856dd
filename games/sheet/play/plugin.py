"""The plug-in for one sheet: its modes, player counts, endings and measures."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from games.engine import MODES, Plugin, Referee
from games.sheet.data.parts import MOST_PLAYERS, Sheet, read_sheet
from games.sheet.data.walking import refs_in
from games.sheet.play.bots import ButtonPresser
from games.sheet.play.endings import TOO_LONG, ending_labels, measure_labels
from games.sheet.play.kit import without_cards
from games.sheet.play.referee import SheetReferee


def tailor(data: dict[str, Any]) -> Plugin:
    return plugin_for(read_sheet(data))


@lru_cache(maxsize=64)
def plugin_for(sheet: Sheet) -> Plugin:
    counts = sorted((sheet.play.fewest_players, sheet.play.most_players))
    return replace(
        OWN_SHEET,
        tailor=None,
        players=range(max(counts[0], 1), min(max(counts[1], 1), MOST_PLAYERS) + 1),
        modes=_modes(sheet),
        endings=ending_labels(sheet),
        measures=measure_labels(sheet),
    )


def _modes(sheet: Sheet) -> dict[str, Referee]:
    """The likeliest first. Secrets need a phone each, and typed draws must be public."""
    digital: dict[str, Referee] = {"digital": SheetReferee(sheet, shared=False)}
    if sheet.has_secret_teams or any(counter.secret for counter in sheet.counters):
        return digital
    shared: dict[str, Referee] = {"scorepad": SheetReferee(without_cards(sheet), shared=True)}
    has_chance = any(ref.kind == "die" for ref in refs_in(sheet))
    has_chance |= bool(sheet.dice or sheet.tables or sheet.decks)
    if has_chance and not any(deck.hands == "hidden" for deck in sheet.decks):
        shared["real"] = SheetReferee(sheet, shared=True)
    return digital | shared if sheet.decks else shared | digital


OWN_SHEET = Plugin(
    key="own-sheet",
    title="This version’s sheet",
    players=range(1, MOST_PLAYERS + 1),
    modes={mode: SheetReferee(Sheet(), shared=mode != "digital") for mode in MODES},
    bots={"default": ButtonPresser, "random": ButtonPresser},
    caps=(TOO_LONG,),
    tailor=tailor,
)
