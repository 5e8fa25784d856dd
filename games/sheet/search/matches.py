"""Whole simulated games in which some or all seats search."""

from collections.abc import Callable, Generator, Sequence
from random import Random
from typing import NamedTuple

from games.engine.bots.tally import Played
from games.sheet.machine.choices import Choice, any_of
from games.sheet.machine.layout import Layout
from games.sheet.machine.machine import TOO_LONG
from games.sheet.machine.reader import FAULTS
from games.sheet.machine.values import Player
from games.sheet.random_play import MOST_DECISIONS
from games.sheet.search.candidates import Answer
from games.sheet.search.searcher import Denial, Searcher
from games.sheet.search.sightings import Witness


class Seat(NamedTuple):
    # Playouts a decision. With none it plays at random.
    effort: int
    denial: Denial | None = None


# Hears of each answer just before it is given.
Onlooker = Callable[[Witness, Answer], None]


def searched_game(
    layout: Layout,
    seats: Sequence[Seat],
    rng: Random,
    onlooker: Onlooker | None = None,
    most_decisions: int = MOST_DECISIONS,
) -> Generator[None, None, Played]:
    """The layout's code is compiled as live. It yields before each decision, and can fault."""
    # The table's luck is apart from the bots', so that none can draw on the other.
    game = Witness(layout, Random(rng.getrandbits(64)))
    table = Match(game, seats, rng)
    game.start(layout.program.flow)
    decisions = 0
    while game.outcome is None:
        if decisions >= most_decisions:
            game.finish(TOO_LONG, ())
            continue
        yield
        try:
            answer = table.next_answer()
        except FAULTS as error:
            raise game.located(error, game.stop.line) from error
        if onlooker:
            onlooker(game, answer)
        game.answer(*answer)
        decisions += 1
    ending, winners, _ = game.outcome
    return Played(ending, [winner.index for winner in winners], decisions, game.observations)


class Match:
    def __init__(self, game: Witness, seats: Sequence[Seat], rng: Random) -> None:
        self.game, self.rng = game, rng
        self.searchers = {
            game.layout.everyone[at]: Searcher(
                game.layout, at, effort, Random(rng.getrandbits(64)), denial
            )
            for at, (effort, denial) in enumerate(seats)
            if effort
        }
        self._heard = dict.fromkeys(self.searchers, 0)

    def next_answer(self) -> Answer:
        """A searcher that could interrupt gets the first chance, as at a live table."""
        choices = self.game.choices
        awaited = None if choices[0].option.routine else choices[0].player
        choices = [c for c in choices if c.option.routine or c.player is awaited]
        waiting = list(dict.fromkeys(c.player for c in choices if c.player is not awaited))
        self.rng.shuffle(waiting)
        for player in (each for each in waiting if each in self.searchers):
            others = [choice for choice in choices if choice.player is not player]
            if answer := self._searched(player, may_pass=bool(others)):
                return answer
            choices = others
        return self._drawn(choices)

    def _drawn(self, choices: Sequence[Choice]) -> Answer:
        choice = any_of(choices, self.rng)
        if choice.player in self.searchers and (answer := self._searched(choice.player, False)):
            return answer
        return Answer(choice, choice.sample(self.rng))

    def _searched(self, player: Player, may_pass: bool) -> Answer | None:
        searcher = self.searchers[player]
        sightings, self._heard[player] = self.game.sightings(player.index, self._heard[player])
        searcher.memory.take_in(sightings)
        return searcher.decide(self.game, may_pass)
