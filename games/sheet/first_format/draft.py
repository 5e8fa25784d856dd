"""The text being written: what each old part is called in it, and the working values it needs."""

from collections.abc import Callable, Iterator

import msgspec

from games.engine import Card, Design
from games.sheet.first_format import steps
from games.sheet.first_format.lines import Lines, block
from games.sheet.first_format.names import BUILT_IN, BUILT_IN_COLUMNS, Labels, Names, key_of
from games.sheet.first_format.parts import Deck, Sheet
from games.sheet.first_format.refs import ONE, number_in, refs_in, worded_number
from games.sheet.language.printer import name_text, quoted
from games.sheet.machine.values import key_from


class Draft:
    def __init__(self, sheet: Sheet, design: Design) -> None:
        self.sheet, self.parameters = sheet, design.params
        used = {ref.of for ref in refs_in(sheet) if ref.kind == "list"}
        self.cards = [
            card
            for name in sorted(used)
            for card in msgspec.convert(
                list(design.lists.get(name, ())), list[Card], from_attributes=True
            )
        ]
        self.columns = {key_of(column) for card in self.cards for column in card.cells}
        self.columns |= BUILT_IN_COLUMNS
        # A counter's start and bounds see no declared names, so they reserve none.
        in_play = refs_in((sheet.teams, sheet.decks, sheet.buttons, sheet.exits, sheet.endings))
        asked = [step for step in sheet.steps if isinstance(step, steps.AskCard)]
        self.names = Names(
            [ref.of for ref in in_play if ref.kind == "parameter"]
            + [step.among.of for step in asked if step.among.kind == "list"]
        )
        self._beside_cards = {ref.of for step in asked for ref in refs_in(step.when)}
        self.records: Lines = []
        # By an item's key, or a place's "deck.zone": the name as it is shown.
        self.titles = dict(self._titles(used))
        self.options = Labels(button.key for button in sheet.buttons)
        self.endings = Labels()
        self._label_the_rest()
        self.has_decimals = any((number_in(text) or 0) % ONE for text in self._numbers())
        self.has_rounds = False
        # Declarations that the steps turn out to need.
        self.of_table: Lines = []
        self.of_players: Lines = []
        self.routines: list[Lines] = []
        self.helpers: dict[str, str] = {}

    def name(self, key: str) -> str:
        return name_text(self.titles.get(key) or f"missing {key}")

    def record(self, kind: str, title: str, key: str) -> str:
        """Results stay under the key that the part was first given."""
        if key_from(title) != key:
            self.records.append(f"record {kind} {quoted(title)} as {quoted(key)}")
        return title

    def helper(self, wanted: str, shape: str = "note", rest: str = ", secret") -> str:
        """A working value of the table, declared when it is first used."""
        if wanted not in self.helpers:
            self.helpers[wanted] = self.names.declare(wanted)
            self.of_table.append(f"{shape} {name_text(self.helpers[wanted])}{rest}")
        return name_text(self.helpers[wanted])

    def own_helper(self, wanted: str) -> str:
        """One for each player."""
        if (key := f"each:{wanted}") not in self.helpers:
            self.helpers[key] = self.names.declare(wanted)
            self.of_players.append(f"note {name_text(self.helpers[key])}, secret")
        return name_text(self.helpers[key])

    def routine(self, wanted: str, body: Callable[[], Lines], key: str = "") -> Lines:
        """The line that does a `to`, which is written once. None if it has nothing to do."""
        if (key := f"to:{key or wanted}") not in self.helpers:
            self.helpers[key] = ""
            if lines := body():
                self.helpers[key] = self.names.declare(wanted, "steps")
                self.routines.append(block(f"to {name_text(self.helpers[key])}", lines))
        return [f"do {name_text(self.helpers[key])}"] if self.helpers[key] else []

    def can_name(self, parameter: str, beside_cards: bool) -> bool:
        """False if the language would read its name as something else."""
        key = key_of(parameter)
        alike = [name for name in self.parameters if key_of(name) == key]
        return not (key in BUILT_IN or len(alike) > 1 or (beside_cards and key in self.columns))

    def _titles(self, lists: set[str]) -> Iterator[tuple[str, str]]:
        sheet, declare = self.sheet, self.names.declare
        for counter in sheet.counters:
            unclear = self._unclear(counter.key) if counter.kept == "shared" else set()
            title = declare(counter.name, "count", unclear)
            yield counter.key, self.record("counter", title, counter.key)
        for team in sheet.teams:
            title = declare(team.name, "team", self._unclear(team.key))
            yield team.key, self.record("team", title, team.key)
        for die in (*sheet.dice, *sheet.tables):
            yield die.key, declare(die.name, "die")
        for deck in sheet.decks:
            for zone in deck.zones:
                wanted, noun = self._place(deck, zone)
                avoid = self._unclear(f"{deck.key}.{zone}") | set(map(key_of, lists))
                yield f"{deck.key}.{zone}", declare(wanted, noun, avoid)

    def _unclear(self, key: str) -> set[str]:
        """Where cards are sifted, a name must not be a column's too."""
        return self.columns if key in self._beside_cards else set()

    def _place(self, deck: Deck, zone: str) -> tuple[str, str]:
        if zone == "pile":
            return deck.name, zone
        is_alone = zone != "row" and sum(zone in each.zones for each in self.sheet.decks) == 1
        return (zone if is_alone else f"{deck.name} {zone}"), "cards"

    def _label_the_rest(self) -> None:
        phases = Labels()
        self.titles |= {phase.key: phases.add(phase.name) for phase in self.sheet.phases}
        for button in self.sheet.buttons:
            if button.is_pressed:
                title = self.options.add(button.name)
                self.titles[button.key] = self.record("option", title, button.key)
        for ending in self.sheet.endings:
            title = self.endings.add(ending.name)
            self.titles[ending.key] = self.record("ending", title, ending.key)

    def _numbers(self) -> Iterator[str]:
        for ref in refs_in(self.sheet):
            yield self.parameters.get(ref.of, "") if ref.kind == "parameter" else ref.of
        columns = {ref.column for ref in refs_in(self.sheet) if ref.column}
        yield from (card.cells.get(column, "") for card in self.cards for column in columns)
        worded = [face for die in self.sheet.dice for face in die.faces]
        worded += [o for step in self.sheet.steps for o in getattr(step, "options", ())]
        yield from (text.rpartition("=")[2] for text in worded if worded_number(text)[1])
