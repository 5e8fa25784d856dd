"""How good the end of a playout is for each player, whether the game finished or was cut short."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from math import tanh
from random import Random
from statistics import StatisticsError, correlation, fmean, pstdev

from games.sheet.machine.faults import SheetFault
from games.sheet.machine.layout import Layout
from games.sheet.machine.program import AT, FLAGS, PLAYERS, Holding
from games.sheet.machine.values import Player, Space
from games.sheet.search.playouts import Playout

# The trial games from which a sheet's yardstick is found.
TRIAL_GAMES, TRIAL_HORIZONS, LONGEST_TRIAL = 60, 150, 1_000
# A sheet whose decisions take many steps gets shorter playouts.
FARTHEST_HORIZON, NEAREST_HORIZON, PLAYOUT_STEPS = 40, 4, 2_000
SCORING_DECISIONS = 30
# Of a finished game's worth. The margin guides a bot that is far ahead or far behind.
MARGIN_SHARE = 0.3
# Nobody winning is better than somebody else winning.
DRAW = 0.4
WEAKEST_YARDSTICK = 0.2


@dataclass(frozen=True)
class Judge:
    # What winners have most of (or least, if the sign is -1), for games that no ranking decides.
    yardstick: Holding | None = None
    sign: int = 1
    # Whether all players win or lose together, as one alone does.
    is_together: bool = False
    # How leads are spread in random games: by the yardstick, and by a ranking.
    usual: tuple[float, float] = (0.0, 1.0)
    usual_ranked: tuple[float, float] = (0.0, 1.0)
    # Decisions after which a playout is judged as it stands.
    horizon: int = FARTHEST_HORIZON

    def worth(self, game: Playout) -> list[float]:
        """By seat, from 0 to 1. It plays a game that was cut short to its scoring, if it can."""
        is_over = game.outcome is not None
        if not is_over:
            skip_to_scoring(game)
        middle, spread = self.usual_ranked if game.standing else self.usual
        margins = [0.5 + tanh((lead - middle) / spread) / 2 for lead in self.leads(game)]
        if game.outcome is None or not (is_over or game.standing):
            still_in = game.state[PLAYERS]
            return [
                m if p in still_in or self.is_together or game.layout.teams else 0.0
                for p, m in zip(game.layout.everyone, margins, strict=True)
            ]
        share = MARGIN_SHARE if is_over else 0.8
        return [(1 - share) * won + share * m for won, m in zip(wins(game), margins, strict=True)]

    def leads(self, game: Playout) -> list[float]:
        """By seat: how far its side is ahead of the best other, or its figure if it has none."""
        everyone = game.layout.everyone
        if game.standing:
            last = min(game.standing.values())
            figures = [float(game.standing.get(player, last)) for player in everyone]
        else:
            figures = [self.sign * figure for figure in figures_of(game, self.yardstick)]
        if self.is_together:
            return [fmean(figures)] * len(figures)
        sides = _sides(game)
        best: dict[object, float] = {}
        for side, figure in zip(sides, figures, strict=True):
            best[side] = max(figure, best.get(side, figure))
        first, second, *_ = [*sorted(best.values(), reverse=True), 0.0]
        return [best[side] - (second if best[side] == first else first) for side in sides]


def skip_to_scoring(game: Playout) -> None:
    if scoring := game.layout.program.scoring:
        del game.stack[1:]
        game.stack[0][AT], game.stack[0][FLAGS] = scoring.block, 0
        with suppress(SheetFault):
            game.play_at_random(SCORING_DECISIONS)


def wins(game: Playout) -> list[float]:
    """By seat. A team's members each have the whole of its share."""
    assert game.outcome
    everyone, winners, sides = game.layout.everyone, game.outcome.winners, _sides(game)
    if not winners:
        return [DRAW / len(everyone)] * len(everyone)
    sharing = (
        1
        if len(winners) == len(everyone) and not game.standing
        else len({sides[each.index] for each in winners})
    )
    return [(player in winners) / sharing for player in everyone]


