"""Which cards people played at refereed tables, and how their users did. Never a verdict."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from designlab.analysis.panels import PanelNumbers, PanelRow
from designlab.analysis.plays import PLAYTESTS_A_QUERY, SidePlays, has_bots
from designlab.errors import Refusal
from designlab.playtests.models import Playtest
from designlab.stats.wording import short_number
from designlab.tables.log import reading
from designlab.tables.models import Table
from games.engine import EngineError

# A referee reports these in parts, as in "plays:Hydrant".
PLAYS, USER_WINS = "plays", "user_wins"
# Only a table's log has the parts, and each log must be read from its start.
NEWEST_GAMES = 12


@dataclass
class CardRecord:
    plays: float = 0
    games: int = 0
    # Each game in which it was played adds its users' average share of the win.
    wins: float = 0
    fair_share: float = 0

    def __str__(self) -> str:
        if not self.games:
            return "never played"
        plays, wins, fair = map(short_number, (self.plays, self.wins, self.fair_share))
        return f"played {plays}×; a user won {wins} of {self.games}, against a fair {fair}"


def card_use(sides: Sequence[SidePlays], labels: dict[str, str]) -> PanelNumbers | None:
    if PLAYS not in labels:
        return None
    uses = [_uses(side) for side in sides]
    rows = [
        PanelRow(card, [str(side.get(card, "not reported")) for side in uses])
        for card in sorted({card for side in uses for card in side})
    ]
    return PanelNumbers(["Card", *(side.label for side in sides)], rows)


def _uses(side: SidePlays) -> dict[str, CardRecord]:
    uses: dict[str, CardRecord] = {}
    for players, measures in _games(side):
        for name, plays in measures.items():
            whole, _, card = name.partition(":")
            if whole != PLAYS or not card:
                continue
            use = uses.setdefault(card, CardRecord())
            if plays:
                use.plays += plays
                use.games += 1
                use.wins += measures.get(f"{USER_WINS}:{card}", 0)
                use.fair_share += 1 / players
    return uses


def _games(side: SidePlays) -> Iterator[tuple[int, dict[str, float]]]:
    counting = [
        one.pk
        for one in side.playtests
        if one.state == Playtest.State.FINISHED and not has_bots(one)
    ][-PLAYTESTS_A_QUERY:]
    tables = Table.objects.filter(playtest__in=counting).exclude(finished_at=None)
    for table in tables.order_by("-pk")[:NEWEST_GAMES]:
        # Its referee may have been removed since.
        with suppress(Refusal, EngineError), reading(table) as game:
            measures = game.result.measures if game.result else {}
            numbers = {name: one for name, one in measures.items() if not isinstance(one, list)}
            yield game.rules.players, numbers
