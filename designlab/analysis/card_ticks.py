"""How often each card was ticked after a play as used, too strong or ignored. Never a verdict."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from designlab.analysis.panels import PanelNumbers, PanelRow
from designlab.analysis.plays import Side, SidePlays
from designlab.playtests.log.card_marks import CardMark, card_names
from designlab.playtests.models import Playtest
from designlab.stats.wording import counted


def card_ticks(sides: Sequence[Side], found: Sequence[SidePlays]) -> PanelNumbers | None:
    """The cards most often called too strong or ignored come first, under their latest names."""
    ticked = [
        [one for one in side.playtests if one.card_marks and one.state == Playtest.State.FINISHED]
        for side in found
    ]
    if not any(ticked):
        return None
    cards = [_cards(side, playtests) for side, playtests in zip(sides, ticked, strict=True)]
    counts = [_counts(playtests) for playtests in ticked]
    names = {key: name for side in cards for key, name in side.items()}

    def urgency(key: str) -> tuple[int, int, str]:
        total = sum((side.get(key, Counter()) for side in counts), Counter[str]())
        return (
            -total[CardMark.STRONG] - total[CardMark.IGNORED],
            -total[CardMark.USED],
            names[key].casefold(),
        )

    keys = sorted({key for side in counts for key in side if key in names}, key=urgency)
    rows = [
        PanelRow(names[key], [_cell(key, *side) for side in zip(counts, cards, strict=True)])
        for key in keys
    ]
    pairs = zip(sides, ticked, strict=True)
    return PanelNumbers(
        ["Card", *(f"{s.label}: {counted(len(some), 'play')}" for s, some in pairs)], rows
    )


def _cards(side: Side, ticked: Sequence[Playtest]) -> dict[str, str]:
    played = {playtest.version_id for playtest in ticked}
    versions = [one for one in side.versions if one.pk in played] or side.versions[-1:]
    return {key: name for version in versions for key, name in card_names(version).items()}


def _counts(ticked: Sequence[Playtest]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for playtest in ticked:
        for key, mark in playtest.card_marks.items():
            counts[key][str(mark)] += 1
    return counts


def _cell(key: str, counts: dict[str, Counter[str]], cards: dict[str, str]) -> str:
    if key not in cards:
        return "not in the game"
    seen = counts.get(key, Counter())
    said = [f"{mark.label.lower()} {seen[mark]}×" for mark in CardMark if seen[mark]]
    return ", ".join(said) or "not ticked"
