"""A report's game as a table's log: the live referee, led through the same answers and chance."""

from collections import deque
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from games.balance.arena import GameLog
from games.balance.evidence import Example, Trial
from games.balance.replays import stopped
from games.balance.stage import Stage
from games.balance.watched import Watched
from games.engine import Action, Design, Game, Refused, Table
from games.sheet import OWN_SHEET
from games.sheet.machine.answers import Answers
from games.sheet.machine.faults import SheetFault
from games.sheet.machine.program import Question
from games.sheet.machine.values import Card, Value
from games.sheet.table.coding import Coder
from games.sheet.table.hands import Hands
from games.sheet.table.live import Live
from games.sheet.table.referee import SheetReferee
from games.sheet.table.script import Script
from games.sheet.table.tap import tapping

OUTDATED = "These rules no longer play that game."


class _Recorder(Watched):
    """It notes what chance did, as JSON."""

    def __init__(self, stage: Stage, example: Example) -> None:
        super().__init__(stage, Trial.of(example.trial), example.seed, example.seats)
        self.coder, self.chance = Coder(stage.layout), deque[Any]()

    def _noted(self, value: Value) -> Value:
        self.chance.append(self.coder.coded(value))
        return value

    def mix(self, place: int) -> None:
        super().mix(place)
        self._noted(self.state[place])

    def put_top(self, source: int, place: int) -> Card:
        card = super().put_top(source, place)
        self._noted((card, self.state[source] if self.denied else None))
        return card

    def throw(self, die: str, faces: Sequence[Value]) -> Value:
        return self._noted(super().throw(die, faces))

    def pick_among(self, question: Question, answers: Answers) -> Value:
        return self._noted(super().pick_among(question, answers))


class _Follower(Live):
    """The engine gives a shuffled pile no order, so it keeps the recorded one from tap to tap."""

    def __init__(self, script: Script, table: Table, leader: "_Leader") -> None:
        self.leader, self._is_loaded = leader, False
        super().__init__(script, table, False)
        self._is_loaded = True
        for place, cards in leader.places.items():
            self.state[place] = tuple(self.layout.cards[card.index] for card in cards)

    def load_place(self, index: int) -> None:
        if not self._is_loaded:
            super().load_place(index)

    def _chance(self) -> Value:
        return self.kit.coder.read(self.leader.chance.popleft())

    def mix(self, place: int) -> None:
        order = self._chance()
        Hands.mix(self, place)
        self.state[place] = order
        for card in () if self.layout.held[place].holding.is_face_down else order:
            self.table.move(self.table.piece(card.index), self.kit.names[place])

    def put_top(self, source: int, place: int, blind: bool = False) -> Card:
        drawn, rest = self._chance()
        card: Card = drawn
        self.put(card, place)
        if rest is not None:
            self.state[source] = rest
        return card

    def throw(self, die: str, faces: Sequence[Value]) -> Value:
        return self._chance()

    def pick_among(self, question: Question, answers: Answers) -> Value:
        return self._chance()


class _Leader(SheetReferee):
    def __init__(self, referee: SheetReferee, chance: deque[Any]) -> None:
        super().__init__(referee.facts, "digital")
        self.chance = chance
        self.places: dict[int, tuple[Card, ...]] = {}
        # The next one: its choice's index, and its values as JSON.
        self.answer: Sequence[Any] = ()
        self.fault_in_setup = False

    def setup(self, table: Table) -> None:
        if self.fault_in_setup:
            table.wait(0)
        else:
            with tapping(self.script, table, False, self._follower) as machine:
                machine.start_cards(machine.layout.cards)
                machine.start(machine.layout.program.flow)
                self._keep_places(machine)

    def apply(self, table: Table, seat: int, action: Action) -> None:
        with tapping(self.script, table, False, self._follower) as machine:
            machine.run()
            machine.answer(machine.choices[self.answer[0]], machine.kit.coder.read(self.answer[1]))
            self._keep_places(machine)

    def next_move(self, game: Game, seat: int) -> Action:
        view = game.view(seat)
        machine = self.paused(view)
        forms = self.forms(view, machine)
        choice = machine.choices[self.answer[0]]
        form = next(form for form in forms if choice in form.choices)
        return form.action(choice, machine.kit.coder.read(self.answer[1]))

    def _follower(self, script: Script, table: Table, is_shared: bool) -> Live:
        return _Follower(script, table, self)

    def _keep_places(self, machine: Live) -> None:
        self.places = {place: machine.state[place] for place in machine.kit.places}


def sheet_log(design: Design, stage: Stage, example: Example) -> GameLog:
    recorder, answers = _Recorder(stage, example), msgspec.json.decode(example.answers)
    seats, fault, is_set_up = list[int](), "", False
    try:
        recorder.start(stage.layout.program.flow)
        is_set_up = True
        for index, coded in answers:
            choice, values = recorder.choices[index], recorder.coder.read(coded)
            if choice.first_illegal(values) is not None:
                raise Refused(OUTDATED)
            recorder.answer(choice, values)
            seats.append(choice.player.index)
    except SheetFault as error:
        fault = str(error)
    except (LookupError, ValueError) as error:
        raise Refused(OUTDATED) from error
    plugin = OWN_SHEET.for_sheet(design.sheet)
    referee = plugin.modes["digital"]
    assert isinstance(referee, SheetReferee)
    leader = _Leader(referee, recorder.chance)
    leader.fault_in_setup = not is_set_up
    plugin = replace(plugin, modes={"digital": leader})
    game = Game.start(plugin, "digital", design, len(stage.layout.everyone), seed=example.seed)
    for seat, leader.answer in zip(seats, answers, strict=False):
        game.submit(seat, leader.next_move(game, seat), by_bot=True)
    return stopped(game, fault)
