"""A seat that tries to win."""

from collections.abc import Callable, Hashable, Sequence
from random import Random

from games.sheet.machine.choices import Choice
from games.sheet.machine.layout import Layout
from games.sheet.machine.machine import Machine
from games.sheet.machine.values import Card, Player
from games.sheet.search.candidates import Answer, candidates
from games.sheet.search.imagining import Imagination
from games.sheet.search.memory import Memory
from games.sheet.search.playouts import with_program
from games.sheet.search.tree_search import best_answer

USUAL_EFFORT, MOST_EFFORT = 100, 100_000
# Of the playouts of a decision, so that each answer gets a few.
PLAYOUTS_AN_ANSWER = 4
FEWEST_ANSWERS = 8

# Says whether a bot is to do without an answer, wherever it has another.
Denial = Callable[[Answer], bool]


class Searcher:
    """Give its memory the seat's sightings before each decision."""

    def __init__(
        self, layout: Layout, seat: int, effort: int, rng: Random, denial: Denial | None = None
    ) -> None:
        """The layout is that of the real game, whose code is compiled as live."""
        self.layout = with_program(layout, layout.program.quick())
        self.seat: Player = layout.everyone[seat]
        self.effort, self.rng, self.denial = effort, rng, denial
        self.memory = Memory(layout, Random(rng.getrandbits(64)))

    def decide(
        self, real: Machine, may_pass: bool, is_late: Callable[[], bool] = lambda: False
    ) -> Answer | None:
        """One of its own answers among the machine's choices, or None if it lets them pass."""
        own = [choice for choice in real.choices if choice.player is self.seat]
        answers: list[Answer | None] = [
            *([None] if may_pass else []),
            *self._answers(real, own, may_pass),
        ]
        if len(answers) == 1:
            return answers[0]
        imagination = Imagination(real, self.seat, self.memory, self.layout, self.rng)
        return best_answer(imagination, answers, self.effort, self.rng, is_late)

    def _answers(self, real: Machine, choices: Sequence[Choice], may_pass: bool) -> list[Answer]:
        width, bit = self.layout.program.widths["card"], 1 << self.seat.index

        def card_key(card: Card) -> Hashable:
            """Backs in one place are alike, and so are copies with the same values."""
            if real.who_sees_card(card) & bit:
                return id(card.listed), *real.state[card.base : card.base + width]
            return "back", real.state[card.base]

        most = max(FEWEST_ANSWERS, self.effort // PLAYOUTS_AN_ANSWER)
        answers = list(candidates(choices, most, card_key, self.rng).values())
        # Of answers that do equally well, none is to be favoured.
        self.rng.shuffle(answers)
        allowed = [each for each in answers if not (self.denial and self.denial(each))]
        return allowed if allowed or may_pass else answers
