"""Who led early in a game, in whatever a player can have more of."""

from collections.abc import Hashable, Iterator, Sequence
from random import Random

from games.balance.watched import Watched
from games.sheet.machine.layout import Layout
from games.sheet.machine.program import Holding
from games.sheet.machine.values import Value
from games.sheet.search.judging import figures_of, judge_of
from games.sheet.search.playouts import Playout, with_program

MOST_YARDSTICKS = 5
# "Early" is a third of the way, so a game needs that many stages to have an early leader.
STAGES = 3


def yardsticks_of(layout: Layout) -> dict[str, tuple[Holding, int]]:
    """By words that follow "the leader", such as "in coins". The bots' own yardstick is first."""
    judge = judge_of(with_program(layout, layout.program.quick()))
    owned = [h for h in layout.program.holdings if h.owner in ("player", "team")]
    holdings = [h for shape in ("counter", "pawn", "row") for h in owned if h.shape == shape]
    own = [(h, judge.sign) for h in owned if judge.yardstick and h.key == judge.yardstick.key]
    found = [*own, *((h, 1) for h in holdings if not own or h is not own[0][0])]
    return {_words(*each): each for each in found[:MOST_YARDSTICKS] if each[0].shape != "flag"}


def _words(holding: Holding, sign: int) -> str:
    name = holding.name.replace("_", " ")
    if holding.shape == "pawn":
        return f"whose {name} is {'farthest on' if sign > 0 else 'farthest back'}"
    if holding.is_place:
        return f"with the {'most' if sign > 0 else 'fewest'} cards in “{name}”"
    return f"with the {'highest' if sign > 0 else 'lowest'} “{name}”"


def early_leaders(game: Watched, sides: Sequence[Hashable]) -> Iterator[tuple[str, Hashable]]:
    """Each yardstick in which one side was ahead alone, with that side."""
    moments = next((each for each in game.moments if len(each) >= STAGES), None)
    for words, (holding, sign) in game.stage.yardsticks.items() if moments else ():
        assert moments
        figures = [
            sign * f for f in figures_in(game.layout, moments[len(moments) // STAGES], holding)
        ]
        ahead = {side for side, f in zip(sides, figures, strict=True) if f == max(figures)}
        if len(ahead) == 1:
            yield words, ahead.pop()


_UNUSED_LUCK = Random(0)


def figures_in(layout: Layout, state: list[Value], holding: Holding) -> list[float]:
    table = Playout(layout, _UNUSED_LUCK)
    table.state = state
    return figures_of(table, holding)
