"""A sheet's two bots, at a live table and in simulations."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from games.engine import Action, Event, Number, Offer, Param, Rules, View
from games.engine.bots.seating import RandomBot, Seated, SelfPlayingBot
from games.engine.bots.tally import Played
from games.engine.state import table_state
from games.sheet.machine import program
from games.sheet.machine.layout import Layout
from games.sheet.machine.setting_up import lay_out
from games.sheet.programs import program_for
from games.sheet.random_play import random_game
from games.sheet.search import sightings
from games.sheet.search.matches import Seat, searched_game
from games.sheet.search.searcher import MOST_EFFORT, USUAL_EFFORT, Searcher
from games.sheet.search.tree_search import deadline
from games.sheet.table.kit import Kit, materials_of
from games.sheet.table.referee import SheetReferee


class SheetBot(RandomBot, SelfPlayingBot):
    """Every complete answer is as likely as any other."""

    def choose(self, view: View, offers: Sequence[Offer]) -> Action | None:
        assert isinstance(self.referee, SheetReferee)
        return self.referee.bot_action(view, self.rng)

    @classmethod
    def whole_game(cls, rules: Rules, seated: Seated, rng: Random) -> Generator[None, None, Played]:
        seats = [Seat(settings.get("effort", 0)) for _, settings in seated]
        if any(seat.effort for seat in seats):
            return searched_game(layout_of(rules, is_live=True), seats, rng)
        return random_game(layout_of(rules, is_live=False), rng)


class SearchBot(SheetBot):
    """It tries to win, from what its seat has seen."""

    params = {"effort": Param(Number(1, MOST_EFFORT), str(USUAL_EFFORT), "Playouts a decision")}
    is_slow = True

    def __init__(self, rules: Rules, seat: int, settings: Mapping[str, Any], rng: Random) -> None:
        super().__init__(rules, seat, settings, rng)
        self._events: list[Event] = []

    def observe(self, event: Event) -> None:
        self._events.append(event)

    def choose(self, view: View, offers: Sequence[Offer]) -> Action | None:
        assert isinstance(self.referee, SheetReferee)
        if self.referee.mode == "scorepad":
            return super().choose(view, offers)
        is_late, machine = deadline(self.seconds), self.referee.paused(view)
        forms = self.referee.forms(view, machine)
        form_of = {choice: form for form in forms for choice in form.choices}
        own = [choice for choice in form_of if choice.player.index == self.seat]
        if not own or not all(q.source for choice in own for q in choice.option.questions):
            return super().choose(view, offers) if own else None
        searcher = Searcher(machine.layout, self.seat, self.settings["effort"], self.rng)
        searcher.memory.take_in(_sightings(self._events, machine.kit))
        # At a `wait until`, nothing would ever happen if every bot kept quiet.
        may_pass = all(c.option.routine for c in own) and not machine.choices[0].option.routine
        with machine.blaming(machine.stop.line):
            answer = searcher.decide(machine, may_pass, is_late)
            return answer and form_of[answer.choice].action(*answer)


def _sightings(events: Sequence[Event], kit: Kit) -> Iterator[sightings.Sighting]:
    places = kit.indexes | {table_state.BOX: program.BOX}
    for event in events:
        card = kit.layout.cards[event.card.id] if event.card else None
        if event.kind == "move":
            yield sightings.Moved(places[event.source], places[event.slot], card, event.under)
        elif event.kind == "show" and card:
            yield sightings.Shown(places[event.slot], card)
        elif event.kind == "shuffle":
            yield sightings.Shuffled(places[event.slot])
        elif event.kind == "count":
            yield sightings.Changed({places[name]: more for name, more in event.value.items()})


@lru_cache(maxsize=16)
def layout_of(rules: Rules, is_live: bool) -> Layout:
    return lay_out(program_for(rules.sheet["text"], materials_of(rules), is_live), rules.players)
