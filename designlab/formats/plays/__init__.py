"""Play logs: BG Stats, BoardGameGeek and spreadsheets."""

from designlab.formats.plays.log import Play, Player, PlayLog
from designlab.formats.plays.play_files import read_plays

__all__ = ["Play", "PlayLog", "Player", "read_plays"]
