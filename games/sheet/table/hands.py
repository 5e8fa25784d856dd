"""The machine's primitives, making the engine's effects as well."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from games.engine import Number, Pick, Table
from games.engine.contract.view import state_behind
from games.engine.state.table_state import ALL_BITS, bits
from games.sheet.looks.stored import PLACES
from games.sheet.machine.answers import Answers, sample
from games.sheet.machine.doer import Observation
from games.sheet.machine.faults import Fault
from games.sheet.machine.program import ROUTINE, Question
from games.sheet.machine.values import Card, Player, Team, Value, text_of
from games.sheet.table import names
from games.sheet.table.coding import all_thousandths
from games.sheet.table.kit import is_private
from games.sheet.table.paused import Paused
from games.sheet.table.script import Script

# Each is an effect in the stored log, so the limit on steps alone would allow far too many.
MOST_EFFECTS = 50_000
MOST_ASKED = 100
USED = f"{names.TALLY}used:"
LUCK = Number(0, 2**53)


class Hands(Paused):
    """Cards move at once, since a draw asks the engine. Values are written by `write_values`."""

    def __init__(self, script: Script, table: Table) -> None:
        super().__init__(script, state_behind(table))
        self.table = table
        self._loaded = self.state.copy()
        self._effects = 0
        for name, count in self.engine.values.items():
            if name.startswith(USED):
                seat, _, card = name.removeprefix(USED).partition(":")
                self.uses += [(card, int(seat))] * count
            elif name.startswith(names.TALLY):
                self.tallies[name.removeprefix(names.TALLY)] = count

    def store(self, index: int, value: Value) -> None:
        self.state[index] = value
        if self.layout.teams and self.layout.held[index].holding.key == "team":
            self.open_to_teams()

    def open_to_teams(self) -> None:
        for index, (holding, owner) in self.layout.held.items():
            if isinstance(owner, Team) and is_private(holding):
                self.table.open_to(self.kit.names[index], self.kit.members(owner, self.state))

    def put(self, card: Card, place: int, under: bool = False) -> None:
        shown = self._shown_beside(self.state[card.base])
        self._before_effect()
        self.table.move(self.table.piece(card.index), self.kit.names[place], under=under)
        self._show_again(shown, card)
        super().put(card, place, under)

    def put_top(self, source: int, place: int, blind: bool = False) -> Card:
        shown = self._shown_beside(source)
        self._before_effect()
        piece = self.table.draw(self.kit.names[source], self.kit.names[place], blind=blind)
        assert piece
        card = self.layout.cards[piece.id]
        self._show_again(shown, card)
        Paused.put(self, card, place)
        return card

    def _shown_beside(self, place: int) -> list[tuple[Card, int]]:
        shown = self.engine.shown
        if not shown or self.layout.held[place].holding.shape != "hand":
            return []
        return [(card, shown[card.index]) for card in self.state[place] if card.index in shown]

    def _show_again(self, shown: Sequence[tuple[Card, int]], gone: Card) -> None:
        """The engine forgets a whole hand when a card leaves it, but `show` lasts.

        A copy of the card that left is forgotten, or it would tell that the hand had held two.
        """
        for card, audience in shown:
            if card is not gone and (audience == ALL_BITS or card.listed is not gone.listed):
                self.table.record("show", card.index, audience)

    def mix(self, place: int) -> None:
        name = self.kit.names[place]
        self._before_effect()
        self.table.shuffle(name)
        if not self.layout.held[place].holding.is_face_down:
            # Where the order can be seen it has to be settled now.
            pieces = self.table.cards(name)
            Random(self.table.app_chance(LUCK)).shuffle(pieces)
            for piece in pieces:
                self._before_effect()
                self.table.move(piece, name)
        self.scramble_afresh()
        self.load_place(place)

    def move(self, value: Value, place: int, under: bool = False, picked: bool = False) -> None:
        """A shuffled pile that moves whole to an empty one is still shuffled."""
        name = self.kit.names.get(place, "")
        sources = {self.engine.where[card.index] for card in self._movable(value)}
        stays_shuffled = (
            name
            and not self.state[place]
            and self.layout.held[place].holding.is_face_down
            and all(self._is_all_shuffled(source) for source in sources)
            and len(sources) == 1
        )
        super().move(value, place, under, picked)
        if stays_shuffled and len(self.state[place]) > 1:
            Hands.mix(self, place)

    def _is_all_shuffled(self, name: str) -> bool:
        return self.engine.shuffled.get(name) == (0, len(self.engine.zones[name]))

    def throw(self, die: str, faces: Sequence[Value]) -> Value:
        self._count_effect()
        if isinstance(faces[0], int):
            return self.table.chance(f"What did the {die} show?", Number(faces[0], faces[-1]))
        return self._one_of(f"What did the {die} show?", faces)

    def pick_among(self, question: Question, answers: Answers) -> Value:
        self._count_effect()
        if isinstance(answers, Sequence) and 1 < len(answers) <= MOST_ASKED:
            cards = [each for each in answers if isinstance(each, Card | tuple)]
            if not (cards or self.is_secretly):
                return self._one_of(f"Which {question.name} came up?", answers)
        return sample(answers, Random(self.table.app_chance(LUCK)))

    def _one_of(self, label: str, values: Sequence[Value]) -> Value:
        options = {str(index): text_of(value) for index, value in enumerate(values)}
        return values[int(self.table.chance(label, Pick(options)))]

    def begin_turn(self) -> None:
        """A half-built sheet's turns often ask nothing yet, and its fault should come at once."""
        self._count_effect()
        super().begin_turn()

    def set_out(self, player: Player, is_out: bool) -> None:
        self._count_effect()
        self.table.knock_out(player.index, is_out)
        super().set_out(player, is_out)

    def record(self, observations: Sequence[Observation]) -> None:
        for observation in observations:
            self._count_effect()
            if not self._is_beside_the_point(observation[0]):
                self.table.measure(*observation)

    def _is_beside_the_point(self, measure: str) -> bool:
        """A scorepad has not seen which cards and options of the flow were used."""
        program, scorepad = self.layout.program, self.stack[0][ROUTINE]
        if scorepad.key != ("scorepad",):
            return False
        if measure.startswith("plays:"):
            return self.script.scores_without_material()
        if measure not in program.option_uses:
            return False
        moves = [] if self.script.is_pad else [stop.move for stop in scorepad.stops.values()]
        options = [*program.any_time, *(each for move in moves if move for each in move.options)]
        is_own = any(option.measure == measure for option in options)
        return not is_own and (self.script.is_pad or measure not in self.tallies)

    def show(self, items: Sequence[Value], audience: Sequence[Player] | None) -> None:
        to = bits_of(audience)
        for card in items:
            if isinstance(card, Card) and to & ~self.who_sees_card(card):
                self._before_effect()
                self.table.record("show", card.index, to | self.engine.shown.get(card.index, 0))

    def _before_effect(self) -> None:
        self._count_effect()
        self.shut_eyes(self.is_secretly)

    def _count_effect(self) -> None:
        self._effects += 1
        if self._effects > MOST_EFFECTS:
            raise Fault(
                f"The referee made {MOST_EFFECTS:,} changes without a move for anyone to make."
                " Something here repeats for ever. Give it an “ask” or a “choose”, or an end."
            )

    def shut_eyes(self, are_shut: bool) -> None:
        """So that neither a bot nor the words of an undo tell what was done secretly."""
        if self.engine.is_unseen != are_shut:
            self.table.record("unseen", are_shut, True)

    def write_values(self) -> None:
        """Only what has changed, however often it did."""
        kit, flat = self.kit, self.state
        for index in kit.values:
            if flat[index] is not self._loaded[index]:
                holding = self.layout.held[index].holding
                self.write(kit.names[index], kit.coder.held(holding, flat[index]))
        for index, name in names.COUNTS.items():
            if flat[index] != self._loaded[index]:
                self.write(name, flat[index])
        for name, count in self.tallies.items():
            self.write(names.TALLY + name, count)
        for (card, seat), count in Counter(self.uses).items():
            self.write(f"{USED}{seat}:{card}", count)

    def write(self, name: str, stored: object) -> None:
        if self.engine.values.get(name) != stored:
            self.table.set(name, stored)

    def start_cards(self, cards: Sequence[Card]) -> None:
        """A card's values are not slots, so nothing else gives them their first value."""
        for holding in self.layout.program.holdings:
            for card in cards if holding.owner == "card" and not holding.is_place else ():
                index = self.layout.index(holding, card)
                self.state[index] = self.layout.start[index]

    def write_outcome(self) -> None:
        assert self.outcome
        ending, winners, scores = self.outcome
        everyone = self.layout.everyone if self.layout.teams else ()
        teams = {each.index: self.state[each.base] for each in everyone}
        self.table.finish(
            ending,
            [winner.index for winner in winners],
            None if scores is None else all_thousandths(scores),
            {seat: team.name for seat, team in teams.items() if team},
            PLACES,
        )


def bits_of(audience: Sequence[Player] | None) -> int:
    return ALL_BITS if audience is None else bits([player.index for player in audience])