def figures_of(game: Playout, holding: Holding | None) -> list[float]:
    """By seat: a counter, how many cards a place has, or how far a pawn has come."""
    layout, state = game.layout, game.state
    if holding is None:
        return [0.0] * len(layout.everyone)

    def figure(player: Player) -> float:
        owner = (state[player.base] or layout.nobody) if holding.owner == "team" else player
        value = state[layout.index(holding, None if holding.owner == "table" else owner)]
        if holding.shape == "pawn":
            return value.number if isinstance(value, Space) else 0
        return len(value or ()) if holding.is_place else float(value or 0)

    return [figure(player) for player in layout.everyone]


def _sides(game: Playout) -> Sequence[object]:
    layout = game.layout
    return [game.state[p.base] or p for p in layout.everyone] if layout.teams else layout.everyone


@lru_cache(maxsize=32)
def judge_of(layout: Layout) -> Judge:
    """From random games of its own, so it knows nothing of any real one."""
    games = _trials(layout, TRIAL_HORIZONS * (horizon := _horizon(layout)))
    over = [game for game in games if game.outcome]
    is_together = _is_together(layout, over)
    plain = Judge(*_yardstick(layout, over, is_together), is_together)
    for game in games:
        if game.outcome is None:
            skip_to_scoring(game)
    ranked = _spread(
        [lead for game in games if game.standing for lead in plain.leads(game)], is_together
    )
    for game in games:
        game.standing = {}
    usual = _spread([lead for game in games for lead in plain.leads(game)], is_together)
    return Judge(plain.yardstick, plain.sign, is_together, usual, ranked, horizon)


def _is_together(layout: Layout, over: Sequence[Playout]) -> bool:
    """If random play never wins, only the sheet's endings can tell."""
    players, goals = len(layout.everyone), layout.program.goals
    if players == 1 or any(game.standing for game in over):
        return players == 1
    counts = {len(game.outcome.winners) for game in over if game.outcome} - {0}
    return counts == {players} if counts else bool(goals) and all(goal.is_shared for goal in goals)


def _horizon(layout: Layout) -> int:
    game, steps = Playout(layout, Random("horizon")), [0]
    with suppress(SheetFault):
        game.start(layout.program.flow)
        while game.outcome is None and len(steps) < FARTHEST_HORIZON:
            game.play_at_random(1)
            steps.append(game.most_steps - game.steps_left)
    return max(NEAREST_HORIZON, min(FARTHEST_HORIZON, int(PLAYOUT_STEPS / (fmean(steps) + 1))))


def _trials(layout: Layout, left: int) -> list[Playout]:
    games, rng = list[Playout](), Random("trials")
    for _ in range(TRIAL_GAMES):
        game = Playout(layout, rng)
        game.stack = [layout.program.flow.frame(layout.everyone[0], 0)]
        with suppress(SheetFault):
            left -= game.play_at_random(min(left, LONGEST_TRIAL))
            games.append(game)
        if left <= 0:
            break
    return games


def _yardstick(
    layout: Layout, over: Sequence[Playout], is_together: bool
) -> tuple[Holding | None, int]:
    owners = ("player", "team", "table") if is_together else ("player", "team")
    holdings = [h for h in layout.program.holdings if h.owner in owners and h.shape != "note"]
    won = [share for game in over for share in wins(game)]

    def closeness(holding: Holding) -> float:
        figures = [figures_of(game, holding) for game in over]
        leads = [each - (0 if is_together else fmean(game)) for game in figures for each in game]
        try:
            return correlation(leads, won)
        except StatisticsError:
            return 0.0

    found = {holding: closeness(holding) for holding in holdings}
    score = next(
        (each for each in holdings if each.key == "score" and each.shape == "counter"), None
    )
    best = score or max(found, key=lambda holding: abs(found[holding]), default=None)
    if best and abs(found[best]) > WEAKEST_YARDSTICK:
        return best, 1 if found[best] > 0 else -1
    wanted = (
        (h, goal.sign) for goal in layout.program.goals for h in holdings if h.key == goal.key
    )
    return next(wanted, (score, 1))


def _spread(leads: Sequence[float], is_together: bool) -> tuple[float, float]:
    middle = fmean(leads) if leads and is_together else 0.0
    return middle, (2 * pstdev(leads) if leads else 0.0) or 1.0
