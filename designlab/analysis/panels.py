"""What templates/compare/_panel.html shows: a finding, its chart, and the numbers behind it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from designlab.stats.frames import Figure

LEAST_IN_VIEW = 2


class PanelRow(Struct, frozen=True, gc=False):
    name: str
    cells: Sequence[str]
    url: str = ""


class PanelNumbers(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[PanelRow]


@dataclass(frozen=True)
class Panel:
    key: str
    topic: str
    finding: str
    sample_size: str
    figure: Figure | None
    tables: Sequence[PanelNumbers]
    notes: Sequence[str] = ()
    # A `Strength`, for people's results. Bots' results have none.
    strength: str = ""
    # Folded away, unless it has something to say.
    is_minor: bool = False

    @property
    def figure_json(self) -> str:
        return json.dumps(self.figure, separators=(",", ":"))

    @property
    def height(self) -> int:
        return int(self.figure["layout"]["height"]) if self.figure else 0


def folded(
    panels: Sequence[Panel], keep: Callable[[Panel], bool] = lambda panel: not panel.is_minor
) -> dict[str, list[Panel]]:
    """For templates/compare/_panels.html: those in view, and those folded away.

    If few are kept, the first of the others fill the row.
    """
    ranked = sorted(panels, key=lambda one: (not keep(one), one.is_minor))
    keys = {one.key for one in ranked[: max(sum(map(keep, panels)), LEAST_IN_VIEW)]}
    return {
        "panels": [one for one in panels if one.key in keys],
        "minor_panels": [one for one in panels if one.key not in keys],
    }
