"""The scorepad of a sheet that has none of its own, and whose flow needs cards.

It keeps turns, rounds and counters. Those are its moves, where another table has them as tools.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from games.engine import Action, Field, Number, Offer, View, who
from games.sheet.looks.stored import PLACES, slot_name
from games.sheet.machine.faults import LARGEST
from games.sheet.machine.program import Holding
from games.sheet.table.coding import ONE, from_thousandths
from games.sheet.table.live import Live
from games.sheet.table.paused import Paused
from games.sheet.table.referee import SheetReferee
from games.sheet.table.script import Script, script_of
from games.sheet.table.telling import words
from games.sheet.table.tools.endings import scoring_counter
from games.sheet.table.tools.tool import PREFIX, Given, Tool

END_ROUND, FINISH = f"{PREFIX}end-round", f"{PREFIX}finish"


class Pad(SheetReferee):
    @property
    def script(self) -> Script:
        return script_of(self.facts.text, is_pad=True)

    def tools(self, machine: Paused, view: View) -> dict[str, Tool]:
        tools = super().tools(machine, view)
        tools.pop(f"{PREFIX}end-turn", None)
        counter = scoring_counter(machine)
        if END_ROUND in tools:
            tools[END_ROUND] = _scoring(tools[END_ROUND].offer, counter, view)
        holdings = machine.layout.program.holdings
        changes = [f"{PREFIX}change-{slot_name(h.key)}" for h in holdings if h.shape == "counter"]
        for verb in (*changes, FINISH, f"{PREFIX}name-winners"):
            if verb in tools:
                tools[verb] = tools[verb]._replace(offer=replace(tools[verb].offer, aside=False))
        return tools

    def offers(self, view: View) -> Sequence[Offer]:
        own = [tool.offer for tool in self.tools(self.paused(view), view).values()]
        offers = [*super().offers(view), *(offer for offer in own if not offer.aside)]
        return sorted(offers, key=lambda offer: (offer.optional, not offer.fields))

    def by_hand(self, view: View) -> Sequence[Offer]:
        return [offer for offer in super().by_hand(view) if offer.aside]

    def bot_action(self, view: View, rng: Random) -> Action | None:
        return self.random_action(view, rng.choice(self.offers(view)), rng)


def _scoring(offer: Offer, counter: Holding | None, view: View) -> Tool:
    fields: Mapping[str, Field] = {}
    advice = ""
    if counter and counter.owner == "player":
        fields = {
            f"points_{seat}": Number(-LARGEST * ONE, LARGEST * ONE, PLACES, True, who(seat))
            for seat in range(view.rules.players)
        }
        advice = f"Enter what to add to each player’s {words.noun(counter.name)}."
    offer = replace(offer, fields=dict(fields), optional=False, aside=False, help=advice)
    return Tool(offer, partial(_end_round, counter))


def _end_round(counter: Holding | None, machine: Live, given: Given) -> None:
    for player in machine.layout.everyone:
        if counter and (points := given.get(f"points_{player.index}")):
            machine.add(machine.layout.index(counter, player), from_thousandths(points))
    machine.leave("round")
