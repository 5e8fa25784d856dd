"""A few random games, which say how long a sheet's games are and so how hard bots can try."""

from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import suppress
from random import Random
from statistics import median

from games.balance.evidence import Outline
from games.balance.stage import Stage
from games.balance.subjects import ALL_OR_NOBODY, NOBODY
from games.sheet.machine.faults import SheetFault
from games.sheet.machine.machine import ENDINGS
from games.sheet.random_play import MOST_DECISIONS
from games.sheet.search.playouts import Playout, with_program
from games.sheet.search.searcher import USUAL_EFFORT

GAMES, ENOUGH_DECISIONS, AT_A_STRETCH = 20, 4_000, 10
# Playouts for a whole game when everyone tries, and the range of efforts that this may come to.
PLAYOUTS, LEAST_EFFORT, MOST_EFFORT = 120, 8, 24
LEAST_IN_EXPERIMENTS = 6
LADDER = (4, 12, 32)


def survey(stage: Stage) -> Generator[int, None, Outline]:
    layout, reading = stage.layout, stage.reading
    program, players = layout.program, len(layout.everyone)
    games, lengths = yield from _random_games(stage)
    usual = int(median(lengths)) if lengths else 0
    effort = max(LEAST_EFFORT, min(MOST_EFFORT, PLAYOUTS // usual if usual else 0))
    counts = {len(game.outcome.winners) for game in games if game.outcome}
    is_together = players == 1 or (
        reading.winners_are_among(ALL_OR_NOBODY)
        and not reading.winners_are_among(NOBODY)
        and counts <= {0, players}
    )
    has_fixed_teams = _has_fixed_teams(stage, games)
    return Outline(
        players,
        tuple(program.players),
        is_together,
        sides=1 if is_together else len(layout.teams) if has_fixed_teams else players,
        has_fixed_teams=has_fixed_teams,
        teams=tuple(team.name for team in layout.teams),
        is_sheet=True,
        usual_decisions=usual,
        effort=effort,
        experiment_effort=max(LEAST_IN_EXPERIMENTS, effort // 2),
        ladder=LADDER,
        keen_effort=USUAL_EFFORT,
        subjects=stage.subjects,
        yardsticks=tuple(stage.yardsticks),
        endings={**ENDINGS, **program.endings},
    )


def _random_games(stage: Stage) -> Generator[int, None, tuple[list[Playout], list[int]]]:
    """Those that ended, and their decisions."""
    layout = with_program(stage.layout, stage.layout.program.quick())
    games, lengths, spent = list[Playout](), list[int](), 0
    for number in range(GAMES):
        game, decisions = Playout(layout, Random(f"survey {number}")), 0
        game.stack = [layout.program.flow.frame(layout.everyone[0], 0)]
        # One long look tells a long game from an endless one.
        most = ENOUGH_DECISIONS // 4 if spent else MOST_DECISIONS
        with suppress(SheetFault):
            while game.outcome is None and decisions < most:
                yield 1
                decisions += game.play_at_random(AT_A_STRETCH)
        if game.outcome:
            games.append(game)
            lengths.append(decisions)
        spent += min(decisions, ENOUGH_DECISIONS // 4) + 1
        if spent > ENOUGH_DECISIONS or sum(lengths) > ENOUGH_DECISIONS:
            break
    return games, lengths


def _has_fixed_teams(stage: Stage, games: Sequence[Playout]) -> bool:
    layout = stage.layout
    if len(layout.teams) < 2:
        return False
    at_first = [layout.start[player.base] for player in layout.everyone]
    sizes = Counter(at_first)
    is_even = len(sizes) == len(layout.teams) and len(set(sizes.values())) == 1
    return is_even and all([g.state[p.base] for p in layout.everyone] == at_first for g in games)
