"""How often people's games ended each way, and how often each role and team won."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from designlab.analysis.panels import Panel, PanelNumbers, PanelRow
from designlab.analysis.plays import SidePlays
from designlab.playtests.models import Playtest
from designlab.stats.charts import Dot, Strip, tally_chart
from designlab.stats.comparisons import Comparison, Summary, compare, oddest
from designlab.stats.frames import Axis
from designlab.stats.measures import OUTCOME
from designlab.stats.verdicts import Claim, Strength, Verdict
from designlab.stats.wording import counted

MOST_OUTCOMES = 5


class Outcomes(NamedTuple):
    topic: str
    by_name: dict[str, Comparison]
    unshown: int
    claim: Claim


def outcomes_in(sides: Sequence[SidePlays]) -> list[Outcomes]:
    playtests = [one for side in sides for one in side.playtests]
    endings = [one.ending for one in playtests if one.state == Playtest.State.FINISHED]
    decided = [seat for one in playtests for seat in one.seated if seat.won is not None]
    roles, teams = [seat.role for seat in decided], [seat.team for seat in decided]
    found = (
        _outcomes("roles", "Wins by role", roles, partial(_won, "role"), sides),
        _outcomes("teams", "Wins by team", teams, partial(_won, "team"), sides),
        _outcomes("endings", "Endings", endings, _ended_by, sides),
    )
    return [one for one in found if one]


def _ended_by(ending: str, playtest: Playtest) -> float | None:
    return float(playtest.ending == ending) if playtest.ending else None


def _won(part: str, name: str, playtest: Playtest) -> float | None:
    """Whether anyone with this role, or in this team, won."""
    seats = playtest.seated
    holders = [seat.won for seat in seats if getattr(seat, part) == name and seat.won is not None]
    return float(any(holders)) if holders else None


def _outcomes(
    key: str,
    topic: str,
    names: Iterable[str],
    value: Callable[[str, Playtest], float | None],
    sides: Sequence[SidePlays],
) -> Outcomes | None:
    seen = Counter(filter(None, names))
    by_name = {
        name: compare(key, OUTCOME, *(side.measured(partial(value, name)) for side in sides))
        for name, _ in seen.most_common(MOST_OUTCOMES)
    }
    if not by_name or (key == "endings" and len(seen) < 2):
        return None
    return Outcomes(topic, by_name, len(seen) - len(by_name), oddest(key, by_name))


def outcomes_panel(found: Outcomes, verdict: Verdict) -> Panel:
    sides = [
        (name, place, side)
        for name, comparison in found.by_name.items()
        for place, side in enumerate(comparison.sides)
        if side.used
    ]
    strips = [_strip(*one) for one in sides]
    rows = [
        PanelRow(name, [side.label, str(len(strip.dots)), str(len(side.used))])
        for (name, _, side), strip in zip(sides, strips, strict=True)
    ]
    most = max((len(strip.dots) for strip in strips), default=0)
    axis = Axis("Games", (0, max(most, 3)), step=1 if most < 9 else None)
    commonest = next(iter(found.by_name.values()))
    notes = ["The verdict takes each sitting's first game."] if commonest.notes else []
    notes += [f"It leaves out {found.unshown} rarer."] if found.unshown else []
    notes += [commonest.advice] if commonest.advice and verdict.strength != Strength.CLEAR else []
    return Panel(
        found.claim.key,
        found.topic,
        verdict.text,
        " · ".join(f"{one.label}: {counted(len(one.used), 'game')}" for one in commonest.sides),
        tally_chart(strips, axis) if strips else None,
        [PanelNumbers([found.topic, "In", "Times", "Games"], rows)] if rows else [],
        notes,
        verdict.strength,
        is_minor=found.claim.key == "endings",
    )


def _strip(name: str, place: int, side: Summary) -> Strip:
    plays = [play for play, happened in side.plays.items() if happened and play in side.used]
    dots = [Dot(number, play.label, play.url) for number, play in enumerate(plays, start=1)]
    return Strip(side.label, place, f"{len(plays)} of {len(side.used)}: {name}", dots)
