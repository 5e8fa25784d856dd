"""Seating bots, and the one bot that can play any game."""

from collections.abc import Generator, Mapping, Sequence
from random import Random
from typing import Any

from games.engine.bots.tally import Played
from games.engine.contract.errors import RefereeFault, Refused, Unplayable
from games.engine.contract.referee import Bot, Plugin, Referee
from games.engine.contract.rules import Action, Offer, Rules
from games.engine.contract.view import View
from games.engine.contract.words import listed
from games.engine.state.header import read_params

TRIES = 1_000

# By seat: each bot and its settings.
Seated = Sequence[tuple[type[Bot], Mapping[str, Any]]]


class RandomBot(Bot):
    """Takes any offer, filled in at random. When all are optional, passing is one more choice."""

    referee: Referee

    def choose(self, view: View, offers: Sequence[Offer]) -> Action | None:
        referee, rng = self.referee, self.rng
        may_pass = self.seat not in view.awaited and not referee.shared
        for _ in range(TRIES):
            index = int(rng.random() * (len(offers) + may_pass))
            if index == len(offers):
                return None
            action = referee.random_action(view, offers[index], rng)
            if type(referee).refuse is Referee.refuse or self._allowed(view, offers[index], action):
                return action
        raise RefereeFault(f"The referee refused {TRIES:,} random actions in a row.")

    def _allowed(self, view: View, offer: Offer, action: Action) -> bool:
        try:
            values = {name: f.read(action.values.get(name)) for name, f in offer.fields.items()}
        except Refused:
            return False
        return not self.referee.refuse(view, Action(action.verb, values, action.window))


class SelfPlayingBot(Bot):
    """One that can play every seat of a simulated game by itself, faster than through a table."""

    @classmethod
    def whole_game(cls, rules: Rules, seated: Seated, rng: Random) -> Generator[None, None, Played]:
        """It yields before each decision, so that the simulation can pause."""
        raise NotImplementedError


def bot_class(plugin: Plugin, name: str) -> type[Bot]:
    """A plug-in with no bot of its own plays "default" at random."""
    bots: dict[str, type[Bot]] = {"default": RandomBot, "random": RandomBot, **plugin.bots}
    if name not in bots:
        raise Unplayable(f"{plugin.title} has no bot “{name}”. Choose {listed(bots, 'or')}.")
    return bots[name]


def read_settings(kind: type[Bot], given: Mapping[str, str]) -> dict[str, Any]:
    problems: list[str] = []
    settings = read_params(kind.params, given, problems)
    if problems:
        raise Unplayable(*problems)
    return settings


def seat_bot(
    kind: type[Bot],
    referee: Referee,
    rules: Rules,
    seat: int,
    settings: Mapping[str, Any],
    rng: Random,
) -> Bot:
    bot = kind(rules, seat, settings, rng)
    if isinstance(bot, RandomBot):
        bot.referee = referee
    return bot


def observes(kind: type[Bot]) -> bool:
    return kind.observe is not Bot.observe
