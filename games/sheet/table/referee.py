"""The referee of one sheet in one mode."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from msgspec.structs import replace

from games.engine import (
    Action,
    Card,
    Face,
    Field,
    Offer,
    Param,
    Referee,
    RefereeFault,
    Refused,
    Rules,
    Screen,
    Slot,
    Table,
    Text,
    Unplayable,
    View,
)
from games.engine.contract.view import Common, state_behind
from games.sheet.checker import check
from games.sheet.checker.materials import STANDARD, STANDARD_NAME
from games.sheet.looks import Looks
from games.sheet.looks.stored import BOARDS, PLACES
from games.sheet.machine.faults import Fault, SheetFault
from games.sheet.machine.program import ROUND_PLAYED, ROUNDS_BEGUN
from games.sheet.table import names, prompts
from games.sheet.table.coding import all_thousandths
from games.sheet.table.facts import Facts
from games.sheet.table.forms import Form, forms_for
from games.sheet.table.kit import kit_before_play, materials_of
from games.sheet.table.live import Live
from games.sheet.table.paused import Paused
from games.sheet.table.sampling import any_action, bot_action, modest
from games.sheet.table.script import Script, script_of
from games.sheet.table.tap import tapping
from games.sheet.table.telling.events import ByHand
from games.sheet.table.tools import cards, dice, endings, turns, values
from games.sheet.table.tools.tool import PREFIX, Tool, usual_seat

LONGEST_PARAMETER = 10_000


@lru_cache(maxsize=64)
def _looks(script: Script, code_columns: tuple[str, ...]) -> Looks:
    return Looks(script.sheet, code_columns)


class SheetReferee(Referee):
    revision = 2
    supplies = {STANDARD_NAME: STANDARD}

    def __init__(self, facts: Facts, mode: str) -> None:
        self.facts, self.mode = facts, mode
        self.shared = mode != "digital"
        self.interrupts = not self.shared
        self.needs_people = facts.needs_people and not self.shared
        field = Text(LONGEST_PARAMETER, optional=True)
        self.params = {
            name: Param(field, "", name, "setup" if name in facts.setup_parameters else "any")
            for name in facts.parameters
        }
        self.lists = {name: {} for name in facts.lists}
        self.columns, self.fixed = facts.columns, facts.fixed_lists

    # A simulation's workers are sent the referee, so it holds neither of these itself.
    @property
    def script(self) -> Script:
        return script_of(self.facts.text)

    @property
    def looks(self) -> Looks:
        return _looks(self.script, self.facts.code_columns)

    def for_bots(self) -> Referee:
        if self.facts.needs_people:
            raise Unplayable("Bots cannot play this sheet: it needs people.")
        return self

    def problems(self, rules: Rules) -> Sequence[str]:
        if mistakes := check(self.facts.text, materials_of(rules)).mistakes:
            return [str(mistake) for mistake in mistakes]
        try:
            kit_before_play(self.script, rules)
        except SheetFault as fault:
            return [str(fault)]
        except Unplayable as error:
            return error.problems
        return []

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        is_bare = self.mode == "scorepad" and self.script.scores_without_material()
        return kit_before_play(self.script, rules).slots(shows_material=not is_bare)

    def face(self, list_name: str, card: Card) -> Face:
        return self.looks.face(list_name, card)

    def dressed(self, view: View, screen: Screen) -> Screen:
        return self.looks.dressed(view, screen)

    def setup(self, table: Table) -> None:
        with tapping(self.script, table, self.shared) as machine:
            program = machine.layout.program
            machine.start_cards(machine.layout.cards)
            machine.start((self.mode == "scorepad" and program.scorepad) or program.flow)

    def paused(self, table_or_view: Common) -> Paused:
        return Paused(self.script, state_behind(table_or_view))

    def forms(self, view: View, machine: Paused | None = None) -> list[Form]:
        machine = machine or self.paused(view)
        machine.run()
        return forms_for(machine, view)

    def form(self, view: View, verb: str, machine: Paused | None = None) -> Form:
        return next(form for form in self.forms(view, machine) if form.verb == verb)

    def offers(self, view: View) -> Sequence[Offer]:
        if not (self.shared or view.seat in view.awaited or self.facts.has_any_time):
            return []
        forms = self.forms(view)
        return [prompts.with_occasion(form, form.offer(self.looks)) for form in forms]

    def narrow(self, view: View, offer: Offer, name: str, earlier: Mapping[str, Any]) -> Field:
        return self.form(view, offer.verb).narrowed(self.looks, name, earlier)

    def tools(self, machine: Paused, view: View) -> dict[str, Tool]:
        """They rest on what this viewer sees, and on nothing else."""
        parts = (values, cards, dice, turns, endings)
        return {tool.offer.verb: tool for part in parts for tool in part.tools(machine, view)}

    def by_hand(self, view: View) -> Sequence[Offer]:
        return [tool.offer for tool in self.tools(self.paused(view), view).values()]

    def refuse(self, view: View, action: Action) -> str | None:
        if action.verb.startswith(PREFIX):
            return endings.refusal(self.paused(view), view, action)
        return self.form(view, action.verb).refusal(action.values)

    def apply(self, table: Table, seat: int, action: Action) -> None:
        view = View(state_behind(table), seat)
        with tapping(self.script, table, self.shared) as machine:
            if action.verb.startswith(PREFIX):
                self.use_tool(machine, view, action)
            else:
                machine.answer(*self.form(view, action.verb, machine).read(action.values))

    def use_tool(self, machine: Live, view: View, action: Action) -> None:
        tool = self.tools(machine, view)[action.verb]
        machine.user = machine.layout.everyone[usual_seat(view)]
        if not tool.offer.finishes:
            machine.state[ROUND_PLAYED] = machine.state[ROUNDS_BEGUN]
            if tool.offer.aside:
                machine.note(ByHand, None if self.shared else machine.user)
        try:
            tool.use(machine, action.values)
        except Fault as fault:
            raise RefereeFault(str(fault)) from fault
        machine.user = None
        if not machine.outcome:
            machine.run()

    def after_edit(self, table: Table) -> None:
        """An edit that the sheet cannot go on from is refused, with the line."""
        added = sum(effect[0] == "add" for effect in table.effects)
        if all(effect[0] == "say" for effect in table.effects):
            return
        try:
            with tapping(self.script, table, self.shared) as machine:
                if table.get(BOARDS) not in ({}, machine.kit.boards()):
                    raise Refused("The referee cannot change a board’s spaces during a game.")
                machine.start_cards(machine.layout.cards[len(machine.layout.cards) - added :])
                machine.reach_afresh()
                machine.run()
        except SheetFault as fault:
            raise Refused(str(fault)) from fault

    def scores_so_far(self, table: Table) -> tuple[Sequence[int | None], int] | None:
        scores = endings.scores_so_far(self.paused(table))
        return (all_thousandths(scores), PLACES) if scores else None

    def is_cooperative(self, ending: str) -> bool:
        """On a sheet with no endings, the table's own choice tells."""
        script = self.script
        is_together = script.is_cooperative() if script.finishes else ending in endings.TOGETHER
        return is_together and not self.facts.has_teams

    def status(self, view: View) -> str:
        number = view.get(names.ROUND)
        return f"Round {number}" if number and not view.finished else ""

    def prompt(self, view: View) -> str:
        return prompts.prompt(self.paused(view), view, self.shared)

    def random_action(self, view: View, offer: Offer, rng: Random) -> Action:
        if offer.verb.startswith(PREFIX):
            fields = {n: modest(f) for n, f in offer.fields.items() if not isinstance(f, Text)}
            return super().random_action(view, replace(offer, fields=fields), rng)
        form = self.form(view, offer.verb)
        return any_action(form, rng.choice(form.choices), rng)

    def bot_action(self, view: View, rng: Random) -> Action | None:
        machine = self.paused(view)
        return bot_action(machine, self.forms(view, machine), view, rng)
